// The description of each request: what kind of method it is, its parameters and its result. The
// result of a write has tags, since it is stored for a resend.
#pragma once

#include "proto/schema/worlds.hpp"

namespace lasthit {

// Members that several messages have.

constexpr void describe_epoch(auto& m, auto& field) {
  field("epoch", m.epoch, {}, "Changes with every start of the server");
}
constexpr void describe_missing(auto& m, auto& field) {
  field({"missing", 2}, m.missing, id_range, "The ids that found no monster");
}
constexpr void describe_last_death(auto& m, auto& field) {
  field("last_death", m.last_death, {}, "The number of the newest death, or 0");
}
constexpr void describe_deaths(auto& m, auto& field) {
  field("deaths", m.deaths, {}, "Oldest first");
  field("missed", m.missed, {}, "How many of those asked for are no longer kept");
}
constexpr void describe_defence(auto& m, auto& field) {
  field({"absorbed", 3}, m.absorbed, if_set(), "What shields took");
  field({"floored", 4}, m.floored, if_set(id_range), "Those that a hit took down to their floor");
}
constexpr void describe_subscription(auto& m, auto& field) {
  field("subscription", m.subscription, required(id_range), "The subscription's number");
}

constexpr void describe(
    Is<Ping, Heap, ListPaths, GetScript, Digest, Save, Discover, DiscoverResult> auto& /*m*/,
    auto&& /*field*/) {}
constexpr void describe(Is<TickResult> auto& m, auto&& field) { describe_tick(m, field); }

// Monsters.

template <>
inline constexpr About about<Spawn>{Access::Write, "Add all of these monsters, or none", 1};
constexpr void describe(Is<Spawn, Update> auto& m, auto&& field) {
  field({"monsters", 1}, m.monsters, required(), "One entry for each monster");
}
constexpr void describe(Is<SpawnResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"ids", 5}, m.ids, id_range, "In the order of the request");
}

template <>
inline constexpr About about<Despawn>{Access::Write, "Remove monsters, with no death", 2};
constexpr void describe(Is<Despawn, Get> auto& m, auto&& field) {
  field({"ids", 1}, m.ids, required(id_range), "The monsters");
}
constexpr void describe(Is<RemoveResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"removed", 5}, m.removed, total_range, "How many were removed");
  describe_missing(m, field);
}

template <>
inline constexpr About about<Get>{Access::Read, "Show monsters by id"};
constexpr void describe(Is<GetResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("monsters", m.monsters, {}, "In the order of the request");
  describe_missing(m, field);
}

template <>
inline constexpr About about<List>{Access::Read, "Show a page of monsters, by rising id"};
constexpr void describe(Is<List> auto& m, auto&& field) {
  field("after", m.after, id_range, "Start above this id");
  field("count", m.count, count_range, "How many monsters");
  field("waiting", m.waiting, {}, "Include the dead that wait to return");
}
constexpr void describe(Is<ListResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("monsters", m.monsters, {}, "By rising id. One that waits has 0 HP");
  describe_last_death(m, field);
  field("cut_short", m.cut_short, if_set(), "Bulky monsters ended the page early, and more follow");
}

template <>
inline constexpr About about<Update>{Access::Write, "Change some fields of monsters", 3};
constexpr void describe(Is<UpdateResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"updated", 5}, m.updated, total_range, "How many entries found their monster");
  describe_missing(m, field);
}

template <>
inline constexpr About about<Move>{Access::Write, "Put monsters somewhere else", 4};
constexpr void describe(Is<Move> auto& m, auto&& field) {
  field({"moves", 1}, m.moves, required(), "Each monster, and where it goes");
}
constexpr void describe(Is<MoveResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"moved", 5}, m.moved, total_range, "How many moves found their monster");
  describe_missing(m, field);
}

// Combat.

