#include "shared/metrics/span_f1.hpp"
#include "shared/text/labels.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/shared/text/invariants.hpp"

using namespace barb;

// The list, a line break, then the text.
void fuzz(std::string_view input) {
  const std::size_t line_break = input.find('\n');
  const std::string_view text = input.substr(line_break + 1);
  if (!is_valid_utf8(text)) return;
  const auto spans = parse_offset_list(input.substr(0, line_break), text);
  testing::check_disjoint(spans, text);
  testing::check_disjoint(fill_whitespace(clean_labels(spans, text), text), text);
  testing::ensure(span_f1(spans, spans, text) == 1, "gold scores 1 against itself");
}
