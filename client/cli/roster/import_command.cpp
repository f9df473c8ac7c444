#include "client/cli/roster/command.hpp"
#include "client/cli/roster/decoding.hpp"
#include "client/cli/roster/files.hpp"
#include "client/cli/roster/reports.hpp"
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
  refuse_if_bad(roster, path == "-" ? "standard input" : path);

  if (arguments.has("--dry-run")) {
    if (unreachable) Console::warn(*unreachable + "; flag names and taken ids were not checked");
    return report_dry_run(console, roster, !unreachable);
  }
  if (unreachable) throw ConnectionError(*unreachable);
  report_import(console, roster, spawn_roster(roster, console.client(), console.guards()));
}

}  // namespace

Command import_command() {
  return {
      "import",
      "Spawn the monsters of a CSV, TSV, JSON or JSON Lines file",
      {"import horde.csv", "import horde.csv --column max_hp=Toughness --dry-run"},
      {{"FILE", "", "The roster, or - for standard input", Occurs::Required},
       {"--column", "FIELD=HEADER",
        "Read a field from this column: id, kind, max_hp, hp, team, x, y, z, pos, flags, "
        "respawn, count, resist, floor, score, home or ledger. HEADER may be a column's number, "
        "a JSON path such as Stats.Life, or empty for no column. May be repeated",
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
