#include "trainer/data/catalog.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>

#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "trainer/data/download.hpp"
#include "trainer/resources.hpp"

namespace barb {
namespace {

struct Pin {
  std::string sha256;
  std::string url;
};

const std::map<std::string, Pin>& pins() {
  static const auto all = [] {
    std::map<std::string, Pin> listed;
    for (const std::string& line : split_lines(resources().at("data/catalog.tsv"))) {
      const auto cells = split(line, '\t');
      listed[cells.at(0)] = {cells.at(1), cells.at(2)};
    }
    return listed;
  }();
  return all;
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  return parts;
}

std::vector<std::string> split_lines(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  auto lines = split(text, '\n');
  for (std::string& line : lines) {
    if (line.ends_with('\r')) line.pop_back();
  }
  return lines;
}

std::vector<std::string> Catalog::files(std::string_view prefix) {
  std::vector<std::string> names;
  for (const auto& [name, pin] : pins()) {
    if (name.starts_with(prefix)) names.push_back(name);
  }
  return names;
}

std::string Catalog::text(const std::string& file) const {
  const Pin& pin = pins().at(file);
  const auto path = folder_ / file;
  if (!std::filesystem::exists(path)) download(pin.url, path, pin.sha256);
  std::string bytes = read_file(path);
  if (sha256(bytes) != pin.sha256) {
    throw Error(path.string() + ": its SHA-256 is not the catalog's; delete it to download it again");
  }
  return bytes;
}

std::vector<std::string> Catalog::lines(const std::string& file) const { return split_lines(text(file)); }

std::vector<Catalog::Cells> Catalog::rows(const std::string& file, const std::vector<std::string>& columns,
                                          const TableOptions& options) const {
  std::ignore = text(file);  // fetched and checked
  TableReader table(folder_ / file, options);
  std::vector<std::size_t> indices(columns.size());
  std::ranges::transform(columns, indices.begin(),
                         [&](const std::string& name) { return table.column(name); });
  std::vector<Cells> rows;
  while (const auto row = table.next()) {
    if (!row->error.empty()) throw Error(std::format("{}: line {}: {}", table.name(), row->line, row->error));
    Cells& cells = rows.emplace_back();
    for (const std::size_t index : indices) cells.push_back(row->cells.at(index));
  }
  return rows;
}

}  // namespace barb
