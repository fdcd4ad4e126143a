#include "server/cli/evaluation_report.hpp"

#include <cmath>
#include <format>
#include <nlohmann/json.hpp>

#include "server/cli/escapes.hpp"

namespace barb {
namespace {

using Json = nlohmann::ordered_json;

struct Display {
  std::string_view title;
  int decimals;
  bool percent = false;
};

// In the order of Measure.
constexpr std::array<Display, measure_names.size()> displays = {{{"Span F1", 2},
                                                                 {"AUC", 4},
                                                                 {"Toxic posts marked", 1, true},
                                                                 {"Clean posts marked", 2, true},
                                                                 {"False marks per clean post", 4},
                                                                 {"False marks per 10,000 clean words", 1},
                                                                 {"Calibration error", 4},
                                                                 {"Verdicts flipped by a swap", 2, true}}};

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

Json to_json(const Summary& summary) {
  Json object = {{"posts", summary.posts},
                 {"toxic_posts", summary.toxic},
                 {"clean_posts", summary.clean},
                 {"swapped_posts", summary.swapped},
                 {"unsupported_posts", summary.unsupported}};
  Json intervals = Json::object();
  for (std::size_t index = 0; index < measure_names.size(); ++index) {
    const auto& estimate = summary.estimates[index];
    if (!estimate) continue;
    object[measure_names[index]] = rounded(estimate->value);
    intervals[measure_names[index]] = {rounded(estimate->low), rounded(estimate->high)};
  }
  object["intervals"] = std::move(intervals);
  return object;
}

std::string to_text(const Summary& summary) {
  std::string text = std::format("{} post{}", summary.posts, summary.posts == 1 ? "" : "s");
  if (summary.toxic + summary.clean > 0)
    text += std::format(", {} toxic and {} clean", summary.toxic, summary.clean);
  if (summary.unsupported > 0) text += std::format(", {} in an unsupported language", summary.unsupported);
  text += '\n';
  for (std::size_t index = 0; index < displays.size(); ++index) {
    const auto& estimate = summary.estimates[index];
    if (!estimate) continue;
    const Display& display = displays[index];
    const auto show = [&](double value) {
      return std::format("{:.{}f}{}", display.percent ? 100 * value : value, display.decimals,
                         display.percent ? "%" : "");
    };
    text += std::format("  {:<35}{:>8}  ({} to {})\n", display.title, show(estimate->value),
                        show(estimate->low), show(estimate->high));
  }
  return text;
}

}  // namespace

std::string report_as_json(const Evaluation& evaluation) {
  Json object = to_json(evaluation.overall);
  object["bad_rows"] = evaluation.bad_rows;
  for (const auto& [name, summary] : evaluation.groups) object["groups"][name] = to_json(summary);
  return escape_for_terminal(object.dump()) + '\n';
}

std::string report_as_text(const Evaluation& evaluation) {
  std::string text = to_text(evaluation.overall);
  for (const auto& [name, summary] : evaluation.groups) {
    text += std::format("\n{}: {}", escape_for_terminal(name), to_text(summary));
  }
  if (evaluation.bad_rows > 0) text += std::format("\nBad rows left out: {}\n", evaluation.bad_rows);
  return text + "\nIn brackets: 95% bootstrap intervals.\n";
}

}  // namespace barb
