// What the cells of one row say about its text, in the forms that docs/command-line.md lists.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "shared/text/offsets.hpp"

namespace barb {

struct Labels {
  std::optional<std::vector<ByteSpan>> spans;  // sorted and disjoint; absent when nobody chose words
  std::optional<float> toxicity;

  [[nodiscard]] bool marked() const { return spans && !spans->empty(); }
};

class LabelCells {
 public:
  // `lists_offsets` is the file's, and is set once a cell has listed three offsets: from then on a bare
  // [3, 8] is two offsets, and no range.
  LabelCells(std::string_view text, bool& lists_offsets) : text_(text), lists_offsets_(lists_offsets) {}

  void read_spans(std::string_view cell);
  void read_range(std::string_view start, std::string_view end);
  // A verdict, a list of them, or the spans that doccano and Label Studio keep under "label".
  void read_label(std::string_view cell);
  // A Label Studio task's annotations.
  void read_task(std::string_view cell);
  // Someone could have marked words, so with no verdict either the text is clean.
  void note_reviewed() { reviewed_ = true; }

  [[nodiscard]] Labels labels() const;

 private:
  void read_item(const nlohmann::json& item);
  void read_annotation(const nlohmann::json& object);
  void read_verdict(const nlohmann::json& value);
  void add_range(const nlohmann::json& start, const nlohmann::json& end, const nlohmann::json& label);
  void read_phrases(std::string list);
  bool mark_phrase(std::string_view phrase);

  std::string_view text_;
  bool& lists_offsets_;
  bool reviewed_ = false;
  bool listed_ = false;  // a cell of spans was filled, if only with []
  std::vector<ByteSpan> spans_;
  std::optional<float> toxicity_;

  // Built on first use, and once, since a row may hold thousands of spans.
  std::vector<std::uint32_t> characters_;  // the byte at which each starts
  std::vector<ByteSpan> places_;
  std::vector<std::string> words_;
  std::map<std::string, std::vector<std::size_t>> occurrences_;
  std::set<std::vector<std::string>> marked_phrases_;
};

}  // namespace barb
