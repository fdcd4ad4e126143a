#include <algorithm>
#include <format>
#include <set>

#include "shared/text/labels.hpp"
#include "shared/text/unicode.hpp"
#include "shared/text/words.hpp"
#include "trainer/data/sources/sources.hpp"

namespace barb {
namespace {

// Civil Comments' own raters found each of these posts toxic, by a majority.
Example rated_example(std::string text, std::vector<LabelledSpan> spans) {
  Example example = unlabelled_example(std::move(text));
  example.spans = std::move(spans);
  example.rated_spans = true;
  example.by_majority = true;
  if (!example.gold().empty()) example.post[toxicity_column] = 1;
  return example;
}

Example offset_list_example(const std::string& text, const std::string& offsets) {
  return rated_example(text, toxic_spans(parse_offset_list(offsets, text)));
}

Examples semeval(const Catalog& catalog) {
  Examples examples;
  for (const auto& [file, split] :
       {std::pair{"train", Split::train}, {"trial", Split::development}, {"test", Split::test}}) {
    for (const auto& row : catalog.rows(std::format("semeval2021/tsd_{}.csv", file), {"text", "spans"})) {
      add(examples, offset_list_example(row[0], row[1]), split);
    }
  }
  return examples;
}

struct RaterMark {
  std::uint32_t start;  // code points
  std::uint32_t end;
  std::optional<std::size_t> column;
};
using RaterMarks = std::vector<RaterMark>;

// Counts a rater once for each column that they chose.
TokenTargets votes_of(const RaterMarks& marks, std::uint32_t start, std::uint32_t end) {
  TokenTargets votes{};
  for (const RaterMark& mark : marks) {
    if (mark.end <= start || mark.start >= end) continue;
    votes[toxicity_column] = 1;
    if (mark.column) votes[*mark.column] = 1;
  }
  return votes;
}

// Toxicity is the share of raters who marked the range; a category, the share of those who chose it.
TokenTargets shares_of(const std::vector<RaterMarks>& raters, std::uint32_t start, std::uint32_t end) {
  TokenTargets shares{};
  for (const RaterMarks& marks : raters) {
    std::ranges::transform(shares, votes_of(marks, start, end), shares.begin(), std::plus());
  }
  const float marked = shares[toxicity_column];
  for (float& share : shares) share /= std::max(marked, 1.0F);
  shares[toxicity_column] = marked / static_cast<float>(raters.size());
  shares[column_of("sexual")] = unknown;  // the raters had no such type
  return shares;
}

Example soft_example(const std::string& text, const std::vector<RaterMarks>& raters) {
  std::set<std::uint32_t> edges;
  for (const RaterMarks& marks : raters) {
    for (const RaterMark& mark : marks) edges.insert({mark.start, mark.end});
  }
  std::vector<LabelledSpan> spans;
  OffsetCursor cursor(text, OffsetUnit::codepoints);
  std::uint32_t start = 0;
  for (const std::uint32_t end : edges) {
    const LabelledSpan span{{cursor.to_byte(start), cursor.to_byte(end)}, shares_of(raters, start, end)};
    if (span.targets[toxicity_column] > 0 && span.bytes.start < span.bytes.end) spans.push_back(span);
    start = end;
  }
  Example example = rated_example(text, std::move(spans));
  const TokenTargets whole = shares_of(raters, 0, start);
  if (whole[toxicity_column] > 0.5F) {
    std::ranges::copy(whole, example.post.begin());
    example.post[toxicity_column] = 1;
  }
  return example;
}

Examples raters(const Catalog& catalog) {
  const std::map<std::string, std::size_t> columns = {{"Insult", column_of("insult")},
                                                      {"Profane/Obscene", column_of("profanity")},
                                                      {"Identity based Attack", column_of("identity_attack")},
                                                      {"Threat", column_of("threat")}};
  std::map<std::string, RaterMarks> marks;
  for (const auto& row :
       catalog.rows("toxic_spans_raters/spans.csv", {"annotation", "type", "start", "end"})) {
    RaterMark mark{static_cast<std::uint32_t>(std::stoul(row[2])),
                   static_cast<std::uint32_t>(std::stoul(row[3]))};
    if (columns.contains(row[1])) mark.column = columns.at(row[1]);
    marks[row[0]].push_back(mark);
  }
  std::map<std::string, std::vector<RaterMarks>> ratings;
  for (const auto& row : catalog.rows("toxic_spans_raters/annotations.csv", {"annotation", "comment_id"})) {
    ratings[row[1]].push_back(marks[row[0]]);
  }
  Examples examples;
  for (const auto& row : catalog.rows("toxic_spans_raters/comments.csv", {"comment_id", "comment_text"})) {
    if (ratings.contains(row[0])) examples.push_back(soft_example(row[1], ratings[row[0]]));
  }
  return examples;
}

// SemEval's posts, marked only where most raters agree. Its test gold lies between this and its training
// gold.
Examples semeval_strict(const Catalog& catalog) {
  std::set<std::string> official;
  for (const Example& example : semeval(catalog)) official.insert(example.text);
  Examples examples = raters(catalog);
  std::erase_if(examples, [&](const Example& example) { return !official.contains(example.text); });
  return examples;
}

// The items of a Python list whose strings hold no spaces.
std::vector<std::string> python_items(std::string_view list) {
  auto items = split(list.substr(1, list.size() - 2), ' ');
  for (std::string& item : items) {
    if (item.ends_with(',')) item.pop_back();
    if (item.size() >= 2 && (item[0] == '\'' || item[0] == '"')) item = item.substr(1, item.size() - 2);
  }
  return items;
}

// Long rationales mark most of the post, which is not what a span means here.
constexpr std::size_t max_blamed_words = 3;

Example hatexplain_example(const Catalog::Cells& row) {
  const auto marks = python_items(row[1]);
  std::string text;
  std::vector<LabelledSpan> spans;
  std::size_t index = 0;
  for (const std::string& token : python_items(row[0])) {
    const bool marked = index < marks.size() && marks[index] == "1";
    ++index;
    if (token.starts_with('<') && token.ends_with('>')) continue;
    if (!text.empty()) text += ' ';
    const auto start = static_cast<std::uint32_t>(text.size());
    text += token;
    if (marked) spans.push_back(toxic_span({start, static_cast<std::uint32_t>(text.size())}));
  }
  if (row[2] == "normal") return clean_example(text, Doubt::any_toxicity);
  Example example = toxic_example(text);
  if (row[2] == "hatespeech") {
    example.post[column_of("identity_attack")] = 1;
    for (LabelledSpan& span : spans) {
      span.targets = {1};
      span.targets[column_of("identity_attack")] = 1;
    }
  }
  if (!spans.empty() && spans.size() <= max_blamed_words) example.spans = spans;
  return example;
}

Examples hatexplain(const Catalog& catalog) {
  Examples examples;
  for (const auto& file : Catalog::files("hatexplain/")) {
    for (const auto& row : catalog.rows(file, {"post_tokens", "toxic_tokens", "post_label"})) {
      add(examples, hatexplain_example(row), split_by_name(file));
    }
  }
  return examples;
}

// The one word that every polite rewrite left out is the rude one.
Examples paradetox(const Catalog& catalog) {
  Examples examples;
  for (const auto& row :
       catalog.rows("paradetox/paradetox.tsv", {"toxic", "neutral1", "neutral2", "neutral3"})) {
    const std::string rewrites = to_lowercase(row[1] + " " + row[2] + " " + row[3]);
    std::set<std::string_view> kept;
    for (const ByteSpan word : split_words(rewrites)) kept.insert(word.in(rewrites));
    auto dropped = split_words(row[0]);
    std::erase_if(dropped, [&](ByteSpan word) { return kept.contains(to_lowercase(word.in(row[0]))); });
    Example& rude = add(examples, toxic_example(row[0]));
    if (dropped.size() == 1) rude.spans = toxic_spans(dropped);
    add(examples, clean_example(row[1], Doubt::any_toxicity));
  }
  return examples;
}

}  // namespace

Sources span_sources() {
  return {{"semeval", semeval},
          {"semeval_strict", semeval_strict},
          {"raters", raters},
          {"hatexplain", hatexplain},
          {"paradetox", paradetox}};
}

}  // namespace barb
