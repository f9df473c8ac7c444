// A monster, and the views of one that requests and results carry.
#pragma once

#include <array>
#include <lasthit/proto/boxed.hpp>
#include <lasthit/proto/movement.hpp>

namespace lasthit {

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
  int32 armor = 0;
  float speed = 0;  ///< In units a tick.
  Data data;
  Boxed<Go> go;
  std::optional<Motion> motion;  ///< Absent while it stands still.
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
  int32 armor = 0;
  float speed = 0;
  Data data;
  Boxed<Go> go;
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
  std::optional<int32> armor;
  std::optional<float> speed;
  std::optional<Data> data;        ///< Only the members that it names change.
  std::optional<DataNames> unset;  ///< Taken out of its data first.
  Boxed<Go> go;                    ///< Go() ends its order.
};

/// An effect as a view shows it.
struct EffectSummary {
  FString name;
  int32 stacks = 1;
  std::optional<Tick> ends;

  friend bool operator==(const EffectSummary&, const EffectSummary&) = default;
};

/// What `fields` can ask for beside HP. Each is set if it was asked for.
struct ViewFields {
  std::optional<FString> kind;
  std::optional<Team> team;
  std::optional<Position> pos;
  std::optional<FlagNames> flags;
  std::optional<FlagNames> granted;
  std::optional<Hp> shield;
  std::optional<Hp> floor;
  std::optional<float> score;
  std::optional<int32> armor;
  std::optional<float> speed;
  std::optional<Motion> motion;
  std::optional<TArray<EffectSummary>> effects;  ///< Oldest first.
  std::optional<Data> data;

  friend bool operator==(const ViewFields&, const ViewFields&) = default;
};

/// A monster's id, and the fields that were asked for. `hp` and `max_hp` are 0 if they were not.
struct ViewRow : Row, ViewFields {
  friend bool operator==(const ViewRow&, const ViewRow&) = default;
};

inline constexpr auto row_field_names = std::to_array<std::string_view>(
    {"hp", "max_hp", "kind", "team", "pos", "flags", "granted", "shield", "floor", "score", "armor",
     "speed", "motion", "effects", "data"});

/// An item of `fields`: RowField::Pos, or RowField("data.gold") for one member of the data.
class RowField {
 public:
  /// In the order of row_field_names.
  enum Name : uint8 {
    Health,
    MaxHealth,
    Kind,
    TeamNumber,
    Pos,
    Flags,
    Granted,
    Shield,
    Floor,
    Score,
    Armor,
    Speed,
    Motion,
    Effects,
    Data
  };
  static constexpr std::string_view data_prefix = "data.";

  // NOLINTBEGIN(google-explicit-constructor)
  RowField(Name name = Health) : text_(row_field_names.at(name)) {}
  explicit RowField(std::string_view text) : text_(text) {}
  /// As on the wire.
  operator std::string_view() const { return text_; }
  // NOLINTEND(google-explicit-constructor)

  friend bool operator==(const RowField&, const RowField&) = default;

 private:
  std::string text_;
};
using RowFields = TArray<RowField>;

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
  float score = 0;
  Data data;
  Boxed<Go> go;
};

/// A poison, a shield, a stun or the like. Set at least one of `damage`, `heal`, `on_pulse`,
/// `absorb`, `resist`, `flags`, `armor` and `speed_percent`, and at most one of the first three.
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
  std::optional<int32> armor;
  std::optional<int32> speed_percent;  ///< Negative for a slow.
  bool permanent = false;              ///< It outlives `reset` and death.
  std::optional<std::string>
      on_pulse;  ///< A function of the script, in place of `damage` and `heal`.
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
  int32 armor = 0;  ///< These two are of one stack.
  int32 speed_percent = 0;
  bool permanent = false;
  std::optional<std::string> on_pulse;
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

/// With the cast's `fields`, as they were just before it.
struct CastTarget : Target, ViewFields {
  friend bool operator==(const CastTarget&, const CastTarget&) = default;
};

}  // namespace lasthit
