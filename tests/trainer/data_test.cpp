#include <arpa/inet.h>
#include <sys/socket.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <format>
#include <set>
#include <thread>

#include "shared/files/files.hpp"
#include "tests/scratch_folder.hpp"
#include "trainer/data/augment.hpp"
#include "trainer/data/download.hpp"
#include "trainer/data/schedule.hpp"
#include "trainer/data/teach.hpp"
#include "trainer/resources.hpp"

using namespace barb;
using Catch::Matchers::ContainsSubstring;
using Strings = std::vector<std::string>;

namespace {

Example insult() {
  Example example = toxic_example("those Muslims said the café's idiot was one of the women");
  example.spans = toxic_spans({{31, 36}});
  return example;
}

std::string blamed(const Example& example) { return std::string(example.gold().at(0).in(example.text)); }

// Answers one request on loopback with `body`, under a header that promises `length` bytes.
void download_from_mock(const std::string& body, std::size_t length, const std::filesystem::path& path,
                        const std::string& hash) {
  const int listener = ::socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  REQUIRE((::bind(listener, generic, size) | ::listen(listener, 1) |
           ::getsockname(listener, generic, &size)) == 0);
  const std::jthread server([&] {
    const int client = ::accept(listener, nullptr, nullptr);
    std::array<char, 4096> request{};
    const std::string reply = std::format("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{}", length, body);
    ::recv(client, request.data(), request.size(), 0);
    ::send(client, reply.data(), reply.size(), 0);
    ::close(client);
    ::close(listener);
  });
  ::setenv("no_proxy", "127.0.0.1", 1);
  download(std::format("http://127.0.0.1:{}/file", ntohs(address.sin_port)), path, hash);
}

}  // namespace

TEST_CASE("augmentation keeps the label on the toxic word") {
  REQUIRE(blamed(insult()) == "idiot");
  Random random(1);
  bool masked = false;
  for (int round = 0; round < 200; ++round) {
    const Example swapped = swap_groups(insult(), random);
    CHECK_THAT(swapped.text, !ContainsSubstring("those Muslims"));
    CHECK(blamed(swapped) == "idiot");
    CHECK(blamed(surround(swapped, clean_example("Nice weather"), random)) == "idiot");
    const Example cut = excerpt(swapped, 3, random);
    CHECK(blamed(cut) == "idiot");
    CHECK(std::ranges::count(cut.text, ' ') == 2);
    const Example disguised = mask_letters(insult(), random);
    const ByteSpan word = disguised.gold().at(0);
    CHECK(std::format("{}{}{}", disguised.text[word.start - 1], disguised.text[word.start],
                      disguised.text[word.end]) == " i ");
    masked = masked || blamed(disguised).find('*') != std::string::npos;
  }
  CHECK(masked);
}

TEST_CASE("a teacher fills gaps and removes doubtful texts, but never overrules a person") {
  const Opinion rude{filled<token_columns>(0.95F), toxic_spans({{0, 4}})};
  CHECK(blamed(*teach(toxic_example("damn it"), rude)) == "damn");
  CHECK(teach(toxic_example("damn it"), rude)->post[toxicity_column] == 1);
  CHECK(teach(unlabelled_example("damn it"), rude)->post[toxicity_column] == 0.95F);
  CHECK(teach(clean_example("damn it"), rude)->gold().empty());
  CHECK_FALSE(teach(clean_example("damn it", Doubt::rude_word), rude));
}

TEST_CASE("teachers' scores are averaged, and a word that one left out counts as clean") {
  const Opinion mean = mean_opinion(
      {{filled<token_columns>(0.5F), toxic_spans({{0, 4}, {8, 13}})}, {.words = toxic_spans({{8, 13}})}});
  CHECK(mean.post[toxicity_column] == 0.5F);
  REQUIRE(mean.words.size() == 2);
  CHECK(mean.words[0].targets[toxicity_column] == 0.5F);
  CHECK(mean.words[1].bytes == ByteSpan{8, 13});
  CHECK(mean.words[1].targets[toxicity_column] == 1);
}

TEST_CASE("a teacher is averaged with a span's few raters, and a hint of rudeness spoils 'not hateful'") {
  Example rated = majority_example("damn it", true);
  rated.spans = toxic_spans({{5, 7}});
  rated.rated_spans = true;
  Opinion opinion{.words = toxic_spans({{0, 4}})};
  CHECK(worst_word(*teach(rated, opinion)->spans) == 0.5F);
  opinion.words[0].targets[toxicity_column] = 0.4F;
  CHECK(teach(clean_example("damn it", Doubt::rude_word), opinion));
  CHECK_FALSE(teach(clean_example("damn it", Doubt::hint_of_rudeness), opinion));
}

