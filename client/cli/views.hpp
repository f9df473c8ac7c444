// Monsters as people read them.
#pragma once

#include <lasthit/client/zones.hpp>

#include "client/cli/console.hpp"
#include "client/cli/value_text.hpp"

namespace lasthit::cli {

/// Brief leaves out the team, the position, the home, the respawn time, resistances and credit.
enum class Fields : uint8 { Brief, Whole };

TArray<TableColumn> monster_columns(Fields shown);
Line monster_cells(const Monster& monster, Fields shown);
Table monster_table(const TArray<Monster>& monsters, Fields shown);
/// With a column for each field that the rows have.
Table row_table(const TArray<ViewRow>& rows);
Table effect_table(const TArray<ActiveEffect>& effects);

/// `amount_title` heads the column of HP changed.
template <Is<Target, CastTarget> T>
void print_targets(const Console& console, const TArray<T>& targets,
                   const std::string& amount_title);

/// These two print the table, unless it would be empty, and then the count.
void print_rows(const Console& console, Tick tick, const TArray<ViewRow>& rows);
void print_monsters(const Console& console, Tick tick, const TArray<Monster>& monsters,
                    Fields shown);
/// The same, with each zone's tick and share of the table.
void print_zones(const Console& console, const ZonesResult& result, Fields shown);

void print_data(const Console& console, Tick tick, const Data& data);
void print_death(const Death& death);
void print_combat_event(const Event& event);

/// Prints "tick 812: " and the text.
void print_summary(Tick tick, std::string_view text);
/// Prints such as "killed: 3, 7-9", or nothing if there are no ids.
void print_ids(std::string_view label, const TArray<Id>& ids);

}  // namespace lasthit::cli
