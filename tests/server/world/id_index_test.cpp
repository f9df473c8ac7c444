#include "server/world/table/id_index.hpp"

#include <doctest/doctest.h>

#include <map>
#include <random>

namespace lasthit {
namespace {

TEST_CASE("ids are found as in a map, while pages come and go") {
  std::mt19937_64 random(1);
  IdIndex index;
  std::map<Id, Slot> expected;
  const auto any_id = [&] { return random() % 10 == 0 ? random() >> 11 : random() % 6'000; };
  for (int32 change = 0; change < 20'000; ++change) {
    const Id id = any_id();
    const auto known = expected.find(id);
    REQUIRE(index.find(id) == (known != expected.end() ? known->second : INDEX_NONE));
    if (known == expected.end()) {
      const auto slot = static_cast<Slot>(expected.size());
      index.add(id, expected[id] = slot);
    } else if (random() % 2 == 0) {
      index.set(id, known->second = change);
    } else {
      index.remove(id);
      expected.erase(known);
    }
  }
}

TEST_CASE("rising ids keep their pages under long churn, beside monsters that stay") {
  IdIndex index;
  constexpr Slot alive = 3'000;
  for (Id id = 1; id <= 300'000; ++id) {
    index.add(id, static_cast<Slot>(std::min<Id>(id - 1, alive)));
    if (id > alive) index.remove(id - 2'000);
  }
  CHECK(index.unpaged_count() == 0);
  CHECK(index.find(7) == 6);
  CHECK(index.find(290'000) == INDEX_NONE);
}

}  // namespace
}  // namespace lasthit
