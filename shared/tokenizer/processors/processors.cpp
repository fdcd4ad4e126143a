#include "shared/tokenizer/processors/processors.hpp"

#include <string>

#include "shared/tokenizer/definition.hpp"

namespace barb::tokenizer {

PostProcessor read_post_processor(const nlohmann::json& settings, std::int32_t vocabulary_size) {
  const auto checked = [&](const nlohmann::json& id) {
    if (!id.is_number_unsigned() || id.get<std::uint64_t>() >= static_cast<std::uint64_t>(vocabulary_size)) {
      refuse("a special token of the post_processor is not in the vocabulary");
    }
    return id.get<std::int32_t>();
  };
  if (settings.is_null()) refuse_unsupported("post_processor", settings);
  const std::string type = type_of(settings);
  if (type == "BertProcessing") return {checked(settings.at("cls").at(1)), checked(settings.at("sep").at(1))};
  if (type != "TemplateProcessing") refuse_unsupported("post_processor", type);

  const nlohmann::json& layout = settings.at("single");
  if (layout.size() != 3 || !layout.at(1).contains("Sequence")) refuse_unsupported("the template", layout);
  const auto special = [&](const nlohmann::json& part) {
    const std::string name = part.at("SpecialToken").at("id");
    const nlohmann::json& ids = settings.at("special_tokens").at(name).at("ids");
    if (ids.size() != 1) refuse_unsupported("a special token with the ids", ids);
    return checked(ids.at(0));
  };
  return {special(layout.at(0)), special(layout.at(2))};
}

}  // namespace barb::tokenizer
