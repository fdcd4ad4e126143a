#include "trainer/teachers.hpp"

#include <functional>

#include "shared/error.hpp"
#include "trainer/data/random.hpp"
#include "trainer/data/teach.hpp"
#include "trainer/run_folder.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;
using Filter = std::function<bool(const Example&)>;

constexpr const char* opinions_name = "opinions.cbor";

// Reads the wanted texts that `opinions` lacks, and saves to `file`, if any, as it goes.
void ask(const Reader& reader, const Examples& examples, const Filter& wanted, Opinions& opinions,
         const std::string& title, const fs::path& file = {}) {
  std::vector<std::string_view> texts;
  for (const Example& example : examples) {
    if (wanted(example) && !opinions.contains(stable_hash(example.text))) texts.emplace_back(example.text);
  }
  // A reading takes twenty times the memory of its text, so only so many are held at once.
  constexpr std::size_t texts_at_once = 20000;
  for (std::size_t first = 0; first < texts.size(); first += texts_at_once) {
    const auto some = std::span(texts).subspan(first, std::min(texts_at_once, texts.size() - first));
    for (const ScoredText& scored : reader.read(some, title)) {
      opinions[stable_hash(scored.reading.text.source)] = opinion_of(scored.reading);
    }
    if (!file.empty()) write_opinions(opinions, file);
  }
}

void apply(Examples& examples, const Filter& wanted, const std::vector<const Opinions*>& teachers) {
  Examples taught;
  for (Example& example : examples) {
    if (!wanted(example)) {
      taught.push_back(std::move(example));
      continue;
    }
    std::vector<Opinion> opinions;
    opinions.reserve(teachers.size());
    for (const Opinions* teacher : teachers) opinions.push_back(teacher->at(stable_hash(example.text)));
    if (auto kept = teach(std::move(example), mean_opinion(opinions))) taught.push_back(std::move(*kept));
  }
  examples = std::move(taught);
}

bool lacks_label(const Example& example) {
  return !example.spans || example.doubt != Doubt::none || !is_known(example.post[toxicity_column]);
}

}  // namespace

void sieve(Corpus& training, const Model& start, const Recipe& recipe, const Compute& compute,
           const fs::path& run) {
  if (recipe.sieve == 0) return;
  if (!recipe.joint) throw Error(R"(recipe: "sieve" needs "joint")");
  const Reader reader({start}, manifest_for(recipe), compute);
  // Raters' shares calibrate the model, and a language is learned from plain text too.
  const Filter wanted = [](const Example& example) {
    return !example.rated_spans && !example.foreign() && !(example.post[toxicity_column] > 0);
  };
  Opinions opinions = read_opinions(run / sieve_name);
  Random random(recipe.seed);
  for (auto& [name, examples] : training) {
    ask(reader, examples, wanted, opinions, "sieving " + name, run / sieve_name);
    Examples kept;
    for (Example& example : examples) {
      if (wanted(example) && opinions.at(stable_hash(example.text)).post[toxicity_column] < recipe.sieve) {
        if (!random.chance(recipe.keep_sieved)) continue;
        const float foreign = example.post[foreign_column];
        example = clean_example(std::move(example.text));
        example.post[foreign_column] = foreign;
      }
      kept.push_back(std::move(example));
    }
    examples = std::move(kept);
  }
}

void consult_teachers(Corpus& training, const Teachers& teachers, const Compute& compute) {
  const Filter wanted = [](const Example& example) {
    return lacks_label(example) || example.by_few_raters();
  };
  std::map<fs::path, Opinions> opinions;
  for (const auto& [source, runs] : teachers) {
    if (!training.contains(source)) continue;
    std::vector<const Opinions*> consulted;
    for (const fs::path& run : runs) {
      const auto [own, added] = opinions.try_emplace(fs::canonical(run));
      if (added) own->second = read_opinions(run / opinions_name);
      const Reader reader({load_model(run)}, read_outcome(run).manifest, compute);
      ask(reader, training[source], wanted, own->second, "labelling " + source, run / opinions_name);
      consulted.push_back(&own->second);
    }
    apply(training[source], wanted, consulted);
  }
}

void fill_in_labels(Examples& examples, const Reader& teacher, const std::string& title) {
  Opinions opinions;
  ask(teacher, examples, lacks_label, opinions, "labelling " + title);
  apply(examples, lacks_label, {&opinions});
}

}  // namespace barb
