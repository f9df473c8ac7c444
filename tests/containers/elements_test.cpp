// Awkward element types in every container, and the containers among the standard library's tools.
#include "tests/containers/elements.hpp"

#include <numeric>

#include "tests/containers/support.hpp"

// The linker's --wrap sends this program's allocations through here, with a sanitizer or without.
#define COUNT_CALLS(name, symbol, parameters, arguments) \
  void* real_##name parameters asm("__real_" symbol);    \
  void* wrap_##name parameters asm("__wrap_" symbol);    \
  void* wrap_##name parameters {                         \
    ++allocations;                                       \
    return real_##name arguments;                        \
  }

namespace lasthit {

static int64 allocations = 0;
COUNT_CALLS(malloc, "malloc", (std::size_t size), (size))
COUNT_CALLS(realloc, "realloc", (void* block, std::size_t size), (block, size))
COUNT_CALLS(new, "_Znwm", (std::size_t size), (size))
COUNT_CALLS(aligned_new, "_ZnwmSt11align_val_t", (std::size_t size, std::align_val_t alignment),
            (size, alignment))

namespace {

template <typename T>
using MapOf = TMap<T, T>;
template <typename T>
using MultiMapOf = TMultiMap<T, T>;

#define EVERY_CONTAINER(T) TArray<T>, TSparseArray<T>, TSet<T>, MapOf<T>, MultiMapOf<T>

template <typename Container>
void add(Container& container, int32 number) {
  using Element = typename Container::ElementType;
  if constexpr (requires { container.KeySort(); }) {
    using T = decltype(Element::Key);
    container.Add(T(number), T(number));
  } else {
    container.Add(Element(number));
  }
}

int32 number_of(const SelfReferring& item) { return item.number(); }
template <typename T>
int32 number_of(const TPair<T, T>& pair) {
  Census::require(pair.Key == pair.Value);
  return pair.Key.number();
}

std::vector<int32> numbers_in(const auto& container) {
  std::vector<int32> numbers;
  for (const auto& item : container) numbers.push_back(number_of(item));
  return numbers;
}

std::vector<int32> first_numbers(int32 count) {
  std::vector<int32> numbers(static_cast<std::size_t>(count));
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// Grows, leaves holes, fills them, sorts, shrinks and moves. The result holds 0 to count - 1.
template <typename Container>
Container churned(int32 count) {
  Container container;
  for (int32 number = count - 1; number >= 0; --number) add(container, number);
  for (auto it = container.CreateIterator(); it; ++it) {
    if (number_of(*it) % 3 == 0) it.RemoveCurrent();
  }
  container.Reserve(2 * count);
  for (int32 number = 0; number < count; number += 3) add(container, number);
  if constexpr (requires { container.KeySort(); }) {
    container.KeySort();
  } else {
    container.Sort();
  }
  container.Shrink();
  Container moved;
  add(moved, count);
  moved = std::move(container);
  return moved;
}

/// Runs work with its first copy or move throwing, then its second, and so on until it finishes.
void blow_at_every_point(void (*work)()) {
  int32 point = 0;
  for (bool finished = false; !finished; ++point) {
    CAPTURE(point);
    Census::fuse = point;
    try {
      work();
      finished = true;
    } catch (const Blown&) {
      finished = false;
    }
    REQUIRE(Census::settle());
  }
  CHECK(point > 1);
}

TEST_CASE_TEMPLATE("move-only, over-aligned, self-referring items are each destroyed once",
                   Container, EVERY_CONTAINER(AlignedMoveOnly)) {
  CHECK(numbers_in(churned<Container>(100)) == first_numbers(100));
  churned<Container>(10).Reset();
  churned<Container>(10).Empty(3);
  CHECK(Census::settle());
}

TEST_CASE_TEMPLATE("a throw at any point leaks no item", Container, EVERY_CONTAINER(Throwing)) {
  blow_at_every_point([] {
    const auto original = churned<Container>(7);
    Container copy;
    add(copy, 9);
    copy = original;
    Census::require(numbers_in(copy) == first_numbers(7));
  });
}

TEST_CASE_TEMPLATE("an Add that throws changes nothing, and can be tried again", Container,
                   EVERY_CONTAINER(Throwing)) {
  blow_at_every_point([] {
    Container container;
    for (int32 number = 0; number < 24; ++number) {
      try {
        add(container, number);
      } catch (const Blown&) {
        Census::require(numbers_in(container) == first_numbers(number));
        add(container, number);
        Census::require(numbers_in(container) == first_numbers(number + 1));
        throw;
      }
    }
  });
}

TEST_CASE("a throw in an array's sorts, heap or bulk edits leaks no item") {
  blow_at_every_point([] {
    auto array = churned<TArray<Throwing>>(5);
    array.Append(array);
    array.Insert(array[3], 1);
    array.StableSort();
    array.HeapPush(array[4]);
    array.HeapPopDiscard();
    array.HeapSort();
    array.Remove(array[2]);
    array.Init(array[0], 30);
  });
}

TEST_CASE("over-aligned plain data stays aligned as it grows") {
  struct alignas(256) Line {
    int32 number;
  };
  TArray<Line> array;
  TSparseArray<Line> sparse;
  for (int32 number = 0; number < 100; ++number) {
    REQUIRE(reinterpret_cast<std::uintptr_t>(&array[array.Add({number})]) % 256 == 0);
    REQUIRE(reinterpret_cast<std::uintptr_t>(&sparse[sparse.Add({number})]) % 256 == 0);
  }
  CHECK(std::ranges::equal(array, first_numbers(100), {}, &Line::number));
  CHECK(std::ranges::equal(sparse, first_numbers(100), {}, &Line::number));
}

TEST_CASE("a container's own items are safe arguments, through growth and removal") {
  {
    const Throwing seven(7);
    TSparseArray<Throwing> sparse{seven};
    TSet<Throwing> set{seven};
    MapOf<Throwing> map{{seven, seven}};
    MultiMapOf<Throwing> multi{{seven, seven}};
    for (int32 number = 0; number < 50; ++number) {
      REQUIRE(sparse[sparse.Add(sparse[0])] == seven);
      REQUIRE(set[set.Add(*set.begin())] == seven);
      REQUIRE(map.Add(Throwing(number), map[seven]) == seven);
      multi.Add(multi.begin()->Key, multi.begin()->Value);
    }
    CHECK(set.Remove(*set.begin()) == 1);
    CHECK(map.Remove(map.begin()->Key) == 1);
    MultiMapOf<Throwing> copy = multi;
    CHECK(multi.Remove(multi.begin()->Key) == 51);
    CHECK(copy.Remove(copy.begin()->Key, copy.begin()->Value) == 51);
  }
  CHECK(Census::settle());
}

template <typename... Containers>
constexpr bool are_ranges =
    ((std::ranges::forward_range<Containers> && std::ranges::forward_range<const Containers> &&
      std::ranges::sized_range<Containers> && std::ranges::common_range<Containers> &&
      std::is_nothrow_move_constructible_v<Containers>) &&
     ...);
static_assert(are_ranges<EVERY_CONTAINER(int32), FString>);
static_assert(std::ranges::contiguous_range<TArray<int32>> &&
              std::ranges::contiguous_range<const FString>);
static_assert(!std::is_convertible_v<const TArray<int32>&, std::span<int32>>);

template <typename T>
concept CanAddRaw = requires(TArray<T> array) { array.AddUninitialized(); } ||
                    requires(TArray<T> array) { array.AddZeroed(); };
static_assert(CanAddRaw<int32> && !CanAddRaw<std::string>);

TEST_CASE("algorithms, views and spans work on the items in place") {
  TArray<int32> array{5, 2, 4, 1, 3};
  std::ranges::sort(array);
  std::rotate(array.begin(), array.begin() + 1, array.end());
  std::ranges::reverse(std::span<int32>(array).first(3));
  CHECK(listed(array) == "4,3,2,5,1");

  TSet<int32> set(array);
  set.Remove(3);
  CHECK(std::accumulate(set.begin(), set.end(), 0) == 12);
  CHECK(&*std::ranges::max_element(set) == set.Find(5));
  CHECK(std::ranges::distance(set | std::views::filter([](int32 item) { return item > 1; })) == 3);
}

TEST_CASE("a string converts to a view of its own text, and back") {
  const FString text = std::string_view("Tower of words").substr(0, 5);
  const std::string_view view = text;
  CHECK(view == "Tower");
  CHECK(view.data() == *text);
}

TEST_CASE_TEMPLATE("structured bindings name a pair's key and value", Map, MapOf<int32>,
                   MultiMapOf<int32>) {
  Map map{{1, 10}, {2, 20}};
  for (auto& [key, value] : map) value += key;
  CHECK(*map.Find(1) == 11);
  CHECK(*map.Find(2) == 22);
}

TEST_CASE("a look-up by a literal allocates nothing") {
  const auto& name = "a name too long for any small-string buffer";
  const int64 at_start = allocations;
  const FString text = name;
  REQUIRE(allocations > at_start);
  const TArray<FString> array{text};
  TSet<FString> set{text};
  TMap<FString, int32> map{{text, 1}};
  TMultiMap<FString, int32> multi{{text, 1}};

  const int64 before = allocations;
  const bool found = text == name && text.Contains(name) && array.Contains(name) &&
                     set.Contains(name) && map[name] == 1 && map.FindOrAdd(name) == 1 &&
                     multi.Num(name) == 1 && multi.FindPair(name, 1) != nullptr;
  const int32 removed = set.Remove(name) + map.Remove(name) + multi.Remove(name);
  const int64 made = allocations - before;
  CHECK(made == 0);
  CHECK(found);
  CHECK(removed == 3);
}

}  // namespace
}  // namespace lasthit