/// On the wire, `damage` and `heal` take this in place of `hits`.
struct SingleHit {
  std::optional<Id> id;
  std::optional<Hp> amount;
};
constexpr void describe(Is<SingleHit> auto& m, auto&& field) {
  field("id", m.id, id_range, "The monster of a single hit, in place of hits");
  field("amount", m.amount, amount_range, "The HP of that hit");
}

template <>
inline constexpr About about<Damage>{Access::Write, "Take HP from monsters", 5};
template <>
inline constexpr About about<Heal>{Access::Write, "Give HP to monsters", 6};
template <Is<Damage, Heal> T>
constexpr void describe(T& m, auto&& field) {
  field({"hits", 1}, m.hits, {}, "The hits, which land in order");
  field({"source", 2}, m.source, id_range, "The attacker's or healer's number");
  field({"detail", Key::unstored}, m.detail, if_set(), "Show each target afterwards");
  if constexpr (Is<T, Damage>) field({"type", 3}, m.type, type_name, "The type of the damage");
  field({"of", 4}, m.of, {}, "Amounts are shares of this, in hundredths of a percent");
  if constexpr (Is<T, Damage>)
    field({"pure", 5}, m.pure, if_set(), "Ignore resistances, armour and shields");
}
constexpr void describe(Is<DamageResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"dealt", 5}, m.dealt, {}, "HP really taken");
  field({"killed", 6}, m.killed, id_range, "Those that died");
  describe_missing(m, field);
  field({"immune", 9}, m.immune, id_range, "Those that take no damage");
  field({"targets", 7}, m.targets, {}, "With detail, one for each hit on a living monster");
  describe_defence(m, field);
}
constexpr void describe(Is<HealResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"healed", 8}, m.healed, {}, "HP really given");
  describe_missing(m, field);
  field({"targets", 7}, m.targets, {}, "With detail, one for each heal of a living monster");
}

/// It is journalled as the damage, heal or effect that it comes to.
template <>
inline constexpr About about<Cast>{Access::Write,
                                   "Pick targets and strike or heal them, in one step"};
constexpr void describe(Is<Cast> auto& m, auto&& field) {
  flatten(m.query, field, Presence::Required);
  field("damage", m.damage, amount_range, "HP to take from each; skips the immune and the caster");
  field("heal", m.heal, amount_range, "HP to give to each; skips the unhurt");
  field("effect", m.effect, {}, "An effect to put on each; skips nobody");
  field("source", m.source, id_range, "The attacker's or healer's number");
  field("type", m.type, type_name, "The type of the damage");
  field("of", m.of, {}, "The amount is a share of this, in hundredths of a percent");
  field("pure", m.pure, if_set(), "With damage, ignore resistances, armour and shields");
  field("fields", m.fields, field_list, "What each target also has, as it was before the cast");
}
constexpr void describe(Is<CastResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"targets", 7}, m.targets, {}, "In rank order");
  field({"dealt", 5}, m.dealt, {}, "With damage, HP really taken");
  field({"killed", 6}, m.killed, id_range, "With damage, those that died");
  field({"healed", 8}, m.healed, {}, "With heal, HP really given");
  describe_defence(m, field);
}

template <>
inline constexpr About about<Deaths>{Access::Read, "Show death records, oldest first"};
constexpr void describe(Is<Deaths> auto& m, auto&& field) {
  field("after", m.after, id_range, "Start above this record");
  field("count", m.count, count_range, "How many records");
}
constexpr void describe(Is<DeathsResult> auto& m, auto&& field) {
  describe_tick(m, field);
  describe_deaths(m, field);
  describe_epoch(m, field);
}

// Effects.

template <>
inline constexpr About about<AddEffect>{Access::Write, "Put an effect on monsters", 7};
constexpr void describe(Is<AddEffect> auto& m, auto&& field) {
  field({"ids", 1}, m.ids, required(id_range), "The monsters");
  field({"effect", 2}, m.effect, required(), "It renews one with the same name and source");
  field({"source", 3}, m.source, id_range, "The attacker's or healer's number");
}
constexpr void describe(Is<AddEffectResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"applied", 5}, m.applied, total_range, "How many ids found their monster");
  describe_missing(m, field);
}

