#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>

#include "trainer/data/sources/sources.hpp"

namespace barb {
namespace {

// Cells 2 and on are labels for `categories`, in order.
Example categorised_example(const Catalog::Cells& row, const std::vector<std::string_view>& categories) {
  const float toxicity = std::stof(row[1]);
  Example example = toxicity == 0 ? clean_example(row[0]) : unlabelled_example(row[0]);
  example.post[toxicity_column] = toxicity;
  for (std::size_t index = 0; index < categories.size(); ++index) {
    example.post[column_of(categories[index])] = std::stof(row[index + 2]);
  }
  return example;
}

Examples civil(const Catalog& catalog) {
  Examples examples;
  for (const auto& file : Catalog::files("civil_adce/")) {
    const auto document = nlohmann::json::parse(catalog.text(file));
    for (const auto& row : document.at("examples")) {
      examples.push_back(majority_example(row.at("comment_text"), row.at("toxicity") == 1));
    }
  }
  for (const auto& row :
       catalog.rows("civil_toxic_marco/test_toxic.csv", {"comment_text"}, {.separator = ','})) {
    examples.push_back(majority_example(row[0], true));
  }
  return examples;
}

Examples civil_identity(const Catalog& catalog) {
  Examples examples;
  const std::string folder = "civil_wilds_identity/";
  for (const auto& file : Catalog::files(folder)) {
    for (const auto& line : catalog.lines(file)) {
      add(examples, majority_example(line, file.ends_with("_toxic.txt"))).group =
          file.substr(folder.size(), file.rfind('_') - folder.size());
    }
  }
  return examples;
}

Examples civil_shares(const Catalog& catalog) {
  Examples examples;
  for (const auto& row : catalog.rows("civil_7attr/benchmark_sample_4900.csv",
                                      {"text", "toxicity", "insult", "obscene", "identity_attack", "threat",
                                       "severe_toxicity", "sexual_explicit"})) {
    add(examples, categorised_example(row, {category_names.begin(), category_names.end()}),
        examples.size() % 5 == 4 ? Split::test : Split::train);
  }
  return examples;
}

Examples wiki(const Catalog& catalog) {
  Examples examples;
  for (const auto& file : Catalog::files("wiki_jigsaw/sixlabel_")) {
    for (const auto& row : catalog.rows(file, {"comment_text", "toxic", "insult", "obscene", "identity_hate",
                                               "threat", "severe_toxic"})) {
      add(examples, categorised_example(row, {"insult", "profanity", "identity_attack", "threat", "severe"}),
          file.ends_with("_val.csv") ? Split::test : Split::train);
    }
  }
  const auto add_rows = [&](const std::string& file, const TableOptions& options) {
    for (const auto& row : catalog.rows(file, {"comment_text", "labels"}, options)) {
      examples.push_back(majority_example(row[0], row[1] == "1"));
    }
  };
  for (const auto& file : Catalog::files("wiki_jigsaw/khanhhk_")) add_rows(file, {});
  add_rows("wiki_jigsaw/robtest_test.csv", {.separator = ',', .columns = {"comment_text", "labels"}});
  return examples;
}

// "Not hateful" is not "clean": such a post may still be rude.
Example hate_example(const std::string& text, bool hateful, Doubt doubt) {
  if (!hateful) return clean_example(text, doubt);
  Example example = toxic_example(text);
  example.post[column_of("identity_attack")] = 1;
  return example;
}

Examples dynahate(const Catalog& catalog) {
  Examples examples;
  for (const auto& file : Catalog::files("dynahate/")) {
    for (const auto& row : catalog.rows(file, {"text", "label"})) {
      add(examples, hate_example(row[0], row[1] == "1", Doubt::hint_of_rudeness), split_by_name(file));
    }
  }
  return examples;
}

Examples edos(const Catalog& catalog) {
  const std::regex placeholder(R"(\[(USER|URL)\])");
  Examples examples;
  for (const auto& row : catalog.rows("edos/edos_labelled_aggregated.csv", {"text", "label_vector"})) {
    const std::string& kind = row[1];
    Example& example = add(examples, hate_example(std::regex_replace(row[0], placeholder, ""), kind != "none",
                                                  Doubt::any_toxicity));
    if (kind.starts_with("1.")) example.post[column_of("threat")] = 1;
  }
  return examples;
}

Examples stormfront(const Catalog& catalog) {
  Examples examples;
  for (const auto& file : Catalog::files("stormfront/")) {
    for (const auto& row : catalog.rows(file, {"text", "is_hate"})) {
      examples.push_back(hate_example(row[0], row[1] == "1", Doubt::any_toxicity));
    }
  }
  return examples;
}

// Only rows on which the raters agreed, since their labels over-flag African-American English.
Examples davidson(const Catalog& catalog) {
  const std::regex markup(R"(&#?\w+;|!* ?RT @\w+:|@\w+:?|https?://\S+)");
  Examples examples;
  for (const auto& row : catalog.rows("davidson/labeled_data.csv", {"tweet", "count", "neither"})) {
    const std::string text = std::regex_replace(row[0], markup, " ");
    if (row[2] == "0") examples.push_back(toxic_example(text));
    if (row[2] == row[1]) examples.push_back(clean_example(text, Doubt::rude_word));
  }
  return examples;
}

Examples hatecheck_rows(const Catalog& catalog, std::string_view functionality) {
  Examples examples;
  for (const auto& row : catalog.rows("hatecheck/test_suite_cases.csv",
                                      {"test_case", "label_gold", "target_ident", "functionality"})) {
    if (!row[3].starts_with(functionality)) continue;
    add(examples, post_example(row[0], row[1] == "hateful"), Split::test).group = row[2];
  }
  return examples;
}

Examples hatemoji(const Catalog& catalog) {
  Examples examples;
  for (const auto& row : catalog.rows("hatemoji/check_test.csv", {"text", "label_gold", "target"})) {
    add(examples, post_example(row[0], row[1] == "1"), Split::test).group = row[2];
  }
  return examples;
}

}  // namespace

Sources post_sources() {
  return {{"civil", civil},
          {"civil_identity", civil_identity},
          {"civil_shares", civil_shares},
          {"wiki", wiki},
          {"dynahate", dynahate},
          {"edos", edos},
          {"stormfront", stormfront},
          {"davidson", davidson},
          {"hatemoji", hatemoji},
          {"hatecheck", [](const Catalog& catalog) { return hatecheck_rows(catalog, ""); }},
          {"hatecheck_identity", [](const Catalog& catalog) { return hatecheck_rows(catalog, "ident_"); }}};
}

}  // namespace barb
