#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

enum class Plain { First, Second, Third };
LASTHIT_ENUM(Plain, First, Second, Third)

enum class Bits { First, Second, Third };
LASTHIT_FLAGS_ENUM(Bits, First, Second, Third)

enum class Move { Fly = 2, Walk = 1, Both = 3 };
LASTHIT_FLAGS_ENUM(Move, Fly, Walk, Both)

template <typename Enum>
std::string text_of(int64 value) {
  return exact(StaticEnum<Enum>()->GetValueOrBitfieldAsString(value));
}

TEST_CASE("a plain enum names only exact values") {
  CHECK(text_of<Plain>(0) == "First");
  CHECK(text_of<Plain>(2) == "Third");
  CHECK(text_of<Plain>(3) == "");
  CHECK(text_of<Plain>(5) == "");
}

TEST_CASE("a flags enum names each set bit, or else gives its value") {
  CHECK(text_of<Bits>(0) == "First");
  CHECK(text_of<Bits>(2) == "Third");
  CHECK(text_of<Bits>(3) == "Second | Third");
  CHECK(text_of<Bits>(5) == "Second | 4");
}

TEST_CASE("bits come lowest first, and never under a name for several") {
  CHECK(text_of<Move>(3) == "Walk | Fly");
  CHECK(exact(StaticEnum<Move>()->GetNameStringByValue(3)) == "Both");
}

TEST_CASE("zero without a name is empty") { CHECK(text_of<Move>(0) == ""); }

TEST_CASE("the text of flags reads back as the same value") {
  for (int64 value = -70; value <= 70; ++value) {
    CHECK(StaticEnum<Bits>()->GetValueOrBitfieldFromString(text_of<Bits>(value)) == value);
  }
}

TEST_CASE("names are read in any case, and an unknown one is refused") {
  const UEnum* move = StaticEnum<Move>();
  CHECK(move->GetValueOrBitfieldFromString("fly|WALK") == 3);
  CHECK_FALSE(move->GetValueOrBitfieldFromString("Fly | Swim").has_value());
  CHECK(move->GetValueByNameString("Swim") == INDEX_NONE);
}

}  // namespace
}  // namespace lasthit
