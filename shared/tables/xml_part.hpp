#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace barb {

// An element's opening tag, its closing tag, or the text between two tags. Names have no prefix.
struct XmlEvent {
  enum class Kind : std::uint8_t { open, close, text };

  Kind kind = Kind::text;
  std::string value;  // the name, or the text
  std::vector<std::pair<std::string, std::string>> attributes;

  [[nodiscard]] bool opens(std::string_view name) const { return kind == Kind::open && value == name; }
  [[nodiscard]] bool closes(std::string_view name) const { return kind == Kind::close && value == name; }
  // Empty when it is absent.
  [[nodiscard]] std::string attribute(std::string_view name) const;
};

// Streams one XML file out of a zip archive. A part that is absent has no events.
class XmlPart {
 public:
  XmlPart(const std::filesystem::path& archive, const std::string& name);
  ~XmlPart();

  std::optional<XmlEvent> next();
  [[nodiscard]] double progress() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace barb
