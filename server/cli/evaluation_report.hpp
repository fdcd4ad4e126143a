#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "shared/metrics/measures.hpp"

namespace barb {

struct Evaluation {
  Summary overall;
  std::map<std::string, Summary> groups;
  std::size_t bad_rows = 0;
};

std::string report_as_json(const Evaluation& evaluation);
std::string report_as_text(const Evaluation& evaluation);

}  // namespace barb