TEST_CASE("clutter leaves the blame on the same word") {
  Example rude = toxic_example("you idiot");
  rude.spans = toxic_spans({{4, 9}});
  Random random(0);
  for (int round = 0; round < 100; ++round) {
    const Example cluttered = add_clutter(rude, random);
    CHECK(cluttered.text != rude.text);
    CHECK(blamed(cluttered) == "idiot");
  }
}

TEST_CASE("a fraction of a pass brings new examples in each epoch") {
  Corpus corpus;
  for (int index = 0; index < 100; ++index) corpus["posts"].push_back(clean_example(std::to_string(index)));
  const Recipe recipe{.sources = {{"posts", 0.25}}, .epochs = 2};
  const auto passes = trim_to_recipe(corpus, recipe);
  std::set<std::string> seen;
  for (const Examples& epoch : draw_epochs(corpus, passes, recipe)) {
    CHECK(epoch.size() == 25);
    for (const Example& example : epoch) seen.insert(example.text);
  }
  CHECK(seen.size() == 50);
}

TEST_CASE("a user's file is split by text, and a bad row is named by its line") {
  const testing::ScratchFolder folder;
  const Catalog catalog(folder.path());
  const std::string file = folder.write("posts.csv", "text,label\nYou idiot!,1\nyou  IDIOT,1\nhello,no\n");
  CHECK(load_corpus({file}, catalog, 0).at(file).size() == 2);
  CHECK(select(load_corpus({file}, catalog, 1), Split::train).empty());
  const std::string bad = folder.write("bad.csv", "text,label\nhello,0\nhi,perhaps\n");
  CHECK_THROWS_WITH(load_corpus({bad}, catalog, 0), ContainsSubstring("bad.csv: line 3"));
  CHECK_THROWS_WITH(load_corpus({"wikki"}, catalog, 0), ContainsSubstring("wikki"));
}

TEST_CASE("our written examples parse, with their brackets and choices gone") {
  const std::string source = GENERATE("written", "drills", "hard");
  const Corpus corpus = load_corpus({source}, Catalog("unused"), 0);
  REQUIRE(corpus.at(source).size() > 1000);
  for (const Example& example : corpus.at(source)) {
    REQUIRE(example.text.find_first_of("{}") == std::string::npos);
    if (example.toxic()) CHECK_THAT(example.text, !ContainsSubstring("[[") && !ContainsSubstring("]]"));
  }
}

TEST_CASE("every built-in recipe loads and names only known sources") {
  const Strings known = source_names();
  for (const auto& [path, text] : resources()) {
    if (!path.starts_with("recipes/")) continue;
    for (const auto& [source, passes] : load_recipe(std::filesystem::path(path).stem()).sources) {
      CHECK(std::ranges::count(known, source.substr(0, source.find('-'))) == 1);
    }
  }
}

TEST_CASE("a recipe's mistakes are named") {
  CHECK(load_recipe("default", Strings{"seed=7", "sources.chat=2"}).sources.at("chat") == 2);
  CHECK_THROWS_WITH(load_recipe("default", Strings{"epochs=two"}),
                    ContainsSubstring(R"("epochs" must be a whole)"));
  CHECK_THROWS_WITH(load_recipe("default", Strings{"warmup=2"}), ContainsSubstring("warmup"));
  CHECK_THROWS_WITH(load_recipe("default", Strings{"weights.wikki=1"}), ContainsSubstring("wikki"));
  CHECK_THROWS_WITH(load_recipe("default", Strings{"teachers.a=1"}), ContainsSubstring("must be a list"));
  CHECK_THROWS_WITH(load_recipe("defualt"), ContainsSubstring("default-teacher"));
  const testing::ScratchFolder folder;
  CHECK_THROWS_WITH(load_recipe(folder.write("a.toml", "seed = 1\nepochs 2\n")), ContainsSubstring("line 2"));
  CHECK_THROWS_WITH(load_recipe(folder.write("b.toml", "sede = 1\n")), ContainsSubstring("sede"));
}

TEST_CASE("a download appears only when it is whole and has the pinned hash") {
  const testing::ScratchFolder folder;
  const auto path = folder.path() / "file";
  CHECK_THROWS_WITH(download_from_mock("half", 8, path, ""), ContainsSubstring("/file: cannot download"));
  CHECK_THROWS_WITH(download_from_mock("other", 5, path, sha256("whole")), ContainsSubstring("SHA-256"));
  CHECK_FALSE(std::filesystem::exists(path));
  download_from_mock("whole", 5, path, sha256("whole"));
  CHECK(read_file(path) == "whole");
}
