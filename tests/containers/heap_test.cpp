#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

TArray<int32> example_heap() {
  TArray<int32> heap{23, 456, 1232, 45, 78, 900, 61};
  heap.Heapify();
  return heap;
}

TEST_CASE("each heap operation leaves the documented layout") {
  TArray<int32> heap = example_heap();
  CHECK(listed(heap) == "23,45,61,456,78,900,1232");
  CHECK(heap.HeapPush(888) == 7);
  CHECK(listed(heap) == "23,45,61,456,78,900,1232,888");
  int32 top = 0;
  heap.HeapPop(top);
  CHECK(top == 23);
  CHECK(listed(heap) == "45,78,61,456,888,900,1232");
  heap.HeapRemoveAt(0);
  CHECK(listed(heap) == "61,78,900,456,888,1232");
}

TEST_CASE("the picture has left children above their parent") {
  CHECK(exact(HeapPicture(example_heap())) ==
        "      ┌─456\n"
        "  ┌─45\n"
        "  │   └─78\n"
        "23\n"
        "  │   ┌─900\n"
        "  └─61\n"
        "      └─1232\n");
  CHECK(HeapPicture(TArray<int32>()).IsEmpty());
}

TEST_CASE("of two equal children the left one rises") {
  TArray<int32> heap{90, 11, 12};
  heap.Heapify([](int32 a, int32 b) { return a / 10 < b / 10; });
  CHECK(listed(heap) == "11,90,12");
}

TEST_CASE("the item that fills a removed one's place may rise") {
  TArray<int32> heap{1, 50, 2, 60, 70, 3, 4};
  heap.HeapRemoveAt(3);
  CHECK(listed(heap) == "1,4,2,50,70,3");
}

TEST_CASE("a heap compares pointers by what they point to") {
  const TArray<int32> numbers{3, 1, 2};
  TArray<const int32*> heap;
  for (const int32& number : numbers) heap.HeapPush(&number);
  CHECK(heap.HeapTop() == &numbers[1]);
}

TEST_CASE("HeapSort agrees with std::sort at every small size") {
  Dice dice(3);
  for (int32 size = 0; size < 70; ++size) {
    TArray<int32> array;
    while (array.Num() < size) array.Add(dice.below(40));
    std::vector<int32> model(array.begin(), array.end());
    array.HeapSort();
    std::ranges::sort(model);
    REQUIRE(std::ranges::equal(array, model));
  }
}

TEST_CASE("a max-heap under random edits agrees with std::multiset") {
  Dice dice(4);
  TArray<int32> heap;
  std::multiset<int32> model;
  for (int32 step = 0; step < 4000; ++step) {
    const int32 action = heap.IsEmpty() ? 0 : dice.below(9);
    if (action < 5) {
      const int32 item = dice.below(100);
      const int32 index = heap.HeapPush(item, std::greater{});
      REQUIRE(heap[index] == item);
      model.insert(item);
    } else if (action < 7) {
      REQUIRE(heap.HeapTop() == *model.rbegin());
      heap.HeapPopDiscard(std::greater{});
      model.erase(std::prev(model.end()));
    } else {
      const int32 index = dice.below(heap.Num());
      model.erase(model.find(heap[index]));
      heap.HeapRemoveAt(index, std::greater{});
    }
    REQUIRE(std::ranges::is_heap(heap));
  }
  heap.Sort();
  CHECK(std::ranges::equal(heap, model));
}

TEST_CASE("the move callback is enough to know where every item lies") {
  Dice dice(5);
  std::map<int32, int32> places;
  const auto on_move = [&](int32 item, int32 index) { places[item] = index; };
  TArray<int32> heap{-1, -2, -3, -4};
  heap.Heapify(std::less{}, on_move);
  for (int32 step = 0; step < 1000; ++step) {
    const int32 unique = (dice.below(1000) * 1000) + step;
    const int32 action = heap.IsEmpty() ? 0 : dice.below(7);
    if (action < 3) {
      heap.HeapPush(unique, std::less{}, on_move);
    } else if (action < 5) {
      heap.HeapRemoveAt(dice.below(heap.Num()), std::less{}, on_move);
    } else {
      heap.HeapReplaceAt(dice.below(heap.Num()), unique, std::less{}, on_move);
    }
    REQUIRE(std::ranges::is_heap(heap, std::greater{}));
    for (int32 index = 0; index < heap.Num(); ++index) REQUIRE(places.at(heap[index]) == index);
  }
}

}  // namespace
}  // namespace lasthit
