#include <nlohmann/json.hpp>

#include "client/cli/files.hpp"
#include "client/cli/json_views.hpp"
#include "client/cli/roster/command.hpp"
#include "client/cli/roster/spawning.hpp"

namespace lasthit::cli::roster {
namespace {

ReadOptions options_of(const Arguments& arguments) {
  ReadOptions options{.columns = parse_choices(arguments.texts("--column")),
                      .encoding = arguments.text("--encoding").value_or("UTF-8"),
                      .skip_without_hp = arguments.has("--skip-without-hp")};
  if (!is_encoding(options.encoding))
    reject("--encoding", options.encoding, "a name from `iconv --list`");
  if (arguments.has("--first-row")) {
    arguments.read("--first-row", options.first_row.emplace(), 1,
                   std::numeric_limits<int32>::max());
  }
  if (const auto word = arguments.text("--comments")) {
    if (word != "skip" && word != "read") reject("--comments", *word, "skip or read");
    options.skip_comments = word == "skip";
  }
  if (const auto mark = arguments.text("--decimal")) {
    if (mark != "point" && mark != "comma") reject("--decimal", *mark, "point or comma");
    options.decimal = mark == "point" ? DecimalMark::Point : DecimalMark::Comma;
  }
  return options;
}

void refuse_if_bad(const Problems& problems, const std::string& source) {
  if (problems.count == 0) return;
  for (const std::string& problem : problems.first)
    Console::warn(fmt::format("{}: {}", source, problem));
  const int64 untold = problems.count - problems.first.Num();
  throw std::runtime_error(
      fmt::format("{}nothing was imported{}{}",
                  untold > 0 ? "and " + counted(untold, "more problem") + "; " : "",
                  problems.cures.IsEmpty() ? "" : "; try adding ", fmt::join(problems.cures, " ")));
}

/// Without a tick, it is a dry run.
void print_json(const Roster& roster, std::optional<Tick> tick, bool is_checked) {
  Json report{{"dry_run", !tick},
              {"imported", tick ? roster.monsters : 0},
              {"monsters", roster.monsters},
              {"rows", roster.entries.Num()},
              {"server_checked", is_checked},
              {"encoding", roster.encoding},
              {"used", Json::array()},
              {"passed_over", roster.ignored_columns},
              {"ignored_rows", roster.ignored_rows},
              {"skipped_rows", roster.skipped_rows}};
  for (const auto& [name, field] : roster.used)
    report["used"].push_back({{"column", name}, {"field", field}});
  if (tick) report["tick"] = *tick;
  print_report(std::move(report));
}

void print_columns(const Roster& roster) {
  const auto print_if = [](bool holds, const std::string& line) {
    holds ? Console::print_line(line) : void();
  };
  Names used;
  for (const auto& [name, field] : roster.used)
    used.Add(name == field ? name : fmt::format("{} as {}", name, field));
  Console::print_line(fmt::format("read {} of {}, in {}", counted(roster.entries.Num(), "row"),
                                  roster.format, roster.encoding));
  print_if(!used.IsEmpty(), fmt::format("columns used: {}", fmt::join(used, ", ")));
  print_if(!roster.ignored_columns.IsEmpty(),
           fmt::format("columns ignored: {}", fmt::join(roster.ignored_columns, ", ")));
  print_if(roster.ignored_rows > 0, "ignored " + counted(roster.ignored_rows, "row") +
                                        " of comments, headings, types or units");
  print_if(roster.skipped_rows > 0,
           "skipped " + counted(roster.skipped_rows, "row") + " without HP");
}

void print_preview(const Console& console, const TArray<Entry>& entries) {
  constexpr std::size_t most = 20;
  Table table(field_columns<NewMonster>({{"LINE", Align::Right}, {"COUNT", Align::Right}}));
  for (const auto& [monster, count, line] :
       std::span(entries).first(std::min(entries.size(), most)))
    table.add(field_cells({{std::to_string(line)}, {std::to_string(count)}}, monster));
  console.print(table);
  if (entries.size() > most)
    Console::print_line("and " + counted(entries.Num() - int64{most}, "more row"));
}

void import_roster(const Arguments& arguments, Console& console) {
  ReadOptions options = options_of(arguments);
  const std::string path = arguments.text("FILE").value_or("-");
  const std::string bytes = read_file(path);

  // A file's own faults are worth telling even without a server.
  std::optional<std::string> unreachable;
  try {
    options.known_flags = console.call(Info{}).flags;
  } catch (const ConnectionError& error) {
    unreachable = error.what();
  }
  Roster roster = read_roster(bytes, options);
  if (!unreachable) check_ids_are_free(roster, console);
  refuse_if_bad(roster.problems, path == "-" ? "standard input" : path);

  std::optional<Tick> tick;
  if (!arguments.has("--dry-run")) {
    if (unreachable) throw ConnectionError(*unreachable);
    tick = spawn_roster(roster, console);
  }
  if (unreachable) Console::warn(*unreachable + "; flag names and taken ids were not checked");
  if (console.json()) return print_json(roster, tick, !unreachable);
  print_columns(roster);
  if (tick) return print_summary(*tick, "imported " + counted(roster.monsters, "monster"));
  print_preview(console, roster.entries);
  Console::print_line("dry run: would import " + counted(roster.monsters, "monster"));
}

}  // namespace

Command import_command() {
  return {"import",
          "Spawn the monsters of a CSV, TSV, JSON or JSON Lines file",
          {"import horde.csv", "import horde.csv --column max_hp=Toughness --dry-run"},
          {{"FILE", "", "The roster, or - for standard input", Occurs::Required},
           {"--column", "FIELD=HEADER",
            fmt::format("Read a field from this column: {}. HEADER may be a column's number, "
                        "a JSON path such as Stats.Life, or empty for no column. May be repeated",
                        fmt::join(field_names(), ", ")),
            Occurs::Repeated},
           {"--decimal", "point|comma", "The decimal mark, for a number such as 1,500"},
           {"--encoding", "NAME", "Of a file with no byte-order mark (default: UTF-8)"},
           {"--first-row", "LINE", "The line of a table's first monster"},
           {"--comments", "skip|read", "For rows that start with #, // or ; but have HP"},
           {"--skip-without-hp", "", "Leave out rows that have no HP, and count them"},
           {"--dry-run", "", "Check the file and show what it holds, but spawn nothing"}},
          import_roster};
}

}  // namespace lasthit::cli::roster
