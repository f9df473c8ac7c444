#include "client/cli/roster/reports.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "client/cli/json_views.hpp"
#include "client/cli/text.hpp"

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
  if (!roster.ignored_columns.IsEmpty())
    Console::print_line(
        fmt::format("columns ignored: {}", fmt::join(roster.ignored_columns, ", ")));
  if (roster.ignored_rows > 0)
    Console::print_line("ignored " + counted(roster.ignored_rows, "row") +
                        " of comments, headings, types or units");
  if (roster.skipped_rows > 0)
    Console::print_line("skipped " + counted(roster.skipped_rows, "row") + " without HP");
}

void print_preview(const Console& console, const TArray<Entry>& entries) {
  TArray<TableColumn> columns{{"LINE", Align::Right}, {"COUNT", Align::Right}};
  columns += monster_columns(Fields::Whole);
  Table table(std::move(columns));
  for (int32 index = 0; index < std::min(entries.Num(), rows_previewed); ++index) {
    const auto& [monster, count, line] = entries[index];
    Line cells = monster_cells(
        {monster.id.value_or(0), monster.kind, monster.hp.value_or(monster.max_hp), monster.max_hp,
         monster.team, monster.pos, monster.flags, monster.respawn_ticks, monster.resist,
         monster.floor, monster.score, monster.home, monster.ledger},
        Fields::Whole);
    if (!monster.id) cells[0].text = "next";
    Line row{{std::to_string(line)}, {std::to_string(count)}};
    row += cells;
    table.add(std::move(row));
  }
  console.print(table);
  if (entries.Num() <= rows_previewed) return;
  Console::print_line("and " + counted(entries.Num() - rows_previewed, "more row"));
}

/// Without a tick, it is a dry run.
void print_json(const Roster& roster, std::optional<Tick> tick, bool checked) {
  Json used = Json::array();
  for (const auto& [field, name] : roster.used) {
    used.push_back({{"column", name}, {"field", name_of(field)}});
  }
  Json report{
      {"tick", tick.value_or(0)},
      {"dry_run", !tick},
      {"imported", tick ? roster.monsters : 0},
      {"monsters", roster.monsters},
      {"rows", roster.entries.Num()},
      {"server_checked", checked},
      {"encoding", roster.encoding},
      {"used", used},
      {"passed_over", std::vector(roster.ignored_columns.begin(), roster.ignored_columns.end())},
      {"ignored_rows", roster.ignored_rows},
      {"skipped_rows", roster.skipped_rows}};
  if (!tick) report.erase("tick");
  print_report(std::move(report));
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
  throw std::runtime_error(fmt::format("{}nothing was imported{}{}", more,
                                       problems.cures().IsEmpty() ? "" : "; try adding ",
                                       fmt::join(problems.cures(), " ")));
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

void report_export(const Console& console, const Exported& exported, const std::string& path) {
  if (console.json()) {
    return print_report(
        {{"tick", exported.tick}, {"exported", exported.monsters}, {"waiting", exported.waiting}});
  }
  print_summary(exported.tick, "exported " + counted(exported.monsters, "monster") + " to " + path);
}

}  // namespace lasthit::cli::roster
