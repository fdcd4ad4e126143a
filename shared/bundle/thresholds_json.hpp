// Apart from manifest.hpp, so that its many users need not compile the JSON library.
#pragma once

#include <nlohmann/json.hpp>

#include "shared/bundle/manifest.hpp"

namespace barb {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Thresholds, post, word, share, sentence)

}  // namespace barb
