// The JSON member names of every message, stated once. fields(message, field) calls
// field(name, member) for each member, so that one list serves both writing and reading.
// An empty optional is left out, unless it is given to field.or_null. Position, Hit, Placement and
// Once are JSON arrays, and have no entry here.
#pragma once

#include <concepts>
#include <lasthit/proto/messages.hpp>

namespace lasthit {

/// T is one of Types, const or not.
template <typename T, typename... Types>
concept Is = (std::same_as<std::remove_const_t<T>, Types> || ...);

// Parts.

void fields(Is<Row, Target> auto& m, auto& field) {
  field("id", m.id);
  field("hp", m.hp);
  field("max_hp", m.max_hp);
  if constexpr (requires { m.amount; }) field("amount", m.amount);
}
void fields(Is<Monster, NewMonster, MonsterUpdate> auto& m, auto& field) {
  field("id", m.id);
  field("kind", m.kind);
  field("hp", m.hp);
  field("max_hp", m.max_hp);
  field("team", m.team);
  field("pos", m.pos);
  field("flags", m.flags);
  field("respawn", m.respawn_ticks);
  if constexpr (requires { m.add_flags; }) {
    field("add_flags", m.add_flags);
    field("remove_flags", m.remove_flags);
  }
}
void fields(Is<Death> auto& m, auto& field) {
  field("seq", m.seq);
  field("tick", m.tick);
  field("id", m.id);
  field("kind", m.kind);
  field("team", m.team);
  field("pos", m.pos);
  field.or_null("source", m.source);
  field("overkill", m.overkill);
}
void fields(Is<Effect> auto& m, auto& field) {
  field("name", m.name);
  field("damage", m.damage);
  field("heal", m.heal);
  field("every", m.every_ticks);
  field("times", m.times);
  field("restart", m.restart);
}
void fields(Is<ActiveEffect> auto& m, auto& field) {
  field("name", m.name);
  field.or_null("source", m.source);
  field("damage", m.damage);
  field("heal", m.heal);
  field("every", m.every_ticks);
  field.or_null("times", m.times);
  field("next", m.next);
}
void fields(Is<Near> auto& m, auto& field) {
  field("pos", m.pos);
  field("radius", m.radius);
}
void fields(Is<Filter> auto& m, auto& field) {
  field("kind", m.kind);
  field("team", m.team);
  field("ids", m.ids);
  field("not_ids", m.not_ids);
  field("flags", m.flags);
  field("not_flags", m.not_flags);
  field("near", m.near);
  field("injured", m.injured);
  field("below_percent", m.below_percent);
}
void fields(Is<Query> auto& m, auto& field) {
  field("count", m.count);
  if (m.by != OrderBy::Health) field("by", order_names.at(static_cast<std::size_t>(m.by)));
  if (m.reverse) field("reverse", m.reverse);
  if (m.where != Filter{}) field("where", m.where);
}
void fields(Is<Moment> auto& m, auto& field) {
  field("tick", m.tick);
  field("last_death", m.last_death);
}
void fields(Is<Histogram> auto& m, auto& field) {
  field("bounds_ms", m.bounds_ms);
  field("counts", m.counts);
  field("sum_ms", m.sum_ms);
}
void fields(Is<RunningFigures> auto& m, auto& field) {
  field("uptime_seconds", m.uptime_seconds);
  field("requests", m.requests);
  field("errors", m.errors);
  field("hits", m.hits);
  field("heap_refills", m.heap_refills);
  field("dropped_ticks", m.dropped_ticks);
  field("tick_overruns", m.tick_overruns);
  field("tick_time", m.tick_time);
  field("tick_lateness", m.tick_lateness);
}

// Parameters.

void fields(Is<Ping, Info, Heap, Digest, Save> auto& /*m*/, auto& /*field*/) {}
void fields(Is<Step> auto& m, auto& field) { field("ticks", m.ticks); }
void fields(Is<Spawn, Update> auto& m, auto& field) { field("monsters", m.monsters); }
void fields(Is<Despawn, Get> auto& m, auto& field) { field("ids", m.ids); }
void fields(Is<Move> auto& m, auto& field) { field("moves", m.moves); }
void fields(Is<List> auto& m, auto& field) {
  field("after", m.after);
  field("count", m.count);
  field("waiting", m.waiting);
}
void fields(Is<Damage, Heal> auto& m, auto& field) {
  field("hits", m.hits);
  field("source", m.source);
  if (m.detail) field("detail", m.detail);
}
void fields(Is<Cast> auto& m, auto& field) {
  fields(m.query, field);
  field("damage", m.damage);
  field("heal", m.heal);
  field("effect", m.effect);
  field("source", m.source);
}
void fields(Is<Deaths> auto& m, auto& field) {
  field("after", m.after);
  field("count", m.count);
}
void fields(Is<AddEffect> auto& m, auto& field) {
  field("ids", m.ids);
  field("effect", m.effect);
  field("source", m.source);
}
void fields(Is<RemoveEffect> auto& m, auto& field) {
  field("ids", m.ids);
  field("name", m.name);
  field("source", m.source);
}
void fields(Is<ListEffects> auto& m, auto& field) { field("id", m.id); }
void fields(Is<SubscribeDeaths> auto& m, auto& field) {
  field("deaths", true);
  field("after", m.after);
}
void fields(Is<Unsubscribe> auto& m, auto& field) { field("subscription", m.subscription); }
void fields(Is<Lowest, Subscribe> auto& m, auto& field) { fields(m.query, field); }
void fields(Is<LowestFull> auto& m, auto& field) {
  fields(m.query, field);
  field("full", true);
}

// Results.

void fields(Is<TickResult> auto& m, auto& field) { field("tick", m.tick); }
void fields(Is<PingResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("epoch", m.epoch);
}
void fields(Is<InfoResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("version", m.version);
  field("protocol", m.protocol);
  field("epoch", m.epoch);
  field("started_at", m.started_at);
  field("last_death", m.last_death);
  field("tick_rate", m.tick_rate);
  field("k", m.k);
  field("monsters", m.monsters);
  field("waiting", m.waiting);
  field("flags", m.flags);
  field("connections", m.connections);
  field("figures", m.figures);
  field.newer("storage", m.storage);
}
void fields(Is<SaveResult> auto& m, auto& field) {
  field("tick", m.tick);
  field.newer("saved_tick", m.saved_tick);
}
void fields(Is<SpawnResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("ids", m.ids);
}
void fields(Is<RemoveResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("removed", m.removed);
  field("missing", m.missing);
}
void fields(Is<GetResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("monsters", m.monsters);
  field("missing", m.missing);
}
void fields(Is<ListResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("monsters", m.monsters);
  field("last_death", m.last_death);
}
void fields(Is<DamageResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("dealt", m.dealt);
  field("killed", m.killed);
  field("missing", m.missing);
  field("immune", m.immune);
  field("targets", m.targets);
}
void fields(Is<HealResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("healed", m.healed);
  field("missing", m.missing);
  field("targets", m.targets);
}
void fields(Is<CastResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("targets", m.targets);
  field("dealt", m.dealt);
  field("killed", m.killed);
  field("healed", m.healed);
}
void fields(Is<LowestResult, LowestFullResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("monsters", m.monsters);
}
void fields(Is<HeapResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("heap", m.heap);
}
void fields(Is<DigestResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("digest", m.digest);
}
void fields(Is<UpdateResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("updated", m.updated);
  field("missing", m.missing);
}
void fields(Is<MoveResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("moved", m.moved);
  field("missing", m.missing);
}
void fields(Is<DeathsResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("deaths", m.deaths);
  field("missed", m.missed);
  field("epoch", m.epoch);
}
void fields(Is<AddEffectResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("applied", m.applied);
  field("missing", m.missing);
}
void fields(Is<ListEffectsResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("effects", m.effects);
}
void fields(Is<SubscribeResult> auto& m, auto& field) {
  field("tick", m.tick);
  field("subscription", m.subscription);
  field("epoch", m.epoch);
  field("last_death", m.last_death);
  field("monsters", m.monsters);
}

// Notifications.

void fields(Is<WindowNotice> auto& m, auto& field) {
  field("subscription", m.subscription);
  field("tick", m.tick);
  field("monsters", m.monsters);
}
void fields(Is<DeathsNotice> auto& m, auto& field) {
  field("subscription", m.subscription);
  field("tick", m.tick);
  field("deaths", m.deaths);
  field("missed", m.missed);
}

}  // namespace lasthit
