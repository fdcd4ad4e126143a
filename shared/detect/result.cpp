#include "shared/detect/result.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace barb {
namespace {

// Four decimals: more would only print int8 noise.
double rounded(float score) { return std::round(static_cast<double>(score) * 1e4) / 1e4; }

}  // namespace

std::vector<ByteSpan> Result::byte_spans() const {
  std::vector<ByteSpan> bytes;
  bytes.reserve(spans.size());
  for (const Span& span : spans) bytes.push_back(span.bytes);
  return bytes;
}

nlohmann::ordered_json to_json(const Result& result, std::string_view text, OffsetUnit unit) {
  using Json = nlohmann::ordered_json;
  Json labels = Json::object();
  for (std::size_t index = 0; result.categorised && index < category_names.size(); ++index) {
    labels[category_names[index]] = rounded(result.labels[index]);
  }
  Json spans = Json::array();
  OffsetCursor cursor(text, unit);
  for (const Span& span : result.spans) {
    Json& entry = spans.emplace_back(Json::object());
    entry["start"] = cursor.from_byte(span.bytes.start);
    entry["end"] = cursor.from_byte(span.bytes.end);
    entry["text"] = span.bytes.in(text);
    entry["score"] = rounded(span.score);
    entry["label"] = span.label;
  }
  Json object = Json::object();
  object["toxic"] = result.toxic();
  object["toxicity"] = rounded(result.toxicity);
  object["supported"] = result.supported;
  object["labels"] = std::move(labels);
  object["spans"] = std::move(spans);
  return object;
}

}  // namespace barb
