// Names of groups of people, to measure fairness and to vary training data. A scan consults no list.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace barb {

// Each group's adjective, singular and plural.
const std::vector<std::vector<std::string>>& group_names();

bool is_group_name(std::string_view word);

// Replaces each group's name with that of the group `shift` places on, so the same way throughout one text.
class GroupSwap {
 public:
  explicit GroupSwap(std::size_t shift) : shift_(shift) {}

  std::optional<std::string> operator()(std::string_view word) const;
  [[nodiscard]] std::string rewrite(std::string_view text) const;

 private:
  std::size_t shift_;
};

}  // namespace barb
