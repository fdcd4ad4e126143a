#include "trainer/data/labelled_file.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "shared/error.hpp"

namespace barb {
namespace {

Example to_example(const std::string& text, const Labels& labels) {
  const float toxicity = labels.toxicity.value_or(labels.marked() ? 1 : 0);
  if (toxicity == 0 && labels.marked()) throw Error("it is labelled clean, but has a toxic span");
  if (toxicity == 0) return clean_example(text);
  if (text.empty()) throw Error("it is labelled toxic, but has no text");
  Example example = unlabelled_example(text);
  example.post[toxicity_column] = toxicity;
  if (labels.marked()) example.spans = toxic_spans(*labels.spans);
  example.rated_spans = labels.marked();
  return example;
}

}  // namespace

std::optional<Example> labelled_example(const std::string& text, const nlohmann::json& row) {
  if (!row.contains("spans") && !row.contains("label")) return std::nullopt;
  bool lists_offsets = true;
  LabelCells cells(text, lists_offsets);
  if (row.contains("spans")) cells.read_spans(row["spans"].dump());
  if (row.contains("label")) cells.read_label(row["label"].dump());
  return to_example(text, cells.labels());
}

Examples read_labelled_file(const std::filesystem::path& path, const TableOptions& options,
                            const LabelColumns& named) {
  TableReader table(path, options);
  LabelledTable rows(table, named);
  Examples examples;
  while (const auto row = rows.next()) {
    if (row->undecided) continue;
    try {
      if (!row->error.empty()) throw Error(row->error);
      examples.push_back(to_example(row->text, row->labels));
    } catch (const Error& error) {
      throw Error(std::format("{}: line {}: {}", table.name(), row->line, error.what()));
    }
  }
  return examples;
}

}  // namespace barb
