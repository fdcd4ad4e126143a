#include "trainer/data/corpus.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "shared/text/unicode.hpp"
#include "shared/text/words.hpp"
#include "trainer/data/labelled_file.hpp"
#include "trainer/data/random.hpp"
#include "trainer/data/sources/sources.hpp"

namespace barb {
namespace {

const Sources& all_sources() {
  static const Sources all = [] {
    Sources merged;
    for (Sources some : {span_sources(), post_sources(), plain_sources(), group_sources(), label_sources(),
                         written_sources()}) {
      merged.merge(some);
    }
    return merged;
  }();
  return all;
}

// Copies of a post differ in case, spacing and punctuation, and some are cut short.
std::string likeness(std::string_view text) {
  constexpr std::size_t enough_bytes = 120;
  std::string letters;
  for (std::size_t position = 0; position < text.size() && letters.size() < enough_bytes;) {
    const char32_t character = next_character(text, position);
    if (is_alphanumeric(character)) append_utf8(letters, character);
  }
  return to_lowercase(letters);
}

// Hashes of every run of four words.
std::vector<std::uint64_t> phrases_of(std::string_view text) {
  constexpr std::size_t length = 4;
  const std::string lowered = to_lowercase(text);
  std::vector<std::uint64_t> hashes;
  for (const ByteSpan word : split_words(lowered)) hashes.push_back(stable_hash(word.in(lowered)));
  if (hashes.size() < length) return {};
  for (std::size_t first = 0; first + length <= hashes.size(); ++first) {
    for (std::size_t next = 1; next < length; ++next)
      hashes[first] = std::rotl(hashes[first], 7) ^ hashes[first + next];
  }
  hashes.resize(hashes.size() - length + 1);
  return hashes;
}

// The strictest split that any source gives each text.
class Reservations {
 public:
  void note(const Example& example) {
    if (example.split == Split::train) return;
    reserve(likeness(example.text), example.split);
    if (!example.rated_spans) return;
    if (example.split == Split::test) {
      for (const auto phrase : phrases_of(example.text)) test_phrases_.insert(phrase);
    }
    // Single sentences of the SemEval posts recur in other sets.
    constexpr std::size_t telling_bytes = 12;
    for (const ByteSpan sentence : split_sentences(example.text)) {
      const std::string key = likeness(sentence.in(example.text));
      if (key.size() >= telling_bytes) reserve(key, example.split);
    }
  }

  // Edited copies and polite rewrites of the SemEval test posts keep most of their phrases.
  [[nodiscard]] bool echoes_test(std::string_view text) const {
    const auto phrases = phrases_of(text);
    const auto shared =
        std::ranges::count_if(phrases, [&](auto phrase) { return test_phrases_.contains(phrase); });
    return shared > 1 && 2 * shared >= std::ssize(phrases);
  }

  [[nodiscard]] Split of(const std::string& key) const {
    const auto found = splits_.find(key);
    return found == splits_.end() ? Split::train : found->second;
  }

 private:
  void reserve(const std::string& key, Split split) { splits_[key] = std::max(of(key), split); }

  std::unordered_map<std::string, Split> splits_;
  std::unordered_set<std::uint64_t> test_phrases_;
};

// Test rows stay exactly as their source gives them. Elsewhere, repeats and copies of test rows go.
Examples assign_splits(Examples examples, const Reservations& reservations, double held_out) {
  constexpr std::uint64_t buckets = 10000;
  std::unordered_set<std::string> seen;
  Examples kept;
  for (Example& example : examples) {
    const std::string key = likeness(example.text);
    if (example.split == Split::train) {
      example.split = reservations.of(key);
      if (key.empty() || example.split == Split::test || reservations.echoes_test(example.text) ||
          !seen.insert(key).second)
        continue;
      if (static_cast<double>(stable_hash(key) % buckets) < held_out * buckets)
        example.split = Split::development;
    } else if (example.split == Split::development ? reservations.of(key) == Split::test
                                                   : split_words(example.text).empty()) {
      continue;
    }
    kept.push_back(std::move(example));
  }
  return kept;
}

// "wiki-clean" is a part of "wiki".
std::string source_of(const std::string& name) {
  return name.ends_with("-clean") || name.ends_with("-toxic") ? name.substr(0, name.rfind('-')) : name;
}

}  // namespace

std::vector<std::string> source_names() {
  std::vector<std::string> names;
  for (const auto& [name, read] : all_sources()) names.push_back(name);
  return names;
}

Corpus load_corpus(const std::vector<std::string>& names, const Catalog& catalog, double held_out) {
  Corpus whole;
  bool any_public = false;
  for (const std::string& name : names) {
    const std::string source = source_of(name);
    if (all_sources().contains(source)) {
      any_public = any_public || !written_sources().contains(source);
      if (!whole.contains(source)) whole[source] = all_sources().at(source)(catalog);
    } else if (std::filesystem::exists(source)) {
      whole[source] = read_labelled_file(source);
    } else {
      throw Error(std::format("source {}: is neither a file nor a known source; see docs/training.md", name));
    }
  }
  Reservations reservations;
  for (const auto& [source, read] : all_sources()) {
    if (!any_public) break;
    const Examples unused = whole.contains(source) ? Examples() : read(catalog);
    for (const Example& example : whole.contains(source) ? whole[source] : unused) reservations.note(example);
  }
  for (auto& [source, examples] : whole)
    examples = assign_splits(std::move(examples), reservations, held_out);

  Corpus corpus;
  for (const std::string& name : names) {
    const std::string source = source_of(name);
    std::ranges::copy_if(whole[source], std::back_inserter(corpus[name]), [&](const Example& example) {
      return name == source || (name.ends_with("-clean") ? example.clean() : example.toxic());
    });
  }
  return corpus;
}

Examples hold_out(Examples examples, double share, std::size_t most) {
  // A later row corrects an earlier one.
  std::unordered_set<std::string> seen;
  Examples distinct;
  for (Example& example : std::views::reverse(examples)) {
    if (seen.insert(example.text).second) distinct.push_back(std::move(example));
  }
  std::unordered_map<std::string, int> copies;
  for (const Example& example : distinct) ++copies[likeness(example.text)];
  Random(0).shuffle(distinct);
  // Taking evenly from each kind keeps a rare kind on both sides.
  std::ranges::stable_partition(distinct, &Example::toxic);
  const double rate = std::min(share, static_cast<double>(most) / static_cast<double>(distinct.size()));
  double owed = 0;
  for (Example& example : distinct) {
    owed += rate;
    // A text with a near copy in training would flatter the figures.
    if (owed < 1 || copies[likeness(example.text)] > 1) continue;
    example.split = Split::development;
    --owed;
  }
  return distinct;
}

Corpus select(const Corpus& corpus, Split split, std::size_t limit) {
  Corpus selected;
  for (const auto& [name, examples] : corpus) {
    Examples part;
    std::ranges::copy_if(examples, std::back_inserter(part),
                         [&](const Example& one) { return one.split == split; });
    if (part.size() > limit) {
      Random(0).shuffle(part);
      part.resize(limit);
    }
    if (!part.empty()) selected[name] = std::move(part);
  }
  return selected;
}

std::string fingerprint(const Examples& examples) {
  std::string bytes;
  const auto append = [&](const auto& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  for (const Example& example : examples) {
    append(example.text.size());
    bytes += example.text;
    append(example.split);
    append(example.post);
    if (example.spans) std::ranges::for_each(*example.spans, append);
  }
  return sha256(bytes);
}

}  // namespace barb
