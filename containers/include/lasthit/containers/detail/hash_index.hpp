// FHashIndex maps a hash to the slots that may hold its key; the keys themselves lie elsewhere.
// A bucket is one cache line: twelve slots, and a byte of the hash for each, compared all at once.
// An entry whose bucket is full goes to a later one, and each bucket that it passes counts it.
// So a search ends at the first bucket whose count is zero, and removal needs no tombstone.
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
  int64 Room() const { return int64{Buckets.Num()} * LoadPerBucket; }

  /// Forgets every entry, and makes room for Number.
  void Reset(int32 Number) {
    const auto Needed = static_cast<uint32>((int64{Number} + LoadPerBucket - 1) / LoadPerBucket);
    const int32 Size = Number == 0 ? 0 : static_cast<int32>(std::bit_ceil(Needed));
    Buckets.Reserve(Size);  // The one step that can fail comes before anything is forgotten.
    Buckets.Empty(Size);
    Buckets.AddZeroed(Size);
    Seed = ProcessSeed();
  }

  /// The slot for which IsMatch holds, or INDEX_NONE.
  template <typename MatchType>
  int32 Find(uint64 KeyBits, MatchType IsMatch) const {
    const int32* Entry = FindEntry(Hash(KeyBits), IsMatch);
    return Entry != nullptr ? *Entry : INDEX_NONE;
  }

  /// Needs room for one more.
  void Add(uint64 KeyBits, int32 Slot) {
    const FHash Key = Hash(KeyBits);
    for (FProbe Probe(Key, Buckets.Num());; Probe.Next()) {
      FBucket& Bucket = Buckets.GetData()[Probe.Index];
      if (const uint32 Free = Bucket.Match(0); Free != 0) [[likely]] {
        const int Lane = std::countr_zero(Free);
        Bucket.Tags[Lane] = Key.Tag();
        Bucket.Slots[Lane] = Slot;
        return;
      }
      uint8& Passed = Bucket.Passed[Key.Counter()];
      if (Passed != StuckCount) ++Passed;
    }
  }

  /// Forgets the slot for which IsMatch holds and returns it, or INDEX_NONE.
  template <typename MatchType>
  int32 Remove(uint64 KeyBits, MatchType IsMatch) {
    const FHash Key = Hash(KeyBits);
    const int32* Entry = FindEntry(Key, IsMatch);
    if (Entry == nullptr) return INDEX_NONE;
    const auto Offset =
        reinterpret_cast<const char*>(Entry) - reinterpret_cast<const char*>(Buckets.GetData());
    const auto Holder = static_cast<uint32>(static_cast<std::size_t>(Offset) / sizeof(FBucket));
    for (FProbe Probe(Key, Buckets.Num()); Probe.Index != Holder; Probe.Next()) {
      uint8& Passed = Buckets.GetData()[Probe.Index].Passed[Key.Counter()];
      if (Passed != StuckCount) --Passed;
    }
    FBucket& Bucket = Buckets.GetData()[Holder];
    Bucket.Tags[Entry - Bucket.Slots] = 0;
    return *Entry;
  }

 private:
  static constexpr int Lanes = 12;
  static constexpr int LoadPerBucket = 9;
  static constexpr uint8 StuckCount = 255;  ///< A count that overflowed stays until the next Reset.

  struct alignas(64) FBucket {
    /// One bit for each lane that has this tag. Tag 0 marks a free lane.
    uint32 Match(uint8 Tag) const {
#ifdef __SSE2__
      const __m128i Head = _mm_load_si128(reinterpret_cast<const __m128i*>(this));
      const __m128i Equal = _mm_cmpeq_epi8(Head, _mm_set1_epi8(static_cast<char>(Tag)));
      return static_cast<uint32>(_mm_movemask_epi8(Equal)) & ((1U << Lanes) - 1);
#else
      uint32 Equal = 0;
      for (int Lane = 0; Lane < Lanes; ++Lane) Equal |= uint32{Tags[Lane] == Tag} << Lane;
      return Equal;
#endif
    }

    uint8 Tags[Lanes];
    uint8 Passed[4];
    int32 Slots[Lanes];
  };

  struct FHash {
    uint8 Tag() const { return std::max(static_cast<uint8>(Bits), uint8{1}); }
    uint32 Counter() const { return (Bits >> 8) & 3; }
    uint64 Bits;
  };

  /// Steps of 1, 2, 3... visit every bucket of a power-of-two table once.
  struct FProbe {
    FProbe(FHash Key, int32 Size)
        : Mask(static_cast<uint32>(Size - 1)), Index(static_cast<uint32>(Key.Bits >> 32) & Mask) {}
    bool Next() {
      Index = (Index + ++Step) & Mask;
      return Step <= Mask;
    }
    uint32 Mask;
    uint32 Index;
    uint32 Step = 0;
  };

  FHash Hash(uint64 KeyBits) const { return {Mix(KeyBits ^ Seed)}; }

  template <typename MatchType>
  const int32* FindEntry(FHash Key, MatchType& IsMatch) const {
    if (Buckets.IsEmpty()) return nullptr;
    FProbe Probe(Key, Buckets.Num());
    do {
      const FBucket& Bucket = Buckets.GetData()[Probe.Index];
      for (uint32 Hits = Bucket.Match(Key.Tag()); Hits != 0; Hits &= Hits - 1) {
        const int32& Entry = Bucket.Slots[std::countr_zero(Hits)];
        if (IsMatch(Entry)) [[likely]]
          return &Entry;
      }
      if (Bucket.Passed[Key.Counter()] == 0) [[likely]]
        break;
    } while (Probe.Next());
    return nullptr;
  }

  TArray<FBucket> Buckets;
  uint64 Seed = 0;
};

}  // namespace lasthit::Detail
