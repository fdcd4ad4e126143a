// POST /v1/detect.
#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "server/api/service.hpp"

namespace barb::api {
namespace {

using nlohmann::json;

std::vector<std::string> take_texts(json& body) {
  json list = std::move(body["texts"]);
  body.erase("texts");
  if (!list.is_array()) throw Error("\"texts\" must be a list of strings");
  if (list.size() > max_texts) {
    throw Error(std::format("there are {} texts, over the limit of {}", list.size(), max_texts));
  }
  std::vector<std::string> texts;
  for (auto& item : list) {
    if (!item.is_string())
      throw Error(std::format("texts[{}] must be a string, not {}", texts.size(), item.type_name()));
    auto& text = item.get_ref<std::string&>();
    if (text.size() > max_text_bytes) {
      throw Refusal(
          413, std::format("texts[{}] has {} bytes, over the limit of 1 MiB", texts.size(), text.size()));
    }
    texts.push_back(std::move(text));
  }
  return texts;
}

std::string take_string(json& body, const char* key, std::string_view otherwise) {
  const json value = body.value(key, json(otherwise));
  body.erase(key);
  if (!value.is_string()) throw Error(std::format("\"{}\" must be a string", key));
  return value;
}

}  // namespace

Plan detect(const Request& request, Service& service) {
  json body = parse_object(request.body);
  Plan plan{.texts = take_texts(body)};
  const auto unit = parse_offset_unit(take_string(body, "offsets", "codepoints"));
  const auto name = take_string(body, "model", service.models.front().name);
  const auto model = std::ranges::find(service.models, name, &Model::name);
  if (model == service.models.end())
    throw Error(std::format("no model is named {}; /v1/models lists them", quote(name)));
  plan.detector = &model->detector;
  plan.options = DetectOptions::parse(body.dump());
  plan.respond = [unit](std::span<const std::string> texts, std::span<const Result> results) {
    // One result at a time, since a JSON tree is several times the size of its text.
    std::string list = "{\"results\":[";
    for (std::size_t index = 0; index < texts.size(); ++index) {
      list.append(index > 0 ? "," : "").append(to_json(results[index], texts[index], unit).dump());
    }
    return json_response(std::move(list += "]}"));
  };
  return plan;
}

}  // namespace barb::api
