#include <lasthit/containers/fmt.hpp>

#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

TEST_CASE("fmt prints text and FGuid with the specs of a string") {
  CHECK(fmt::format("{:>4}|{:.1}", FString("{}"), FStringView("cd")) == "  {}|c");
  CHECK(fmt::format("{:.8}", FGuid(255, 2, 3, 4)) == "000000FF");
}

TEST_CASE("fmt prints containers in order, with the spec on each item") {
  CHECK(fmt::format("{:02x}", TArray<int32>{1, 255}) == "[01, ff]");
  CHECK(fmt::format("{}", TSet<FString>{"b", "a"}) == "{b, a}");
  CHECK(fmt::format("{}", TPair<FString, bool>{"a", true}) == "a: true");
  CHECK(fmt::format("{}", TMultiMap<int32, int32>{{1, 2}, {1, 3}}) == "{1: 2, 1: 3}");
  const TMap<FString, TArray<int32>> nested{{"a", {1, 2}}, {"b", {}}};
  CHECK(fmt::format("{}", nested) == "{a: [1, 2], b: []}");
  CHECK(fmt::format("{}", std::vector<TArray<int32>>{{1}, {2}}) == "[[1], [2]]");
}

}  // namespace
}  // namespace lasthit
