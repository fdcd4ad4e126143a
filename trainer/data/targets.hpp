#pragma once

#include <cstdint>
#include <vector>

#include "shared/detect/job.hpp"
#include "trainer/data/example.hpp"
#include "trainer/recipe.hpp"

namespace barb {

// One window, as the model will read it and with what it should answer.
struct Lesson {
  struct Marked {
    std::uint32_t token;
    TokenTargets targets;
  };

  std::vector<std::int32_t> ids;
  PostTargets post;
  bool tokens_known = false;  // then every ordinary token is clean but those `marked`
  std::vector<Marked> marked;
};

// Windows and tokenizes exactly as a scan does.
std::vector<Lesson> make_lessons(const Example& example, const Pipeline& pipeline, const Recipe& recipe);

}  // namespace barb
