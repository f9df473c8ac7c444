#include "client/cli/views.hpp"

#include <fmt/ranges.h>

#include "client/cli/hp_bar.hpp"
#include "client/cli/text.hpp"
#include "proto/schema/parts.hpp"

namespace lasthit::cli {
namespace {

Span number(auto value) { return {std::to_string(value)}; }
Span unless_zero(auto value) { return {value != 0 ? fmt::to_string(value) : ""}; }

/// The fields that the tables lay out themselves. Any other gets a column before the flags.
const FlagNames row_fields_placed{"id", "kind", "hp", "max_hp", "flags", "granted"};
const FlagNames monster_fields_placed{"id",      "kind",   "hp",     "max_hp", "flags", "granted",
                                      "shield",  "floor",  "score",  "team",   "pos",   "home",
                                      "respawn", "resist", "ledger", "credit", "motion"};
const FlagNames target_fields_placed{"id", "hp", "max_hp", "amount", "absorbed"};

/// `first`, and then HP, MAX HP and HEALTH.
TArray<TableColumn> with_health(TArray<TableColumn> first) {
  first += {{"HP", Align::Right}, {"MAX HP", Align::Right}, {"HEALTH"}};
  return first;
}

Line with_health(Line first, const Health& health) {
  first += {number(health.hp), number(health.max_hp), hp_bar(health)};
  return first;
}

/// Such as `damage 20`, or `heal 2.5% of max_hp`.
std::string pulse_text(const ActiveEffect& effect) {
  if (!effect.damage && !effect.heal) return effect.on_pulse ? "call " + *effect.on_pulse : "";
  const char* const verb = effect.damage ? "damage" : "heal";
  const Hp amount = effect.damage ? *effect.damage : *effect.heal;
  if (!effect.of) return fmt::format("{} {}", verb, amount);
  return fmt::format("{} {}% of {}", verb, static_cast<double>(amount) / 100,
                     share_names.at(static_cast<std::size_t>(*effect.of)));
}

/// What follows the monster's id.
std::string event_text(const Event& event) {
  const std::string effect(event.effect.value_or(""));
  const std::string from = event.source ? fmt::format(" from {}", *event.source) : "";
  const std::string cause = from + (event.effect ? " (" + effect + ")" : "");
  const Hp hp = event.hp.value_or(0);
  switch (event.kind) {
    case EventKind::Damage:
      return fmt::format("took {} {}damage{}{}, {} HP left", event.amount.value_or(0),
                         event.type ? *(*event.type + " ") : "", cause,
                         absorbed_text(event.absorbed), hp);
    case EventKind::Heal:
      return fmt::format("got {} healing{}, {} HP now", event.amount.value_or(0), cause, hp);
    case EventKind::Expire:
      return fmt::format("lost the effect {}{}", effect, from);
    case EventKind::Floor:
      return fmt::format("reached its floor of {} HP", hp);
    case EventKind::Death:
      return fmt::format("died (death {})", event.seq.value_or(0));
    case EventKind::Reset:
      return fmt::format("was reset to {} HP", hp);
    case EventKind::Arrive:
      return "arrived at " + value_text(event.pos);
    case EventKind::Emit:
      return "emit " + event.name.value_or("") + (event.data ? " " + event.data->text() : "");
    case EventKind::Print:
      return "print " + std::string(FString(event.text.value_or("")).Replace("\t", " "));
    case EventKind::ScriptError:
      return fmt::format("{} failed: {}", event.function.value_or(""), event.message.value_or(""));
    case EventKind::Return:
      break;
  }
  return fmt::format("respawned with {} HP", hp);
}

/// Three or more consecutive ids become a range.
std::string ids_text(const TArray<Id>& ids) {
  std::string text;
  for (int32 first = 0; first < ids.Num(); ++first) {
    int32 last = first;
    while (last + 1 < ids.Num() && ids[last + 1] == ids[last] + 1) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ", ", ids[first]);
    if (last - first >= 2) {
      text += fmt::format("-{}", ids[last]);
      first = last;
    }
  }
  return text;
}

}  // namespace

