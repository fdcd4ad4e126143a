#include "shared/metrics/span_f1.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "shared/text/labels.hpp"

namespace barb {

double span_f1(std::span<const ByteSpan> predicted, std::span<const ByteSpan> gold, std::string_view text) {
  const std::vector<std::uint32_t> marked = to_offset_list(predicted, text);
  const std::vector<std::uint32_t> wanted = to_offset_list(gold, text);
  if (marked.empty() && wanted.empty()) return 1;
  std::vector<std::uint32_t> agreed;
  std::ranges::set_intersection(marked, wanted, std::back_inserter(agreed));
  return 2.0 * static_cast<double>(agreed.size()) / static_cast<double>(marked.size() + wanted.size());
}

}  // namespace barb
