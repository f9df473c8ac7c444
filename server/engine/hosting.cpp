// What an engine does as one of a server's many: its share of the limits, its rate and its players.
#include "server/engine/engine.hpp"

namespace lasthit {
namespace {

bool is_identifier(const FString& name) {
  const auto is_word = [](char byte) {
    return std::isalnum(static_cast<uint8>(byte)) || byte == '_';
  };
  return !name.IsEmpty() && !std::isdigit(static_cast<uint8>(name[0])) &&
         std::ranges::all_of(name, is_word);
}

}  // namespace

void Engine::host(const FString& epoch, const Allowance& allowance) {
  settings_.epoch = epoch;
  settings_.allowance = allowance;
  counted_monsters_ = 0;
  count_monsters();
  if (!allowance.memory) return;
  footprint_.measure();
  world_.limit_logs(allowance.memory->each_log());
  writers_.limit_to(allowance.memory->each_log());
}

void Engine::retire() {
  *settings_.allowance.all_monsters -= std::exchange(counted_monsters_, 0);
  settings_.allowance.all_monsters = std::make_shared<std::atomic<int64>>();
}

int64 Engine::bytes() const {
  return footprint_.bytes() + world_.deaths().bytes() + world_.events().bytes() +
         writers_.held_bytes();
}

Refusal Engine::admit_growth(const Growth& growth) const {
  const std::optional<MemoryShares>& memory = settings_.allowance.memory;
  if (!memory || growth.counted + growth.bulk == 0 ||
      footprint_.has_room(growth, memory->contents(), revision()))
    return {};
  return memory->refusal();
}

bool Engine::has_outgrown(const MemoryShares& memory, std::size_t record_bytes) {
  footprint_.note({0, memory_a_bulk * static_cast<int64>(record_bytes)});
  // A world may be a little past its share, since what a write adds is an estimate.
  return !footprint_.has_room({}, memory.contents() + memory.recording(), revision());
}

void Engine::set_tick_rate(double tick_rate) {
  allow_steps(tick_rate == 0);
  tick_rate_ = tick_rate;
  record(RecordType::TickRate, {}, tick_rate);
}

void Engine::note_for_store(std::string_view bytes) { record(RecordType::Catalog, {}, bytes); }

void Engine::set_present(Id player, bool is_present) {
  const PlayerPresence presence{player, is_present};
  apply(presence);
  record(RecordType::Presence, {}, presence);
}

void Engine::apply(const PlayerPresence& presence) {
  presence.is_present ? void(players_.insert(presence.player))
                      : void(players_.erase(presence.player));
}

void Engine::forget_deaths_and_writers() {
  world_.forget_deaths();
  writers_.clear();
}

std::optional<std::string> Engine::declare_new_flags(const FlagNames& names) {
  for (const FString& name : names) {
    if (!is_identifier(name) || name.Len() > limits::flag_name_bytes)
      return "identifiers of up to 32 bytes, with commas between";
    if (name == "None" || flag_names().Contains(name))
      return std::string("new names (") + *name + " is taken)";
    if (!declare_flag(name)) return "27 names at most, making 32 flags";
  }
  return std::nullopt;
}

}  // namespace lasthit
