#include "tests/fuzz/target.hpp"
#include "tests/shared/text/invariants.hpp"
#include "tests/shared/text/support.hpp"
#include "tests/shared/tokenizer/samples.hpp"

using namespace barb::testing;

void fuzz(std::string_view input) {
  static const barb::Tokenizer bpe(bpe_sample().dump());
  static const barb::Tokenizer unigram(unigram_sample().dump());
  if (!barb::is_valid_utf8(input)) return;
  for (const barb::Tokenizer* tokenizer : {&default_tokenizer(), &bpe, &unigram})
    check_tokens(*tokenizer, input);
  check_words(input);
  check_undisguise(default_tokenizer(), input);
}
