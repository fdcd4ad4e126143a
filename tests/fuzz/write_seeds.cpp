// Writes well-formed inputs for each fuzzer to start from, into FOLDER/NAME/.
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "shared/files/files.hpp"
#include "tests/shared/tokenizer/samples.hpp"

using namespace barb;
using namespace barb::testing;
using namespace std::string_literals;

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::vector<std::string> texts = {
      "You're a c l o w n, **id10t** f**k stuuupid a$$ U.S.A. Go! https://a.bc/d e@f.gh\r\n",
      "🤣ｉｄｉｏｔ іdіоt i̶d̶ id\u200Diot",
      "İß ﬁ 👩‍👩‍👧🇫🇷1\uFE0F\u20E3 你好。한 क्षि "
      "\u0600\uFDFA"};
  const std::map<std::string, std::vector<std::string>> seeds = {
      {"graph", {read_file(BARB_SOURCE_DIR "/models/default/cpu.onnx")}},
      {"job", texts},
      {"manifest", {read_file(BARB_SOURCE_DIR "/models/default/barb.json")}},
      {"offset_list", {"[0, 1, 3, 4, 5, 9]\n🙄 naïve clown 你好"}},
      {"table",
       {"\0Title\n\nid;text\r\n1;\"a \"\"b\"\"\nc\"\r\n"s, "\1id\ttext\n1\tyou clown\n",
        "\2{\"text\": \"a\", \"n\": [1]}\n{}\n", "\3[{\"text\": \"a\"}, {\"b\": null}]", "\4one\ntwo\n",
        "\1text\tphrases\tstart\tend\nyou clown\tclown; you\t\t\né\t\t0\t1.0\n\n",
        "\1text\tspans\tlabel\nyou clown\t[(4, 9, 'x')]\t['toxic']\nabc\t[0, 1, 2]\t0.5\n",
        "\3"s +
            R"([{"data": {"text": "ab"}, "annotations": [{"result": [{"value": {"start": 0, "end": 2}}]}]}])",
        "\6\xFF\xFEt\0,\0u\0\n\0"s,
        "\5" + read_file(BARB_SOURCE_DIR "/tests/shared/tables/fixtures/inline.xlsx")}},
      {"text", texts},
      {"tokenizer", {word_piece_sample().dump(), bpe_sample().dump(), unigram_sample().dump()}}};
  for (const auto& [name, inputs] : seeds) {
    const auto folder = std::filesystem::path(argv[1]) / name;
    std::filesystem::create_directories(folder);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      write_file(folder / ("seed-" + std::to_string(index)), inputs[index]);
    }
  }
}
