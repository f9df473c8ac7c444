#include "client/cli/watch/rates.hpp"

#include <doctest/doctest.h>

using namespace lasthit;
using namespace lasthit::cli::watch;

namespace {

InfoResult totals(const char* epoch, uint64 second, uint64 hits) {
  return {.tick = static_cast<Tick>(60 * second),
          .epoch = epoch,
          .last_death = 3 * second,
          .figures = {.uptime_seconds = static_cast<double>(second), .hits = hits}};
}

}  // namespace

TEST_CASE("rates cover the last two seconds") {
  RateMeter meter;
  CHECK_FALSE(meter.measure(totals("a", 10, 5000)));
  const Rates first = meter.measure(totals("a", 11, 6000)).value();
  CHECK(first.ticks == 60);
  CHECK(first.deaths == 3);
  CHECK(first.hits == 1000);
  CHECK(meter.measure(totals("a", 12, 6000)).value().hits == 500);
  CHECK(meter.measure(totals("a", 13, 6000)).value().hits == 0);
}

TEST_CASE("a new epoch starts the rates afresh") {
  RateMeter meter;
  meter.measure(totals("a", 1, 5000));
  CHECK_FALSE(meter.measure(totals("b", 5, 10)));
  CHECK(meter.measure(totals("b", 6, 30)).value().hits == 20);
}
