#include "server/cli/escapes.hpp"

#include <cstdint>
#include <format>

#include "shared/text/unicode.hpp"

namespace barb {
namespace {

// C0 and C1 controls; line and paragraph separators; direction embeddings, overrides and isolates.
bool steers_terminal(char32_t character) {
  return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
         (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

bool is_plain_number(std::string_view text) {
  return text.size() > 1 && text.find_first_not_of("0123456789.,", 1) == std::string_view::npos;
}

// Spreadsheets skip leading white space, and some read the full-width signs too.
bool opens_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  for (std::size_t position = 0; position < text.size();) {
    const char32_t character = next_character(text, position);
    if (is_whitespace(character) || character < 0x20) continue;
    if (character == '-' && is_plain_number(text)) return false;
    return std::u32string_view(U"=+-@＝＋－＠").find(character) != std::u32string_view::npos;
  }
  return false;
}

}  // namespace

std::string escape_for_terminal(std::string_view text) {
  const bool valid = is_valid_utf8(text);
  std::string escaped;
  for (std::size_t position = 0; position < text.size();) {
    const char32_t character =
        valid ? next_character(text, position) : static_cast<unsigned char>(text[position++]);
    if (const auto named = std::u32string_view(U"\n\r\t").find(character);
        named != std::u32string_view::npos) {
      escaped += {'\\', "nrt"[named]};
    } else if (!valid && character >= 0x80) {
      escaped += std::format("\\x{:02x}", static_cast<std::uint32_t>(character));
    } else if (steers_terminal(character)) {
      escaped += std::format("\\u{:04x}", static_cast<std::uint32_t>(character));
    } else {
      append_utf8(escaped, character);
    }
  }
  return escaped;
}

std::string escape_for_spreadsheet(std::string_view text) {
  const bool formula = opens_formula(text);
  if (!formula && text.find_first_of(",;\"\r\n\t") == std::string_view::npos) return std::string(text);
  std::string cell = formula ? "\"'" : "\"";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  return cell + '"';
}

std::string escape_for_html(std::string_view text) {
  std::string escaped;
  for (std::size_t position = 0; position < text.size();) {
    const char32_t character = next_character(text, position);
    if (std::u32string_view(U"&<>\"'").find(character) != std::u32string_view::npos) {
      escaped += std::format("&#{};", static_cast<std::uint32_t>(character));
    } else {
      const bool layout = character == '\n' || character == '\t';
      if (character != '\r')
        append_utf8(escaped, steers_terminal(character) && !layout ? U'\uFFFD' : character);
    }
  }
  return escaped;
}

}  // namespace barb
