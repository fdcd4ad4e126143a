#include <sys/wait.h>

// Before Catch2, whose CHECK must replace the one in LibTorch's logging.
#include "trainer/learn/reader.hpp"
#undef CHECK

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <format>

#include "server/detector/detector.hpp"
#include "shared/files/files.hpp"
#include "tests/trainer/workshop.hpp"
#include "trainer/run_folder.hpp"
#include "trainer/teachers.hpp"
#include "trainer/tune.hpp"

using namespace barb;
using Catch::Matchers::ContainsSubstring;
using testing::Workshop;
namespace fs = std::filesystem;

namespace {

void check_learned(const Detector& detector) {
  const auto spans = detector.detect("we walk idiot the day").byte_spans();
  REQUIRE(spans.size() == 1);
  CHECK(spans[0] == ByteSpan{8, 13});
  CHECK_FALSE(detector.detect("you are a nice friend").toxic());
}

Reading scan(const Detector& detector, std::string_view text) {
  const DetectOptions options;
  Job job(detector.pipeline(), text, options);
  while (detector.step(job)) {
  }
  return job.reading();
}

// Makes the CPU run the graph that is meant for CUDA.
void use_cuda_graph(const fs::path& bundle) {
  Manifest manifest = Manifest::parse(read_file(bundle / manifest_name));
  manifest.members[0].graph = manifest.members[0].cuda_graph;
  write_file(bundle / manifest_name, manifest.to_json());
}

}  // namespace

TEST_CASE("every exported graph scores words as LibTorch does") {
  static const Workshop workshop;
  // Barely trained, so that scores are far from 0 and 1 and a wrong operator shows.
  const bool joint = GENERATE(true, false);
  const std::string run = workshop.train(
      std::format("run-{}", joint), {"max_steps=25", "early_exit=false", std::format("joint={}", joint)});
  const auto [precision, margin] =
      GENERATE(table<std::string, double>({{"fp32", 1e-5}, {"fp16", 2e-3}, {"int8", 4e-2}}));
  const std::string bundle = workshop.bundle({run}, precision);
  if (GENERATE(false, true)) use_cuda_graph(bundle);

  // The short text is padded in LibTorch's batch and alone in ONNX Runtime.
  const std::vector<std::string_view> texts = {"you idiot", "the day is nice idiot we walk a friend"};
  const auto expected = Reader({load_model(run)}, read_outcome(run).manifest, {}).read(texts, "reading");
  const Detector detector(bundle);
  for (std::size_t text = 0; text < texts.size(); ++text) {
    const ScoredWindow ours = scan(detector, texts[text]).windows.at(0);
    const ScoredWindow& theirs = expected[text].reading.windows.at(0);
    REQUIRE(ours.words.size() == theirs.words.size());
    REQUIRE(ours.post.toxicity == Catch::Approx(theirs.post.toxicity).margin(margin));
    REQUIRE(ours.foreign == Catch::Approx(theirs.foreign).margin(margin));
    for (std::size_t word = 0; word < ours.words.size(); ++word) {
      REQUIRE(ours.words[word].scores.toxicity ==
              Catch::Approx(theirs.words[word].scores.toxicity).margin(margin));
    }
  }
}

TEST_CASE("a trained bundle marks the toxic word, and clean text exits after one layer") {
  const Workshop workshop;
  const Detector detector(workshop.bundle({workshop.train("run", {"vocabulary=14"})}, "int8"));
  check_learned(detector);
  REQUIRE(scan(detector, "you are a nice friend").windows.at(0).words.empty());
  REQUIRE(detector.pipeline().tokenizers[0].vocabulary_size() == 14);
}

TEST_CASE("a student learns the words from its teacher, and runs make an ensemble") {
  const Workshop workshop;
  std::string posts = "text,label\n";
  for (const char* start : {"you", "we", "the day", "a friend", "nice", "is", "are", "walk"}) {
    for (const char* end : {"you", "we walk", "the day", "a friend", "nice"}) {
      posts += std::format("{0} idiot {1},1\n{0} {1},0\n", start, end);
    }
  }
  const std::string labels = workshop.write("labels.csv", posts);
  const std::string student =
      workshop.train("student", {std::format(R"(teachers.{}=["{}"])", workshop.recipe(), labels), "layers=1",
                                 "depth=1", "early_exit=false", "sources." + workshop / "posts.csv" + "=0",
                                 "sources." + labels + "=8"});
  check_learned(Detector(workshop.bundle({student}, "int8")));
  const Detector ensemble(workshop.bundle({student, student + "/tiny"}, "int8"));
  REQUIRE(ensemble.pipeline().manifest.members.size() == 2);
  check_learned(ensemble);
}

TEST_CASE("one recipe trains an ensemble of a joint and a plain model, and chooses its thresholds") {
  const Workshop workshop;
  const std::string plain = workshop.train("plain", {"joint=false", "early_exit=false", "seed=2"});
  const std::string run =
      workshop.train("both", {"backbone=", "joint=false", "early_exit=false",
                              std::format(R"(members=["{}", "{}"])", workshop.recipe(), plain)});
  const Detector ensemble(workshop.bundle({run}, "int8"));
  REQUIRE(ensemble.pipeline().manifest.members.size() == 2);
  CHECK(ensemble.pipeline().manifest.labels.empty());
  check_learned(ensemble);
}

