// Names of groups of people, from groups.tsv: an adjective, a singular and a plural on each line.
// They shape the training data only; no list is consulted when a text is scanned.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "trainer/data/random.hpp"

namespace barb {

bool is_group_name(std::string_view word);

// Replaces group names with those of other groups, the same way throughout one text.
class GroupSwap {
 public:
  explicit GroupSwap(Random& random);
  std::optional<std::string> operator()(std::string_view word) const;

 private:
  std::size_t shift_;
};

}  // namespace barb
