#include "shared/files/files.hpp"

#include <fcntl.h>
#include <openssl/sha.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <format>
#include <fstream>
#include <system_error>

#include "shared/error.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view action, std::error_code cause) {
  throw Error(std::format("{}: cannot {}: {}", path.string(), action, cause.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

// Without this, a power cut soon after the rename can leave an empty file under the final name.
void flush_to_disk(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail(path, "write", last_error());
  const bool flushed = ::fsync(descriptor) == 0;
  const auto cause = last_error();
  ::close(descriptor);
  if (!flushed) fail(path, "write", cause);
}

// A rename cannot replace a folder, so the old one steps aside until the new one is in place.
void replace_folder(const fs::path& fresh, const fs::path& path) {
  const fs::path old = fresh.string() + ".old";
  fs::rename(path, old);
  std::error_code cause;
  fs::rename(fresh, path, cause);
  if (cause) {
    fs::rename(old, path);
    fail(path, "replace", cause);
  }
  fs::remove_all(old);
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::error_code cause;
  const auto size = fs::file_size(path, cause);
  if (cause) fail(path, "read", cause);
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) fail(path, "read", last_error());
  return bytes;
}

void create_atomically(const fs::path& path, const std::function<void(const fs::path&)>& make) {
  const fs::path normal = fs::absolute(path).lexically_normal();
  const fs::path target = normal.has_filename() ? normal : normal.parent_path();
  const fs::path partial = std::format("{}.{}.partial", target.string(), ::getpid());
  std::error_code cause;
  fs::create_directories(target.parent_path(), cause);
  if (cause) fail(path, "write", cause);
  try {
    make(partial);
    flush_to_disk(partial);
    if (fs::is_directory(partial) && fs::is_directory(target)) {
      replace_folder(partial, target);
      return;
    }
    fs::rename(partial, target, cause);
    if (cause) fail(path, "write", cause);
  } catch (...) {
    fs::remove_all(partial, cause);
    throw;
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  create_atomically(path, [&](const fs::path& partial) {
    std::ofstream file(partial, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file) fail(path, "write", last_error());
  });
}

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  std::string hex;
  for (const unsigned char byte : digest) hex += std::format("{:02x}", byte);
  return hex;
}

}  // namespace barb
