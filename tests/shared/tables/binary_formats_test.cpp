#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "shared/tables/table_reader.hpp"
#include "tests/scratch_folder.hpp"

using namespace barb;
using Catch::Matchers::ContainsSubstring;
using Cells = std::vector<std::string>;

namespace {

const std::filesystem::path fixtures = BARB_SOURCE_DIR "/tests/shared/tables/fixtures";

}  // namespace

TEST_CASE("a workbook reads as its sheet shows it", "[tables]") {
  TableReader table(fixtures / GENERATE("inline.xlsx", "sheets.xlsx"));
  CHECK(table.columns() == Cells{"id", "text", "when", "score"});
  CHECK(table.next().value().cells == Cells{"1", "you idiot", "2026-01-04", "0.1"});
  const Row row = table.next().value();
  CHECK(row.line == 6);
  CHECK(row.cells == Cells{"2", "Café & <b>\n ok ", "2026-01-04 12:30:00", "TRUE"});
  CHECK(table.next().value().cells == Cells{"12345678901", "", "", ""});
  CHECK_FALSE(table.next());
}

TEST_CASE("a sheet can be named", "[tables]") {
  CHECK(TableReader(fixtures / "sheets.xlsx", {.sheet = "notes"}).next().value().cells ==
        Cells{"a\rb_x0041_"});
  CHECK_THROWS_WITH(TableReader(fixtures / "sheets.xlsx", {.sheet = "other"}),
                    ContainsSubstring(R"(one of "About", "Posts", "Notes")"));
}

TEST_CASE("Parquet keeps its types", "[tables]") {
  TableReader table(fixtures / "posts.parquet");
  CHECK(table.text_column() == 1);
  CHECK(
      table.next().value().json ==
      R"({"id":1,"text":"you idiot","spans":[4,5],"when":"2026-01-04","author":{"name":"Café","karma":0.1}})");
  CHECK(table.next().value().cells == Cells{"2", "", "[]", "", R"({"name":"","karma":null})"});
  CHECK_FALSE(table.next());
}

TEST_CASE("a damaged workbook or Parquet file gives an error that names it", "[tables]") {
  const testing::ScratchFolder folder;
  const std::string name = GENERATE("sheets.xlsx", "posts.parquet");
  const auto bytes = read_file(fixtures / name);
  CHECK_THROWS_WITH(TableReader(folder.write(name, bytes.substr(0, bytes.size() / 2))),
                    ContainsSubstring(name));
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    auto damaged = bytes;
    damaged[random() % damaged.size()] = static_cast<char>(random());
    try {
      TableReader table(folder.write(name, damaged));
      while (const auto row = table.next())
        CHECK(row->cells.size() == (row->error.empty() ? table.columns().size() : 0));
    } catch (const Error& error) {
      CHECK_THAT(error.what(), ContainsSubstring(name));
    }
  }
}
