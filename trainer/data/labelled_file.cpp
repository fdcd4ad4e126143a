#include "trainer/data/labelled_file.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "shared/detect/prepare.hpp"
#include "shared/error.hpp"
#include "shared/tables/header.hpp"
#include "shared/tables/line_reader.hpp"
#include "shared/tables/post_labels.hpp"
#include "shared/text/labels.hpp"
#include "shared/text/unicode.hpp"
#include "shared/text/words.hpp"
#include "trainer/data/catalog.hpp"

namespace barb {
namespace {

using nlohmann::json;

constexpr auto phrase_column_names = std::to_array<std::string_view>(
    {"span", "phrases", "phrase", "toxic_phrases", "toxic_phrase", "toxic_words", "entities", "annotations"});
constexpr int correction_format_version = 1;
constexpr std::size_t max_brackets_in_a_row = 32;

bool is_list_of_pairs(const json& value) {
  return value.is_array() && !value.empty() && value[0].is_structured();
}

std::vector<std::string> lower_words(std::string_view text, const std::vector<ByteSpan>& words) {
  std::vector<std::string> lowered(words.size());
  std::ranges::transform(words, lowered.begin(), [&](ByteSpan word) { return to_lowercase(word.in(text)); });
  return lowered;
}

// Gathers what one row says about its text.
class Labels {
 public:
  explicit Labels(std::string_view text) : text_(text) {}

  void read_spans(const json& value) {
    if (!spans) spans.emplace();
    if (value.is_string()) return read_phrases(value.get<std::string>());
    if (value.is_object()) return read_annotation(value);
    if (!value.is_array()) throw Error("the spans must be offsets, pairs or phrases, not " + value.dump());
    if (value.empty() || !value[0].is_number()) {
      for (const json& item : value) read_spans(item);
    } else if (is_pair(value)) {
      add_range(value[0], value[1]);
    } else {
      std::ranges::copy(parse_offset_list(value.dump(), text_), std::back_inserter(*spans));
    }
  }

  void read_verdict(const json& value) {
    if (is_list_of_pairs(value)) return read_spans(value);
    if (!value.is_array()) {
      toxicity = std::max(toxicity.value_or(0),
                          parse_post_label(value.is_string() ? value.get<std::string>() : value.dump()));
    } else if (value.empty()) {
      read_spans(value);
    } else {
      for (const json& choice : value) read_verdict(choice);
    }
  }

  void add_range(const json& start, const json& end) {
    if (characters_.empty()) {
      for (std::size_t byte = 0; byte < text_.size(); next_character(text_, byte))
        characters_.push_back(byte);
      characters_.push_back(text_.size());
    }
    if (!start.is_number_unsigned() || !end.is_number_unsigned() || start >= end ||
        end >= characters_.size()) {
      throw Error(std::format("the span from {} to {} is not inside the text", start.dump(), end.dump()));
    }
    if (!spans) spans.emplace();
    spans->push_back({characters_[start.get<std::size_t>()], characters_[end.get<std::size_t>()]});
  }

  std::optional<std::vector<ByteSpan>> spans;
  std::optional<float> toxicity;

 private:
  // [3, 8] and [3, 8, "insult"] are ranges; [3, 4] and [3, 4, 5] list every offset, as SemEval does.
  static bool is_pair(const json& list) {
    if (list.size() == 3) return list[2].is_string();
    return list.size() == 2 && list[1].is_number() && list[1].get<double>() != list[0].get<double>() + 1;
  }

  // Label Studio nests its ranges and choices; doccano names its offsets.
  void read_annotation(const json& object) {
    if (object.contains("start")) return add_range(object["start"], object.value("end", json()));
    if (object.contains("start_offset"))
      return add_range(object["start_offset"], object.value("end_offset", json()));
    if (object.contains("choices")) return read_verdict(object["choices"]);
    if (!object.contains("result") && !object.contains("value"))
      throw Error("a span has no \"start\" and \"end\"");
    read_spans(object.contains("result") ? object["result"] : object["value"]);
  }

  void read_phrases(std::string list) {
    if (mark_phrase(list)) return;
    std::ranges::replace_if(list, [](char byte) { return byte == ';' || byte == '|' || byte == '\n'; }, ',');
    for (const std::string& phrase : split(list, ',')) {
      if (!mark_phrase(phrase))
        throw Error(std::format("the phrase {} is not in the text", json(trim(phrase)).dump()));
    }
  }

  // Matches whole words in any letter case, so quotation marks around the phrase do not matter.
  bool mark_phrase(std::string_view phrase) {
    const auto wanted = lower_words(phrase, split_words(phrase));
    if (wanted.empty()) return true;
    if (places_.empty()) {
      places_ = split_words(text_);
      words_ = lower_words(text_, places_);
      for (std::size_t index = 0; index < words_.size(); ++index)
        occurrences_[words_[index]].push_back(index);
    }
    const std::size_t before = spans->size();
    for (const std::size_t first : occurrences_[wanted.front()]) {
      if (first + wanted.size() > words_.size() ||
          !std::ranges::equal(wanted, std::span(words_).subspan(first, wanted.size())))
        continue;
      spans->push_back({places_[first].start, places_[first + wanted.size() - 1].end});
    }
    return spans->size() > before;
  }

