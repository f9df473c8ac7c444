// Spellings that Unreal code uses, each played against the standard library.
#include <map>

#include "tests/containers/elements.hpp"
#include "tests/containers/scripts.hpp"

namespace lasthit {
namespace {

template <typename T, typename Allocator>
FORCEINLINE std::vector<int32> numbers_of(const TArray<T, Allocator>& items) {
  std::vector<int32> numbers;
  for (const T& item : items) numbers.push_back(item.number());
  return numbers;
}

bool lies_inside(const auto& array) {
  const auto offset =
      reinterpret_cast<std::uintptr_t>(array.GetData()) - reinterpret_cast<std::uintptr_t>(&array);
  return offset < sizeof array;
}

template <typename T, typename Allocator>
void play_array(const Script& script) {
  {
    TArray<T, Allocator> ours;
    std::vector<int32> peer;
    for (const auto& [action, first, second] : script) {
      const int32 index = first % (ours.Num() + 1);
      const int32 number = second % (ours.Num() - index + 1);
      if (action == 0) {
        TArray<T, TInlineAllocator<2>> more;
        for (int32 left = second % 4; left > 0; --left) more.Emplace(first + left);
        const std::vector<int32> added = numbers_of(more);
        expect(ours.Insert(MoveTemp(more), index) == index);
        peer.insert(peer.begin() + index, added.begin(), added.end());
      } else if (action == 1) {
        ours.RemoveAtSwap(index, number, EAllowShrinking::No);
        const int32 movers = std::min(number, narrow(peer.size()) - index - number);
        std::copy(peer.end() - movers, peer.end(), peer.begin() + index);
        peer.erase(peer.end() - number, peer.end());
      } else if (action == 2) {
        ours.Shrink();
        expect(ours.Max() == std::max(ours.Num(), Allocator::NumInline));
      } else if (action == 3) {
        TArray<T, Allocator> moved = MoveTemp(ours);
        ours = TArray<T, Allocator>();
        for (int32 left = second % 6; left > 0; --left) ours.Emplace(0);
        ours = MoveTemp(moved);
      } else if constexpr (std::is_copy_constructible_v<T>) {
        if (ours.Num() > 20) continue;
        const TArray<T, TInlineAllocator<3>> copy = ours;
        expect(copy == ours);
        ours.Insert(ours, index);
        const std::vector<int32> added = numbers_of(copy);
        peer.insert(peer.begin() + index, added.begin(), added.end());
      }
      expect(numbers_of(ours) == peer);
      expect(lies_inside(ours) == (Allocator::NumInline > 0 && ours.Max() == Allocator::NumInline));
    }
  }
  expect(Census::settle());
}

TEST_CASE("arrays with each allocator insert, remove, shrink and move as a vector does") {
  CHECK(holds_for_scripts(5, play_array<SelfReferring, FDefaultAllocator>));
  CHECK(holds_for_scripts(5, play_array<SelfReferring, TInlineAllocator<4>>));
  CHECK(holds_for_scripts(5, play_array<AlignedMoveOnly, TInlineAllocator<4>>));
}

TEST_CASE("N items stay off the heap, and return from it") {
  static_assert(sizeof(TArray<int32>) == sizeof(void*) + 8);
  TArray<int32, TInlineAllocator<4>> numbers{1, 4};
  numbers.Insert({2, 3}, 1);
  CHECK(lies_inside(numbers));
  numbers.Add(numbers[0]);
  CHECK_FALSE(lies_inside(numbers));
  CHECK(numbers.Pop(EAllowShrinking::Yes) == 1);
  numbers.Shrink();
  CHECK(lies_inside(numbers));
  CHECK((numbers == TArray<int32>{1, 2, 3, 4}));
  numbers.HeapPopDiscard(EAllowShrinking::No);
  numbers.HeapPopDiscard(std::less(), EAllowShrinking::No);
  numbers.RemoveAt(1, 1, false);
  CHECK((numbers == TArray<int32>{3}));
}

void play_maps(const Script& script) {
  TMap<int32, int32> ours;
  TMultiMap<int32, int32> many;
  std::map<int32, int32> peer;
  for (const auto& [action, key, value] : script) {
    if (action == 0) {
      ours.Remove(key);
      many.Remove(key);
      peer.erase(key);
    } else {
      expect(ours.FindOrAdd(key, value) == peer.try_emplace(key, value).first->second);
      many.Add(key, value);
    }
  }
  const auto has_keys = [&peer](const auto& map) {
    TArray<int32, TInlineAllocator<8>> keys{-1};
    TSet<int32> set;
    expect(map.GetKeys(keys) == narrow(peer.size()) && map.GetKeys(set) == keys.Num());
    for (const auto& pair : peer) expect(keys.Contains(pair.first) && set.Contains(pair.first));
  };
  has_keys(ours);
  has_keys(many);
}

TEST_CASE("FindOrAdd keeps a value that is there, and GetKeys gives each key once") {
  CHECK(holds_for_scripts(4, play_maps));
}

void play_searches(const Script& script) {
  std::string text;
  for (const auto& [action, start, letters] : script) {
    text += "ab"[action];
    const std::string part{"ab"[letters % 2], "ab"[letters / 2 % 2]};
    const FString ours = FString(text).ToUpper();
    const ESearchCase::Type ignore = ESearchCase::IgnoreCase;
    const auto at = static_cast<std::size_t>(start);
    expect(ours.Find(part, ignore, ESearchDir::FromEnd) == narrow(text.rfind(part)));
    expect(ours.Find(part, ignore, ESearchDir::FromEnd, start) ==
           narrow(text.substr(0, at).rfind(part)));
    expect(ours.Find(part, ignore, ESearchDir::FromStart, start) == narrow(text.find(part, at)));
    expect(ours.Find(part, ignore, start) == narrow(text.find(part, at)));
    expect(!ours.Contains(part, ESearchCase::CaseSensitive, ESearchDir::FromEnd));
    expect(FStringView(ours).Len() == narrow(text.size()));
  }
}

TEST_CASE("Find searches in either direction as std::string does") {
  CHECK(holds_for_scripts(2, play_searches));
}

TEST_CASE("ESearchCase still works as an enum does") {
  const auto name_of = [](ESearchCase search) {
    switch (search) {
      case ESearchCase::IgnoreCase:
        return "ignore";
      default:
        return "other";
    }
  };
  CHECK(FString(name_of(static_cast<ESearchCase>(1))) == "ignore");
  CHECK(FString(name_of({})) == "other");
}

}  // namespace
}  // namespace lasthit
