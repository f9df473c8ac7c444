// FHashIndex maps a hash to the slots that may hold its key; the keys themselves lie elsewhere.
// A group has fourteen lanes, each with a byte of the hash, all compared at once. The groups lie
// apart from their slot numbers, so that a miss reads only a small array.
// An entry whose group is full goes to a later one, and each group that it passes counts it.
// So a search ends at the first group whose count is zero, and removal needs no tombstone.
#pragma once

#include <bit>
#include <lasthit/containers/array.hpp>
#include <lasthit/containers/hash.hpp>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace lasthit::Detail {

class FHashIndex {
 public:
  /// How many entries fit before the owner must Reset it larger and add them again.
  int64 Room() const { return int64{Groups.Num()} * LoadPerGroup; }

  /// Forgets every entry, and makes room for Number.
  void Reset(int32 Number) {
    const auto Needed = static_cast<uint32>((int64{Number} + LoadPerGroup - 1) / LoadPerGroup);
    const int32 Size = Number == 0 ? 0 : static_cast<int32>(std::bit_ceil(Needed));
    if (Size == Groups.Num()) {
      Groups.Reset();
    } else {
      FHashIndex Fresh;  // If there is no memory, nothing is forgotten.
      Fresh.Groups.Reserve(Size);
      Fresh.Slots.Reserve(Size);
      Fresh.Slots.AddUninitialized(Size);
      *this = std::move(Fresh);
    }
    Groups.AddZeroed(Size);
    Mask = static_cast<uint32>(Size - 1);
    Seed = ProcessSeed();
  }

  /// The slot for which IsMatch holds, or INDEX_NONE.
  template <typename MatchType>
  int32 Find(uint64 KeyBits, MatchType IsMatch) const {
    return Search(Hash(KeyBits), IsMatch, [](std::size_t /*Group*/, int /*Lane*/) {});
  }

  [[gnu::always_inline]] void Prefetch(uint64 KeyBits) const {
    if (Groups.IsEmpty()) return;
    const std::size_t At = Hash(KeyBits).Home(Mask);
    Detail::Prefetch(Groups.GetData() + At);
    Detail::Prefetch(Slots.GetData() + At);
  }

  /// Needs room for one more.
  void Add(uint64 KeyBits, int32 SlotIndex) {
    const FHash Key = Hash(KeyBits);
    for (std::size_t At = Key.Home(Mask), Step = 0;; At = (At + ++Step) & Mask) {
      FGroup& Group = Groups.GetData()[At];
      if (const uint32 Free = Group.Match(0); Free != 0) [[likely]] {
        const int Lane = std::countr_zero(Free);
        Group.Tags[Lane] = FTag{Key.Tag()};
        Slots.GetData()[At].ByLane[Lane] = SlotIndex;
        return;
      }
      Group.CountPassing(Key, 1);
    }
  }

  /// Forgets the slot for which IsMatch holds and returns it, or INDEX_NONE.
  template <typename MatchType>
  int32 Remove(uint64 KeyBits, MatchType IsMatch) {
    const FHash Key = Hash(KeyBits);
    return Search(Key, IsMatch, [&](std::size_t Holder, int Lane) {
      Groups.GetData()[Holder].Tags[Lane] = FTag{};
      for (std::size_t At = Key.Home(Mask), Step = 0; At != Holder; At = (At + ++Step) & Mask) {
        Groups.GetData()[At].CountPassing(Key, -1);
      }
    });
  }

 private:
  static constexpr int Lanes = 14;
  static constexpr int LoadPerGroup = 11;

  /// Not a char type, so that writing one does not make the compiler reload everything else.
  enum class FTag : uint8 {};

  struct FHash {
    /// Never 0, which marks a free lane.
    uint8 Tag() const { return std::max(static_cast<uint8>(Bits), uint8{1}); }
    uint32 CountShift() const { return (Bits >> 8) & 12; }
    std::size_t Home(std::size_t GroupMask) const { return (Bits >> 32) & GroupMask; }
    uint64 Bits;
  };

  struct alignas(16) FGroup {
    /// One bit for each lane that has this tag.
    uint32 Match(uint8 Tag) const {
#ifdef __SSE2__
      const __m128i Wanted = _mm_set1_epi32(static_cast<int>(Tag * 0x01010101U));
      const __m128i Equal = _mm_cmpeq_epi8(std::bit_cast<__m128i>(*this), Wanted);
      return static_cast<uint32>(_mm_movemask_epi8(Equal)) & ((1U << Lanes) - 1);
#else
      uint32 Equal = 0;
      for (int Lane = 0; Lane < Lanes; ++Lane) Equal |= uint32{Tags[Lane] == FTag{Tag}} << Lane;
      return Equal;
#endif
    }
    int Passed(FHash Key) const { return (Counts >> Key.CountShift()) & 15; }
    /// A count that reaches 15 stays there until the next Reset.
    void CountPassing(FHash Key, int Change) {
      if (Passed(Key) < 15) Counts = static_cast<uint16>(Counts + (Change << Key.CountShift()));
    }

    FTag Tags[Lanes];
    uint16 Counts;  ///< Four of four bits, of which a key's hash picks one.
  };

  struct alignas(64) FSlots {
    int32 ByLane[Lanes];
  };

  FHash Hash(uint64 KeyBits) const { return {Mix(KeyBits ^ Seed)}; }

  template <typename MatchType, typename FoundType>
  int32 Search(FHash Key, MatchType& IsMatch, FoundType OnFound) const {
    if (Groups.IsEmpty()) return INDEX_NONE;
    // Steps of 1, 2, 3... visit every group of a power-of-two table once.
    for (std::size_t At = Key.Home(Mask), Step = 0;; At = (At + Step) & Mask) {
      const FGroup& Group = Groups.GetData()[At];
      if (uint32 Hits = Group.Match(Key.Tag()); Hits != 0) {
        // Where the branch is foreseen, this overlaps the wait for the group.
        const FSlots& Line = Slots.GetData()[At];
        Detail::Prefetch(&Line);
        do {
          const int Lane = std::countr_zero(Hits);
          const int32 SlotIndex = Line.ByLane[Lane];
          if (SlotIndex < 0) Detail::Unreachable();
          if (IsMatch(SlotIndex)) [[likely]] {
            OnFound(At, Lane);
            return SlotIndex;
          }
          Hits &= Hits - 1;
        } while (Hits != 0);
      }
      if (Group.Passed(Key) == 0 || ++Step > Mask) [[likely]]
        return INDEX_NONE;
    }
  }

  TArray<FGroup> Groups;
  TArray<FSlots> Slots;
  std::size_t Mask = 0;
  uint64 Seed = 0;
};

}  // namespace lasthit::Detail
