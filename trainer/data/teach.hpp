#pragma once

#include <optional>

#include "shared/detect/reading.hpp"
#include "trainer/data/example.hpp"

namespace barb {

bool needs_teacher(const Example& example);

// Fills in what no person labelled from a teacher's reading of the text. Returns nothing for a text that was
// only presumed clean, when the teacher says otherwise.
std::optional<Example> teach(Example example, const Reading& reading);

}  // namespace barb
