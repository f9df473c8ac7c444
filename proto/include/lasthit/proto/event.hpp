// What the combat log carries.
#pragma once

#include <lasthit/proto/monster.hpp>

namespace lasthit {

enum class EventKind : uint8 { Damage, Heal, Expire, Floor, Death, Return, Reset, Arrive };
using EventKinds = TArray<EventKind>;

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
  std::optional<Position> pos;    ///< Where it arrived.
};

}  // namespace lasthit
