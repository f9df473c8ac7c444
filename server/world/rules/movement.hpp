// The rules of walking. A walker is on a straight leg until it turns, halts or aims anew, and the
// schedule holds the tick of that. So a tick costs only as much as those who do one of the three.
// movement.cpp has orders and legs, chase.cpp has aiming, and saved_walk.cpp has the stored form.
#pragma once

#include "server/world/query/nearest_match.hpp"
#include "server/world/rules/event_log.hpp"
#include "server/world/rules/paths.hpp"
#include "server/world/rules/saved_walk.hpp"
#include "server/world/rules/tick_schedule.hpp"

namespace lasthit {

class Movement {
 public:
  /// A monster must be stopped before it is removed.
  Movement(MonsterTable& monsters, EventLog& events) : monsters_(&monsters), events_(&events) {}

  const Paths& paths() const { return paths_; }
  Paths& paths() { return paths_; }
  /// How many monsters have an order.
  int32 size() const { return size_; }
  /// A running total of the searches that chasers have needed, with one for each pack.
  uint64 searches() const { return searches_; }
  /// How many ticks have something due, and the first of those or else `limit`.
  int32 busy_ticks() const { return schedule_.size(); }
  Tick next_busy_tick(Tick limit) const { return schedule_.next_due(limit); }

  /// Replaces the monster's order. Its path must exist. One that waits does not set out.
  void give(Slot slot, const Go& order);
  void stop(Slot slot);
  /// Call each of these after the monster has been put somewhere else, has had its speed or its
  /// slows changed, or has respawned.
  void follow_jump(Slot slot);
  void follow_speed(Slot slot);
  void follow_respawn(Slot slot);

  // Chasers of the nearest match aim far more cheaply together, so each waits for finish_aims.

  /// Call it before anyone else may see them, and before a change that could alter their choice.
  void finish_aims() {
    if (!hunters_.IsEmpty()) aim_hunters();
    if (!arrivals_.IsEmpty()) tell_arrivals();
  }
  /// The same, but only if it could matter where this monster stands or whether it has an order.
  void finish_aims_at(Slot slot) {
    if (has_aims_to_finish() && may_sway_aims(slot)) finish_aims();
  }
  bool has_aims_to_finish() const { return !hunters_.IsEmpty() || !arrivals_.IsEmpty(); }

  /// For each tick, once the table has advanced. Returns how many monsters were due.
  int32 step();

  SavedWalk saved(Slot slot) const;
  /// After the monster and its effects. False if no walk can have been so.
  bool restore(Slot slot, const SavedWalk& saved);

 private:
  Tick now() const { return monsters_->columns().pos.now(); }
  bool is_living(Slot slot) const { return monsters_->columns().hp[slot] > 0; }
  bool has_order(Slot slot) const { return monsters_->columns().go.find(slot) != nullptr; }
  Walk& walk_of(Slot slot) { return *monsters_->change_walk(slot); }
  double speed_of(Slot slot) const;

  Walk& add_walk(Slot slot, const Go& order);
  void drop_walk(Slot slot);
  void set_out(Slot slot, Walk& walk);
  void steer(Slot slot, Walk& walk, Footing footing);
  /// True if that is an arrival.
  bool turn(Slot slot, Walk& walk);
  void halt(Slot slot, Position pos, Footing footing = Footing::Kept);
  void reschedule(Slot slot, Walk& walk);
  void wake_at(Slot slot, Walk& walk, Tick tick);
  void tell_arrivals();

  std::shared_ptr<const Prey> share_prey(const Filter& where);
  /// Null unless it chases the nearest match.
  const Prey* prey_of(Slot slot) const;
  /// One that chases the nearest match joins `hunters_`.
  void aim(Slot slot);
  bool may_sway_aims(Slot slot) const;
  void aim_hunters();
  void head_for(Slot slot, Walk& walk, std::optional<Position> target);

  MonsterTable* monsters_;
  EventLog* events_;
  Paths paths_;
  TickSchedule<Id> schedule_;
  int32 size_ = 0;
  uint64 searches_ = 0;
  TArray<Id> arrivals_;
  TArray<std::pair<uint64, Slot>> hunters_;  ///< With the hash of each one's prey.
  std::shared_ptr<const Prey> last_prey_;    ///< Orders in a row tend to be alike.
};

}  // namespace lasthit
