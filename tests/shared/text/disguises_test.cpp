#include "shared/text/disguises.hpp"

#include <catch2/catch_test_macros.hpp>

#include "shared/text/words.hpp"
#include "tests/shared/text/support.hpp"

using namespace barb;

namespace {

std::string read(std::string_view text) { return undisguise(text, testing::default_tokenizer()).text; }

// The source, with each word that the model reads in brackets.
std::string words(std::string_view text) {
  const MappedText mapped = undisguise(text, testing::default_tokenizer());
  std::vector<ByteSpan> spans = split_words(mapped.text);
  for (ByteSpan& span : spans) span = mapped.to_source(span);
  return testing::bracketed(text, spans);
}

}  // namespace

TEST_CASE("each disguise of a word is undone, and maps back whole") {
  for (const std::string disguise : {"id\u200Diot",  "i\u200Bd\u2060i\u00ADo\uFEFFt",
                                     "i̶d̶i̶o̶t̶",        "i\u0301\u0302\u0303diot",
                                     "ｉｄｉｏｔ",   "𝐢𝐝𝐢𝐨𝐭",
                                     "ⓘⓓⓘⓞⓣ",        "🅘🅓🅘🅞🅣",
                                     "ɪᴅɪᴏᴛ",        "іdіоt",
                                     "idiοt",        "i d i o t",
                                     "i.d.i.o.t",    "i-d-i-o-t",
                                     "i*d*i*o*t",    "id10t",
                                     "1diot",        "id!ot",
                                     "idiooooot",    "iiidiottt",
                                     "ｉｄ１０ｔ",   "ｉ ｄ ｉ ｏ ｔ",
                                     "іd\u200B1000t"}) {
    CAPTURE(disguise);
    CHECK(read("you " + disguise + "!") == "you idiot!");
    CHECK(words("you " + disguise + "!") == "[you] [" + disguise + "]!");
  }
}

TEST_CASE("the vocabulary chooses between readings") {
  CHECK(read("stup1d foo1 si11y") == "stupid fool silly");
  CHECK(read("stuuupid foooool assss goooood") == "stupid fool ass good");
  CHECK(read("a$$hole sh!t $hit @ss f@ck b@stard") == "asshole shit shit ass fuck bastard");
  CHECK(read("ID10T STUUUPID") == "IDIOT STUPID");
  CHECK(read("you\u200Bidi\u200Bot") == "you idiot");
}

TEST_CASE("spaced letters split into words") {
  CHECK(read("f u c k you") == "fuck you");
  CHECK(read("y o u a r e a n i d i o t") == "you are an idiot");
  CHECK(read("s h u t  u p") == "shut  u p");
  CHECK(words("what a m o r o n") == "[what] [a] [m o r o n]");
  CHECK(words("an a s s h o l e") == "[an] [a s s h o l e]");
  CHECK(read("I h a t e him") == "I hate him");
  CHECK(read("it's s h i t I'm told") == "it's shit I'm told");
  CHECK(read("u r a f.o.o.l") == "u r a fool");
}

TEST_CASE("symbols are set apart from letters") {
  CHECK(read("🤣idiot™ £5") == "🤣 idiot ™ £5");
  CHECK(words("🤣idiot👩‍👩‍👧") == "[🤣][idiot][👩‍👩‍👧]");
}

TEST_CASE("ordinary text is left as it is") {
  for (const char* text :
       {"", "The U.S.A. at 9 a.m., a.k.a. plan B. Am I a fan?",
        "mp3 x86 1st b2b 4th 10am 45s 50s 1080p i18n utf8 W3C C++",
        "IPv6Address v1alpha1 md5sum e3b0c442 0xffff #ffffff",
        "ann@examp1e.com https://examp1e.com/st00pid/a-b-c", "US$5 $name @name !important stop!now a|b",
        "www Henry VIII WWIII 1000000 bookkeeper", "f**k sh*t f*** fxxx",
        "Café İstanbul, Vie\u0323\u0302t, 5 μm, nº 1", "Привет, это соус и сор", "пpивет", "Καλημέρα κόσμε",
        "你好，世界！１２３好🙄", "می\u200Cخواهم", "हिन्दी", "👩‍👩‍👧 1\uFE0F\u20E3"}) {
    CHECK(read(text) == text);
  }
}
