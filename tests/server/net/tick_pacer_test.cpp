#include "server/net/tick_pacer.hpp"

#include <doctest/doctest.h>

namespace lasthit {
namespace {

using namespace std::chrono_literals;

constexpr TimePoint start{1h};

TEST_CASE("ticks that take time are still evenly spaced") {
  TickPacer pacer(20, start);
  int ticks = 0;
  for (auto now = start; pacer.next_due() <= start + 10s; now += 10ms) {
    CHECK_FALSE(pacer.take_tick(now));
    now = pacer.next_due();
    REQUIRE(pacer.take_tick(now));
    CHECK(std::chrono::abs(now - (start + ++ticks * 50ms)) <= 1ns);
  }
  CHECK(ticks == 200);
  CHECK(pacer.dropped_ticks() == 0);
}

TEST_CASE("late wake-ups do not add up, at a rate that divides no second evenly") {
  TickPacer pacer(60, start);
  for (int tick = 0; tick < 60 * 3'600 - 1; ++tick) pacer.take_tick(pacer.next_due() + 3ms);
  CHECK(std::chrono::abs(pacer.next_due() - (start + 1h)) <= 1ns);
}

TEST_CASE("after a stall a few ticks are made up, and the rest are counted as dropped") {
  TickPacer pacer(100, start);
  int ticks = 0;
  while (pacer.take_tick(start + 1'005ms)) ++ticks;
  CHECK(ticks == 4);
  CHECK(pacer.dropped_ticks() == 96);
  CHECK(std::chrono::abs(pacer.next_due() - (start + 1'010ms)) <= 1ns);
}

}  // namespace
}  // namespace lasthit
