// Each target defines fuzz(). A refusal is fine; a crash, a hang or any other exception is a finding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "shared/error.hpp"

void fuzz(std::string_view input);

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const barb::Error&) {
    return 0;
  }
  return 0;
}
