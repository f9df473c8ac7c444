#include "client/cli/zone_views.hpp"

#include <fmt/format.h>

#include "client/cli/text.hpp"
#include "proto/codec/json_writer.hpp"

namespace lasthit::cli {
namespace {

struct MonsterJson {
  const Monster* monster;
  std::string zone;
  Fields shown;
};

struct ZoneJson {
  std::string zone;
  Tick tick;
};

struct RankingJson {
  TArray<MonsterJson> monsters;
  TArray<ZoneJson> zones;
};

void describe(const MonsterJson& m, auto&& field) {
  if (m.shown == Fields::Whole) {
    describe(*m.monster, field);
  } else {
    const Row row{m.monster->id, m.monster->hp, m.monster->max_hp};
    describe(row, field);
  }
  field("zone", std::string_view(m.zone));
}

void describe(const ZoneJson& m, auto&& field) {
  field("zone", std::string_view(m.zone));
  field("tick", m.tick);
}

void describe(const RankingJson& m, auto&& field) {
  field("monsters", m.monsters);
  field("zones", m.zones);
}

}  // namespace

void print_zones(const Console& console, const ZonesResult& result, Fields shown) {
  TArray<TableColumn> columns{{"ZONE"}};
  columns += monster_columns(shown);
  Table table(std::move(columns));
  for (const auto& [zone, monster] : result.monsters) {
    TArray<Span> row{{to_string(result.zones[zone].zone)}};
    row += monster_cells(monster, shown);
    table.add(std::move(row));
  }
  if (!result.monsters.IsEmpty()) console.print(table);

  for (int32 index = 0; index < result.zones.Num(); ++index) {
    const auto& [zone, tick] = result.zones[index];
    const int64 share = std::ranges::count(result.monsters, index, &ZonedMonster::zone);
    print_summary(tick, fmt::format("{} from {}", counted(share, "monster"), to_string(zone)));
  }
}

void print_zones_json(const ZonesResult& result, Fields shown) {
  RankingJson ranking;
  for (const auto& [zone, tick] : result.zones) ranking.zones.Add({to_string(zone), tick});
  for (const auto& [zone, monster] : result.monsters) {
    ranking.monsters.Add({&monster, ranking.zones[zone].zone, shown});
  }
  Bytes text;
  JsonWriter(text).value(ranking);
  Console::print_json(text_of(text));
}

}  // namespace lasthit::cli
