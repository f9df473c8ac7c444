// A monster, and the views of one that requests and results carry.
#pragma once

#include <lasthit/containers/array.hpp>
#include <lasthit/containers/string.hpp>
#include <optional>

namespace lasthit {

using Id = uint64;
using Hp = int64;
using Tick = uint64;
using Team = uint16;
/// Who struck or healed. It need not be a monster.
using Source = std::optional<uint64>;
/// One name an item, in any letter case. Results use the declared order and spelling.
using FlagNames = TArray<FString>;

struct Position {
  float x = 0;
  float y = 0;
  float z = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

struct Row {
  Id id = 0;
  Hp hp = 0;
  Hp max_hp = 0;

  friend bool operator==(const Row&, const Row&) = default;
};

struct Monster {
  Id id = 0;
  FString kind;
  Hp hp = 0;  ///< 0 while it waits to return.
  Hp max_hp = 0;
  Team team = 0;
  Position pos;
  FlagNames flags;
  int32 respawn_ticks = 0;  ///< 0 for never.
};

struct NewMonster {
  std::optional<Id> id;  ///< One above the highest so far, if absent.
  FString kind = "Monster";
  std::optional<Hp> hp;  ///< max_hp, if absent.
  Hp max_hp = 0;
  Team team = 0;
  Position pos;
  FlagNames flags;
  int32 respawn_ticks = 0;
};

/// New values for some of a monster's fields. `flags` applies first, and `remove_flags` last.
struct MonsterUpdate {
  Id id = 0;
  std::optional<FString> kind;
  std::optional<Hp> hp;
  std::optional<Hp> max_hp;
  std::optional<Team> team;
  std::optional<Position> pos;
  std::optional<FlagNames> flags;
  std::optional<FlagNames> add_flags;
  std::optional<FlagNames> remove_flags;
  std::optional<int32> respawn_ticks;
};

struct Placement {
  Id id = 0;
  Position pos;
};

struct Death {
  uint64 seq = 0;  ///< Counts from 1, without gaps.
  Tick tick = 0;
  Id id = 0;
  FString kind;
  Team team = 0;
  Position pos;
  Source source;    ///< Of the last hit.
  Hp overkill = 0;  ///< How far that hit went beyond the HP left.
};

/// Poison or regeneration. Set exactly one of `damage` and `heal`.
struct Effect {
  FString name;
  std::optional<Hp> damage;
  std::optional<Hp> heal;
  int32 every_ticks = 1;
  std::optional<int32> times;  ///< Until it is removed, if absent.
  bool restart = false;        ///< If it is there already, put off its next pulse.
};

/// An effect on a monster.
struct ActiveEffect {
  FString name;
  Source source;
  std::optional<Hp> damage;
  std::optional<Hp> heal;
  int32 every_ticks = 1;
  std::optional<int32> times;  ///< The pulses that are left.
  Tick next = 0;
};

/// One blow, or one heal.
struct Hit {
  Id id = 0;
  Hp amount = 0;
  Source source;
};

/// A monster after a hit, with the HP that the hit really changed.
struct Target {
  Id id = 0;
  Hp hp = 0;
  Hp max_hp = 0;
  Hp amount = 0;

  friend bool operator==(const Target&, const Target&) = default;
};

}  // namespace lasthit
