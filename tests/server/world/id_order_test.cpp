#include "server/world/id_order.hpp"

#include <doctest/doctest.h>

#include <random>
#include <set>

namespace lasthit {

TEST_CASE("the ids after any id are those of a std::set") {
  std::mt19937_64 random(5);
  IdOrder order;
  std::set<Id> expected;
  for (int change = 1; change <= 20'000; ++change) {
    const Id id = random() % 300;
    if (expected.insert(id).second) {
      order.add(id);
    } else {
      expected.erase(id);
      order.remove(id);
    }
    if (change < 500 || change % 2'500 == 0) {
      REQUIRE(std::ranges::equal(order.after(std::nullopt), expected));
      REQUIRE(std::ranges::equal(order.after(id),
                                 std::ranges::subrange(expected.upper_bound(id), expected.end())));
    }
  }
}

}  // namespace lasthit
