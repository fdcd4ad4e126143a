// data/written/ has one example a line. A toxic file is named for its category and brackets the words to
// blame, as in "what a [[moron]]"; a toxic line with no brackets has no word to blame.
#include <algorithm>

#include "trainer/data/sources/sources.hpp"
#include "trainer/resources.hpp"

namespace barb {
namespace {

Example bracketed_example(std::string line, std::size_t column) {
  TokenTargets targets = {1};
  targets[column] = 1;
  std::vector<LabelledSpan> spans;
  for (auto start = line.find("[["); start != std::string::npos; start = line.find("[[", start)) {
    const auto end = line.erase(start, 2).find("]]", start);
    line.erase(end, 2);
    spans.push_back({{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end)}, targets});
  }
  Example example = toxic_example(std::move(line));
  std::ranges::copy(targets, example.post.begin());
  // A line of another category may swear as well.
  if (column != column_of("profanity")) example.post[column_of("profanity")] = unknown;
  example.spans = std::move(spans);
  return example;
}

Examples written(const Catalog& /*catalog*/) {
  Examples examples;
  for (const auto& [path, text] : resources()) {
    if (!path.starts_with("data/written/")) continue;
    const std::string kind = std::filesystem::path(path).stem().string();
    for (const auto& line : split_lines(text)) {
      Example& example = add(examples, kind.starts_with("clean") ? clean_example(line)
                                                                 : bracketed_example(line, column_of(kind)));
      example.group = kind;
      if (kind == "clean-foreign") example.post[foreign_column] = unknown;  // too short to be evident
    }
  }
  return examples;
}

// Headlines, titles and citations, which name vices without accusing the reader of them.
Examples titles(const Catalog& /*catalog*/) {
  Examples examples;
  for (const auto& line : split_lines(resources().at("data/titles.txt")))
    examples.push_back(clean_example(line));
  return examples;
}

}  // namespace

Sources written_sources() { return {{"written", written}, {"titles", titles}}; }

}  // namespace barb
