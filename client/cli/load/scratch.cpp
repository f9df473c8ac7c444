#include "client/cli/load/scratch.hpp"

#include <fmt/format.h>

#include <lasthit/containers/guid.hpp>
#include <random>

#include "client/cli/console.hpp"
#include "client/cli/signals.hpp"

namespace lasthit::cli::load {

void populate(Client& client, int32 count, uint64 seed) {
  std::mt19937_64 random(seed);
  const auto metres = [&] { return static_cast<float>(random() % 1'000); };
  for (Spawn spawn; count > 0; client.call(std::exchange(spawn, {}))) {
    for (; count > 0 && spawn.monsters.Num() < 10'000; --count) {
      spawn.monsters.Add({.max_hp = 100 + static_cast<Hp>(random() % 10'000),
                          .team = static_cast<Team>(count % 4),
                          .pos = {metres(), metres()},
                          .respawn_ticks = 300});
    }
  }
}

void ScratchWorlds::make(int32 count, CreateWorld settings,
                         const std::function<void(Client&)>& fill) {
  const FString stem = FGuid::NewGuid().ToString().Left(8).ToLower();
  Client client(server_, options_);
  while (names_.Num() < count && (names_.IsEmpty() || !interrupted())) {
    settings.name = fmt::format("load-{}-{}", *stem, names_.Num() + 1);
    client.call(settings);
    if (settings.seed) ++*settings.seed;
    if (names_.Add(settings.name) > 0) continue;
    settings.from = settings.name;
    ClientOptions inside = options_;
    inside.world = settings.name;
    Client first(server_, inside);
    fill(first);
  }
}

ScratchWorlds::~ScratchWorlds() {
  if (names_.IsEmpty()) return;
  try {
    for (Client client(server_, options_); !names_.IsEmpty(); names_.Pop())
      client.call(DropWorld{names_.Last()});
  } catch (const std::runtime_error& error) {
    Console::warn(
        fmt::format("cannot drop the worlds {} to {}: {}", names_[0], names_.Last(), error.what()));
  }
}

}  // namespace lasthit::cli::load
