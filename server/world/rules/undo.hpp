// Takes a world back to where it was, within one tick. Each monster is saved, with its effects and
// its walk, before the first command that names it. A command changes no monster that it does not
// name, so the world's rules need know nothing of this.
#pragma once

#include "server/world/rules/world.hpp"

namespace lasthit {

class Undo {
 public:
  explicit Undo(World& world) : world_(&world) {}

  /// Forgets all that it has saved, and marks the present. The logs must be held.
  void begin();
  void roll_back();
  bool has_drawn() const { return world_->random().draws != draws_; }
  /// A running total of what saving has cost, in the units of World::work.
  uint64 work() const { return work_; }

  // Call one of these before each command is applied.
  void save_for(const Spawn& command);
  void save_for(const Is<Despawn, AddEffect, RemoveEffect> auto& command) {
    for (const Id id : command.ids) save_monster(id);
  }
  void save_for(const Update& command) {
    for (const MonsterUpdate& entry : command.monsters) save_monster(entry.id);
  }
  void save_for(const Move& command) {
    for (const Placement& move : command.moves) save_monster(move.id);
  }
  void save_for(const Damage& command);
  void save_for(const Heal& command);
  void save_for(const Is<SetPath, RemovePath> auto& command) { save_path(command.name); }
  void save_for(const SetData& command);

 private:
  struct SavedWhole {
    Monster monster;
    std::optional<Tick> returns_at;
    TArray<ActiveEffect> effects;
    TArray<uint64> ages;
    Boxed<SavedWalk> walk;
  };

  void save_monster(Id id);
  void save_hp(Id id);
  void save_path(const std::string& name);
  void save_datum(const std::string& name);
  void restore(const SavedWhole& saved);

  World* world_;
  TSet<Id> touched_;  ///< Those that are saved whole, or have been spawned.
  TArray<SavedWhole> monsters_;
  SlotSet struck_;  ///< By the command in hand.
  // In these, an earlier entry overrules a later one.
  TArray<std::pair<Id, Hp>> hps_;
  TArray<SetPath> paths_;  ///< With no points if there was none.
  TArray<std::pair<std::string, std::optional<DataValue>>> data_;

  Id highest_id_ = 0;
  uint64 last_death_ = 0;
  uint64 next_event_ = 0;
  uint64 draws_ = 0;
  uint64 hp_moved_ = 0;
  uint64 work_ = 0;
};

}  // namespace lasthit
