#include <format>
#include <map>

#include "server/cli/commands.hpp"
#include "server/cli/console.hpp"
#include "server/cli/evaluation_report.hpp"
#include "server/cli/in_order.hpp"
#include "shared/error.hpp"
#include "shared/metrics/groups.hpp"
#include "shared/metrics/span_f1.hpp"
#include "shared/tables/labelled_table.hpp"
#include "shared/tables/line_reader.hpp"
#include "shared/text/words.hpp"

namespace barb {
namespace {

constexpr std::size_t resamples = 1000;

struct Example {
  LabelledRow row;
  std::string group;
  std::string swapped;  // empty when the post names no group
  std::optional<double> progress;
  Outcome outcome;
};

// Adds to each labelled row its group, and its text with other groups named.
class ExampleReader {
 public:
  ExampleReader(TableReader& table, const EvaluateSettings& settings)
      : table_(table), settings_(settings), rows_(table, {settings.label_column, settings.spans_column}) {
    if (!table.columns_may_grow()) require_group_column();
  }

  std::optional<Example> next() {
    auto row = rows_.next();
    if (!row) {
      require_group_column();
      return std::nullopt;
    }
    find_columns();
    const auto cell = [&](std::optional<std::size_t> column) {
      return column && *column < row->cells.size() ? row->cells[*column] : "";
    };
    // Posts take each shift in turn, so that every pair of groups is met.
    const GroupSwap swap(1 + count_++ % (group_names().size() - 1));
    std::string group(trim(cell(group_)));
    std::string swapped = swapped_ ? cell(swapped_) : swap.rewrite(row->text);
    if (is_blank(swapped) || swapped == row->text) swapped.clear();
    return Example{std::move(*row), std::move(group), std::move(swapped), table_.progress()};
  }

 private:
  void find_columns() {
    if (std::exchange(known_columns_, table_.columns().size()) == table_.columns().size()) return;
    using Names = std::vector<std::string_view>;
    group_ = table_.find_column(settings_.group_column.empty()
                                    ? Names{"group", "target_group", "target_ident", "identity"}
                                    : Names{settings_.group_column});
    swapped_ = table_.find_column(Names{"swapped"});
  }

  void require_group_column() const {
    if (!settings_.group_column.empty()) static_cast<void>(table_.column(settings_.group_column));
  }

  TableReader& table_;
  const EvaluateSettings& settings_;
  LabelledTable rows_;
  std::optional<std::size_t> group_;
  std::optional<std::size_t> swapped_;
  std::size_t known_columns_ = 0;
  std::size_t count_ = 0;
};

Outcome judge(const Example& example, const Detector& detector, const DetectOptions& options) {
  const std::string& text = example.row.text;
  const Labels& gold = example.row.labels;
  const Result result = detector.detect(text, options);
  Outcome outcome{.score = result.toxicity,
                  .marks = static_cast<std::uint32_t>(result.spans.size()),
                  .words = static_cast<std::uint32_t>(split_words(text).size()),
                  .supported = result.supported,
                  .label = gold.toxicity};
  if (gold.spans) outcome.span_f1 = span_f1(result.byte_spans(), *gold.spans, text);
  if (!example.swapped.empty()) {
    outcome.flipped = detector.detect(example.swapped, options).toxic() != result.toxic();
  }
  return outcome;
}

}  // namespace

int evaluate(const EvaluateSettings& settings) {
  const Detector detector(settings.model, settings.device);
  TableReader table(settings.input, settings.table);
  ExampleReader examples(table, settings);
  RowTally tally(table.name(), true);
  std::vector<Outcome> outcomes;
  std::map<std::string, std::vector<Outcome>> groups;

  const auto work = [&](Example example) {
    try {
      if (example.row.error.empty()) example.outcome = judge(example, detector, settings.detect);
    } catch (const Error& error) {
      example.row.error = error.what();
    }
    return example;
  };
  const auto collect = [&](const Example& example) {
    const Row& row = example.row;
    tally.add(row.error.empty() ? "" : std::format("line {}: {}", row.line, row.error), example.progress);
    if (!row.error.empty()) return;
    outcomes.push_back(example.outcome);
    if (!example.group.empty()) groups[example.group].push_back(example.outcome);
  };
  map_in_order(settings.threads, [&] { return examples.next(); }, work, collect);
  tally.finish();
  if (outcomes.empty()) throw Error(std::format("{}: there is no labelled post to evaluate", table.name()));

  Evaluation evaluation{.overall = summarise(outcomes, resamples), .bad_rows = tally.bad_rows()};
  for (const auto& [name, members] : groups) evaluation.groups[name] = summarise(members, resamples);
  print(settings.json ? report_as_json(evaluation) : report_as_text(evaluation));
  return tally.bad_rows() > 0 ? exit_bad_rows : exit_success;
}

}  // namespace barb