template <>
inline constexpr About about<RemoveEffect>{Access::Write, "End an effect", 8};
constexpr void describe(Is<RemoveEffect> auto& m, auto&& field) {
  field({"ids", 1}, m.ids, required(id_range), "The monsters");
  field({"name", 2}, m.name, required(name_range), "The effect's name");
  field({"source", 3}, m.source, id_range, "End only this source's");
}

template <>
inline constexpr About about<ListEffects>{Access::Read, "Show a monster's effects"};
constexpr void describe(Is<ListEffects> auto& m, auto&& field) {
  field("id", m.id, required(id_range), "The monster");
}
constexpr void describe(Is<ListEffectsResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("effects", m.effects, {}, "Oldest first");
}

// Paths.

template <>
inline constexpr About about<SetPath>{Access::Write,
                                      "Make a path, or change one that is not in use", 12};
constexpr void describe(Is<SetPath> auto& m, auto&& field) {
  field({"name", 1}, m.name, required(name_range), "The path's name");
  field({"points", 2}, m.points, required(path_points), "Its corners, in order");
}

template <>
inline constexpr About about<RemovePath>{Access::Write, "Remove a path that is not in use", 13};
constexpr void describe(Is<RemovePath> auto& m, auto&& field) {
  field({"name", 1}, m.name, required(name_range), "The path's name");
}
constexpr void describe(Is<RemovePathResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"removed", 5}, m.removed, {0, 1}, "1, or 0 if there was no such path");
}

template <>
inline constexpr About about<ListPaths>{Access::Read, "Show every path"};
constexpr void describe(Is<ListPathsResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("paths", m.paths, {}, "In the order of their names' bytes");
}

// The world's own data.

template <>
inline constexpr About about<SetData>{Access::Write, "Change members of the world's data", 14};
constexpr void describe(Is<SetData> auto& m, auto&& field) {
  field({"data", 1}, m.data, if_set(world_data), "The members to set; the others stay");
  field({"unset", 2}, m.unset, if_set(name_range), "Members to take out first");
}

template <>
inline constexpr About about<GetData>{Access::Read, "Show the world's data"};
constexpr void describe(Is<GetData> auto& m, auto&& field) {
  field("names", m.names, name_range, "Only these members");
}
constexpr void describe(Is<GetDataResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("data", m.data, world_data, "Those that are set");
}

// The script.

template <>
inline constexpr About about<SetScript>{Access::Write,
                                        "Give the world a Lua script, in place of the last", 15};
constexpr void describe(Is<SetScript> auto& m, auto&& field) {
  field({"source", 1}, m.source, required({0, limits::script_bytes}),
        "Its text; none takes it away");
}
constexpr void describe(Is<SetScriptResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"functions", 5}, m.functions, name_range, "In the order of their bytes");
}

template <>
inline constexpr About about<GetScript>{Access::Read, "Show the world's script"};
constexpr void describe(Is<GetScriptResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("source", m.source, {}, "Empty if there is none");
}

/// It is journalled as the writes that it comes to.
template <>
inline constexpr About about<CallScript>{Access::Write,
                                         "Run a function of the script, all or nothing"};
constexpr void describe(Is<CallScript> auto& m, auto&& field) {
  field("name", m.name, required(name_range), "The function");
  field("args", m.args, {}, "Its argument: any JSON");
}
constexpr void describe(Is<CallScriptResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field({"value", 5}, m.value, {}, "What it returned, unless that was nil");
}

// The ranking.

constexpr void describe_fields(auto& m, auto& field) {
  field("fields", m.fields, field_list,
        "What each row has beside its id; by default hp and max_hp");
}

template <Is<Lowest, LowestFull> Request>
inline constexpr About about<Request>{
    Access::Read, "Show the monsters with the least HP, or first in another order"};
