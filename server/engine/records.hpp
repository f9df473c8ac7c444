// What the engine hands to a store, and takes back from one. A record is a type, a tick, and the
// type's values. docs/durability.md lays the bytes out.
#pragma once

#include <functional>

#include "proto/codec/binary_codec.hpp"
#include "proto/schema/parts.hpp"
#include "server/world/effects.hpp"

namespace lasthit {

/// The format that is written. Every earlier one is read.
inline constexpr uint32 format_version = 2;

/// The numbers are part of the format. Those of writes are in their About.
enum class RecordType : uint8 {
  Ticks = 0,
  Flags = 9,

  SnapshotStart = 64,
  Monsters = 65,
  Effects = 66,
  Deaths = 67,
  Writers = 68,
  SnapshotEnd = 69,
};

using RecordSink = std::function<void(std::string_view)>;

struct Record {
  /// Throws BadRecord.
  Record(std::string_view bytes, uint32 format)
      : values(bytes, format), type(values.read<RecordType>()), tick(values.read<Tick>()) {}

  Decoder values;
  RecordType type;
  Tick tick;
};

struct SnapshotStart {
  Id highest_id = 0;
  uint64 forgotten_deaths = 0;
  FlagNames flags;
};
constexpr void describe(Is<SnapshotStart> auto& m, auto&& field) {
  field({"highest_id", 1}, m.highest_id, id_range, "The highest id ever spawned");
  field({"forgotten_deaths", 2}, m.forgotten_deaths, {}, "How many deaths are no longer kept");
  field({"flags", 3}, m.flags, name_range, "The flag names, in the order of their bits");
}

struct SavedMonster {
  Monster monster;
  std::optional<Tick> returns_at;
};
constexpr void describe(Is<SavedMonster> auto& m, auto&& field) {
  field({"monster", 1}, m.monster, {}, "Its fields");
  field({"returns_at", 2}, m.returns_at, {}, "If it waits, the tick of its return");
}

constexpr void describe(Is<MonsterEffect> auto& m, auto&& field) {
  field({"monster", 1}, m.monster, id_range, "The monster that it is on");
  field({"effect", 2}, m.effect, {}, "The effect");
}

}  // namespace lasthit
