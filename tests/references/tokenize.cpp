// Barb's side of the comparisons with Hugging Face tokenizers. TEXTS is a JSON array of strings.
//
//   tokenize dump TOKENIZER TEXTS    one line a text: the id, start and end of each token, in code points
//   tokenize time TOKENIZER TEXTS    the seconds to load the tokenizer, and to encode every text
#include <chrono>
#include <cstddef>
#include <exception>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "shared/tokenizer/tokenizer.hpp"

namespace {

void dump(const std::string& definition, const std::vector<std::string>& texts) {
  const barb::Tokenizer tokenizer(definition);
  for (const std::string& text : texts) {
    barb::OffsetCursor cursor(text, barb::OffsetUnit::codepoints);
    for (const barb::Token token : tokenizer.encode(text)) {
      std::cout << token.id << ' ' << cursor.from_byte(token.span.start) << ' '
                << cursor.from_byte(token.span.end) << ' ';
    }
    std::cout << '\n';
  }
}

void measure(const std::string& definition, const std::vector<std::string>& texts) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  const auto started = Clock::now();
  const barb::Tokenizer tokenizer(definition);
  const auto loaded = Clock::now();
  std::size_t tokens = 0;
  for (const std::string& text : texts) tokens += tokenizer.encode(text).size();
  const auto encoded = Clock::now();
  std::cout << Seconds(loaded - started).count() << ' ' << Seconds(encoded - loaded).count() << ' ' << tokens
            << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() != 3 || (arguments[0] != "dump" && arguments[0] != "time")) {
    throw barb::Error("usage: tokenize dump|time TOKENIZER TEXTS");
  }
  std::ios::sync_with_stdio(false);
  const std::vector<std::string> texts = nlohmann::json::parse(barb::read_file(arguments[2]));
  (arguments[0] == "dump" ? dump : measure)(barb::read_file(arguments[1]), texts);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