template <Is<Lowest, LowestFull> T>
constexpr void describe(T& m, auto&& field) {
  flatten(m.query, field);
  bool full = true;
  if constexpr (Is<T, LowestFull>)
    field("full", full, {.form = Form::Selector}, "Show every field");
  if constexpr (Is<T, Lowest>) describe_fields(m, field);
}
constexpr void describe(Is<LowestResult, LowestFullResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("monsters", m.monsters, {}, "In rank order");
}

template <>
inline constexpr About about<Heap>{Access::Read, "Show the max-heap of the lowest k"};
constexpr void describe(Is<HeapResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("heap", m.heap, {}, "Item i has the children 2i+1 and 2i+2");
}

// Subscriptions.

/// For a subscription that gives no count. One with a radius holds everyone in it.
inline int32 default_count(const Subscribe& request) {
  const std::optional<Near>& near = request.query.where.near;
  return near && near->radius ? limits::count : Query().count;
}

template <Is<Subscribe, SubscribeDeaths, SubscribeEvents, SubscribeData> Request>
inline constexpr About about<Request>{
    Access::Connection, "Follow a query's answer, deaths, the combat log or the world's data"};
constexpr void describe(Is<Subscribe> auto& m, auto&& field) {
  flatten(m.query, field);
  describe_fields(m, field);
  field("delta", m.delta, {}, "Send only the rows that differ, and the ids that have left");
  field("every", m.every_ticks, count_range, "The fewest ticks between two notices");
  field("kinds", m.kinds, {}, "With delta or events, the kinds of event to send");
}
constexpr void describe(Is<SubscribeEvents> auto& m, auto&& field) {
  bool events = true;
  field("events", events, {.form = Form::Selector}, "Follow the combat log in place of a query");
  field("ids", m.ids, where_list(id_range), "With events, only those of these monsters");
  field("kinds", m.kinds, {}, "With delta or events, the kinds of event to send");
}
constexpr void describe(Is<SubscribeData> auto& m, auto&& field) {
  field("data", m.names, {1, limits::name_bytes, limits::world_data, Presence::Usual, Form::Lead},
        "Follow these members of the world's data in place of a query");
}
constexpr void describe(Is<SubscribeDeaths> auto& m, auto&& field) {
  bool deaths = true;
  field("deaths", deaths, {.form = Form::Selector}, "Follow deaths in place of a query");
  field("after", m.after, id_range, "With deaths, start above this record; by default the newest");
}
constexpr void describe(Is<SubscribeResult> auto& m, auto&& field) {
  describe_tick(m, field);
  describe_subscription(m, field);
  describe_epoch(m, field);
  describe_last_death(m, field);
  field("monsters", m.monsters, {}, "For a query, its answer now");
  field("data", m.data, world_data, "With data, those of its members that are set");
}

template <>
inline constexpr About about<Unsubscribe>{Access::Connection, "End a subscription"};
constexpr void describe(Is<Unsubscribe> auto& m, auto&& field) { describe_subscription(m, field); }

constexpr void describe(Is<WindowNotice> auto& m, auto&& field) {
  describe_subscription(m, field);
  describe_tick(m, field);
  field("monsters", m.monsters, {}, "The query's whole answer, which has changed");
}
constexpr void describe(Is<ChangesNotice> auto& m, auto&& field) {
  describe_subscription(m, field);
  describe_tick(m, field);
  field("set", m.set, {}, "The rows that are new or differ, in any order");
  field("gone", m.gone, id_range, "The ids that have left, in any order");
  field("events", m.events, if_set(), "With kinds, those of monsters that were or are in the view");
  field("missed", m.missed, if_set(), "At most so many events were dropped unread");
}
constexpr void describe(Is<DataNotice> auto& m, auto&& field) {
  describe_subscription(m, field);
  describe_tick(m, field);
  field("data", m.data, world_data, "Those of the members that are set, now that one has changed");
}
constexpr void describe(Is<EventsNotice> auto& m, auto&& field) {
  describe_subscription(m, field);
  describe_tick(m, field);
  field("missed", m.missed, {}, "How many events were dropped unread");
  field("events", m.events, {}, "In the order in which they happened");
}
constexpr void describe(Is<DeathsNotice> auto& m, auto&& field) {
  describe_subscription(m, field);
  describe_tick(m, field);
  describe_deaths(m, field);
}

