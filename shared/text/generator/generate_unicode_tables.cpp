// Writes the part of libutf8proc's data that Barb uses as C++ tables. They are committed, so that every
// platform has the same data and no build needs the library.
#include <utf8proc.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <format>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "shared/text/character.hpp"

namespace {

using barb::Category;
using barb::GraphemeClass;
using CodePoints = std::vector<utf8proc_int32_t>;

Category category_of(const utf8proc_property_t& property) {
  // Each entry stands for the categories up to the next.
  static const std::map<int, Category> firsts = {
      {UTF8PROC_CATEGORY_CN, Category::unassigned},      {UTF8PROC_CATEGORY_LU, Category::upper_letter},
      {UTF8PROC_CATEGORY_LL, Category::lower_letter},    {UTF8PROC_CATEGORY_LT, Category::other_letter},
      {UTF8PROC_CATEGORY_MN, Category::nonspacing_mark}, {UTF8PROC_CATEGORY_MC, Category::spacing_mark},
      {UTF8PROC_CATEGORY_ME, Category::enclosing_mark},  {UTF8PROC_CATEGORY_ND, Category::digit},
      {UTF8PROC_CATEGORY_NL, Category::other_number},    {UTF8PROC_CATEGORY_PC, Category::punctuation},
      {UTF8PROC_CATEGORY_SM, Category::symbol},          {UTF8PROC_CATEGORY_SO, Category::other_symbol},
      {UTF8PROC_CATEGORY_ZS, Category::separator},       {UTF8PROC_CATEGORY_CC, Category::control},
      {UTF8PROC_CATEGORY_CF, Category::format},          {UTF8PROC_CATEGORY_CS, Category::private_use}};
  return std::prev(firsts.upper_bound(property.category))->second;
}

GraphemeClass grapheme_class_of(const utf8proc_property_t& property) {
  if (property.indic_conjunct_break == UTF8PROC_INDIC_CONJUNCT_BREAK_LINKER) return GraphemeClass::linker;
  if (property.indic_conjunct_break == UTF8PROC_INDIC_CONJUNCT_BREAK_CONSONANT)
    return GraphemeClass::consonant;
  if (property.boundclass == UTF8PROC_BOUNDCLASS_EXTEND) {
    const bool continues_conjunct = property.indic_conjunct_break == UTF8PROC_INDIC_CONJUNCT_BREAK_EXTEND;
    return continues_conjunct ? GraphemeClass::extend : GraphemeClass::non_joiner;
  }
  static const std::map<unsigned, GraphemeClass> classes = {
      {UTF8PROC_BOUNDCLASS_CR, GraphemeClass::control},
      {UTF8PROC_BOUNDCLASS_LF, GraphemeClass::control},
      {UTF8PROC_BOUNDCLASS_CONTROL, GraphemeClass::control},
      {UTF8PROC_BOUNDCLASS_PREPEND, GraphemeClass::prepend},
      {UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC, GraphemeClass::pictographic},
      {UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR, GraphemeClass::regional_indicator},
      {UTF8PROC_BOUNDCLASS_L, GraphemeClass::hangul_l},
      {UTF8PROC_BOUNDCLASS_V, GraphemeClass::hangul_v},
      {UTF8PROC_BOUNDCLASS_T, GraphemeClass::hangul_t},
      {UTF8PROC_BOUNDCLASS_LV, GraphemeClass::hangul_lv},
      {UTF8PROC_BOUNDCLASS_LVT, GraphemeClass::hangul_lvt},
      {UTF8PROC_BOUNDCLASS_SPACINGMARK, GraphemeClass::spacing_mark},
      {UTF8PROC_BOUNDCLASS_ZWJ, GraphemeClass::joiner}};
  const auto found = classes.find(property.boundclass);
  return found == classes.end() ? GraphemeClass::other : found->second;
}

CodePoints decompose(utf8proc_int32_t code, int options) {
  std::array<utf8proc_int32_t, 32> buffer{};
  const auto size = utf8proc_decompose_char(code, buffer.data(), buffer.size(),
                                            static_cast<utf8proc_option_t>(options), nullptr);
  return {buffer.begin(), buffer.begin() + size};
}

// Wraps before each item that would not fit the line.
void write_items(std::ostream& out, const std::string& declaration, const std::vector<std::string>& items) {
  constexpr std::size_t width = 110;
  out << "constexpr " << declaration << "[] = {";
  std::size_t column = width;
  for (const std::string& item : items) {
    if (column + item.size() > width) {
      out << '\n';
      column = 0;
    }
    out << item;
    column += item.size();
  }
  out << "\n};\n";
}

class Mapping {
 public:
  void add(char32_t code, const CodePoints& target, std::string& pool) {
    if (!runs_.empty() && code == runs_.back().first + runs_.back().count && target == expected_ &&
        runs_.back().count < UINT8_MAX) {
      ++runs_.back().count;
    } else {
      std::string bytes;
      for (const auto character : target) {
        std::array<utf8proc_uint8_t, 4> buffer{};
        bytes.append(buffer.begin(), buffer.begin() + utf8proc_encode_char(character, buffer.data()));
      }
      if (pool.find(bytes) == std::string::npos) pool += bytes;
      if (pool.size() > UINT16_MAX) throw std::length_error("the string pool outgrew its offsets");
      runs_.push_back(
          {code, static_cast<std::uint16_t>(pool.find(bytes)), static_cast<std::uint8_t>(bytes.size()), 1});
    }
    expected_ = target;
    ++expected_.back();
  }

