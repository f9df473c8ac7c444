#include <doctest/doctest.h>

#include <lasthit/client/death_cursor.hpp>

using namespace lasthit;

TEST_CASE("a cursor goes back only when a restart has lost deaths that it had passed") {
  DeathCursor cursor("first", 3);
  cursor.advance(10);
  CHECK(cursor.resume({.epoch = "first"}) == Restart::None);
  CHECK(cursor.resume({.epoch = "second", .started_at = {.last_death = 12}}) ==
        Restart::KeptDeaths);
  CHECK(cursor.after() == 10);

  const InfoResult third{.epoch = "third", .started_at = {.last_death = 4}};
  CHECK(cursor.resume(third) == Restart::LostDeaths);
  CHECK(cursor.after() == 4);
  cursor.advance(6);
  CHECK(cursor.resume(third) == Restart::None);
  CHECK(cursor.after() == 6);
}
