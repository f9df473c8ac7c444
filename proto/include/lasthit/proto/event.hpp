// What the combat log carries.
#pragma once

#include <lasthit/proto/monster.hpp>

namespace lasthit {

enum class EventKind : uint8 {
  Damage,
  Heal,
  Expire,
  Floor,
  Death,
  Return,
  Reset,
  Arrive,
  Emit,
  Print,
  ScriptError
};
using EventKinds = TArray<EventKind>;

/// The `id` of an event that is about no monster, as a script's may be.
inline constexpr Id no_id = ~Id{0};

/// One line of the combat log. docs/views.md says which members each kind has.
struct Event {
  EventKind kind = EventKind::Damage;
  Tick tick = 0;
  Id id = no_id;
  Source source;
  std::optional<Hp> amount;  ///< The HP that moved.
  std::optional<Hp> hp;      ///< What is left.
  Hp absorbed = 0;
  std::optional<FString> type;
  std::optional<FString> effect;    ///< The one that pulsed, or that expired.
  std::optional<uint64> seq;        ///< Of the death record.
  std::optional<Position> pos;      ///< Where it arrived.
  std::optional<std::string> name;  ///< These two are what a script has emitted.
  std::optional<RawJson> data;
  std::optional<std::string> text;      ///< What it has printed.
  std::optional<std::string> function;  ///< These two are of a hook that has failed.
  std::optional<std::string> message;
};

}  // namespace lasthit