TArray<TableColumn> monster_columns(Fields shown) {
  TArray<TableColumn> columns = with_health({{"ID", Align::Right}, {"KIND"}});
  columns += {if_used("SHIELD", Align::Right), if_used("FLOOR", Align::Right),
              if_used("SCORE", Align::Right)};
  if (shown == Fields::Whole) {
    columns += {{"TEAM", Align::Right},    {"POSITION"},      if_used("HOME"),
                {"RESPAWN", Align::Right}, if_used("RESIST"), if_used("CREDIT")};
    columns = field_columns<Monster>(columns, monster_fields_placed);
  }
  columns.Add({"FLAGS"});
  return columns;
}

Line monster_cells(const Monster& monster, Fields shown) {
  Line row = with_health({number(monster.id), {std::string(monster.kind)}},
                         {monster.hp, monster.max_hp, monster.floor, monster.shield});
  row += {unless_zero(monster.shield), unless_zero(monster.floor), unless_zero(monster.score)};
  if (shown == Fields::Whole) {
    const bool has_empty_ledger = monster.ledger && monster.credit.IsEmpty();
    row += {number(monster.team),
            {position_text(monster.pos)},
            {monster.home ? position_text(*monster.home) : ""},
            monster.respawn_ticks == 0 ? Span{"never"} : number(monster.respawn_ticks),
            {resist_text(monster.resist)},
            {has_empty_ledger ? "none yet" : value_text(monster.credit)}};
    row = field_cells(row, monster, monster_fields_placed);
  }
  row.Add({flags_text(monster.flags, monster.granted)});
  return row;
}

Table monster_table(const TArray<Monster>& monsters, Fields shown) {
  Table table(monster_columns(shown));
  for (const Monster& monster : monsters) table.add(monster_cells(monster, shown));
  return table;
}

Table effect_table(const TArray<ActiveEffect>& effects) {
  Table table({{"NAME"},
               {"SOURCE", Align::Right},
               if_used("PULSE"),
               if_used("EVERY", Align::Right),
               if_used("TIMES", Align::Right),
               if_used("NEXT", Align::Right),
               if_used("TYPE"),
               if_used("STACKS", Align::Right),
               if_used("SHIELD", Align::Right),
               if_used("RESIST"),
               if_used("GRANTS"),
               if_used("ARMOR", Align::Right),
               if_used("SPEED", Align::Right),
               if_used("ENDS", Align::Right)});
  for (const ActiveEffect& effect : effects) {
    const bool is_endless = effect.next != 0 && !effect.times;
    table.add(
        {{std::string(effect.name)},
         effect.source ? number(*effect.source) : Span{"none"},
         {pulse_text(effect)},
         unless_zero(effect.every_ticks),
         is_endless ? Span{"endless"} : unless_zero(effect.times.value_or(0)),
         unless_zero(effect.next),
         {std::string(effect.type.value_or(""))},
         {effect.stacks ? fmt::format("{} of {}", *effect.stacks, effect.max_stacks.value_or(1))
                        : ""},
         unless_zero(effect.absorb.value_or(0)),
         {resist_text(effect.resist)},
         {flags_text(effect.flags)},
         unless_zero(effect.armor),
         {effect.speed_percent != 0 ? fmt::format("{:+}%", effect.speed_percent) : ""},
         effect.permanent ? Span{"never"} : unless_zero(effect.ends.value_or(0))});
  }
  return table;
}

void print_monsters(const Console& console, Tick tick, const TArray<Monster>& monsters,
                    Fields shown) {
  console.print(monster_table(monsters, shown));
  print_summary(tick, counted(monsters.Num(), "monster"));
}