// The server.

/// The journal needs no record of it, since every record has its tick.
template <>
inline constexpr About about<Step>{Access::Write, "Move the clock of a world whose tick rate is 0"};
constexpr void describe(Is<Step> auto& m, auto&& field) {
  field("ticks", m.ticks, {1, limits::step_ticks}, "How far");
}

template <>
inline constexpr About about<Digest>{Access::Read, "Show a fingerprint of the whole world"};
constexpr void describe(Is<DigestResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("digest", m.digest, {}, "A hash of the tick, monsters, effects, paths, data and script");
}

template <>
inline constexpr About about<Save>{Access::Read, "Write a snapshot to the data folder"};
constexpr void describe(Is<SaveResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("saved_tick", m.saved_tick, {}, "The tick that the snapshot holds");
}

template <>
inline constexpr About about<Discover>{Access::Read, "Print the OpenRPC document"};

template <>
inline constexpr About about<Ping>{Access::Status, "Check that the server answers"};
constexpr void describe(Is<PingResult> auto& m, auto&& field) {
  describe_tick(m, field);
  describe_epoch(m, field);
}

template <>
inline constexpr About about<Info>{Access::Status,
                                   "Show the server's settings and running figures"};
constexpr void describe(Is<Info> auto& m, auto&& field) {
  field("writer", m.writer, name_range, "Also tell how far this writer has come");
}
constexpr void describe(Is<Moment> auto& m, auto&& field) {
  field("tick", m.tick, {}, "The tick then");
  describe_last_death(m, field);
}
constexpr void describe(Is<Histogram> auto& m, auto&& field) {
  field("bounds_ms", m.bounds_ms, {}, "The upper bound of each bucket");
  field("counts", m.counts, {}, "One for each bucket, and one for all above");
  field("sum_ms", m.sum_ms, {}, "The sum of all durations");
}
constexpr void describe(Is<RunningFigures> auto& m, auto&& field) {
  field("uptime_seconds", m.uptime_seconds, {}, "Time since the start");
  field("requests", m.requests, {}, "Requests received");
  field("errors", m.errors, {}, "Errors sent");
  field("hits", m.hits, {}, "Hits and heals, those of casts included");
  field("heap_refills", m.heap_refills, {}, "Scans that refilled the heap's reserve");
  field("dropped_ticks", m.dropped_ticks, {}, "Ticks given up after a stall");
  field("tick_overruns", m.tick_overruns, {}, "Ticks that took longer than a tick");
  field("tick_time", m.tick_time, {}, "How long ticks took");
  field("tick_lateness", m.tick_lateness, {}, "From when a tick was due until it began");
}
constexpr void describe(Is<InfoResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("version", m.version, {}, "The program's version");
  field("protocol", m.protocol, {protocol_version, protocol_version}, "The protocol's version");
  describe_epoch(m, field);
  field("started_at", m.started_at, {}, "Where this epoch began");
  describe_last_death(m, field);
  field("tick_rate", m.tick_rate, {}, "Ticks a second, or 0 for the manual clock");
  field("k", m.k, count_range, "The size of the heap");
  field("monsters", m.monsters, {}, "How many live");
  field("waiting", m.waiting, {}, "How many wait to return");
  field("flags", m.flags, {}, "The flag names that the server knows");
  field("connections", m.connections, {}, "How many are open");
  field("figures", m.figures, {}, "Totals since the start");
  field("storage", m.storage, {}, "none, ok, stalled or failed");
  field("starts", m.starts, {}, "The world's last 64 starts, oldest first");
  field("last_write", m.last_write, id_range, "With writer, its highest applied number, or 0");
  field("replay", m.replay, if_set(), "The world is recorded history, and takes no writes");
}

}  // namespace lasthit
