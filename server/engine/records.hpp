// What the engine hands to a store, and takes back from one. A record is a type, a tick, and the
// type's values, as binary_codec.hpp writes them. A reader refuses a type or a tag that it does not
// know, so a new member needs no new format, and an older server never drops one in silence.
//
// In a journal the values start with an optional `once`, and if that is there, end with a Receipt.
// Commands are stored resolved: a spawn has its ids, and a cast is the damage, heal or effect that
// it came to. Steps, pulses, deaths and respawns are not stored, since running the clock up to each
// record's tick repeats them.
//
// A snapshot has a SavedEntry and an image for each other world, the tickets, and then the default
// world: its start, script, paths, data, monsters by id, effects, walks, deaths, players, kept
// writes and end. A list is split into records of up to 2,048 items, and an empty one is left out.
// An image is its start, those records without their end, its history, and its own end.
//
// Format 2 writes a list of hits as Packed messages, and has no receipts, and no records of types
// 10 to 23 or from 70 on. format_1.hpp has format 1.
#pragma once

#include <functional>

#include "proto/codec/binary_codec.hpp"
#include "proto/schema/worlds.hpp"
#include "server/world/rules/effects.hpp"

namespace lasthit {

/// The format that is written. Every earlier one is read.
inline constexpr uint32 format_version = 3;
/// Rises whenever a journalled command or a tick would come out otherwise than it did. The older
/// rules then stay for replays, as rules_1.hpp has those of formats 1 and 2.
inline constexpr uint32 rules_version = 2;

/// The numbers are part of the format. Those of writes are in their About.
enum class RecordType : uint8 {
  Ticks = 0,  ///< Nothing but the tick.
  Flags = 9,  ///< New flag names.
  EpochStart = 10,
  Check = 11,
  Group = 16,  ///< No `once`. A count, and the records of one call, or of a cause and its hooks.
  ScriptEvent = 17,
  PulseDelay = 18,
  Draws = 19,  ///< How many random numbers have been drawn in all.
  /// No `once`. The world's number, the batch's from 1, whether its recording is full, and its
  /// packed records. The store reads this one and the next.
  OtherWorld = 20,
  Catalog = 21,  ///< A CatalogChange, as a blob.
  TickRate = 22,
  Presence = 23,

  SnapshotStart = 64,
  Monsters = 65,
  Effects = 66,
  Deaths = 67,
  Writers = 68,  ///< Only in formats 1 and 2: the last `once` of each writer, least recent first.
  SnapshotEnd = 69,
  KeptWrites = 70,
  WritersForgotten = 71,
  Paths = 72,
  WorldData = 73,
  Walks = 74,
  Script = 75,
  Players = 76,

  // The store's own, in snapshots and in a world's file.
  SavedEntry = 77,  ///< A WorldEntry, and the number of its last batch.
  SavedTicket = 78,
  ImageStart = 79,
  History = 80,  ///< Up to 1 MiB of a packed snapshot and the packed journal records since.
  ImageEnd = 81,
};

using RecordSink = std::function<void(std::string_view)>;
/// Hands its records to a sink, one by one.
using RecordSource = std::function<void(const RecordSink&)>;

struct Record {
  /// Throws BadRecord.
  Record(std::string_view bytes, uint32 format)
      : values(bytes, format), type(values.read<RecordType>()), tick(values.read<Tick>()) {}

