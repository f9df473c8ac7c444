#include "client/cli/views.hpp"

#include <fmt/format.h>

#include "client/cli/text.hpp"

namespace lasthit::cli {
namespace {

Span number(auto value) { return {std::to_string(value)}; }

/// `first`, and then HP, MAX HP and HEALTH.
TArray<TableColumn> with_health(TArray<TableColumn> first) {
  first += {{"HP", Align::Right}, {"MAX HP", Align::Right}, {"HEALTH"}};
  return first;
}

Line with_health(Line first, const auto& monster) {
  first += {number(monster.hp), number(monster.max_hp), hp_bar(monster.hp, monster.max_hp)};
  return first;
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
  if (shown == Fields::Whole) {
    columns += {{"TEAM", Align::Right}, {"POSITION"}, {"RESPAWN", Align::Right}};
  }
  columns.Add({"FLAGS"});
  return columns;
}

Line monster_cells(const Monster& monster, Fields shown) {
  Line row = with_health({number(monster.id), {std::string(monster.kind)}}, monster);
  if (shown == Fields::Whole) {
    row.Add(number(monster.team));
    row.Add({position_text(monster.pos)});
    row.Add(monster.respawn_ticks == 0 ? Span{"never"} : number(monster.respawn_ticks));
  }
  row.Add({flags_text(monster.flags)});
  return row;
}

Table monster_table(const TArray<Monster>& monsters, Fields shown) {
  Table table(monster_columns(shown));
  for (const Monster& monster : monsters) table.add(monster_cells(monster, shown));
  return table;
}

void print_monsters(const Console& console, Tick tick, const TArray<Monster>& monsters,
                    Fields shown) {
  console.print(monster_table(monsters, shown));
  print_summary(tick, counted(monsters.Num(), "monster"));
}

void print_targets(const Console& console, const TArray<Target>& targets,
                   const std::string& amount_title) {
  TArray<TableColumn> columns = with_health({{"ID", Align::Right}, {amount_title, Align::Right}});
  columns.Add({""});
  Table table(std::move(columns));
  for (const Target& target : targets) {
    Line row = with_health({number(target.id), number(target.amount)}, target);
    row.Add({target.hp == 0 ? "killed" : "", Style::Red});
    table.add(std::move(row));
  }
  console.print(table);
}

void print_rows(const Console& console, Tick tick, const TArray<Row>& rows) {
  Table table(with_health({{"ID", Align::Right}}));
  for (const Row& monster : rows) table.add(with_health({number(monster.id)}, monster));
  console.print(table);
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

void print_death(const Death& death) {
  Console::print_line(fmt::format(
      "death {}, tick {}: {} #{} of team {} at {}{}, overkill {}", death.seq, death.tick,
      std::string_view(death.kind), death.id, death.team, position_text(death.pos),
      death.source ? fmt::format(", killed by {}", *death.source) : "", death.overkill));
}

std::string position_text(const Position& pos) {
  return fmt::format("{},{},{}", pos.x, pos.y, pos.z);
}

std::string flags_text(const FlagNames& flags) { return std::string(FString::Join(flags, " | ")); }

std::string storage_text(const InfoResult& info) {
  return info.storage.IsEmpty() ? "unknown" : std::string(info.storage);
}

void print_summary(Tick tick, std::string_view text) {
  Console::print_line(fmt::format("tick {}: {}", tick, text));
}

void print_ids(std::string_view label, const TArray<Id>& ids) {
  if (!ids.IsEmpty()) Console::print_line(fmt::format("{}: {}", label, ids_text(ids)));
}

}  // namespace lasthit::cli
