#include "server/world/index/spatial_grid.hpp"

#include <doctest/doctest.h>

#include <random>
#include <vector>

namespace lasthit {
namespace {

/// A grid over points with whole coordinates, in some unit, so that many lie on a sphere's edge.
struct Points {
  Position anywhere() {
    const auto along = [this](float step) {
      return step * static_cast<float>(static_cast<int>(random() % 201) - 100);
    };
    return {along(steps.x), along(steps.y), along(steps.z)};
  }
  Slot any_slot() { return static_cast<Slot>(random() % columns.id.size()); }

  void add(int count) {
    for (; count > 0; --count) {
      const Slot slot = columns.id.Add(0);
      columns.pos.set(slot, anywhere());
      grid.slot_added(slot);
    }
  }
  void move(Slot slot, Position to) {
    grid.slot_moved(slot, to);
    columns.pos.set(slot, to);
  }
  void remove(Slot slot) {
    grid.slot_removed(slot);
    columns.pos.remove(slot, columns.size() - 1);
    columns.id.Pop();
  }

  /// The grid must answer, and as a look at every point does.
  void check(Position centre, double radius) {
    const float* const x = columns.pos.axes().x.GetData();
    const float* const y = columns.pos.axes().y.GetData();
    const float* const z = columns.pos.axes().z.GetData();
    std::vector<Slot> expected;
    for (Slot slot = 0, size = columns.size(); slot < size; ++slot) {
      const double dx = double{x[slot]} - centre.x;
      const double dy = double{y[slot]} - centre.y;
      const double dz = double{z[slot]} - centre.z;
      if ((dx * dx) + (dy * dy) + (dz * dz) <= radius * radius) expected.push_back(slot);
    }
    const auto inside = grid.within({centre, radius});
    REQUIRE(inside.has_value());
    std::vector<Slot> found(inside->begin(), inside->end());
    std::ranges::sort(found);
    REQUIRE(found == expected);
  }
  void check_around_a_point(double radius) { check(columns.pos.get(any_slot()), radius); }

  std::mt19937 random{1};
  Position steps{1, 1, 0};
  Columns columns;
  SpatialGrid grid{columns};
};

TEST_CASE_FIXTURE(Points, "the grid follows adds, moves and removals") {
  add(2'000);
  for (int round = 0; round < 500; ++round) {
    CAPTURE(round);
    check_around_a_point(round % 16);
    add(3);
    for (int times = 0; times < 3; ++times) {
      move(any_slot(), anywhere());
      const Slot walker = any_slot();
      const Position from = columns.pos.axes().get(walker);
      move(walker, {from.x + 1, from.y, from.z});
      remove(round % 10 == 0 ? columns.size() - 1 : any_slot());
    }
  }
}

TEST_CASE("the grid serves any unit of length, and any plane") {
  for (const float unit : {0x1p-10F, 1.0F, 0x1p23F}) {
    for (const Position steps : {Position{unit, unit, 0}, Position{unit, 0, unit},
                                 Position{0, unit, unit}, Position{unit, unit, unit / 16}}) {
      CAPTURE(unit);
      Points points{.steps = steps};
      points.add(2'000);
      for (int round = 0; round < 30; ++round) points.check_around_a_point(unit * 10);
    }
  }
}

TEST_CASE_FIXTURE(Points, "points far outside the crowd are found, and not mistaken for others") {
  add(2'000);
  check_around_a_point(5);
  for (Slot slot = 0; slot < 100; ++slot) {
    const float far = 1e7F * static_cast<float>(slot + 1);
    move(slot, {slot % 2 == 0 ? far : -far, -far, 0});
  }
  for (Slot slot = 0; slot < 200; ++slot) check(columns.pos.get(slot), 10);
}

TEST_CASE_FIXTURE(Points, "the grid goes on answering as the world grows and shrinks") {
  add(1'000);
  while (columns.size() < 8'000) {
    check_around_a_point(5);
    add(250);
  }
  while (columns.size() > 1'000) {
    check_around_a_point(5);
    for (int times = 0; times < 250; ++times) remove(any_slot());
  }
}

TEST_CASE_FIXTURE(Points, "the grid scans a small world, and leaves a wide sphere to its caller") {
  add(100);
  CHECK(grid.scans());
  add(1'900);
  CHECK((!grid.scans() && grid.within({{}, 1}).has_value()));
  CHECK(!grid.within({{}, 100}).has_value());
  CHECK(!grid.within({{}, 1e300}).has_value());
}

}  // namespace
}  // namespace lasthit
