#include "client/cli/arguments.hpp"

#include <doctest/doctest.h>

using namespace lasthit;
using namespace lasthit::cli;

TEST_CASE("a number is plain decimal") {
  CHECK(parse_number<int32>("N", "010") == 10);
  CHECK(parse_number<Id>("N", "9007199254740991") == 9007199254740991U);
  for (const std::string text : {"", "0x10", "+1", "1k", "1.5", " 1", "-1", "65536"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_number<uint16>("N", text), UsageError);
  }
}

TEST_CASE("a position is two or three finite numbers") {
  CHECK(parse_position("--pos", "1.5,-2") == Position{1.5F, -2, 0});
  CHECK(parse_position("--pos", "1, 2, 3") == Position{1, 2, 3});
  for (const std::string text : {"", "1", "1,,2", "1,2,", "1,2,3,4", "nan,0", "0,inf", "1e60,0"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_position("--pos", text), UsageError);
  }
}

TEST_CASE("flags are split at bars and commas") {
  CHECK(parse_flags("Elite | Flying,Boss") == FlagNames{"Elite", "Flying", "Boss"});
  CHECK(parse_flags("none").IsEmpty());
  CHECK(parse_flags("").IsEmpty());
}