  Decoder values;
  RecordType type;
  Tick tick;
};

/// Calls use(record) for the record, or for each in a group, while that returns true. Says whether
/// it did. Throws BadRecord.
bool for_each_record(Record& record, auto use) {
  if (record.type != RecordType::Group) return use(record);
  for (auto left = record.values.read<uint32>(); left > 0; --left) {
    Record part(record.values.blob(), record.values.format());
    Decoder::require(part.type != RecordType::Group && part.tick <= record.tick);
    if (!use(part)) return false;
  }
  record.values.finish();
  return true;
}

/// What a script has emitted, or with no name, printed.
struct ScriptEvent {
  std::optional<std::string> name;
  std::optional<Id> id;
  std::optional<RawJson> data;
  std::string text;
};
constexpr void describe(Is<ScriptEvent> auto& m, auto&& field) {
  field({"name", 1}, m.name, name_range, "The event's name");
  field({"id", 2}, m.id, id_range, "The monster that it is about");
  field({"data", 3}, m.data, {0, limits::event_text_bytes}, "What was emitted with it");
  field({"text", 4}, m.text, {0, limits::event_text_bytes}, "What was printed");
}

/// What a function of `on_pulse` has asked for.
struct PulseDelay {
  Id id = 0;
  FString effect;
  Source source;
  int32 ticks = 0;
};
constexpr void describe(Is<PulseDelay> auto& m, auto&& field) {
  field({"id", 1}, m.id, id_range, "The monster");
  field({"effect", 2}, m.effect, name_range, "The effect's name");
  field({"source", 3}, m.source, id_range, "Its source");
  field({"ticks", 4}, m.ticks, period_range, "From now until its next pulse");
}

struct PlayerPresence {
  Id player = 0;
  bool is_present = false;
};
constexpr void describe(Is<PlayerPresence> auto& m, auto&& field) {
  field({"player", 1}, m.player, id_range, "The holder of a ticket");
  field({"is_present", 2}, m.is_present, {}, "Whether it has a connection from now on");
}

inline constexpr Rule rules_range{0, std::numeric_limits<uint32>::max()};

/// What is kept of a write that had `once`.
struct Receipt {
  std::optional<uint64> fingerprint;  ///< Formats 1 and 2 have none.
  Blob result;                        ///< Empty if it was too long to keep.
};
constexpr void describe(Is<Receipt> auto& m, auto&& field) {
  field({"fingerprint", 1}, m.fingerprint, {}, "Of the method and the parameters");
  field({"result", 2}, m.result, {0, limits::result_bytes}, "The result, as a stored message");
}

struct KeptWrite {
  Once once;
  Receipt receipt;
};
constexpr void describe(Is<KeptWrite> auto& m, auto&& field) {
  field({"once", 1}, m.once, {}, "The writer and its number");
  field({"receipt", 2}, m.receipt, {}, "If it is empty, this number and all below are forgotten");
}

struct EpochStart {
  FString epoch;
  double tick_rate = 0;
  uint32 rules = 0;
};
constexpr void describe(Is<EpochStart> auto& m, auto&& field) {
  field({"epoch", 1}, m.epoch, name_range, "The epoch that begins");
  field({"tick_rate", 2}, m.tick_rate, tick_rate_range, "Ticks a second, or 0");
  field({"rules", 3}, m.rules, rules_range, "The version of the rules of the records that follow");
}

/// Totals that cost nothing to take, and that a replay under other rules soon gets wrong.
struct CheckValue {
  uint64 last_death = 0;
  int32 living = 0;
  int32 waiting = 0;
  int32 effects = 0;
  uint64 hp_moved = 0;
  int32 walkers = 0;

  friend bool operator==(const CheckValue&, const CheckValue&) = default;
};
constexpr void describe(Is<CheckValue> auto& m, auto&& field) {
  field({"last_death", 1}, m.last_death, {}, "The number of the newest death");
  field({"living", 2}, m.living, total_range, "How many monsters live");
  field({"waiting", 3}, m.waiting, total_range, "How many wait to return");
  field({"effects", 4}, m.effects, total_range, "How many effects run");
  field({"hp_moved", 5}, m.hp_moved, {}, "As World::hp_moved");
  field({"walkers", 6}, m.walkers, total_range, "How many monsters have an order");
}

struct SnapshotStart {
  Id highest_id = 0;
  uint64 forgotten_deaths = 0;
  FlagNames flags;
  uint32 rules = 0;  ///< 0 in formats 1 and 2, whose rules are 1.
  TArray<Start> starts;
  std::optional<double> tick_rate;
  uint64 hp_moved = 0;
  uint64 seed = 0;
  uint64 draws = 0;
};
constexpr void describe(Is<SnapshotStart> auto& m, auto&& field) {
  field({"highest_id", 1}, m.highest_id, id_range, "The highest id ever spawned");
  field({"forgotten_deaths", 2}, m.forgotten_deaths, {}, "How many deaths are no longer kept");
  field({"flags", 3}, m.flags, name_range, "The flag names, in the order of their bits");
  field({"rules", 4}, m.rules, rules_range, "The version of the rules of the journal that follows");
  field({"starts", 5}, m.starts, {.most_items = limits::kept_starts}, "Oldest first");
  field({"tick_rate", 6}, m.tick_rate, tick_rate_range, "That of the last start");
  field({"hp_moved", 7}, m.hp_moved, {}, "As World::hp_moved");
  field({"seed", 8}, m.seed, {}, "Of the random numbers");
  field({"draws", 9}, m.draws, {}, "How many of those have been drawn");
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
