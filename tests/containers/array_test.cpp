#include <algorithm>
#include <array>
#include <span>

#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

using Ints = TArray<int32>;

bool is_even(int32 number) { return number % 2 == 0; }

template <typename T>
concept AddsRawItems = requires(TArray<T> array) { array.AddUninitialized(); } ||
                       requires(TArray<T> array) { array.AddZeroed(); };

static_assert(AddsRawItems<int32> && !AddsRawItems<std::string>);

TEST_CASE("single adds raise Max through 4, 22, 47 and 82") {
  Ints array;
  Ints seen{array.Max()};
  for (int32 item = 0; item < 82; ++item) {
    array.Add(item);
    seen.AddUnique(array.Max());
  }
  CHECK(listed(seen) == "0,4,22,47,82");
}

TEST_CASE("growth stops at the largest int32") {
  CHECK(Detail::GrownCapacity(1'999'999'999, 2'000'000'000) == 2'147'483'647);
}

TEST_CASE("Empty, Reset and Shrink set the slack") {
  Ints array;
  const auto sizes = [&] { return listed(std::array{array.Num(), array.Max(), array.GetSlack()}); };
  const auto add = [&](int32 count) {
    while (count-- > 0) array.Add(0);
  };
  CHECK(sizes() == "0,0,0");
  add(1);
  CHECK(sizes() == "1,4,3");
  add(4);
  CHECK(sizes() == "5,22,17");
  array.Empty();
  CHECK(sizes() == "0,0,0");
  array.Empty(3);
  CHECK(sizes() == "0,3,3");
  add(3);
  CHECK(sizes() == "3,3,0");
  array.Reset(0);
  CHECK(sizes() == "0,3,3");
  array.Reset(10);
  CHECK(sizes() == "0,10,10");
  add(4);
  CHECK(sizes() == "4,10,6");
  array.Shrink();
  CHECK(sizes() == "4,4,0");
}

TEST_CASE("neither Reserve nor removal lowers Max") {
  Ints array{1, 2, 3};
  array.Reserve(100);
  array.Reserve(5);
  array.RemoveAt(0, 3);
  CHECK(array.Max() == 100);
}

TEST_CASE("Append empties only a source that was moved") {
  Ints array{1, 2};
  Ints other{8, 9};
  array.Append(other);
  CHECK(listed(array) == "1,2,8,9");
  CHECK(listed(other) == "8,9");
  array = {1, 2};
  array.Append(MoveTemp(other));
  CHECK(listed(array) == "1,2,8,9");
  CHECK(other.IsEmpty());
}

TEST_CASE("Append takes a pointer, which may be null for no items") {
  Ints array{1, 2};
  const Ints other{8, 9};
  array.Append(other.GetData(), 1);
  array.Append(nullptr, 0);
  CHECK(listed(array) == "1,2,8");
}

TEST_CASE("each way to add returns the index of the first new item") {
  Ints array{1, 2};
  const Ints other{8, 9};
  CHECK(array.AddUninitialized(2) == 2);
  FMemory::Memcpy(array.GetData() + 2, other.GetData(), 2 * sizeof(int32));
  CHECK(array.AddZeroed(2) == 4);
  CHECK(array.AddDefaulted() == 6);
  CHECK(array.Emplace(5) == 7);
  CHECK(array.AddUnique(8) == 2);
  CHECK(array.AddUnique(6) == 8);
  CHECK(array.Insert(7, 1) == 1);
  CHECK(listed(array) == "1,7,2,8,9,0,0,0,5,6");
}

TEST_CASE("Init replaces the contents, and SetNum cuts or adds zeroes") {
  Ints array{1, 2};
  array.Init(7, 3);
  CHECK(listed(array) == "7,7,7");
  array.SetNum(1);
  array.SetNum(3);
  CHECK(listed(array) == "7,0,0");
}

TEST_CASE("Last counts from the end, and Pop takes the top") {
  Ints array{1, 2, 3};
  array.Push(4);
  array.Swap(0, 3);
  CHECK(array.Top() == 1);
  CHECK(array.Last(1) == 3);
  CHECK(array.Pop() == 1);
  CHECK(array == Ints{4, 2, 3});
  CHECK(array != Ints{2, 3, 4});
  CHECK(array.IsValidIndex(2));
  CHECK_FALSE(array.IsValidIndex(3));
  CHECK_FALSE(array.IsValidIndex(-1));
}

TEST_CASE("a search gives the first or last match") {
  const Ints array{5, 6, 5, 8};
  int32 index = INDEX_NONE;
  CHECK(array.Find(5) == 0);
  CHECK(array.FindLast(5, index));
  CHECK(index == 2);
  CHECK(array.IndexOfByKey(int64{8}) == 3);
  CHECK(array.FindByKey(8) == &array[3]);
  CHECK(array.FindByPredicate(is_even) == &array[1]);
  CHECK(listed(array.FilterByPredicate(is_even)) == "6,8");
}

TEST_CASE("a search that misses gives INDEX_NONE, null or false") {
  const Ints array{1, 3};
  int32 index = 0;
  CHECK(array.FindLast(2) == INDEX_NONE);
  CHECK(array.IndexOfByPredicate(is_even) == INDEX_NONE);
  CHECK(array.FindByKey(2) == nullptr);
  CHECK_FALSE(array.Find(2, index));
  CHECK_FALSE(array.Contains(2));
  CHECK_FALSE(array.ContainsByPredicate(is_even));
}

TEST_CASE("plain removal keeps the order and counts what went") {
  Ints array{1, 2, 1, 3, 1, 4, 5};
  CHECK(array.RemoveSingle(1) == 1);
  CHECK(listed(array) == "2,1,3,1,4,5");
  CHECK(array.Remove(1) == 2);
  CHECK(array.RemoveAll(is_even) == 2);
  CHECK(listed(array) == "3,5");
}

TEST_CASE("removal by swap tests the item that moved in") {
  Ints array{2, 1, 3, 5, 4};
  CHECK(array.RemoveAllSwap(is_even) == 2);
  CHECK(listed(array) == "5,1,3");
  array = {7, 1, 2, 7};
  CHECK(array.RemoveSwap(7) == 2);
  CHECK(listed(array) == "2,1");
}

TEST_CASE("RemoveCurrent skips no item") {
  Ints array{2, 4, 1, 6, 3, 8};
  for (auto it = array.CreateIterator(); it; ++it) {
    if (is_even(*it)) it.RemoveCurrent();
  }
  CHECK(listed(array) == "1,3");
}

TEST_CASE("an array's own items are safe arguments, even when it grows") {
  const std::string first = long_text(1);
  const std::string second = long_text(2);
  TArray<std::string> array{first, second};
  REQUIRE(array.GetSlack() == 0);
  std::vector<std::string> expected;
  SUBCASE("Add") {
    array.Add(array[0]);
    expected = {first, second, first};
  }
  SUBCASE("Insert") {
    array.Insert(array[1], 0);
    expected = {second, first, second};
  }
  SUBCASE("Append") {
    array.Append(array);
    expected = {first, second, first, second};
  }
  SUBCASE("Remove") {
    array.Add(first);
    array.Remove(array[0]);
    expected = {second};
  }
  CHECK(std::ranges::equal(array, expected));
}

TEST_CASE("short std::strings, which point into themselves, survive growth") {
  TArray<std::string> array{"a", "b"};
  array.Reserve(1000);
  array[0] += "!";
  CHECK(listed(array) == "a!,b");
}

TEST_CASE("a copy is deep, and a move empties its source") {
  Ints source{1, 2};
  const Ints copy = source;
  source[0] = 9;
  const Ints moved = MoveTemp(source);
  CHECK(listed(copy) == "1,2");
  CHECK(listed(moved) == "9,2");
  CHECK(source.IsEmpty());
}

TEST_CASE("an array converts to a span of its own items") {
  Ints array{1, 2, 3};
  const std::span<int32> view = array;
  view.back() = 9;
  CHECK(listed(array) == "1,2,9");
}

TEST_CASE("Sort compares pointers by what they point to") {
  std::array numbers{3, 1, 2};
  TArray<int32*> pointers;
  for (int32& number : numbers) pointers.Add(&number);
  pointers.Sort();
  CHECK(listed(std::array{*pointers[0], *pointers[1], *pointers[2]}) == "1,2,3");
}

TEST_CASE("StableSort agrees with std::stable_sort") {
  const auto by_last_digit = [](int32 a, int32 b) { return a % 10 < b % 10; };
  Dice dice(1);
  Ints array;
  while (array.Num() < 300) array.Add(dice.below(1000));
  std::vector<int32> model(array.begin(), array.end());
  array.StableSort(by_last_digit);
  std::ranges::stable_sort(model, by_last_digit);
  CHECK(std::ranges::equal(array, model));
}

TEST_CASE("an array can take the items of one that lies inside its own item") {
  struct Node {
    TArray<Node> children;
  };
  TArray<Node> nodes{Node{{Node{}, Node{}}}};
  nodes.Append(MoveTemp(nodes[0].children));
  CHECK(nodes.Num() == 3);
  CHECK(nodes[0].children.IsEmpty());
}

}  // namespace
}  // namespace lasthit
