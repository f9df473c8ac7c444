#include <filesystem>

#include "client/cli/paging.hpp"
#include "client/cli/roster/command.hpp"
#include "client/cli/roster/files.hpp"
#include "client/cli/roster/reports.hpp"
#include "client/cli/roster/writer.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli::roster {
namespace {

std::optional<Format> format_named(const FString& name) {
  if (name == "csv") return Format::Csv;
  if (name == "tsv") return Format::Tsv;
  if (name == "json") return Format::Json;
  if (name == "jsonl" || name == "ndjson") return Format::JsonLines;
  return std::nullopt;
}

Format format_of(const Arguments& arguments, const std::string& path) {
  if (const auto name = arguments.text("--format")) {
    if (const auto format = format_named(*name)) return *format;
    reject("--format", *name, "csv, tsv, json or jsonl");
  }
  const FString extension = FString(std::filesystem::path(path).extension().string()).Mid(1);
  if (extension.StartsWith("xls") || extension == "ods") {
    throw UsageError("export writes no workbooks; name a .csv file, which a spreadsheet opens");
  }
  return format_named(extension).value_or(arguments.has("--json") ? Format::Json : Format::Csv);
}

Destination destination_of(const std::string& path) {
  if (is_terminal(path)) return Destination::Terminal;
  return path == "-" ? Destination::Pipe : Destination::File;
}

/// One that is waiting to respawn is written as it will return.
Exported write_monsters(Console& console, RosterWriter& writer) {
  Exported exported;
  for (List page{.count = limits::count, .waiting = true};;) {
    TArray<Monster> listed = fetch_page(console, page);
    for (Monster& monster : listed) {
      if (monster.hp == 0) {
        monster.hp = monster.max_hp;
        monster.pos = monster.home.value_or(monster.pos);
        ++exported.waiting;
      }
      writer.add(monster);
    }
    exported.monsters += listed.Num();
    if (!turn_page(page, listed)) break;
  }
  exported.tick = console.call(Ping{}).tick;
  return exported;
}

void export_roster(const Arguments& arguments, Console& console) {
  const std::string path = arguments.text("FILE").value_or("-");
  if (path.empty()) reject("FILE", path, "a path");
  RosterWriter writer(format_of(arguments, path), destination_of(path));
  const Exported exported = write_monsters(console, writer);
  const std::string text = std::move(writer).finish();
  if (path == "-") return Console::write(text);
  replace_file(path, text);
  report_export(console, exported, path);
}

}  // namespace

Command export_command() {
  return {"export",
          "Write the monsters as a roster that `import` reads",
          {"export horde.csv", "export --format json"},
          {{"FILE", "", "Default: standard output"},
           {"--format", "NAME", "csv, tsv, json or jsonl (default: by FILE's extension, or csv)"}},
          export_roster};
}

}  // namespace lasthit::cli::roster
