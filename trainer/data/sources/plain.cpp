#include <nlohmann/json.hpp>

#include "trainer/data/sources/sources.hpp"

namespace barb {
namespace {

Split last_quarter_for_test(std::size_t index, std::size_t count) {
  return index >= count - (count / 4) ? Split::test : Split::train;
}

Examples encyclopedia(const Catalog& catalog) {
  Examples examples;
  const auto lines = catalog.lines("clean_wikitext2/valid.txt");
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Split split = last_quarter_for_test(index, lines.size());
    // Figures count paragraphs, not headings.
    if (split == Split::train || !lines[index].starts_with(" = "))
      add(examples, clean_example(lines[index]), split);
  }
  return examples;
}

Examples news_files(const Catalog& catalog, const std::string& prefix, float foreign) {
  Examples examples;
  for (const auto& file : Catalog::files(prefix)) {
    const auto lines = catalog.lines(file);
    for (std::size_t index = 0; index < lines.size(); ++index) {
      Example& example =
          add(examples, clean_example(lines[index]), last_quarter_for_test(index, lines.size()));
      example.post[foreign_column] = foreign;
      if (foreign > 0) example.group = split(file, '.').at(1);
    }
  }
  return examples;
}

Examples foreign_chat(const Catalog& catalog) {
  Examples examples;
  for (const auto& row : catalog.rows("vihos/train.csv", {"content", "index_spans"})) {
    if (row[1] == "[]") add(examples, clean_example(row[0])).post[foreign_column] = 1;
  }
  return examples;
}

Examples web(const Catalog& catalog) {
  constexpr std::string_view prefix = "# text = ";
  Examples examples;
  for (const auto& file : Catalog::files("ud_ewt/")) {
    for (const auto& line : catalog.lines(file)) {
      if (line.starts_with(prefix)) add(examples, clean_example(line.substr(prefix.size())), Split::test);
    }
  }
  return examples;
}

Examples technical(const Catalog& catalog) {
  Examples examples;
  const auto add_text = [&](const std::string& text, Split split) {
    add(examples, clean_example(text, Doubt::rude_word), split);
  };
  for (const auto& row : catalog.rows("code_review_comments/preds.jsonl", {"gold"}))
    add_text(row[0], Split::train);
  for (const auto& file : Catalog::files("satd/")) {
    for (const auto& row : catalog.rows(file, {"text"})) add_text(row[0], Split::train);
  }
  for (const auto& file : Catalog::files("senti4sd/")) {
    for (const auto& line : catalog.lines(file)) {
      add_text(line.substr(line.find(';', line.find(';') + 1) + 1), split_by_name(file));
    }
  }
  for (const auto& row : nlohmann::json::parse(catalog.text("premo/dataset.json"))) {
    add_text(row.at("raw_message"), Split::test);
  }
  return examples;
}

Examples chat(const Catalog& catalog) {
  Examples examples;
  for (const auto& file : Catalog::files("irc/")) {
    for (const auto& line : catalog.lines(file)) {
      const auto opening = line.find("] <");
      const auto closing = line.find('>', opening);
      if (closing == std::string::npos) continue;
      const std::string nick = line.substr(opening + 3, closing - opening - 3);
      const bool bot = nick.find("bot") != std::string::npos || nick == "wikibugs";
      if (!bot) examples.push_back(clean_example(line.substr(closing + 1), Doubt::rude_word));
    }
  }
  return examples;
}

Examples reddit(const Catalog& catalog) {
  Examples examples;
  for (const auto& file : Catalog::files("goemotions/")) {
    for (const auto& row :
         catalog.rows(file, {"text"}, {.separator = '\t', .columns = {"text", "emotions", "id"}})) {
      examples.push_back(unlabelled_example(row[0]));
    }
  }
  return examples;
}

Examples medical(const Catalog& catalog) {
  Examples examples;
  for (const auto& row :
       catalog.rows("mts_dialog/MTS-Dialog-TrainingSet.csv", {"section_text", "dialogue"})) {
    for (const auto& text : row) examples.push_back(clean_example(text));
  }
  return examples;
}

Examples fiction(const Catalog& catalog) {
  Examples examples;
  for (const auto& file : Catalog::files("litbank/")) {
    std::string paragraph;
    for (const auto& line : catalog.lines(file)) {
      if (line.empty()) {
        examples.push_back(clean_example(std::exchange(paragraph, ""), Doubt::rude_word));
      } else {
        paragraph += line + " ";
      }
    }
  }
  return examples;
}

}  // namespace

Sources plain_sources() {
  return {{"encyclopedia", encyclopedia},
          {"news", [](const Catalog& catalog) { return news_files(catalog, "ntrex/newstest2019-src", 0); }},
          {"foreign_news",
           [](const Catalog& catalog) { return news_files(catalog, "ntrex/newstest2019-ref", 1); }},
          {"foreign_chat", foreign_chat},
          {"web", web},
          {"technical", technical},
          {"chat", chat},
          {"reddit", reddit},
          {"medical", medical},
          {"fiction", fiction}};
}

}  // namespace barb
