#include "shared/tables/label_cells.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>
#include <ranges>
#include <span>

#include "shared/error.hpp"
#include "shared/tables/json_shape.hpp"
#include "shared/tables/line_reader.hpp"
#include "shared/tables/post_labels.hpp"
#include "shared/tables/table_reader.hpp"
#include "shared/text/labels.hpp"
#include "shared/text/unicode.hpp"
#include "shared/text/words.hpp"

namespace barb {
namespace {

using nlohmann::json;

json parse(std::string_view cell) {
  check_json_shape(cell, max_row_bytes);
  return json::parse(cell, nullptr, false);
}

// A list or an object, as JSON or as Python prints it. Anything else is text: "1488" can be a phrase.
json value_of(std::string_view cell) {
  cell = trim(cell);
  if (cell.find_first_of("[({") != 0) return cell;
  if (json value = parse(cell); !value.is_discarded()) return value;
  std::string translated(cell);
  for (const auto [python, plain] : {std::pair{'(', '['}, {')', ']'}, {'\'', '"'}}) {
    std::ranges::replace(translated, python, plain);
  }
  const json value = parse(translated);
  return value.is_discarded() ? json(cell) : value;
}

// pandas writes 5.0 in a column that also has empty cells.
std::optional<double> whole_number(const json& value) {
  if (!value.is_number()) return std::nullopt;
  const double number = value.get<double>();
  return number >= 0 && number == std::floor(number) ? std::optional(number) : std::nullopt;
}

bool calls_it_clean(const json& label) {
  if (label.is_array()) return !label.empty() && std::ranges::all_of(label, calls_it_clean);
  return label.is_string() && is_clean_word(label.get<std::string>());
}

std::vector<std::string> lower_words(std::string_view text, const std::vector<ByteSpan>& words) {
  std::vector<std::string> lowered(words.size());
  std::ranges::transform(words, lowered.begin(), [&](ByteSpan word) { return to_lowercase(word.in(text)); });
  return lowered;
}

}  // namespace

void LabelCells::read_spans(std::string_view cell) {
  listed_ = true;
  const json value = value_of(cell);
  if (!value.is_array() || value.empty() || !std::ranges::all_of(value, &json::is_number)) {
    return read_item(value);
  }
  // SemEval lists every offset, so [3, 4] is two characters, and [3, 8] would be two stray ones.
  lists_offsets_ = lists_offsets_ || value.size() > 2;
  if (!lists_offsets_ && value.size() == 2 && value[1].get<double>() > value[0].get<double>() + 1) {
    return read_item(value);
  }
  std::ranges::copy(parse_offset_list(value.dump(), text_), std::back_inserter(spans_));
}

void LabelCells::read_range(std::string_view start, std::string_view end) {
  listed_ = true;
  const auto number = [](std::string_view cell) {
    const json value = parse(cell);
    return value.is_number() ? value : json(cell);
  };
  add_range(number(start), number(end), {});
}

void LabelCells::read_label(std::string_view cell) {
  const json value = value_of(cell);
  if (value.is_array() && std::ranges::all_of(value, &json::is_structured)) {
    reviewed_ = true;
    return read_item(value);
  }
  read_verdict(value);
}

void LabelCells::read_task(std::string_view cell) {
  for (const json& annotation : value_of(cell)) {
    if (annotation.contains("was_cancelled") && annotation["was_cancelled"] == true) continue;
    reviewed_ = true;
    read_item(annotation);
  }
}

Labels LabelCells::labels() const {
  const bool known = listed_ || !spans_.empty() || (reviewed_ && !toxicity_);
  return {known ? std::optional(merge_spans(spans_)) : std::nullopt, toxicity_};
}

void LabelCells::read_item(const json& item) {
  if (item.is_string()) return read_phrases(item.get<std::string>());
  if (item.is_object()) return read_annotation(item);
  if (item.is_array() && (item.empty() || !item[0].is_number())) {
    for (const json& each : item) read_item(each);
  } else if (item.size() == 2 || (item.size() == 3 && item[2].is_string())) {
    add_range(item[0], item[1], item.back());
  } else {
    throw Error(std::format("the spans must be offsets, pairs or phrases, not {:.40}", item.dump()));
  }
}

// Label Studio nests its ranges and choices; doccano names its offsets.
void LabelCells::read_annotation(const json& object) {
  const auto field = [&](const char* name, const char* other_name) {
    return object.value(object.contains(name) ? name : other_name, json());
  };
  if (const json start = field("start", "start_offset"); !start.is_null()) {
    return add_range(start, field("end", "end_offset"), field("labels", "label"));
  }
  if (object.contains("choices")) return read_verdict(object["choices"]);
  if (object.value("type", json()) == "relation") return;
  const json inner = field("result", "value");
  if (inner.is_null()) throw Error(R"(a span has no "start" and "end")");
  read_item(inner);
}

void LabelCells::read_verdict(const json& value) {
  if (value.is_array()) {
    for (const json& choice : value) read_verdict(choice);
    return;
  }
  toxicity_ = std::max(toxicity_.value_or(0),
                       parse_post_label(value.is_string() ? value.get<std::string>() : value.dump()));
}

void LabelCells::add_range(const json& start, const json& end, const json& label) {
  if (characters_.empty()) {
    for (std::size_t byte = 0; byte < text_.size(); next_character(text_, byte)) characters_.push_back(byte);
    characters_.push_back(text_.size());
  }
  const auto first = whole_number(start);
  const auto last = whole_number(end);
  if (!first || !last) {
    throw Error(std::format("a span's start and end must be whole numbers, not {:.40} and {:.40}",
                            start.dump(), end.dump()));
  }
  if (*first >= *last || *last >= static_cast<double>(characters_.size())) {
    throw Error(std::format("the span from {} to {} is not inside a text of {} characters", start.dump(),
                            end.dump(), characters_.size() - 1));
  }
  if (calls_it_clean(label)) return;
  spans_.push_back(
      {characters_[static_cast<std::size_t>(*first)], characters_[static_cast<std::size_t>(*last)]});
}

void LabelCells::read_phrases(std::string list) {
  if (mark_phrase(list)) return;
  std::ranges::replace_if(list, [](char byte) { return std::string_view(";|\n\"").find(byte) < 4; }, ',');
  for (const auto part : std::views::split(list, ',')) {
    const std::string_view phrase(part.begin(), part.end());
    if (!mark_phrase(phrase))
      throw Error(std::format("the phrase \"{:.80}\" is not in the text", trim(phrase)));
  }
}

// Matches whole words in any letter case, so quotation marks around the phrase do not matter.
bool LabelCells::mark_phrase(std::string_view phrase) {
  const auto wanted = lower_words(phrase, split_words(phrase));
  if (wanted.empty() || marked_phrases_.contains(wanted)) return true;
  if (places_.empty()) {
    places_ = split_words(text_);
    words_ = lower_words(text_, places_);
    for (std::size_t index = 0; index < words_.size(); ++index) occurrences_[words_[index]].push_back(index);
  }
  const std::size_t before = spans_.size();
  for (const std::size_t first : occurrences_[wanted.front()]) {
    if (first + wanted.size() <= words_.size() &&
        std::ranges::equal(wanted, std::span(words_).subspan(first, wanted.size()))) {
      spans_.push_back({places_[first].start, places_[first + wanted.size() - 1].end});
    }
  }
  return spans_.size() > before && marked_phrases_.insert(wanted).second;
}

}  // namespace barb
