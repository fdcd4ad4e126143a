#include "shared/text/disguises/look_alikes.hpp"

#include <array>
#include <cstddef>
#include <string_view>

#include "shared/text/disguises/steps.hpp"
#include "shared/text/rewriter.hpp"
#include "shared/text/unicode.hpp"

namespace barb::disguises {
namespace {

constexpr std::u32string_view foreign_letters =
    U"авсԁеԍһніјкӏмпорԛгѕтиѵԝшхуүьєёї"  // Cyrillic
    U"АВСЕԌНІЈКӀМИОРԚЯЅТѴԜХУҮЄ"         // Cyrillic capitals
    U"αβϲεηιϳκοόρςτυμνωχγίά"            // Greek
    U"ΑΒϹΕϜΗΙΚΜΝΟΡΤΧΥΖ"                 // Greek capitals
    U"օսոհցɑɡɩ";                        // Armenian and phonetic
constexpr std::string_view latin_letters =
    "abcdeghhijklmnopqrstuvwwxyybeei"
    "ABCEGHIJKIMNOPQRSTVWXYYE"
    "abcenijkoopstuuvwxyia"
    "ABCEFHIKMNOPTXYZ"
    "ounhgagi";
static_assert(foreign_letters.size() == latin_letters.size());

constexpr auto resemblances = [] {
  std::array<char, 0x590> table{};
  for (std::size_t index = 0; index < foreign_letters.size(); ++index)
    table.at(foreign_letters[index]) = latin_letters[index];
  return table;
}();

struct Census {
  std::size_t latin = 0;
  std::size_t look_alikes = 0;
  std::size_t others = 0;
  bool surely_latin = false;

  void add(char32_t letter) {
    // These slip into real Russian, from a keyboard in the wrong layout or to get past a filter.
    constexpr std::u32string_view twins = U"aceiopxyABCEHIKMOPTX";
    if (look_alike(letter) != 0) {
      ++look_alikes;
    } else if (is_latin(letter)) {
      ++latin;
      surely_latin = surely_latin || twins.find(letter) == std::u32string_view::npos;
    } else {
      ++others;
    }
  }

  // Two letters are a unit, such as "μm".
  [[nodiscard]] bool is_disguised() const {
    return look_alikes > 0 && others == 0 && latin + look_alikes > 2 &&
           (surely_latin || latin >= look_alikes);
  }
};

// Moves `position` past a word and the character after it.
Census read_word(std::string_view text, std::size_t& position) {
  constexpr std::u32string_view stand_ins = U"0123456789*$@";
  Census census;
  while (position < text.size()) {
    const char32_t character = next_character(text, position);
    if (is_letter(character) && !is_unspaced(character)) {
      census.add(character);
    } else if (character != hidden_gap && !is_mark(character) &&
               stand_ins.find(character) == std::u32string_view::npos) {
      break;
    }
  }
  return census;
}

}  // namespace

bool is_latin(char32_t character) {
  return (character < 0x250 || (character >= 0x1E00 && character <= 0x1EFF)) && is_letter(character);
}

char look_alike(char32_t character) {
  return character < resemblances.size() ? resemblances[character] : '\0';
}

void fold_look_alikes(MappedText& mapped) {
  const std::string_view text = mapped.text;
  Rewriter rewriter(mapped);
  for (std::size_t end = 0; end < text.size();) {
    std::size_t position = end;
    if (!read_word(text, end).is_disguised()) continue;
    while (position < end) {
      const std::size_t start = position;
      const char latin = look_alike(next_character(text, position));
      if (latin != 0) rewriter.replace(byte_span(start, position), {&latin, 1});
    }
  }
  rewriter.finish();
}

}  // namespace barb::disguises
