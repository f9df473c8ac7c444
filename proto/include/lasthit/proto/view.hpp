// What live views and the combat log carry.
#pragma once

#include <lasthit/proto/monster.hpp>

namespace lasthit {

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

/// A monster's id, and the fields that were asked for.
struct ViewRow {
  Id id = 0;
  std::optional<Hp> hp;
  std::optional<Hp> max_hp;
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

enum class EventKind : uint8 { Damage, Heal, Expire, Floor, Death, Return };

/// One line of the combat log. docs/views.md says which members each kind has.
struct Event {
  EventKind kind = EventKind::Damage;
  Tick tick = 0;
  Id id = 0;
  Source source;
  std::optional<Hp> amount;  ///< The HP that moved.
  std::optional<Hp> hp;      ///< What is left.
  Hp absorbed = 0;
  std::optional<FString> type;
  std::optional<FString> effect;  ///< The one that pulsed, or that expired.
  std::optional<uint64> seq;      ///< Of the death record.
};

}  // namespace lasthit