template <Is<Target, CastTarget> T>
void print_targets(const Console& console, const TArray<T>& targets,
                   const std::string& amount_title) {
  TArray<TableColumn> columns = with_health({{"ID", Align::Right}, {amount_title, Align::Right}});
  columns.Add(if_used("ABSORBED", Align::Right));
  columns = field_columns<T>(columns, target_fields_placed);
  Table table(columns += {{""}});
  for (const T& target : targets) {
    Line row = with_health({number(target.id), number(target.amount)}, {target.hp, target.max_hp});
    row.Add(unless_zero(target.absorbed));
    row = field_cells(row, target, target_fields_placed);
    table.add(row += {{target.hp == 0 ? "killed" : "", Style::Red}});
  }
  console.print(table);
}
template void print_targets(const Console&, const TArray<Target>&, const std::string&);
template void print_targets(const Console&, const TArray<CastTarget>&, const std::string&);

Table row_table(const TArray<ViewRow>& rows) {
  TArray<TableColumn> columns = field_columns<ViewRow>({{"ID", Align::Right},
                                                        if_used("KIND"),
                                                        if_used("HP", Align::Right),
                                                        if_used("MAX HP", Align::Right),
                                                        if_used("HEALTH")},
                                                       row_fields_placed);
  Table table(columns += {if_used("FLAGS")});
  for (const ViewRow& row : rows) {
    const Health health{row.hp, row.max_hp, row.floor.value_or(0), row.shield.value_or(0)};
    Line cells = field_cells({number(row.id),
                              {value_text(row.kind)},
                              unless_zero(row.hp),
                              unless_zero(row.max_hp),
                              row.hp > 0 && row.max_hp > 0 ? hp_bar(health) : Span()},
                             row, row_fields_placed);
    cells.Add({flags_text(row.flags.value_or(FlagNames()), row.granted.value_or(FlagNames()))});
    table.add(std::move(cells));
  }
  return table;
}

void print_rows(const Console& console, Tick tick, const TArray<ViewRow>& rows) {
  console.print(row_table(rows));
  print_summary(tick, counted(rows.Num(), "monster"));
}

void print_zones(const Console& console, const ZonesResult& result, Fields shown) {
  TArray<TableColumn> columns{{"ZONE"}};
  columns += monster_columns(shown);
  Table table(std::move(columns));
  for (const auto& [zone, monster] : result.monsters) {
    Line row{{to_string(result.zones[zone].zone)}};
    row += monster_cells(monster, shown);
    table.add(std::move(row));
  }
  console.print(table);

  for (int32 index = 0; index < result.zones.Num(); ++index) {
    const auto& [zone, tick] = result.zones[index];
    const int64 share = std::ranges::count(result.monsters, index, &ZonedMonster::zone);
    print_summary(tick, fmt::format("{} from {}", counted(share, "monster"), to_string(zone)));
  }
}

void print_data(const Console& console, Tick tick, const Data& data) {
  Table table({{"NAME"}, {"VALUE"}});
  for (const auto& [name, value] : data) table.add({{name}, {json_text(value)}});
  console.print(table);
  print_summary(tick, counted(data.Num(), "member"));
}

void print_death(const Death& death) {
  Console::print_line(fmt::format(
      "death {}, tick {}: {} #{} of team {} at {}{}, overkill {}{}{}{}", death.seq, death.tick,
      std::string_view(death.kind), death.id, death.team, position_text(death.pos),
      death.source ? fmt::format(", killed by {}", *death.source) : "", death.overkill,
      death.credit.IsEmpty() ? "" : "; credit " + credit_text(death.credit),
      death.go ? "; order " + order_text(*death.go) : "",
      death.data.IsEmpty() ? "" : "; data " + json_text(death.data)));
}

void print_combat_event(const Event& event) {
  print_summary(event.tick,
                (event.id != no_id ? fmt::format("#{} ", event.id) : "") + event_text(event));
}

void print_summary(Tick tick, std::string_view text) {
  Console::print_line(fmt::format("tick {}: {}", tick, text));
}

void print_ids(std::string_view label, const TArray<Id>& ids) {
  if (!ids.IsEmpty()) Console::print_line(fmt::format("{}: {}", label, ids_text(ids)));
}

}  // namespace lasthit::cli
