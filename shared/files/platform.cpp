#include "shared/files/platform.hpp"

#include <algorithm>
#include <thread>

#ifdef __APPLE__
#include <mach-o/dyld.h>

#include <array>
#include <climits>
#else
#include <sched.h>
#endif

namespace barb {

std::filesystem::path installed_resource(std::string_view name) {
#ifdef __APPLE__
  std::array<char, PATH_MAX> buffer{};
  std::uint32_t size = buffer.size();
  _NSGetExecutablePath(buffer.data(), &size);
  const char* program = buffer.data();
#else
  const char* program = "/proc/self/exe";
#endif
  return std::filesystem::weakly_canonical(program).parent_path().parent_path() / "share" / "barb" / name;
}

std::size_t usable_cores() {
#ifndef __APPLE__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace barb