  void write(std::ostream& out, const std::string& name) const {
    std::vector<std::string> items;
    items.reserve(runs_.size());
    for (const auto& run : runs_) {
      items.push_back(
          std::format("{{{},{},{},{}}},", std::uint32_t{run.first}, run.offset, run.size, run.count));
    }
    write_items(out, "MappingRun " + name, items);
  }

 private:
  std::vector<barb::MappingRun> runs_;
  CodePoints expected_;
};

// Stores each distinct block of `values` once, and leaves in `values` the number of each block.
std::vector<std::size_t> share_blocks(std::vector<std::size_t>& values, unsigned bits) {
  std::map<std::vector<std::size_t>, std::size_t> seen;
  std::vector<std::size_t> blocks;
  std::vector<std::size_t> numbers;
  for (auto block = values.begin(); block != values.end(); block += 1 << bits) {
    const auto [entry, added] = seen.try_emplace({block, block + (1 << bits)}, seen.size());
    if (added) blocks.insert(blocks.end(), entry->first.begin(), entry->first.end());
    numbers.push_back(entry->second);
  }
  values = numbers;
  return blocks;
}

// A value that outgrows `type` is a narrowing error when the table is compiled.
void write_table(std::ostream& out, const std::string& declaration, const std::vector<std::size_t>& values) {
  std::vector<std::string> items;
  items.reserve(values.size());
  for (const auto value : values) items.push_back(std::format("{},", value));
  write_items(out, declaration, items);
}

void write_pool(std::ostream& out, const std::string& pool) {
  constexpr std::size_t bytes_per_line = 27;
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < pool.size(); start += bytes_per_line) {
    std::string line;
    for (const unsigned char byte : pool.substr(start, bytes_per_line))
      line += std::format("\\x{:02x}", byte);
    lines.push_back('"' + line + '"');
  }
  write_items(out, "char string_pool", lines);
}

void write_tables(std::ostream& out) {
  constexpr int last_code = 0x10FFFF;
  constexpr int dotted_capital_i = 0x130;  // the one letter whose lower case is two characters
  std::map<std::array<int, 6>, std::size_t> characters;
  std::vector<std::size_t> indices;
  std::string pool;
  Mapping lowercase;
  Mapping canonical;
  Mapping compatibility;

  out << "// Generated by generator/ from libutf8proc's Unicode " << utf8proc_unicode_version()
      << ". Build update_unicode_tables to rewrite it.\nconstexpr Character characters[] = {\n";
  for (int code = 0; code <= last_code; ++code) {
    const auto& property = *utf8proc_get_property(code);
    const auto grapheme = grapheme_class_of(property);
    const bool syllable = grapheme == GraphemeClass::hangul_lv || grapheme == GraphemeClass::hangul_lvt;
    const CodePoints self = {code};
    const auto lower = code == dotted_capital_i ? CodePoints{'i', 0x307} : CodePoints{utf8proc_tolower(code)};
    const auto nfd = decompose(code, UTF8PROC_DECOMPOSE);
    const auto nfkd = decompose(code, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
    if (lower != self) lowercase.add(code, lower, pool);
    if (nfd != self && !syllable) canonical.add(code, nfd, pool);  // Hangul decomposes by arithmetic
    if (nfkd != nfd) compatibility.add(code, nfkd, pool);

    const std::array<int, 6> fields = {
        static_cast<int>(category_of(property)), static_cast<int>(grapheme),

        static_cast<int>(property.ignorable),    static_cast<int>(lower != self),
        static_cast<int>(nfd != self),           static_cast<int>(nfkd != nfd)};
    const auto [entry, added] = characters.try_emplace(fields, characters.size());
    if (added) {
      out << "{Category{" << fields[0] << "},GraphemeClass{" << fields[1] << '}';
      for (std::size_t field = 2; field < fields.size(); ++field) out << ',' << fields.at(field);
      out << "},\n";
    }
    indices.push_back(entry->second);
  }
  out << "};\n";

  write_table(out, "std::uint8_t low_table", share_blocks(indices, barb::low_bits));
  write_table(out, "std::uint16_t middle_table", share_blocks(indices, barb::middle_bits));
  write_table(out, "std::uint8_t high_table", indices);
  lowercase.write(out, "lowercase_runs");
  canonical.write(out, "canonical_runs");
  compatibility.write(out, "compatibility_runs");
  write_pool(out, pool);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: generate_unicode_tables OUTPUT");
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(argv[1]);
  write_tables(out);
  out.close();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
