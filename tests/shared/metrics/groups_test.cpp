#include "shared/metrics/groups.hpp"

#include <catch2/catch_test_macros.hpp>

using namespace barb;

TEST_CASE("a swap keeps each name's form and capital, and every other word", "[measures]") {
  CHECK(GroupSwap(1).rewrite("Muslims met muslim friends, é blackbird.") ==
        "Jews met jewish friends, é blackbird.");
  for (std::size_t shift = 1; shift < group_names().size(); ++shift) {
    CHECK(GroupSwap(shift).rewrite("women") != "women");
  }
}
