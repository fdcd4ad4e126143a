#pragma once

#include <string>
#include <vector>

#include "tests/scratch_folder.hpp"
#include "trainer/recipe.hpp"

namespace barb::testing {

// A folder with a tiny random BERT in Hugging Face's layout, and posts in which "idiot" is the toxic word.
class Workshop : public ScratchFolder {
 public:
  Workshop();

  [[nodiscard]] std::string operator/(const std::string& name) const { return path() / name; }
  // The path of a recipe that learns those posts in a second or two.
  [[nodiscard]] std::string recipe() const { return *this / "tiny.toml"; }
  // Both return the folder that they made.
  std::string train(const std::string& name, const std::vector<std::string>& overrides = {}) const;
  [[nodiscard]] std::string bundle(const std::vector<std::filesystem::path>& runs,
                                   const std::string& precision) const;
};

}  // namespace barb::testing