TEST_CASE("the sieve thins the texts that a model finds plainly clean, and keeps the rest") {
  const Workshop workshop;
  const std::string run = workshop.train("run");
  Corpus corpus = {{"posts",
                    {clean_example("a nice day"), unlabelled_example("we walk"), clean_example("you idiot"),
                     toxic_example("a friend")}}};
  Recipe recipe = load_recipe(workshop.recipe(), std::vector<std::string>{"sieve=0.2"});
  sieve(corpus, load_model(run), recipe, {}, run);
  REQUIRE(corpus.at("posts").size() == 4);
  CHECK(corpus.at("posts")[1].clean());
  recipe.keep_sieved = 0;
  sieve(corpus, load_model(run), recipe, {}, run);
  REQUIRE(corpus.at("posts").size() == 2);
  CHECK(corpus.at("posts")[0].text == "you idiot");
}

TEST_CASE("training can start from a bundle") {
  const Workshop workshop;
  const std::string bundle = workshop.bundle({workshop.train("first")}, "int8");
  check_learned(Detector(workshop.bundle(
      {workshop.train("second", {"backbone=" + bundle, "max_steps=1", "learning_rate=0"})}, "fp32")));
}

TEST_CASE("a killed run resumes to the same weights") {
  const Workshop workshop;
  const std::vector<std::string> settings = {"checkpoint_steps=7", "encoder_dropout=0.1", "surround=0.2"};
  const std::string command = std::format(
      "{0} train {1} --out {2} --device cpu --set {3} {4} {5} & "
      "until [ -e {2}/checkpoint.safetensors ] || ! kill -0 $!; do sleep 0.01; done; kill -9 $!; wait",
      BARB_TRAIN_PROGRAM, workshop.recipe(), workshop / "killed", settings[0], settings[1], settings[2]);
  REQUIRE(std::system(command.c_str()) == 0);  // NOLINT(bugprone-command-processor)
  REQUIRE(fs::exists(workshop / "killed/checkpoint.safetensors"));
  CHECK_THROWS_WITH(workshop.bundle({workshop / "killed"}, "int8"), ContainsSubstring("is not finished"));
  REQUIRE(read_file(workshop.train("killed", settings) + "/weights.safetensors") ==
          read_file(workshop.train("unbroken", settings) + "/weights.safetensors"));
}

TEST_CASE("a run refuses another recipe, other data and a second trainer") {
  const Workshop workshop;
  const std::string run = workshop.train("run", {"max_steps=1"});
  CHECK_THROWS_WITH(workshop.train("run", {"max_steps=2"}),
                    ContainsSubstring(R"(another recipe ("max_steps")"));
  {
    const RunFolder held(run, load_recipe(workshop.recipe(), std::vector<std::string>{"max_steps=1"}));
    CHECK_THROWS_WITH(workshop.train("run", {"max_steps=1"}), ContainsSubstring("another barb-train"));
  }
  write_file(workshop / "posts.csv", read_file(workshop / "posts.csv") + "a new day,[],0\n");
  CHECK_THROWS_WITH(workshop.train("run", {"max_steps=1"}), ContainsSubstring("other data"));
}

TEST_CASE("nothing of the user's is overwritten") {
  const Workshop workshop;
  const std::string run = workshop.train("run", {"max_steps=1"});
  write_file(workshop.bundle({run}, "int8") + "/notes.txt", "mine");
  CHECK_THROWS_WITH(workshop.bundle({run}, "int8"), ContainsSubstring("notes.txt"));
  CHECK_THROWS_WITH(workshop.train("int8"), ContainsSubstring("is not a run"));
  REQUIRE(read_file(workshop / "int8/notes.txt") == "mine");
}

TEST_CASE("a bad backbone or a diverging run is named") {
  const Workshop workshop;
  CHECK_THROWS_WITH(workshop.train("run", {"layers=3"}), ContainsSubstring("the backbone has 2"));
  CHECK_THROWS_WITH(workshop.train("run", {"learning_rate=1e30"}), ContainsSubstring("NaN"));
  fs::resize_file(workshop / "bert/model.safetensors", 9000);
  CHECK_THROWS_WITH(workshop.train("cut"),
                    ContainsSubstring("model.safetensors") && ContainsSubstring("cut short"));
}

TEST_CASE("the program fails with one line") {
  const Workshop workshop;
  const std::string command = std::format("{} train default --out {} --set learning_rte=1 2> {}",
                                          BARB_TRAIN_PROGRAM, workshop / "run", workshop / "errors");
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  REQUIRE(WEXITSTATUS(status) == 1);
  REQUIRE(read_file(workshop / "errors") ==
          "barb-train: unknown recipe key \"learning_rte\"; see docs/training.md\n");
}

TEST_CASE("tuning teaches a new word, keeps the old one, and never overwrites unasked") {
  const Workshop workshop;
  std::string rows = "text,phrases\n";
  for (const char* start : {"you", "we", "the day", "a friend", "nice", "is", "are", "walk"}) {
    rows += std::format("{0} unseen,unseen\n{0} idiot you,idiot\n{0} we walk,\n", start);
  }
  const Tuning tuning{.examples = workshop.write("mine.csv", rows),
                      .from = workshop.bundle({workshop.train("run", {"epochs=2"})}, "int8"),
                      .out = workshop / "tuned",
                      .learning_rate = 2e-3};
  REQUIRE_FALSE(Detector(tuning.from).detect("we are unseen").toxic());
  tune(tuning);
  const Detector tuned(tuning.out);
  CHECK(tuned.detect("we are unseen").toxic());
  check_learned(tuned);
  CHECK_THROWS_WITH(tune(tuning), ContainsSubstring("--overwrite"));
}
