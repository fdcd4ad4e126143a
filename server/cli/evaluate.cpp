#include <format>
#include <map>

#include "server/cli/commands.hpp"
#include "server/cli/console.hpp"
#include "server/cli/evaluation_report.hpp"
#include "server/cli/in_order.hpp"
#include "server/cli/posts.hpp"
#include "shared/error.hpp"
#include "shared/metrics/span_f1.hpp"
#include "shared/tables/line_reader.hpp"
#include "shared/tables/post_labels.hpp"
#include "shared/text/labels.hpp"
#include "shared/text/words.hpp"

namespace barb {
namespace {

constexpr std::size_t resamples = 1000;
constexpr auto group_column_names =
    std::to_array<std::string_view>({"group", "target_group", "target_ident", "identity"});
constexpr auto swapped_column_names = std::to_array<std::string_view>({"swapped"});

struct GoldColumns {
  std::optional<std::size_t> label;
  std::optional<std::size_t> spans;
  std::optional<std::size_t> group;
  std::optional<std::size_t> swapped;
};

// With `required`, a column that the user named must be there.
GoldColumns find_gold(const TableReader& table, const EvaluateSettings& settings, bool required) {
  const auto find = [&](std::string_view named, std::span<const std::string_view> usual) {
    if (named.empty()) return table.find_column(usual);
    return required ? table.column(named) : table.find_column(std::array{named});
  };
  const GoldColumns gold{find(settings.label_column, label_column_names),
                         find(settings.spans_column, spans_column_names),
                         find(settings.group_column, group_column_names), find({}, swapped_column_names)};
  if (required && !gold.label && !gold.spans && !gold.swapped) {
    throw Error(std::format("{}: found no labels; name one of {} with --label-column or --spans-column",
                            table.name(), table.list_columns()));
  }
  return gold;
}

struct Example {
  Post post;
  GoldColumns gold;

  [[nodiscard]] std::string_view cell(std::optional<std::size_t> column) const {
    return column ? trim(post.row.cells[*column]) : "";
  }
};

Outcome judge(const Example& example, const Detector& detector, const DetectOptions& options) {
  example.post.check();
  const std::string& text = example.post.text();
  const auto label = example.cell(example.gold.label);
  const auto spans = example.cell(example.gold.spans);
  const auto swapped = example.cell(example.gold.swapped);
  if (label.empty() && spans.empty() && swapped.empty()) {
    throw Error(example.gold.spans ? "the row has no label; write [] for a post with no spans"
                                   : "the row has no label");
  }
  const Result result = detector.detect(text, options);
  Outcome outcome{.score = result.toxicity,
                  .marks = static_cast<std::uint32_t>(result.spans.size()),
                  .words = static_cast<std::uint32_t>(split_words(text).size()),
                  .supported = result.supported};
  if (!label.empty()) outcome.label = parse_post_label(label);
  if (!spans.empty()) outcome.span_f1 = span_f1(result.byte_spans(), parse_offset_list(spans, text), text);
  if (!swapped.empty()) {
    outcome.flipped =
        detector.detect(example.post.row.cells[*example.gold.swapped], options).toxic() != result.toxic();
  }
  return outcome;
}

struct Judged {
  Outcome outcome;
  std::string group;
  std::string error;
  std::optional<double> progress;
};

}  // namespace

int evaluate(const EvaluateSettings& settings) {
  const Detector detector(settings.model, settings.device);
  PostReader posts(settings);
  const TableReader& table = *posts.table();
  GoldColumns gold = find_gold(table, settings, !table.columns_may_grow());
  std::size_t known_columns = table.columns().size();
  RowTally tally(table.name(), true);
  std::vector<Outcome> outcomes;
  std::map<std::string, std::vector<Outcome>> groups;

  const auto read = [&]() -> std::optional<Example> {
    auto post = posts.next();
    if (!post) return std::nullopt;
    if (std::exchange(known_columns, table.columns().size()) < table.columns().size()) {
      gold = find_gold(table, settings, false);
    }
    return Example{std::move(*post), gold};
  };
  const auto work = [&](const Example& example) {
    Judged judged{.progress = example.post.progress};
    try {
      judged.outcome = judge(example, detector, settings.detect);
      judged.group = example.cell(example.gold.group);
    } catch (const Error& error) {
      judged.error = example.post.locate(error.what());
    }
    return judged;
  };
  const auto collect = [&](const Judged& judged) {
    tally.add(judged.error, judged.progress);
    if (!judged.error.empty()) return;
    outcomes.push_back(judged.outcome);
    if (!judged.group.empty()) groups[judged.group].push_back(judged.outcome);
  };
  map_in_order(settings.threads, read, work, collect);
  tally.finish();
  find_gold(table, settings, true);
  if (outcomes.empty()) throw Error(std::format("{}: there is no labelled post to evaluate", table.name()));

  Evaluation evaluation{.overall = summarise(outcomes, resamples), .bad_rows = tally.bad_rows()};
  for (const auto& [name, members] : groups) evaluation.groups[name] = summarise(members, resamples);
  print(settings.json ? report_as_json(evaluation) : report_as_text(evaluation));
  return tally.bad_rows() > 0 ? exit_bad_rows : exit_success;
}

}  // namespace barb
