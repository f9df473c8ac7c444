#include "server/world/generator.hpp"

#include <array>
#include <cmath>
#include <random>

namespace lasthit {
namespace {

struct Breed {
  const char* kind;
  uint64 percent;  ///< Its share of the horde.
  uint64 least_hp;
  FlagBits flags = 0;
};

constexpr std::array breeds{
    Breed{"Goblin", 24, 100},
    Breed{"Bat", 12, 100, bit_of(Flag::Flying)},
    Breed{"Wolf", 16, 200},
    Breed{"Skeleton", 16, 300, bit_of(Flag::Undead)},
    Breed{"Orc", 14, 600},
    Breed{"Wraith", 7, 900, bit_of(Flag::Undead) | bit_of(Flag::Flying)},
    Breed{"Troll", 6, 2'000},
    Breed{"Golem", 4, 4'000},
    Breed{"Dragon", 1, 10'000, bit_of(Flag::Boss) | bit_of(Flag::Flying)},
};

class Generator {
 public:
  Generator(const FlagTable& flags, int32 count, uint64 seed)
      : flags_(&flags), half_side_(static_cast<int64>(5 * std::sqrt(count))), random_(seed) {}

  NewMonster next(Id id) {
    const Breed& breed = draw_breed();
    const bool elite = below(10) == 0;
    const uint64 max_hp = (breed.least_hp + below(2 * breed.least_hp)) * (elite ? 3 : 2) / 2;
    const uint64 wound = below(2) == 0 ? below(max_hp * 3 / 4) : 0;
    return {.id = id,
            .kind = breed.kind,
            .hp = static_cast<Hp>(max_hp - wound),
            .max_hp = static_cast<Hp>(max_hp),
            .team = static_cast<Team>(below(4)),
            .pos = {coordinate(), coordinate(), 0},
            .flags = flags_->names_of(breed.flags | (elite ? bit_of(Flag::Elite) : 0)),
            .respawn_ticks = 300};
  }

 private:
  // The standard fixes the engine's output, but not that of its distributions.
  uint64 below(uint64 end) { return random_() % end; }

  const Breed& draw_breed() {
    uint64 roll = below(100);
    for (const Breed& breed : breeds) {
      if (roll < breed.percent) return breed;
      roll -= breed.percent;
    }
    return breeds.back();
  }

  /// In quarters, which a float holds exactly.
  float coordinate() {
    const auto quarters = static_cast<int64>(below(static_cast<uint64>(8 * half_side_) + 1));
    return static_cast<float>(quarters - (4 * half_side_)) / 4;
  }

  const FlagTable* flags_;
  int64 half_side_;
  std::mt19937_64 random_;
};

}  // namespace

void generate_monsters(World& world, int32 count, uint64 seed) {
  Generator generator(world.monsters().flags(), count, seed);
  Spawn wave;
  for (int32 id = 1; id <= count; ++id) {
    wave.monsters.Add(generator.next(static_cast<Id>(id)));
    if (wave.monsters.Num() == 1'000 || id == count) {
      world.apply(wave);
      wave.monsters.Reset();
    }
  }
}

}  // namespace lasthit
