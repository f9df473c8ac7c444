// The descriptions of what requests and results are made of: monsters, effects and events.
// Stored members keep their tags and their order for good. A new one takes a new tag.
#pragma once

#include "proto/schema/movement.hpp"

namespace lasthit {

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

constexpr void describe(Is<EffectSummary> auto& m, auto&& field) {
  field({"name", 1}, m.name, name_range, "The effect's name");
  field({"stacks", 2}, m.stacks, stack_range, "How many stacks it has");
  field({"ends", 3}, m.ends, {}, "The tick in which it ends");
}

constexpr void describe_hit(auto& m, auto& field) {
  field({"amount", 27}, m.amount, amount_range, "HP that the hit moved");
  field({"absorbed", 28}, m.absorbed, if_set(), "What its shields took");
}

/// A monster's fields. The columns, views, rosters, the command line and the files follow from it.
template <Is<Monster, NewMonster, MonsterUpdate, ViewRow, CastTarget> T>
constexpr void describe(T& m, auto&& field) {
  constexpr bool is_new = Is<T, NewMonster>;
  constexpr bool is_row = Is<T, ViewRow, CastTarget>;
  constexpr Rule hp_rule = Is<T, ViewRow> ? if_set(hp_range) : hp_range;
  // A snapshot leaves out what follows from effects and walks. A cast's kept result cannot.
  const auto derived = [](uint8 tag) { return Is<T, Monster> ? Key::unstored : tag; };
  if constexpr (is_row) {
    count_as_one<std::conditional_t<Is<T, ViewRow>, Row, Target>>(field);
    count_as_one<ViewFields>(field);
  }
  field({"id", 1}, m.id, is_new ? id_range : required(id_range),
        is_new ? "The id; by default one above the highest so far" : "The monster");
  field({"kind", 2}, m.kind, name_range, "What it is, such as Goblin");
  field({"hp", 3}, m.hp, Is<T, Monster, CastTarget> ? amount_range : hp_rule,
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
  if constexpr (Is<T, Monster> || is_row) {
    field({"shield", derived(18)}, m.shield, if_set(), "What its effects can still absorb");
    field({"granted", derived(19)}, m.granted, if_set(flag_list), "The flags of its effects");
  }
  if constexpr (Is<T, Monster>) {
    field({"credit", 17}, m.credit, if_set(credit_list), "The first to take any HP comes first");
  }
  field({"armor", 20}, m.armor, if_set(armor_range), "A hit is cut to 100 / (100 + armor)");
  field({"speed", 21}, m.speed, if_set(speed_range), "Units that it walks in a tick");
  field({"data", 22}, m.data, if_set(monster_data), "The game's own values");
  if constexpr (Is<T, MonsterUpdate>) {
    field({"unset", 23}, m.unset, name_range, "Members to take out of its data first");
  }
  if constexpr (!is_row) field({"go", derived(24)}, m.go, if_set(), "Its order to walk");
  if constexpr (Is<T, Monster> || is_row) {
    field({"motion", derived(25)}, m.motion, if_set(), "The straight leg that it is on");
  }
  if constexpr (is_row) field({"effects", 26}, m.effects, {}, "Oldest first");
  if constexpr (Is<T, CastTarget>) describe_hit(m, field);
}

template <Is<Row, Target> T>
constexpr void describe(T& m, auto&& field) {
  field({"id", 1}, m.id, id_range, "The monster");
  field({"hp", 3}, m.hp, amount_range, "HP now");
  field({"max_hp", 4}, m.max_hp, hp_range, "HP when unhurt");
  if constexpr (Is<T, Target>) describe_hit(m, field);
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
  field({"score", 9}, m.score, if_set(coordinate_range), "Its score");
  field({"data", 10}, m.data, if_set(monster_data), "Its data");
  field({"go", 11}, m.go, if_set(), "The order that it had");
}

// Effects.

constexpr void describe(Is<Effect> auto& m, auto&& field) {
  field({"name", 1}, m.name, required(name_range), "The effect's name");
  field({"damage", 2}, m.damage, amount_range, "HP that each pulse takes");
  field({"heal", 3}, m.heal, amount_range, "HP that each pulse gives");
  field({"every", 4}, m.every_ticks, period_range, "Ticks between pulses, if it has any");
  field({"times", 5}, m.times, period_range, "How many pulses; by default until it is removed");
  field({"restart", 6}, m.restart, {}, "If it is there already, put off its next pulse");
  field({"absorb", 7}, m.absorb, hp_range, "A shield that takes this much damage");
  field({"resist", 8}, m.resist, {}, "The percentage that it resists, by type or of all");
  field({"flags", 9}, m.flags, flag_list, "Flags that it grants");
  field({"lasts", 10}, m.lasts_ticks, period_range, "Ticks until it ends");
  field({"max_stacks", 11}, m.max_stacks, stack_range, "Adding it again stacks it up to this");
  field({"type", 12}, m.type, type_name, "Of its damage, and the only type that it absorbs");
  field({"of", 13}, m.of, {}, "A pulse is a share of this, in hundredths of a percent");
  field({"armor", 14}, m.armor, effect_armor_range, "Armour that it adds, or takes away");
  field({"speed_percent", 15}, m.speed_percent, speed_percent_range, "A haste, or below 0 a slow");
  field({"permanent", 16}, m.permanent, if_set(), "It outlives reset and death");
  field({"on_pulse", 17}, m.on_pulse, name_range, "The script's function that each pulse calls");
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
  field({"armor", 16}, m.armor, if_set(effect_armor_range), "The armour of one stack");
  field({"speed_percent", 17}, m.speed_percent, if_set(speed_percent_range), "Of one stack");
  field({"permanent", 18}, m.permanent, if_set(), "It outlives reset and death");
  field({"on_pulse", 19}, m.on_pulse, name_range, "The script's function that each pulse calls");
}

// The combat log.

constexpr void describe(Is<Event> auto& m, auto&& field) {
  field("event", m.kind, {}, "What happened");
  field("tick", m.tick, {}, "When");
  field("id", m.id,
        !std::is_constant_evaluated() && m.id == no_id ? id_range.with(Presence::Absent) : id_range,
        "The monster, unless it is a script's event about none");
  field("source", m.source,
        std::is_constant_evaluated() || m.kind > EventKind::Expire ? id_range : or_null(id_range),
        "For damage, heal and expire, who caused it");
  field("amount", m.amount, amount_range, "The HP that moved");
  field("hp", m.hp, amount_range, "The HP that is left");
  field("absorbed", m.absorbed, if_set(), "What shields took");
  field("type", m.type, type_name, "The type of the damage");
  field("effect", m.effect, name_range, "The effect that pulsed, or that expired");
  field("seq", m.seq, {}, "The number of the death record");
  field("pos", m.pos, {}, "Where it arrived");
  field("name", m.name, name_range, "The name that a script has emitted");
  field("data", m.data, {}, "What it has emitted with that");
  field("text", m.text, {}, "What a script has printed");
  field("function", m.function, name_range, "The hook that has failed");
  field("message", m.message, {}, "Why it has");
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
