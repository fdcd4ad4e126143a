#include "shared/tokenizer/processors/processors.hpp"

#include <string>

#include "shared/tokenizer/definition.hpp"

namespace barb::tokenizer {

ByteSpan PostProcessor::trim(ByteSpan span, std::string_view text) const {
  const ByteSpan whole = span;
  while (span.start < span.end && text[span.start] == ' ') ++span.start;
  if (keep_first_space && whole.start == 0 && span.start == 1) span.start = 0;
  while (span.start < span.end && text[span.end - 1] == ' ') --span.end;
  return span;
}

PostProcessor read_post_processor(const nlohmann::json& settings, std::int32_t vocabulary_size) {
  const auto checked = [&](const nlohmann::json& id) { return checked_id(id, vocabulary_size); };
  if (settings.is_null()) refuse_unsupported("post_processor", settings);
  const std::string type = type_of(settings);
  if (type == "BertProcessing" || type == "RobertaProcessing") {
    return {checked(settings.at("cls").at(1)), checked(settings.at("sep").at(1)),
            settings.value("trim_offsets", false), settings.value("add_prefix_space", false)};
  }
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
