// The descriptions of what requests and results are made of: monsters, effects and queries.
// Stored members keep their tags and their order for good. A new one takes a new tag.
#pragma once

#include <span>

#include "proto/schema/outline.hpp"

namespace lasthit {

inline constexpr Rule id_range{0, limits::id};
inline constexpr Rule hp_range{1, limits::hp};
inline constexpr Rule amount_range{0, limits::hp};
inline constexpr Rule team_range{0, limits::team};
inline constexpr Rule name_range{1, limits::name_bytes};
inline constexpr Rule count_range{1, limits::count};
inline constexpr Rule total_range{0, std::numeric_limits<int32>::max()};
inline constexpr Rule period_range{1, limits::period_ticks};
inline constexpr Rule coordinate_range{static_cast<int64>(-limits::coordinate),
                                       static_cast<int64>(limits::coordinate)};
inline constexpr Rule flag_list{.form = Form::Flags};
inline constexpr Rule type_name{.least = 1, .most = limits::type_bytes, .form = Form::DamageType};
inline constexpr Rule resistance_range{limits::least_resistance, limits::full_resistance};
inline constexpr Rule stack_range{1, limits::stacks};
inline constexpr Rule credit_list{.most_items = limits::credit_sources + 1};

constexpr Rule where_list(Rule rule, Form form = Form::Plain) {
  return {rule.least, rule.most, limits::where_items, rule.presence, form};
}

/// An enum's names on the wire, by value.
constexpr std::span<const std::string_view> names_of(OrderBy /*any*/) { return order_names; }
inline constexpr auto share_names = std::to_array<std::string_view>({"max_hp", "hp", "deficit"});
constexpr std::span<const std::string_view> names_of(ShareOf /*any*/) { return share_names; }
constexpr std::span<const std::string_view> names_of(RowField /*any*/) { return row_field_names; }
inline constexpr auto event_names =
    std::to_array<std::string_view>({"damage", "heal", "expire", "floor", "death", "return"});
constexpr std::span<const std::string_view> names_of(EventKind /*any*/) { return event_names; }

constexpr void describe(Is<Position> auto& m, auto&& field) {
  field({"x", 1}, m.x, required(coordinate_range), "Kept as a 32-bit float, as y and z are");
  field({"y", 2}, m.y, required(coordinate_range), "The second coordinate");
  field({"z", 3}, m.z, coordinate_range, "0 if it is left out");
}

// Monsters.

/// On the wire, a list of these is one object, with a member for each type.
constexpr void describe(Is<Resistance> auto& m, auto&& field) {
  field({"type", 1}, m.type, {1, limits::type_bytes}, "A type of damage, or all");
  field({"percent", 2}, m.percent, resistance_range, "Negative for a weakness");
}

constexpr void describe(Is<Credit> auto& m, auto&& field) {
  field({"source", 1}, m.source, or_null(id_range), "null for all that are not named");
  field({"hp", 2}, m.hp, required({1, limits::credit_hp}), "The HP that it took");
}

/// A monster's fields. The columns, views, rosters, the command line and the files follow from it.
template <Is<Monster, NewMonster, MonsterUpdate, ViewRow> T>
constexpr void describe(T& m, auto&& field) {
  constexpr bool is_new = Is<T, NewMonster>;
  constexpr bool is_row = Is<T, ViewRow>;
  constexpr Rule hp_rule = is_row ? if_set(hp_range) : hp_range;
  if constexpr (is_row) count_as_one<Row>(field);
  field({"id", 1}, m.id, is_new ? id_range : required(id_range),
        is_new ? "The id; by default one above the highest so far" : "The monster");
  field({"kind", 2}, m.kind, name_range, "What it is, such as Goblin");
  field({"hp", 3}, m.hp, Is<T, Monster> ? amount_range : hp_rule,
        is_new ? "HP at first; by default its max HP" : "HP now, which is at most its max HP");
  field({"max_hp", 4}, m.max_hp, is_new ? required(hp_range) : hp_rule, "HP when unhurt");
  field({"team", 5}, m.team, team_range, "Its team's number");
  field({"pos", 6}, m.pos, {}, "Where it stands");
  field({"flags", 7}, m.flags, flag_list, "All of its flags");
  if constexpr (!is_row) {
    field({"respawn", 8}, m.respawn_ticks, {0, limits::period_ticks},
          "Ticks from death to return; 0 for never");
    if constexpr (Is<T, MonsterUpdate>) {
      field({"add_flags", 9}, m.add_flags, flag_list, "Flags to set, after all are replaced");
      field({"remove_flags", 10}, m.remove_flags, flag_list, "Flags to clear, last of all");
    }
    field({"resist", 11}, m.resist, if_set(), "The percentage that it resists, by type or of all");
  }
  field({"floor", 12}, m.floor, if_set(amount_range), "Damage takes its HP no lower");
  field({"score", 13}, m.score, if_set(coordinate_range), "The game's own number to rank by");
  if constexpr (!is_row) {
    field({"home", 14}, m.home, if_set({.form = Form::OrEmpty}), "Where it returns to");
    field({"ledger", 15}, m.ledger, if_set(), "Keep count of the HP that each source takes");
  }
  if constexpr (Is<T, MonsterUpdate>) {
    field({"reset", 16}, m.reset, if_set(), "End its effects and credit, heal it and send it home");
  }
  if constexpr (Is<T, Monster, ViewRow>) {
    field({"shield", Key::unstored}, m.shield, if_set(), "What its effects can still absorb");
    field({"granted", Key::unstored}, m.granted, if_set(flag_list), "The flags of its effects");
  }
  if constexpr (Is<T, Monster>) {
    field({"credit", 17}, m.credit, if_set(credit_list), "The first to take any HP comes first");
  }
}

template <Is<Row, Target> T>
constexpr void describe(T& m, auto&& field) {
  field({"id", 1}, m.id, id_range, "The monster");
  field({"hp", 2}, m.hp, amount_range, "HP now");
  field({"max_hp", 3}, m.max_hp, hp_range, "HP when unhurt");
  if constexpr (Is<T, Target>) {
    field({"amount", 4}, m.amount, amount_range, "HP that the hit moved");
    field({"absorbed", 5}, m.absorbed, if_set(), "What its shields took");
  }
}

constexpr void describe(Is<Placement> auto& m, auto&& field) {
  field({"id", 4}, m.id, required(id_range), "The monster");
  flatten(m.pos, field);
  field({"score", 5}, m.score, coordinate_range, "If it is left out, the score stays");
}

constexpr void describe(Is<Hit> auto& m, auto&& field) {
  field({"id", 1}, m.id, required(id_range), "The monster");
  field({"amount", 2}, m.amount, required(amount_range), "In HP");
  field({"source", 3}, m.source, id_range, "The attacker's or healer's number");
}

constexpr void describe(Is<Death> auto& m, auto&& field) {
  field({"seq", Key::unstored}, m.seq, {}, "Counts from 1, without gaps");
  field({"tick", 1}, m.tick, {}, "When it died");
  field({"id", 2}, m.id, id_range, "The monster");
  field({"kind", 3}, m.kind, name_range, "Its kind");
  field({"team", 4}, m.team, team_range, "Its team");
  field({"pos", 5}, m.pos, {}, "Where it died");
  field({"source", 6}, m.source, or_null(id_range), "Who dealt the last hit or pulse");
  field({"overkill", 7}, m.overkill, {}, "The part of that hit which was not needed");
  field({"credit", 8}, m.credit, if_set(credit_list), "If it had a ledger, who took its HP");
}

// Effects.

constexpr void describe(Is<Effect> auto& m, auto&& field) {
  field({"name", 1}, m.name, required(name_range), "The effect's name");
  field({"damage", 2}, m.damage, amount_range, "HP that each pulse takes");
  field({"heal", 3}, m.heal, amount_range, "HP that each pulse gives");
  field({"every", 4}, m.every_ticks, period_range, "Ticks between pulses; damage and heal need it");
  field({"times", 5}, m.times, period_range, "How many pulses; by default until it is removed");
  field({"restart", 6}, m.restart, {}, "If it is there already, put off its next pulse");
  field({"absorb", 7}, m.absorb, hp_range, "A shield that takes this much damage");
  field({"resist", 8}, m.resist, {}, "The percentage that it resists, by type or of all");
  field({"flags", 9}, m.flags, flag_list, "Flags that it grants");
  field({"lasts", 10}, m.lasts_ticks, period_range, "Ticks until it ends");
  field({"max_stacks", 11}, m.max_stacks, stack_range, "Adding it again stacks it up to this");
  field({"type", 12}, m.type, type_name, "Of its damage, and the only type that it absorbs");
  field({"of", 13}, m.of, {}, "A pulse is a share of this, in hundredths of a percent");
}

constexpr void describe(Is<ActiveEffect> auto& m, auto&& field) {
  field({"name", 1}, m.name, name_range, "The effect's name");
  field({"source", 2}, m.source, or_null(id_range), "Who put it there");
  field({"damage", 3}, m.damage, amount_range, "HP that each pulse takes");
  field({"heal", 4}, m.heal, amount_range, "HP that each pulse gives");
  field({"every", 5}, m.every_ticks, {0, limits::period_ticks}, "Ticks between pulses, or 0");
  field({"times", 6}, m.times, or_null(period_range), "The pulses that are left");
  field({"next", 7}, m.next, {}, "The tick of its next pulse, or 0");
  field({"absorb", 8}, m.absorb, if_set(hp_range), "What it can still absorb");
  field({"resist", 9}, m.resist, if_set(), "What one stack resists");
  field({"flags", 10}, m.flags, if_set(flag_list), "The flags that it grants");
  field({"type", 11}, m.type, if_set(type_name), "Of its damage and its shield");
  field({"of", 12}, m.of, if_set(), "What a pulse is a share of");
  field({"ends", 13}, m.ends, if_set(), "The tick in which it ends");
  field({"stacks", 14}, m.stacks, if_set(stack_range), "How many stacks it has");
  field({"max_stacks", 15}, m.max_stacks, if_set(stack_range), "How many it may have");
}

// The combat log.

constexpr void describe(Is<Event> auto& m, auto&& field) {
  field("event", m.kind, {}, "What happened");
  field("tick", m.tick, {}, "When");
  field("id", m.id, id_range, "The monster");
  field("source", m.source,
        std::is_constant_evaluated() || m.kind > EventKind::Expire ? id_range : or_null(id_range),
        "For damage, heal and expire, who caused it");
  field("amount", m.amount, amount_range, "The HP that moved");
  field("hp", m.hp, amount_range, "The HP that is left");
  field("absorbed", m.absorbed, if_set(), "What shields took");
  field("type", m.type, type_name, "The type of the damage");
  field("effect", m.effect, name_range, "The effect that pulsed, or that expired");
  field("seq", m.seq, {}, "The number of the death record");
}

// Queries.

constexpr void describe(Is<Near> auto& m, auto&& field) {
  field("pos", m.pos, {}, "The centre, for a radius and for the order by distance");
  field("radius", m.radius, {}, "Only those this close to the centre");
  field("id", m.id, id_range, "The centre is wherever this monster is");
  field("facing", m.facing, {}, "Only those in a cone that opens this way from the centre");
  field("angle", m.angle, {0, 360}, "The cone's full width, in degrees");
}

constexpr void describe(Is<Filter> auto& m, auto&& field) {
  field("kind", m.kind, where_list(name_range, Form::OneOrMany), "Only these kinds");
  field("team", m.team, where_list(team_range, Form::OneOrMany), "Only these teams");
  field("ids", m.ids, where_list(id_range), "Only these monsters");
  field("not_ids", m.not_ids, where_list(id_range), "Not these monsters");
  field("flags", m.flags, where_list({}, Form::Flags), "Only those with all of these flags");
  field("not_flags", m.not_flags, where_list({}, Form::Flags),
        "Only those with none of these flags");
  field("near", m.near, {}, "A place, and how close to it");
  field("injured", m.injured, {}, "Only those below full HP, or if false, those at full HP");
  field("below_percent", m.below_percent, {1, 100}, "Only those under this share of their HP");
}

constexpr void describe(Is<Query> auto& m, auto&& field, Presence count = Presence::Usual) {
  field("count", m.count, count_range.with(count), "How many monsters");
  field("by", m.by, if_set(), "The order; ties go to the lower id");
  field("reverse", m.reverse, if_set(), "Turn the order round");
  field("where", m.where, if_set(), "Conditions, all of which must hold");
}

// Retries and restarts.

constexpr void describe(Is<Start> auto& m, auto&& field) {
  field({"epoch", 1}, m.epoch, name_range, "The epoch that began");
  field({"tick", 2}, m.tick, {}, "The tick then");
  field({"last_death", 3}, m.last_death, {}, "The number of the newest death then, or 0");
}

constexpr void describe(Is<Once> auto& m, auto&& field) {
  field({"writer", 1}, m.writer, required(name_range), "The writer's own name");
  field({"n", 2}, m.n, required(id_range), "Rises with each of its requests");
}

constexpr void describe(Is<Guards> auto& m, auto&& field) {
  field("once", m.once, {}, "Apply it only once: a resend gets the first result");
  field("epoch", m.epoch, {}, "Refuse if the server has restarted since this epoch");
}

static_assert(
    [] {
      const Outline row = outline_of<ViewRow>;
      return std::ranges::is_permutation(row_field_names,
                                         std::span(row.names).subspan(1, row.size - 1));
    }(),
    "each field of a ViewRow needs a RowField, and its name in row_field_names");

}  // namespace lasthit
