#include "shared/tables/labelled_table.hpp"

#include <algorithm>
#include <format>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <utility>

#include "shared/detect/prepare.hpp"
#include "shared/error.hpp"
#include "shared/tables/json_rows.hpp"
#include "shared/tables/line_reader.hpp"
#include "shared/text/labels.hpp"

namespace barb {
namespace {

using Names = std::initializer_list<std::string_view>;

// A share of raters says more than a verdict.
const Names label_names = {"label",      "toxicity",   "toxic",        "is_toxic", "labels",    "label_gold",
                           "gold_label", "post_label", "gold",         "is_hate",  "hate",      "hateful",
                           "offensive",  "abusive",    "is_offensive", "cats",     "subtask_a", "target"};
const Names list_names = {"spans", "toxic_spans", "index_spans"};
const Names phrase_names = {"phrases",      "phrase",      "toxic_phrases",
                            "toxic_phrase", "toxic_words", "toxic_word"};
// Beside a label these hold something else, such as a tweet's hashtags or the names in a post.
const Names vague_span_names = {"span", "entities", "annotations"};
constexpr std::string_view correction_format_version = "1";

}  // namespace

LabelledTable::LabelledTable(TableReader& table, LabelColumns named)
    : table_(table), named_(std::move(named)), text_column_(table.text_column()) {
  find_columns();
  if (!table_.columns_may_grow()) require_columns();
}

void LabelledTable::find_columns() {
  if (std::exchange(known_columns_, table_.columns().size()) == table_.columns().size()) return;
  const auto find = [&](Names names) {
    Places places;
    for (const std::string_view name : names) {
      const auto place = table_.find_column({&name, 1});
      if (place && place != text_column_) places.push_back(*place);
    }
    return places;
  };
  label_ = named_.label.empty() ? find(label_names) : find({named_.label});
  lists_ = named_.spans.empty() ? find(list_names) : find({named_.spans});
  version_ = find({"format_version"});
  annotation_id_ = find({"annotation_id"});
  // These names can mean other things, so naming any column turns them off.
  if (!named_.label.empty() || !named_.spans.empty()) return;
  phrases_ = find(phrase_names);
  // doccano exports "cats" and "entities" as two halves of one annotation.
  if (label_.empty() || label_ == find({"cats"})) {
    std::ranges::copy(find(vague_span_names), std::back_inserter(phrases_));
  }
  start_ = find({"start", "start_offset", "span_start"});
  end_ = find({"end", "end_offset", "span_end"});
  if (start_.empty() || end_.empty()) start_ = end_ = {};
  if (!find({"data"}).empty()) task_ = find({"annotations"});
}

void LabelledTable::require_columns() const {
  for (const std::string& name : {named_.label, named_.spans}) {
    if (!name.empty()) static_cast<void>(table_.column(name));
  }
  if (label_.empty() && lists_.empty() && phrases_.empty() && start_.empty()) {
    throw Error(std::format("{}: found no labels; name one of {} with --label-column or --spans-column",
                            table_.name(), table_.list_columns()));
  }
}

std::optional<LabelledRow> LabelledTable::next() {
  auto row = ahead_ ? std::exchange(ahead_, std::nullopt) : read_row();
  if (!row || !row->one_of_several) return row;
  auto& spans = *row->labels.spans;
  for (ahead_ = read_row(); ahead_ && ahead_->one_of_several && ahead_->text == row->text;
       ahead_ = read_row()) {
    std::ranges::copy(*ahead_->labels.spans, std::back_inserter(spans));
  }
  spans = merge_spans(std::move(spans));
  return row;
}

std::optional<LabelledRow> LabelledTable::read_row() {
  auto plain = table_.next();
  if (!plain) {
    require_columns();
    return std::nullopt;
  }
  find_columns();
  LabelledRow row{std::move(*plain)};
  try {
    check_text(row, table_.columns(), text_column_);
    row.text = row.cells[text_column_];
    if (row.text.size() > max_text_bytes) throw Error("the text is over the limit of 1 MiB");
    read_labels(row);
  } catch (const Error& error) {
    row.error = error.what();
  }
  return row;
}

void LabelledTable::read_labels(LabelledRow& row) {
  const auto filled = [&](const Places& places) -> std::string_view {
    const auto first = std::ranges::find_if(places, [&](auto place) { return !is_blank(row.cells[place]); });
    return first == places.end() ? "" : trim(row.cells[*first]);
  };
  // A JSON row has only the columns that it names.
  const auto has = [&](const Places& places) {
    return std::ranges::any_of(places, [&](auto place) {
      return row.json.empty() || nlohmann::json::parse(row.json).contains(table_.columns()[place]);
    });
  };
  const bool correction = !filled(version_).empty();
  if (correction && filled(version_) != correction_format_version) {
    throw Error("the row's format needs a newer Barb");
  }

  LabelCells cells(row.text, lists_offsets_);
  const bool task = filled(task_).starts_with('[');
  const bool ranged = !filled(start_).empty() || !filled(end_).empty();
  if (task) {
    cells.read_task(filled(task_));
  } else {
    if (!filled(lists_).empty()) {
      cells.read_spans(filled(lists_));
    } else if (ranged) {
      cells.read_range(filled(start_), filled(end_));
    } else if (!filled(phrases_).empty()) {
      cells.read_spans(filled(phrases_));
    } else if (filled(label_).empty() && !has(label_) && (has(lists_) || has(start_) || has(phrases_))) {
      cells.note_reviewed();
    }
    if (!filled(label_).empty()) cells.read_label(filled(label_));
    // Label Studio's flat exports leave the label empty when nothing was marked.
    if (!filled(annotation_id_).empty() && !label_.empty()) cells.note_reviewed();
  }
  row.labels = cells.labels();
  row.one_of_several =
      row.labels.marked() && !task && filled(lists_).empty() && (ranged || !filled(phrases_).empty());
  if (row.labels.spans || row.labels.toxicity) return;
  row.undecided = task || correction || (!annotation_id_.empty() && filled(annotation_id_).empty());
  throw Error("the row has no label");
}

}  // namespace barb
