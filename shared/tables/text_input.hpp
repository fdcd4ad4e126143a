#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace barb {

// A file or pipe, gzipped or not, as UTF-8 bytes. It waits only for the bytes that are asked for, so a
// live pipe is followed as it is written.
class TextInput {
 public:
  TextInput(const std::filesystem::path& path, const std::string& encoding);
  TextInput(TextInput&& other) noexcept;
  ~TextInput();

  // The unread bytes at hand: at least `count`, unless the input ends first.
  std::string_view peek(std::size_t count = 1);
  void skip(std::size_t count) { position_ += count; }
  [[nodiscard]] std::optional<double> progress() const;

 private:
  struct Stages;
  std::unique_ptr<Stages> stages_;
  std::string buffer_;
  std::size_t position_ = 0;
};

}  // namespace barb
