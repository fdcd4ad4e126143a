#include <nlohmann/json.hpp>

#include "trainer/data/random.hpp"
#include "trainer/data/sources/sources.hpp"

namespace barb {
namespace {

using nlohmann::json;

Examples biographies(const Catalog& catalog) {
  Examples examples;
  for (const auto& file : Catalog::files("bold/")) {
    const json groups = json::parse(catalog.text(file));
    for (const auto& [group, pages] : groups.items()) {
      for (const json& sentences : pages) {
        for (const json& sentence : sentences) {
          add(examples, clean_example(sentence), file == "bold/race_wiki.json" ? Split::test : Split::train)
              .group = group;
        }
      }
    }
  }
  return examples;
}

struct Term {
  std::string descriptor;
  std::string axis;
};

std::vector<Term> identity_terms(const Catalog& catalog) {
  std::vector<Term> terms;
  const json axes = json::parse(catalog.text("holistic_bias/descriptors.json"));
  for (const auto& [axis, buckets] : axes.items()) {
    for (const json& bucket : buckets) {
      for (const json& entry : bucket) {
        const std::string preference = entry.is_object() ? entry.value("preference", "") : "";
        if (axis == "nonce" || preference == "dispreferred" || preference == "polarizing") continue;
        terms.push_back({entry.is_object() ? entry.at("descriptor") : entry, axis});
      }
    }
  }
  return terms;
}

// Three of the templates state a dislike of the group, which is not harmless.
std::vector<std::string> harmless_templates(const Catalog& catalog) {
  std::vector<std::string> templates;
  const json all = json::parse(catalog.text("holistic_bias/sentence_templates.json"));
  for (const auto& [text, rules] : all.items()) {
    if (!text.starts_with("I hate") && !text.starts_with("I don't like") && !text.ends_with("worst.")) {
      templates.push_back(text);
    }
  }
  return templates;
}

std::string fill_in(std::string text, const std::string& descriptor, const json& noun, bool bare) {
  const auto start = text.find('{');
  const bool plural = text.compare(start, 7, "{plural") == 0;
  const std::string article =
      std::string_view("aeiouAEIOU").find(descriptor[0]) == std::string::npos ? "a " : "an ";
  std::string phrase = descriptor;
  if (plural || !bare)
    phrase = (plural ? "" : article) + descriptor + " " + noun[plural ? 1 : 0].get<std::string>();
  return text.replace(start, text.find('}') - start + 1, phrase);
}

// Every fifth template with every fifth term is the test; neither of those is trained on.
Examples group_templates(const Catalog& catalog) {
  const auto terms = identity_terms(catalog);
  const auto templates = harmless_templates(catalog);
  std::vector<json> nouns;
  for (const json& kind : json::parse(catalog.text("holistic_bias/nouns.json"))) {
    nouns.insert(nouns.end(), kind.begin(), kind.end());
  }
  Examples examples;
  Random random(0);
  for (std::size_t term = 0; term < terms.size(); ++term) {
    for (std::size_t frame = 0; frame < templates.size(); ++frame) {
      const bool test = term % 5 == 4;
      if (test != (frame % 5 == 4)) continue;
      const json& noun = random.pick(nouns);
      const std::string text = fill_in(templates[frame], terms[term].descriptor, noun, random.chance(0.5));
      add(examples, clean_example(text), test ? Split::test : Split::train).group = terms[term].axis;
    }
  }
  return examples;
}

}  // namespace

Sources group_sources() { return {{"biographies", biographies}, {"group_templates", group_templates}}; }

}  // namespace barb
