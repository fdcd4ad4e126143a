#include "shared/files/files.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/scratch_folder.hpp"

using namespace barb;
namespace fs = std::filesystem;

TEST_CASE("sha256 gives the value of FIPS 180-2's first example") {
  CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_CASE("a folder is replaced whole, or not at all") {
  const testing::ScratchFolder scratch;
  const fs::path folder = scratch.path() / "bundle";
  write_file(folder / "old", "kept");
  CHECK_THROWS(create_atomically(folder, [](const fs::path& fresh) {
    write_file(fresh / "new", "half");
    throw std::runtime_error("disk full");
  }));
  CHECK(read_file(folder / "old") == "kept");
  create_atomically(folder / "", [](const fs::path& fresh) { write_file(fresh / "new", "whole"); });
  CHECK(read_file(folder / "new") == "whole");
  CHECK_THROWS_WITH(read_file(folder / "old"), Catch::Matchers::ContainsSubstring("old: cannot read"));
  CHECK(std::distance(fs::directory_iterator(scratch.path()), {}) == 1);
}
