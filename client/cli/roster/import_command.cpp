#include "client/cli/roster/command.hpp"
#include "client/cli/roster/decoding.hpp"
#include "client/cli/roster/files.hpp"
#include "client/cli/roster/reports.hpp"
#include "client/cli/roster/spawning.hpp"

namespace lasthit::cli::roster {
namespace {

ReadOptions options_of(const Arguments& arguments) {
  ReadOptions options{.columns = parse_choices(arguments.texts("--column")),
                      .encoding = arguments.text("--encoding"),
                      .skip_without_hp = arguments.has("--skip-without-hp")};
  if (options.encoding && !is_encoding(*options.encoding)) {
    reject("--encoding", *options.encoding, "a name from `iconv --list`");
  }
  if (const auto mark = arguments.text("--decimal")) {
    if (mark != "point" && mark != "comma") reject("--decimal", *mark, "point or comma");
    options.decimal = mark == "point" ? DecimalMark::Point : DecimalMark::Comma;
  }
  return options;
}

void warn_of_last_resort(const Roster& roster) {
  const Entry* const odd =
      roster.entries.FindByPredicate([](const Entry& it) { return !is_ascii(it.monster.kind); });
  Console::warn("the file is not UTF-8, so it was read as " + roster.encoding +
                (odd != nullptr ? ", which gives the name " + excerpt(odd->monster.kind) : "") +
                "; if that is wrong, name its encoding with --encoding");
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
  if (!options.encoding && roster.encoding == last_resort_encoding) warn_of_last_resort(roster);
  if (!unreachable) check_ids_are_free(roster, console.client(), console.guards());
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
  return {"import",
          "Spawn the monsters of a CSV, TSV, JSON or JSON Lines file",
          {"import horde.csv", "import horde.csv --column max_hp=Toughness --dry-run"},
          {{"FILE", "", "The roster, or - for standard input", Occurs::Required},
           {"--column", "FIELD=HEADER",
            "Read a field from this column: id, kind, max_hp, hp, team, x, y, z, pos, flags, "
            "respawn, count, resist, floor, score, home or ledger. In JSON, HEADER may be a path "
            "such as Stats.Life. May be repeated",
            Occurs::Repeated},
           {"--decimal", "point|comma", "The decimal mark, for a number such as 1,500"},
           {"--encoding", "NAME", "Default: UTF-8, UTF-16 or Windows-1252, by the content"},
           {"--skip-without-hp", "", "Leave out rows that have no HP, and count them"},
           {"--dry-run", "", "Check the file and show what it holds, but spawn nothing"}},
          import_roster};
}

}  // namespace lasthit::cli::roster
