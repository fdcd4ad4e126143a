#include "trainer/data/augment.hpp"

#include <algorithm>
#include <functional>

#include "shared/metrics/groups.hpp"
#include "shared/text/words.hpp"

namespace barb {
namespace {

// Only a span that nearly every rater marked can stand without its context.
constexpr float plainly_toxic = 0.8F;

void replace(Example& example, ByteSpan range, std::string_view text) {
  example.text.replace(range.start, range.end - range.start, text);
  if (!example.spans) return;
  const auto new_end = static_cast<std::uint32_t>(range.start + text.size());
  const auto moved = [&](std::uint32_t offset) { return offset - range.end + new_end; };
  std::uint32_t previous_end = 0;
  for (LabelledSpan& span : *example.spans) {
    auto& [start, end] = span.bytes;
    start = std::max(previous_end, start >= range.end ? moved(start) : std::min(start, range.start));
    if (end > range.start) end = end >= range.end ? moved(end) : new_end;
    previous_end = std::max(previous_end, end);
  }
  std::erase_if(*example.spans, [](const LabelledSpan& span) { return span.bytes.start >= span.bytes.end; });
}

Example rewrite_words(const Example& example,
                      const std::function<std::optional<std::string>(ByteSpan)>& rewrite) {
  Example rewritten = example;
  const auto words = split_words(example.text);
  for (auto word = words.rbegin(); word != words.rend(); ++word) {
    if (const auto text = rewrite(*word)) replace(rewritten, *word, *text);
  }
  return rewritten;
}

std::string mask(std::string word, bool toxic, Random& random) {
  const std::size_t inner = random.between(1, word.size() - 2);
  const auto vowel = word.find_first_of("aeiou", 1);
  const std::size_t hidden = vowel < word.size() - 1 && random.chance(0.7) ? vowel : inner;
  enum Edit : std::uint8_t { swap, repeat, drop, one_star, inner_stars, last_stars, symbol, edits };
  switch (random.below(toxic ? edits : one_star)) {
    case swap:
      std::swap(word[inner], word[inner + 1]);
      return word;
    case repeat:
      return word.insert(inner, 1, word[inner]);
    case drop:
      return word.erase(hidden, 1);
    case one_star:
      return word.replace(hidden, 1, "*");
    case inner_stars:
      return word.replace(1, 2, "**");
    case last_stars:
      return word.replace(1, 3, "***");
    default:
      return word.replace(hidden, 1, 1, random.pick(std::string_view("*#@%")));
  }
}

std::string user_name(Random& random) {
  constexpr auto words =
      std::to_array<std::string_view>({"user", "guest", "player", "anon", "dev", "xX", "the", "real", "Dark",
                                       "gamer", "mod", "cat", "Wolf", "blue"});
  const auto part = [&] {
    if (random.chance(0.5)) return std::string(random.pick(words));
    std::string made;
    for (auto syllables = random.between(1, 3); syllables > 0; --syllables) {
      made += random.pick(std::string_view("bdghjklmnprstvwz"));
      made += random.pick(std::string_view("aeiou"));
    }
    return made;
  };
  std::string name = part();
  if (random.chance(0.5)) {
    if (random.chance(0.5)) name += "_";
    name += part();
  }
  if (random.chance(0.3)) name += "_";
  return random.chance(0.6) ? name + std::to_string(random.below(random.chance(0.5) ? 100 : 10000)) : name;
}

// In a pattern, N is a user name and 9 a number.
std::string filled_in(std::string_view pattern, Random& random) {
  std::string text;
  for (const char letter : pattern) {
    if (letter == 'N') {
      text += user_name(random);
    } else {
      text += letter == '9' ? std::to_string(random.below(60)) : std::string(1, letter);
    }
  }
  return text;
}

}  // namespace

Example swap_groups(const Example& example, Random& random) {
  const GroupSwap swap(random.between(1, group_names().size() - 1));
  return rewrite_words(example, [&](ByteSpan word) { return swap(word.in(example.text)); });
}

Example mask_letters(const Example& example, Random& random) {
  const auto gold = example.gold();
  return rewrite_words(example, [&](ByteSpan range) -> std::optional<std::string> {
    const std::string word(range.in(example.text));
    const bool toxic = std::ranges::any_of(
        gold, [&](ByteSpan span) { return span.start < range.end && range.start < span.end; });
    const bool ascii =
        std::ranges::all_of(word, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
    if (word.size() < 4 || !ascii || !random.chance(toxic ? 0.8 : 0.08)) return std::nullopt;
    return mask(word, toxic, random);
  });
}

Example excerpt(const Example& example, std::size_t words, Random& random) {
  const auto all = split_words(example.text);
  if (all.size() <= words || !example.spans) return example;
  std::size_t first = random.below(all.size() - words + 1);
  ByteSpan kept = {all[first].start, all[first + words - 1].end};
  if (!example.spans->empty()) {
    const auto& worst = *std::ranges::max_element(
        *example.spans, {}, [](const LabelledSpan& span) { return span.targets[toxicity_column]; });
    if (!example.toxic() || worst.targets[toxicity_column] < plainly_toxic) return example;
    const std::size_t centre =
        std::ranges::upper_bound(all, worst.bytes.start, {}, &ByteSpan::end) - all.begin();
    first = std::min(centre - std::min(centre, random.below(words)), all.size() - words);
    kept = {std::min(all[first].start, worst.bytes.start),
            std::max(all[first + words - 1].end, worst.bytes.end)};
  } else if (example.post[toxicity_column] != 0) {
    return example;
  }
  Example cut = example;
  replace(cut, {kept.end, static_cast<std::uint32_t>(cut.text.size())}, "");
  replace(cut, {0, kept.start}, "");
  // The post's categories may have come from what was cut, and a few words do not show a language.
  if (cut.toxic()) std::fill_n(cut.post.begin() + first_category_column, category_names.size(), unknown);
  if (cut.foreign() && words < 4) cut.post[foreign_column] = unknown;
  return cut;
}

Example surround(const Example& example, const Example& clean, Random& random) {
  Example joined = example;
  const std::string gap = random.chance(0.5) ? " " : ". ";
  if (random.chance(0.5)) {
    joined.text += gap + clean.text;
  } else {
    replace(joined, {0, 0}, clean.text + gap);
  }
  if (clean.foreign() != example.foreign()) joined.post[foreign_column] = unknown;
  return joined;
}

Example add_clutter(const Example& example, Random& random) {
  constexpr auto before =
      std::to_array<std::string_view>({"N: ", "N: ", "<N> ", "@N ", "@N @N ", "[9:9] N: ", "N - ",
                                       "RT @N: ", "N, ", "9. ", "N (9 min ago) ", "> "});
  constexpr auto after = std::to_array<std::string_view>(
      {" @N", " #N", " https://N.com/N", " (9)", ", part 9", " v9.9", " N.txt", " -- N 9:9", " #9", " :)"});
  Example cluttered = example;
  const bool prefix = random.chance(0.75);
  if (prefix) replace(cluttered, {0, 0}, filled_in(random.pick(before), random));
  if (!prefix || random.chance(0.3)) cluttered.text += filled_in(random.pick(after), random);
  return cluttered;
}

}  // namespace barb
