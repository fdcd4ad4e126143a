// Pages are full of labels of one word: menu items, acronyms, user names. With no context to go on, a model
// that has seen single words mostly as insults takes any odd one for a disguise.
#include <array>

#include "shared/text/words.hpp"
#include "trainer/data/random.hpp"
#include "trainer/data/sources/sources.hpp"

namespace barb {
namespace {

Examples proper_names(const Catalog& catalog) {
  Examples names;
  for (const auto read : {plain_sources().at("encyclopedia"), group_sources().at("biographies"),
                          plain_sources().at("technical")}) {
    for (const Example& example : read(catalog)) {
      if (example.split != Split::train) continue;
      const auto words = split_words(example.text);
      for (std::size_t index = 1; index < words.size(); ++index) {
        const std::string_view word = words[index].in(example.text);
        const bool in_mid_sentence = words[index].start == words[index - 1].end + 1;
        if (in_mid_sentence && word[0] >= 'A' && word[0] <= 'Z')
          names.push_back(clean_example(std::string(word)));
      }
    }
  }
  return names;
}

// Some begin like a rude abbreviation, as call signs and licences do.
Examples acronyms(const Catalog& /*catalog*/) {
  constexpr std::string_view consonants = "BCDFGHJKLMNPQRSTVWXZ";
  constexpr auto rude =
      std::to_array<std::string_view>({"WTF", "FFS", "FML", "KYS", "POS", "SOB", "STFU", "GTFO"});
  Examples made(6000);
  Random random(0);
  for (Example& example : made) {
    std::string letters =
        random.chance(0.1) ? std::string(random.pick(rude)) : std::string(1, 'A' + random.below(26));
    for (auto more = random.between(2, 4); more > 0; --more) letters += random.pick(consonants);
    example = clean_example(letters);
  }
  return made;
}

}  // namespace

Sources label_sources() { return {{"proper_names", proper_names}, {"acronyms", acronyms}}; }

}  // namespace barb
