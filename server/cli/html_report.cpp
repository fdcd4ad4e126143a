// One page with no script and no outside file. To stay in constant memory it keeps only the worst posts.
#include <format>
#include <map>
#include <tuple>

#include "server/cli/console.hpp"
#include "server/cli/escapes.hpp"
#include "server/cli/writer.hpp"

namespace barb {
namespace {

constexpr std::size_t most_posts = 5000;
constexpr std::size_t most_bytes = std::size_t{32} << 20U;
constexpr std::size_t most_errors = 100;

constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>Barb report</title>
<style>
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% }
th, td { padding: .5rem .75rem; border-top: 1px solid #8884; text-align: start; vertical-align: top }
.post { white-space: pre-wrap; overflow-wrap: anywhere; width: 100% }
.toxic { color: light-dark(#b3261e, #ffb4ab); font-weight: 600 }
small { display: block; opacity: .7; font-weight: 400 }
mark { background: light-dark(#ffdad6, #93000a); color: inherit; text-decoration: underline }
</style>
<h1>Barb report</h1>
)";

// The first few of the row's other cells, by which a moderator finds the post again.
std::string describe_row(const Post& post) {
  constexpr std::size_t most_cells = 6;
  constexpr std::size_t longest_cell = 200;
  std::string details;
  for (std::size_t column = 0; column < std::min(post.row.cells.size(), most_cells); ++column) {
    const auto& cell = post.row.cells[column];
    if (column == post.text_column || cell.empty() || cell.size() > longest_cell) continue;
    details += std::format("{}{}: {}", details.empty() ? "" : " · ", (*post.columns)[column], cell);
  }
  return escape_for_html(details);
}

class HtmlReport final : public Writer {
 public:
  explicit HtmlReport(const ScanSettings& settings) : settings_(settings) {}

  [[nodiscard]] std::string render(const Scanned& scanned) const override {
    if (!scanned.error.empty()) return std::format("<li>{}</li>\n", escape_for_html(scanned.error));
    const auto& [post, result, error, rendered] = scanned;
    const auto text = rewrite(scanned, escape_for_html, [&](std::string_view words, const Span& span) {
      return std::format("<mark title=\"{} {:.2f}\">{}</mark>", span.label, span.score,
                         escape_for_html(settings_.redact ? mask(words) : words));
    });
    return std::format(
        "<tr><td>{0}<td class=\"{1}\">{1}<small>{2}</small><td>{3:.2f}"
        "<td class=\"post\" dir=\"auto\">{4}<small>{5}</small></tr>\n",
        post.row.line > 0 ? post.row.line : post.index + 1, verdict(result), list_labels(result),
        result.toxicity, text, describe_row(post));
  }

  void write(Scanned scanned) override {
    if (!scanned.error.empty()) {
      if (++bad_rows_ <= most_errors) errors_ += scanned.rendered;
      return;
    }
    ++posts_;
    ++verdicts_[verdict(scanned.result)];
    bytes_ += scanned.rendered.size();
    worst_.emplace(Rank{!scanned.result.toxic(), -scanned.result.toxicity, scanned.post.index},
                   std::move(scanned.rendered));
    while (worst_.size() > 1 && (worst_.size() > most_posts || bytes_ > most_bytes)) {
      bytes_ -= worst_.extract(std::prev(worst_.end())).mapped().size();
    }
  }

  void finish() override {
    print(page_head);
    print(std::format(
        "<p>Posts: {}. Toxic: {}. Clean: {}. In a language that the model does not cover: {}.</p>\n", posts_,
        verdicts_["toxic"], verdicts_["clean"], verdicts_["unsupported"]));
    if (worst_.size() < posts_) {
      print(std::format("<p>Only the worst {} are listed. <code>--format csv</code> gives them all.</p>\n",
                        worst_.size()));
    }
    if (bad_rows_ > 0) {
      print(
          std::format("<details><summary>Rows that could not be read: {}</summary><ul>\n{}</ul></details>\n",
                      bad_rows_, errors_));
    }
    print("<table>\n<tr><th>Line<th>Verdict<th>Toxicity<th>Post</tr>\n");
    for (const auto& [rank, row] : worst_) print(row);
    print("</table>\n</html>\n");
  }

 private:
  using Rank = std::tuple<bool, float, std::size_t>;

  const ScanSettings& settings_;
  std::map<Rank, std::string> worst_;
  std::size_t bytes_ = 0;
  std::size_t posts_ = 0;
  std::map<std::string_view, std::size_t> verdicts_;
  std::string errors_;
  std::size_t bad_rows_ = 0;
};

}  // namespace

std::unique_ptr<Writer> make_html_report(const ScanSettings& settings) {
  return std::make_unique<HtmlReport>(settings);
}

}  // namespace barb