  std::string_view text_;
  // Built on first use, and once, since a row may hold thousands of spans.
  std::vector<std::uint32_t> characters_;  // the byte at which each starts
  std::vector<ByteSpan> places_;
  std::vector<std::string> words_;
  std::map<std::string, std::vector<std::size_t>> occurrences_;
};

const json* find(const json& row, std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto cell = row.find(column_key(name)); cell != row.end()) return &*cell;
  }
  return nullptr;
}

bool is_filled(const json* cell) {
  return cell != nullptr && !(cell->is_string() && cell->get_ref<const std::string&>().empty());
}

const json* find_filled(const json& row, std::string_view name) {
  const json* cell = find(row, std::span(&name, 1));
  return is_filled(cell) ? cell : nullptr;
}

std::vector<ByteSpan> merged(std::vector<ByteSpan> spans) {
  std::ranges::sort(spans, {}, &ByteSpan::start);
  std::vector<ByteSpan> disjoint;
  for (const ByteSpan span : spans) {
    if (disjoint.empty() || span.start > disjoint.back().end) disjoint.push_back(span);
    disjoint.back().end = std::max(disjoint.back().end, span.end);
  }
  return disjoint;
}

// A cell is JSON when it parses as JSON, Python's tuples aside, and otherwise its own text.
json value_of(const std::string& cell) {
  std::string bracketed = cell;
  if (cell.find_first_not_of("[](), 0123456789") == std::string::npos) {
    std::ranges::replace(bracketed, '(', '[');
    std::ranges::replace(bracketed, ')', ']');
  }
  const auto shallow = [](int depth, json::parse_event_t, json&) {
    return std::cmp_less(depth, max_brackets_in_a_row);
  };
  json value = json::parse(bracketed, shallow, false);
  return value.is_discarded() || value.is_null() ? json(trim(cell)) : value;
}

}  // namespace

std::optional<Example> labelled_example(const std::string& text, const json& row) {
  if (text.size() > max_text_bytes) throw Error("the text is over the limit of 1 MiB");
  const json* version = find_filled(row, "format_version");
  if (version != nullptr && *version != correction_format_version)
    throw Error("its format needs a newer Barb");
  Labels labels(text);
  for (const json* cell : {find(row, spans_column_names), find(row, phrase_column_names)}) {
    if (cell != nullptr) labels.read_spans(*cell);
  }
  const json* start = find_filled(row, "start");
  const json* end = find_filled(row, "end");
  if (start != nullptr && end != nullptr) labels.add_range(*start, *end);
  if (!labels.spans && row.contains("start") && row.contains("end")) labels.spans.emplace();
  if (const json* cell = find(row, label_column_names); is_filled(cell)) labels.read_verdict(*cell);

  const bool marked = labels.spans && !labels.spans->empty();
  // The server also keeps suggestions that score only a category.
  if (version != nullptr && !marked && !labels.toxicity) return std::nullopt;
  if (!labels.spans && !labels.toxicity) throw Error("it has no label; see docs/training.md for the columns");
  const float toxicity = labels.toxicity.value_or(marked ? 1 : 0);
  if (toxicity == 0 && marked) throw Error("it is labelled clean, but has a toxic span");
  if (toxicity == 0) return clean_example(text);
  Example example = unlabelled_example(text);
  example.post[toxicity_column] = toxicity;
  if (marked) example.spans = toxic_spans(merged(*labels.spans));
  example.rated_spans = marked;
  return example;
}

Examples read_labelled_file(const std::filesystem::path& path, const TableOptions& options) {
  TableReader table(path, options);
  const auto& columns = table.columns();
  const bool label_studio =
      std::ranges::count(columns, "data") > 0 && std::ranges::count(columns, "annotations") > 0;
  const std::size_t text_column = label_studio ? table.column("data") : table.text_column();
  Examples examples;
  while (const auto row = table.next()) {
    try {
      if (!row->error.empty()) throw Error(row->error);
      json cells = json::object();
      for (std::size_t column = 0; column < row->cells.size(); ++column) {
        if (column != text_column) cells[column_key(table.columns()[column])] = value_of(row->cells[column]);
      }
      std::string text = row->cells.at(text_column);
      if (label_studio) text = value_of(text).at(options.text_column.empty() ? "text" : options.text_column);
      if (auto example = labelled_example(text, cells)) examples.push_back(std::move(*example));
    } catch (const std::exception& error) {
      throw Error(std::format("{}: line {}: {}", table.name(), row->line, error.what()));
    }
  }
  return examples;
}

}  // namespace barb
