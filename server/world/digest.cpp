// The digest depends on what the world is, and not on how it came to be: monsters go in by rising
// id, and kinds and flags by name. It takes every member that a description names.
#include <xxhash.h>

#include <bit>

#include "proto/schema/parts.hpp"
#include "server/world/reads.hpp"

namespace lasthit {
namespace {

class Hasher {
 public:
  void add(const auto&... values) {
    (add_value(values), ...);
    if (words_.Num() > 4'096) fold();
  }
  FString finish() {
    fold();
    return FString::Printf("%016llx%016llx", static_cast<unsigned long long>(words_[0]),
                           static_cast<unsigned long long>(words_[1]));
  }

 private:
  static uint64 word(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

  template <typename T>
  void add_value(const T& value) {
    if constexpr (Is<T, FString>) {
      words_.Add(word(value));
    } else if constexpr (Is<T, float>) {
      words_.Add(std::bit_cast<uint32>(value + 0.0F));  // A file does not keep the sign of 0.
    } else if constexpr (Is<T, FlagNames>) {
      uint64& sum = words_[words_.Add(0)];
      for (const FString& name : value) sum += word(name);
    } else if constexpr (Array<T>) {
      add_value(value.Num());
      for (const auto& item : value) add_value(item);
    } else if constexpr (Optional<T>) {
      value ? add_value(*value) : add_value(~uint64{0});
    } else if constexpr (Message<T>) {
      describe(value, [this](Key key, const auto& member, const Rule& rule, const char* /*help*/) {
        // So a world that uses no such member keeps its digest when one is added.
        if (rule.presence == Presence::IfSet && is_zero(member)) return;
        if (rule.presence == Presence::IfSet) words_.Add(word(key.name));
        this->add_value(member);
      });
    } else {
      words_.Add(static_cast<uint64>(value));
    }
  }

  /// Replaces the words with their hash.
  void fold() {
    const XXH128_hash_t hash = XXH3_128bits(words_.data(), words_.size() * sizeof(uint64));
    words_.Reset();
    words_.Append({hash.high64, hash.low64});
  }

  TArray<uint64> words_;
};

}  // namespace

DigestResult answer(const World& world, const Digest& /*request*/) {
  const MonsterTable& monsters = world.monsters();
  Hasher hasher;
  hasher.add(world.tick(), monsters.size());
  monsters.id_order().for_each({}, Among::All, [&](Id id) {
    const Monster monster = monsters.monster(monsters.find(id));
    hasher.add(monster);
    if (monster.hp == 0) hasher.add(world.return_tick(id));
    return true;
  });
  for (const auto& [monster, effect] : world.effects().all()) hasher.add(monster, effect);
  return {world.tick(), hasher.finish()};
}

}  // namespace lasthit
