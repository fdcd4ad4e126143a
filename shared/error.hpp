#pragma once

#include <stdexcept>

namespace barb {

// A fault in what the user gave us. Its message is one line that names the culprit.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace barb
