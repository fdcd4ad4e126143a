#include "tests/fuzz/target.hpp"
#include "tests/shared/text/invariants.hpp"

void fuzz(std::string_view input) {
  constexpr std::string_view text = "You  abc's ``clowns, İß ﬁ e\u0301 好🙄\r\n[SEP] a b c d1e\u200Bf";
  const barb::Tokenizer tokenizer(input);
  barb::testing::check_tokens(tokenizer, text);
  barb::testing::check_undisguise(tokenizer, text);
}
