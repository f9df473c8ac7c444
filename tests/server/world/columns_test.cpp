#include "server/world/table/columns.hpp"

#include <doctest/doctest.h>

#include <random>
#include <vector>

namespace lasthit {
namespace {

/// A value that counts how many of its type exist.
struct Counted {
  explicit Counted(int given = 0) : value(given) { ++alive; }
  Counted(const Counted& other) : Counted(other.value) {}
  Counted& operator=(const Counted&) = default;
  ~Counted() { --alive; }
  friend bool operator==(const Counted&, const Counted&) = default;

  static inline int alive = 0;
  int value;
};

TEST_CASE("an optional column stores nothing while every value is zero") {
  OptionalColumn<Counted> column;
  for (Slot slot = 0; slot < 100; ++slot) column.set(slot, Counted());
  column.remove(3, 99);
  CHECK(Counted::alive == 0);
  CHECK(column.get(50).value == 0);

  column.set(9, Counted(7));
  CHECK(Counted::alive == 10);
}

TEST_CASE("the last monster takes its value to the slot of one that is removed") {
  OptionalColumn<int32> column;
  column.set(0, 5);
  column.set(3, 8);
  column.remove(1, 3);
  CHECK(column.get(1) == 8);
  CHECK(column.get(3) == 0);
  column.remove(0, 2);
  CHECK(column.get(0) == 0);
}

TEST_CASE("an optional column reads as a vector does, under adds, changes and removals") {
  std::mt19937 random(1);
  OptionalColumn<int32> column;
  std::vector<int32> expected;
  for (int change = 1; change <= 5'000; ++change) {
    const auto size = static_cast<Slot>(expected.size());
    const int32 value = random() % 4 == 0 ? change : 0;
    const std::size_t at = size == 0 ? 0 : random() % expected.size();
    if (size == 0 || (size < 20 && random() % 3 == 0)) {
      column.set(size, value);
      expected.push_back(value);
    } else if (random() % 2 == 0) {
      column.set(static_cast<Slot>(at), value);
      expected[at] = value;
    } else {
      column.remove(static_cast<Slot>(at), size - 1);
      expected[at] = expected.back();
      expected.pop_back();
    }
    Slot slot = 0;
    for (const int32 each : expected) REQUIRE(column.get(slot++) == each);
    REQUIRE(column.get(slot) == 0);
  }
}

}  // namespace
}  // namespace lasthit
