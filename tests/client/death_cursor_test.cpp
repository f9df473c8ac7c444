#include <doctest/doctest.h>

#include <lasthit/client/death_cursor.hpp>

using namespace lasthit;

namespace {

InfoResult world_of(const TArray<Start>& starts) {
  return {.epoch = starts.Last().epoch, .starts = starts};
}

}  // namespace

TEST_CASE("a cursor goes back only when a restart has lost deaths that it had passed") {
  DeathCursor cursor("a", 3);
  cursor.advance(10);
  CHECK(cursor.resume(world_of({{"a"}})) == Restart::None);
  CHECK(cursor.resume(world_of({{"a"}, {"b", 0, 10}})) == Restart::KeptDeaths);
  CHECK(cursor.after() == 10);

  const InfoResult forked = world_of({{"a"}, {"c", 0, 4}, {"d", 0, 50}});
  CHECK(cursor.resume(forked) == Restart::LostDeaths);
  CHECK(cursor.after() == 4);
  cursor.advance(6);
  CHECK(cursor.resume(forked) == Restart::None);
  CHECK(cursor.after() == 6);
}

TEST_CASE("a cursor goes back to where its own history left the other") {
  DeathCursor cursor(TArray<Start>{{"a"}, {"b", 0, 2}}, 5);
  CHECK(cursor.resume(world_of({{"a"}, {"c", 0, 9}})) == Restart::LostDeaths);
  CHECK(cursor.after() == 2);
}

TEST_CASE("in another world a cursor starts from the first death") {
  DeathCursor cursor("a", 5);
  CHECK(cursor.resume(world_of({{"x"}, {"y", 0, 9}})) == Restart::LostDeaths);
  CHECK(cursor.after() == 0);
}
