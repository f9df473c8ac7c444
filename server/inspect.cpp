#include "server/inspect.hpp"

#include <fmt/format.h>

#include "server/store/recovery.hpp"

namespace lasthit {
namespace {

void describe_history(const Folder& folder, const FolderScan& scan) {
  Engine engine({.k = 1});
  const Catalog catalog = load_world(folder, scan, engine);
  const Progress end = engine.progress();
  fmt::print("good history: ticks {} to {}, ending with {} monsters, {} effects and {} deaths\n",
             scan.snapshots[0].tick, scan.last_tick, end.living + end.waiting, end.effects,
             end.moment.last_death);
  if (!catalog.worlds.empty() || !catalog.tickets.empty())
    fmt::print("beside that default world: {} worlds and {} tickets\n", catalog.worlds.size(),
               catalog.tickets.size());
}

void describe_loss(const FolderScan& scan, const char* verb) {
  const JournalSpan& last = scan.journals.Last();
  if (scan.lost_records > 0) {
    fmt::print("{}: the damaged bytes, and {} sound records after them, from tick {} to {}\n", verb,
               scan.lost_records, scan.last_tick, scan.lost_to_tick);
  } else if (last.name.empty()) {
    fmt::print("{}: whatever the missing journal held after tick {}\n", verb, scan.last_tick);
  } else if (last.file_bytes == last.good_bytes) {
    fmt::print("{}: no write that a sound record held\n", verb);
  } else {
    fmt::print("{}: {} bytes at the end of {}, after tick {}\n", verb,
               last.file_bytes - last.good_bytes, last.name, scan.last_tick);
  }
}

}  // namespace

bool inspect_folder(const std::string& path, bool repair) {
  const auto folder = open_disk_folder(path, repair ? FolderUse::Repair : FolderUse::Read);
  const bool is_served = !repair && is_folder_in_use(path);
  const FolderScan scan = scan_folder(*folder);
  const bool sound = scan.damage.IsEmpty();
  for (const std::string& damage : scan.damage) fmt::print("damaged: {}\n", damage);
  const std::optional<std::string> no_room = lack_of_room(*folder, scan);
  if (no_room && sound && !repair) {
    fmt::print("{}\n{}: sound, but a server will not start until there is room\n", *no_room, path);
    return false;
  }
  if (scan.snapshots.IsEmpty()) {
    fmt::print(
        "{}: {}\n", path,
        sound ? "ok, and holds no world yet" : "no sound snapshot is left; restore a backup");
    return sound;
  }

  describe_history(*folder, scan);
  const JournalSpan& last = scan.journals.Last();
  const bool torn = last.good_bytes < last.file_bytes || !scan.surplus.IsEmpty();
  if (repair) {
    for (const std::string& line : set_aside_the_rest(*folder, scan)) fmt::print("{}\n", line);
    if (torn || !sound) describe_loss(scan, "lost");
  } else if (!sound) {
    describe_loss(scan, "--repair would lose");
  } else if (is_served) {
    // What looks torn is a write that was under way.
    fmt::print("a server is running on the folder, so its history goes on\n");
  } else if (torn) {
    describe_loss(scan, "a torn tail, which the next start sets aside");
  }
  fmt::print("{}: {}\n", path,
             sound    ? "ok"
             : repair ? "repaired"
                      : "a server will not start on it");
  return sound || repair;
}

}  // namespace lasthit
