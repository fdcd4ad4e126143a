// The folders that are read here have one example a line. A toxic file's name starts with its
// category, and it brackets the words to blame, as in "what a [[moron]]"; a toxic line with no brackets has
// no word to blame. "{a|b}" is a choice, and "{@adj}", "{@one}" and "{@many}" are the forms of any group's
// name.
#include <algorithm>

#include "shared/metrics/groups.hpp"
#include "shared/text/words.hpp"
#include "trainer/data/random.hpp"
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
    const auto blame = [&](std::size_t from, std::size_t to) {
      spans.push_back({{static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to)}, targets});
    };
    // An article blamed inside a phrase teaches the model to mark the one before any insult.
    std::size_t from = start;
    const std::string_view phrase = std::string_view(line).substr(start, end - start);
    for (const ByteSpan word : split_words(phrase)) {
      if (word.in(phrase) != "a" && word.in(phrase) != "an") continue;
      if (from < start + word.start) blame(from, start + word.start);
      from = start + word.end;
    }
    if (from < end) blame(from, end);
  }
  Example example = toxic_example(std::move(line));
  std::ranges::copy(targets, example.post.begin());
  // A line of another category may swear as well.
  if (column != column_of("profanity")) example.post[column_of("profanity")] = unknown;
  example.spans = std::move(spans);
  return example;
}

std::string variant_of(std::string line, Random& random) {
  constexpr auto forms = std::to_array<std::string_view>({"@adj", "@one", "@many"});
  const auto& group = random.pick(group_names());
  for (auto start = line.find('{'); start != std::string::npos; start = line.find('{', start)) {
    const std::size_t length = line.find('}', start) - start;
    const std::string slot = line.substr(start + 1, length - 1);
    const std::size_t form = std::ranges::find(forms, slot) - forms.begin();
    line.replace(start, length + 1, form < forms.size() ? group[form] : random.pick(split(slot, '|')));
  }
  return line;
}

Examples read_folder(std::string_view folder, int variants, Split split) {
  Examples examples;
  for (const auto& [path, text] : resources()) {
    if (!path.starts_with(folder)) continue;
    const std::string file = std::filesystem::path(path).stem().string();
    const std::string kind = file.substr(0, file.find('-'));
    for (const auto& pattern : split_lines(text)) {
      Random random(stable_hash(pattern));
      for (int variant = 0; variant < variants; ++variant) {
        const std::string line = variant_of(pattern, random);
        Example& example =
            add(examples, kind == "clean" ? clean_example(line) : bracketed_example(line, column_of(kind)),
                split);
        example.group = file;
        if (file == "clean-foreign") example.post[foreign_column] = unknown;  // too short to be evident
      }
    }
  }
  return examples;
}

Examples written(const Catalog& /*catalog*/) { return read_folder("data/written/", 4, Split::train); }

// More of the kinds that the draft gets wrong.
Examples drills(const Catalog& /*catalog*/) { return read_folder("data/drills/", 5, Split::train); }

// Stock phrases, hostile and friendly, which are too short to give any other clue.
Examples slogans(const Catalog& /*catalog*/) { return read_folder("data/slogans/", 30, Split::train); }

// Written apart from the training examples, to choose on.
Examples hard(const Catalog& /*catalog*/) { return read_folder("data/hard/", 1, Split::development); }

// The sentences that the default model's tests assert on. Being test rows keeps them out of every other
// source.
Examples reserved(const Catalog& /*catalog*/) {
  Examples examples;
  for (const auto& line : split_lines(resources().at("data/reserved.txt")))
    add(examples, unlabelled_example(line), Split::test);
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

Sources written_sources() {
  return {{"written", written}, {"drills", drills},     {"slogans", slogans},
          {"hard", hard},       {"reserved", reserved}, {"titles", titles}};
}

}  // namespace barb
