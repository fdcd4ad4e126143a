#include "shared/text/unicode.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

#include "shared/error.hpp"
#include "tests/shared/text/support.hpp"

using namespace barb;

TEST_CASE("UTF-8 is checked strictly") {
  CHECK(is_valid_utf8(std::string("naïve 🙄 \0", 13)));
  for (const char* bytes : {"\x80", "\xC0\xAF", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF",
                            "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "caf\xC3", "\xE2\x82 "}) {
    CHECK_FALSE(is_valid_utf8(bytes));
  }
}

TEST_CASE("characters at each edge of a UTF-8 length survive writing and reading") {
  for (const char32_t character : {0x0, 0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF}) {
    std::string text;
    append_utf8(text, character);
    std::size_t position = text.size();
    CHECK(is_valid_utf8(text));
    CHECK(previous_character(text, position) == character);
    CHECK(position == 0);
  }
}

TEST_CASE("lower case and decompositions follow Unicode") {
  CHECK(to_lowercase("CAFÉ İ ЖУК 𐐀 ß") == "café i\u0307 жук 𐐨 ß");
  std::string canonical;
  std::string compatible;
  for (const char32_t character : std::u32string(U"ệ한ﬁ𝐳")) {
    append_canonical(canonical, character);
    append_compatible(compatible, character);
  }
  CHECK(canonical == "e\u0323\u0302\u1112\u1161\u11ABﬁ𝐳");
  CHECK(compatible == "e\u0323\u0302\u1112\u1161\u11ABfiz");
}

TEST_CASE("a grapheme is what a reader takes for one character") {
  for (const char* expected :
       {"[e\u0301][x]", "[\r\n][\n]", "[👩‍👩‍👧][👍🏽]", "[🇫🇷][🇩🇪][🇮]",
        "[\u1112\u1161\u11AB][한]", "[क्षि][त]", "[a\u200D][🙄]", "[1\uFE0F\u20E3]", "[\n][\u0301]"}) {
    const std::string text = testing::unbracket(expected).text;
    std::vector<ByteSpan> graphemes;
    for (std::size_t start = 0; start < text.size(); start = graphemes.back().end) {
      graphemes.push_back(byte_span(start, grapheme_end(text, start)));
    }
    CHECK(testing::bracketed(text, graphemes) == expected);
  }
}

TEST_CASE("offsets convert between units, in either direction") {
  const std::string text = "🤣idiot é";
  struct Case {
    const char* unit;
    std::uint32_t start, end, size;
  };
  for (const auto [unit, start, end, size] :
       {Case{"utf16", 2, 7, 9}, Case{"codepoints", 1, 6, 8}, Case{"bytes", 4, 9, 12}}) {
    OffsetCursor cursor(text, parse_offset_unit(unit));
    CHECK(cursor.from_byte(9) == end);
    CHECK(cursor.from_byte(4) == start);
    CHECK(cursor.from_byte(12) == size);
    CHECK(cursor.to_byte(end) == 9);
    CHECK(cursor.to_byte(start) == 4);
    CHECK(cursor.to_byte(0) == 0);
    CHECK(cursor.to_byte(99) == 12);
  }
  CHECK(OffsetCursor(text, OffsetUnit::utf16).to_byte(1) == 4);
  CHECK_THROWS_AS(parse_offset_unit("words"), Error);
}
