#include "client/cli/roster/import_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/cli/text.hpp"
#include "client/cli/views.hpp"
#include "proto/codec/json_writer.hpp"

namespace lasthit::cli::roster {
namespace {

constexpr int32 rows_previewed = 20;

void print_columns(const Roster& roster) {
  Console::print_line(fmt::format("read {} of {}, in {}", counted(roster.entries.Num(), "row"),
                                  roster.format, roster.encoding));
  Names used;
  for (const auto& [field, name] : roster.used) {
    used.Add(name == name_of(field) ? name : fmt::format("{} as {}", name, name_of(field)));
  }
  if (!used.IsEmpty()) Console::print_line(fmt::format("columns used: {}", fmt::join(used, ", ")));
  if (roster.passed_over.IsEmpty()) return;
  Console::print_line(fmt::format("passed over: {}", fmt::join(roster.passed_over, ", ")));
}

void print_preview(const Console& console, const TArray<Entry>& entries) {
  TArray<TableColumn> columns{{"LINE", Align::Right}, {"COUNT", Align::Right}};
  columns += monster_columns(Fields::Whole);
  Table table(std::move(columns));
  for (int32 index = 0; index < std::min(entries.Num(), rows_previewed); ++index) {
    const auto& [monster, count, line] = entries[index];
    TArray<Span> cells = monster_cells(
        {monster.id.value_or(0), monster.kind, monster.hp.value_or(monster.max_hp), monster.max_hp,
         monster.team, monster.pos, monster.flags, monster.respawn_ticks},
        Fields::Whole);
    if (!monster.id) cells[0].text = "next";
    TArray<Span> row{{std::to_string(line)}, {std::to_string(count)}};
    row += cells;
    table.add(std::move(row));
  }
  if (!entries.IsEmpty()) console.print(table);
  if (entries.Num() <= rows_previewed) return;
  Console::print_line("and " + counted(entries.Num() - rows_previewed, "more row"));
}

/// Without a tick, it is a dry run.
void print_json(const Roster& roster, std::optional<Tick> tick, bool checked) {
  Bytes text;
  JsonWriter json(text);
  json.raw("{");
  json("tick", tick);
  json("dry_run", !tick);
  json("imported", tick ? roster.monsters : 0);
  json("monsters", roster.monsters);
  json("rows", roster.entries.Num());
  json("server_checked", checked);
  json("encoding", std::string_view(roster.encoding));
  json.raw(R"("used":[)");
  for (const auto& [field, name] : roster.used) {
    json.raw("{");
    json("column", std::string_view(name));
    json("field", name_of(field));
    json.close('}');
    json.raw(",");
  }
  json.close(']');
  json.raw(",");
  TArray<FString> passed_over;
  for (const std::string& name : roster.passed_over) passed_over.Add(name);
  json("passed_over", passed_over);
  json.close('}');
  Console::print_json(text_of(text));
}

}  // namespace

void refuse_if_bad(const Roster& roster, const std::string& source) {
  const Problems& problems = roster.problems;
  if (problems.count() == 0) return;
  for (const std::string& problem : problems.first()) {
    Console::warn(fmt::format("{}: {}", source, problem));
  }
  const int64 untold = problems.count() - problems.first().Num();
  const std::string more = untold > 0 ? "and " + counted(untold, "more problem") + "; " : "";
  throw std::runtime_error(more + "nothing was imported");
}

void report_import(const Console& console, const Roster& roster, Tick tick) {
  if (console.json()) return print_json(roster, tick, true);
  print_columns(roster);
  print_summary(tick, "imported " + counted(roster.monsters, "monster"));
}

void report_dry_run(const Console& console, const Roster& roster, bool checked) {
  if (console.json()) return print_json(roster, std::nullopt, checked);
  print_columns(roster);
  print_preview(console, roster.entries);
  Console::print_line("dry run: would import " + counted(roster.monsters, "monster"));
}

}  // namespace lasthit::cli::roster
