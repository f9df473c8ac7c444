// A monster, and the views of one that requests and results carry.
#pragma once

#include <array>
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

/// The share of one type of damage, or of "all", that is turned aside. Negative is a weakness.
struct Resistance {
  FString type;
  int16 percent = 0;

  friend bool operator==(const Resistance&, const Resistance&) = default;
};
/// Results have the types in lower case and in the order of their bytes, without those of 0.
using Resistances = TArray<Resistance>;

/// The HP that one source has taken from a monster.
struct Credit {
  Source source;  ///< Absent in the entry that unnamed sources share.
  Hp hp = 0;

  friend bool operator==(const Credit&, const Credit&) = default;
};

/// Where a monster returns to, if anywhere.
using Home = std::optional<Position>;

/// What an amount is a share of. Such an amount is in hundredths of a percent.
enum class ShareOf : uint8 { MaxHealth, Health, Deficit };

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
  Resistances resist;
  Hp floor = 0;     ///< Damage takes HP no lower.
  float score = 0;  ///< The game's own number to rank by.
  Home home;
  bool ledger = false;    ///< Whether it keeps its credit.
  Hp shield = 0;          ///< What its effects can still absorb.
  FlagNames granted;      ///< The flags that its effects give.
  TArray<Credit> credit;  ///< In the order in which each source first took any.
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
  Resistances resist;
  Hp floor = 0;
  float score = 0;
  Home home;
  bool ledger = false;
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
  std::optional<Resistances> resist;
  std::optional<Hp> floor;
  std::optional<float> score;
  std::optional<Home> home;  ///< Home() takes its home away.
  std::optional<bool> ledger;
  /// Afterwards, ends its effects and clears its credit. Unless they are given here, it gets all of
  /// its HP and goes home.
  bool reset = false;
};

/// A monster's id, and the fields that were asked for. `hp` and `max_hp` are 0 if they were not.
struct ViewRow : Row {
  std::optional<FString> kind;
  std::optional<Team> team;
  std::optional<Position> pos;
  std::optional<FlagNames> flags;
  std::optional<FlagNames> granted;
  std::optional<Hp> shield;
  std::optional<Hp> floor;
  std::optional<float> score;

  friend bool operator==(const ViewRow&, const ViewRow&) = default;
};

enum class RowField : uint8 {
  Health,
  MaxHealth,
  Kind,
  TeamNumber,
  Pos,
  Flags,
  Granted,
  Shield,
  Floor,
  Score
};
using RowFields = TArray<RowField>;
/// Each one's name on the wire.
inline constexpr auto row_field_names = std::to_array<std::string_view>(
    {"hp", "max_hp", "kind", "team", "pos", "flags", "granted", "shield", "floor", "score"});

struct Placement {
  Id id = 0;
  Position pos;
  std::optional<float> score;
};

struct Death {
  uint64 seq = 0;  ///< Counts from 1, without gaps.
  Tick tick = 0;
  Id id = 0;
  FString kind;
  Team team = 0;
  Position pos;
  Source source;          ///< Of the last hit.
  Hp overkill = 0;        ///< How far that hit went beyond the HP left.
  TArray<Credit> credit;  ///< If it had a ledger.
};

/// A poison, a shield, a stun or the like. Set at least one of `damage`, `heal`, `absorb`, `resist`
/// and `flags`, and at most one of the first two.
struct Effect {
  FString name;
  std::optional<Hp> damage;
  std::optional<Hp> heal;
  std::optional<int32> every_ticks;  ///< It goes with `damage` and `heal`, as the next two do.
  std::optional<int32> times;        ///< Until it is removed, if absent.
  std::optional<bool> restart;       ///< If it is there already, put off its next pulse.
  std::optional<Hp> absorb;
  std::optional<Resistances> resist;
  std::optional<FlagNames> flags;
  std::optional<int32> lasts_ticks;
  std::optional<int32> max_stacks;  ///< 1, if absent.
  std::optional<FString> type;      ///< Of its damage, and the only one that it absorbs.
  std::optional<ShareOf> of;
};

/// An effect on a monster.
struct ActiveEffect {
  FString name;
  Source source;
  std::optional<Hp> damage;
  std::optional<Hp> heal;
  int32 every_ticks = 0;       ///< 0 if it has no pulses, as `next` is then.
  std::optional<int32> times;  ///< The pulses that are left.
  Tick next = 0;
  std::optional<Hp> absorb;  ///< What is left.
  Resistances resist;        ///< Of one stack.
  FlagNames flags;
  std::optional<FString> type;
  std::optional<ShareOf> of;
  std::optional<Tick> ends;
  std::optional<int32> stacks;  ///< These two are absent if it does not stack.
  std::optional<int32> max_stacks;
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
  Hp absorbed = 0;  ///< By its shields.

  friend bool operator==(const Target&, const Target&) = default;
};

}  // namespace lasthit
