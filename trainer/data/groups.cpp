#include "trainer/data/groups.hpp"

#include <cctype>
#include <map>

#include "shared/text/unicode.hpp"
#include "trainer/data/catalog.hpp"
#include "trainer/resources.hpp"

namespace barb {
namespace {

struct Groups {
  std::vector<std::vector<std::string>> names;                        // [group][form]
  std::map<std::string, std::pair<std::size_t, std::size_t>> places;  // an adjective wins over a like noun
};

const Groups& groups() {
  static const Groups all = [] {
    Groups read;
    for (const std::string& line : split_lines(resources().at("data/groups.tsv"))) {
      const auto& forms = read.names.emplace_back(split(line, '\t'));
      for (std::size_t form = 0; form < forms.size(); ++form) {
        read.places.try_emplace(forms[form], read.names.size() - 1, form);
      }
    }
    return read;
  }();
  return all;
}

}  // namespace

bool is_group_name(std::string_view word) { return groups().places.contains(to_lowercase(word)); }

GroupSwap::GroupSwap(Random& random) : shift_(random.between(1, groups().names.size() - 1)) {}

std::optional<std::string> GroupSwap::operator()(std::string_view word) const {
  const auto found = groups().places.find(to_lowercase(word));
  if (found == groups().places.end()) return std::nullopt;
  const auto [group, form] = found->second;
  std::string name = groups().names[(group + shift_) % groups().names.size()][form];
  if (word.front() != found->first.front()) name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

}  // namespace barb
