#include "trainer/data/dump.hpp"

#include <nlohmann/json.hpp>

#include "shared/files/files.hpp"
#include "shared/text/labels.hpp"
#include "trainer/data/augment.hpp"

namespace barb {

void dump_corpus(const Corpus& corpus, const std::filesystem::path& folder) {
  for (const auto& [name, examples] : corpus) {
    Random random(0);
    std::string lines;
    for (const Example& example : examples) {
      nlohmann::ordered_json row = {{"text", example.text}};
      if (example.rated_spans) {
        row["spans"] = to_offset_list(example.gold(), example.text);
      } else if (is_known(example.post[toxicity_column])) {
        row["label"] = example.post[toxicity_column];
        row["group"] = example.group;
        const std::string swapped = swap_groups(example, random).text;
        row["swapped"] = swapped == example.text ? "" : swapped;
      } else {
        continue;
      }
      lines += row.dump() + "\n";
    }
    if (!lines.empty()) write_file(folder / (name + ".jsonl"), lines);
  }
}

}  // namespace barb
