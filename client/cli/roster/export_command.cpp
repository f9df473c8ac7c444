#include <fmt/format.h>

#include <filesystem>

#include "client/cli/files.hpp"
#include "client/cli/paging.hpp"
#include "client/cli/roster/command.hpp"
#include "client/cli/roster/writer.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"

namespace lasthit::cli::roster {
namespace {

Format format_of(const Arguments& arguments, const std::string& path) {
  const TMap<FString, Format> formats{{"csv", Format::Csv},
                                      {"tsv", Format::Tsv},
                                      {"json", Format::Json},
                                      {"jsonl", Format::JsonLines},
                                      {"ndjson", Format::JsonLines}};
  const std::optional<std::string> given = arguments.text("--format");
  const FString name =
      given ? FString(*given) : FString(std::filesystem::path(path).extension().string()).Mid(1);
  if (const Format* format = formats.Find(name)) return *format;
  if (given) reject("--format", name, "csv, tsv, json or jsonl");
  if (name.StartsWith("xls") || name == "ods")
    throw UsageError("export writes no workbooks; name a .csv file, which a spreadsheet opens");
  return arguments.has("--json") ? Format::Json : Format::Csv;
}

void export_roster(const Arguments& arguments, Console& console) {
  const std::string path = arguments.text("FILE").value_or("-");
  if (path.empty()) reject("FILE", path, "a path");
  const Destination unseen = path == "-" ? Destination::Pipe : Destination::File;
  RosterWriter writer(format_of(arguments, path),
                      is_terminal(path) ? Destination::Terminal : unseen);
  int64 count = 0;
  int64 waiting = 0;
  const Tick tick = for_each_monster(console, {.waiting = true}, [&](Monster monster) {
    if (monster.hp == 0) {  // It is written as it will return.
      monster.hp = monster.max_hp;
      monster.pos = monster.home.value_or(monster.pos);
      ++waiting;
    }
    writer.add(monster);
    ++count;
  });
  if (path == "-") return Console::write(std::move(writer).finish());
  replace_file(path, std::move(writer).finish());
  if (!console.json())
    return print_summary(tick, "exported " + counted(count, "monster") + " to " + path);
  Console::print_json(
      fmt::format(R"({{"tick":{},"exported":{},"waiting":{}}})", tick, count, waiting));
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
