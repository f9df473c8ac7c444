// The digest depends on what the world is, and not on how it came to be: monsters go in by rising
// id, and kinds and flags by name.
#include <xxhash.h>

#include <bit>

#include "server/world/reads.hpp"

namespace lasthit {
namespace {

class Hasher {
 public:
  void add(const auto&... values) {
    (words_.Add(word(values)), ...);
    if (words_.Num() > 4'096) fold();
  }
  FString finish() {
    fold();
    return FString::Printf("%016llx%016llx", static_cast<unsigned long long>(words_[0]),
                           static_cast<unsigned long long>(words_[1]));
  }

  static uint64 word(const FString& text) { return XXH3_64bits(text.data(), text.size()); }
  static uint64 word(float number) { return std::bit_cast<uint32>(number); }
  static uint64 word(std::integral auto number) { return static_cast<uint64>(number); }
  template <typename T>
  static uint64 word(const std::optional<T>& number) {
    return number ? word(*number) : ~uint64{0};
  }

 private:
  /// Replaces the words with their hash.
  void fold() {
    const XXH128_hash_t hash = XXH3_128bits(words_.data(), words_.size() * sizeof(uint64));
    words_.Reset();
    words_.Append({hash.high64, hash.low64});
  }

  TArray<uint64> words_;
};

uint64 hash_of_flags(const FlagNames& names, FlagBits bits) {
  uint64 sum = 0;
  for (; bits != 0; bits &= bits - 1) sum += Hasher::word(names[std::countr_zero(bits)]);
  return sum;
}

}  // namespace

DigestResult answer(const World& world, const Digest& /*request*/) {
  const Roster& roster = world.roster();
  const Columns& columns = roster.columns();
  Hasher hasher;
  hasher.add(world.tick(), roster.size());
  for (const Id id : roster.ids_after(std::nullopt)) {
    const Slot slot = roster.find(id);
    hasher.add(id, roster.kinds().name(columns.kind[slot]), columns.hp[slot], columns.max_hp[slot],
               columns.team[slot], columns.x[slot], columns.y[slot], columns.z[slot],
               hash_of_flags(roster.flags().names(), columns.flags[slot]),
               columns.respawn_ticks[slot]);
    if (columns.hp[slot] == 0) hasher.add(world.return_tick(id));
  }
  for (const Affliction* affliction : world.effects().all()) {
    const ActiveEffect& effect = affliction->effect;
    hasher.add(affliction->monster, effect.name, effect.source, effect.damage, effect.heal,
               effect.every_ticks, effect.times, effect.next);
  }
  return {world.tick(), hasher.finish()};
}

}  // namespace lasthit
