#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

TEST_CASE("FGuid is invalid by default, and prints eight hex digits a field") {
  CHECK_FALSE(FGuid().IsValid());
  CHECK(FGuid(0, 0, 0, 1).IsValid());
  CHECK(exact(FGuid(1, 2, 3, 255).ToString()) == "000000010000000200000003000000FF");
}

TEST_CASE("New FGuids differ, and serve as keys") {
  TSet<FGuid> guids;
  for (int32 made = 0; made < 100; ++made) guids.Add(FGuid::NewGuid());
  CHECK(guids.Num() == 100);
  CHECK(guids.Contains(*guids.begin()));
  CHECK_FALSE(guids.Contains(FGuid()));
}

}  // namespace
}  // namespace lasthit
