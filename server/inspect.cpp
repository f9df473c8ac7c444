#include "server/inspect.hpp"

#include <fmt/format.h>

#include "server/store/recovery.hpp"

namespace lasthit {
namespace {

void describe_history(const Folder& folder, const Survey& survey) {
  World world(1);
  load_world(folder, survey, world);
  fmt::print("good history: ticks {} to {}, ending with {} monsters, {} effects and {} deaths\n",
             survey.snapshots[0].tick, survey.last_tick, world.roster().size(),
             world.effects().size(), world.last_death());
}

void describe_loss(const Survey& survey, const char* verb) {
  const JournalSpan& last = survey.journals.Last();
  if (survey.lost_records > 0) {
    fmt::print("{}: the damaged bytes, and {} sound records after them, from tick {} to {}\n", verb,
               survey.lost_records, survey.last_tick, survey.lost_to_tick);
  } else if (last.name.empty()) {
    fmt::print("{}: whatever the missing journal held after tick {}\n", verb, survey.last_tick);
  } else if (last.file_bytes == last.good_bytes) {
    fmt::print("{}: no write that a sound record held\n", verb);
  } else {
    fmt::print("{}: {} bytes at the end of {}, after tick {}\n", verb,
               last.file_bytes - last.good_bytes, last.name, survey.last_tick);
  }
}

}  // namespace

bool inspect_folder(const std::string& path, bool repair) {
  const auto folder = open_disk_folder(path, repair ? FolderUse::Repair : FolderUse::Read);
  const Survey survey = survey_folder(*folder);
  const bool sound = survey.damage.IsEmpty();
  for (const std::string& damage : survey.damage) fmt::print("damaged: {}\n", damage);
  if (survey.snapshots.IsEmpty()) {
    fmt::print(
        "{}: {}\n", path,
        sound ? "ok, and holds no world yet" : "no sound snapshot is left; restore a backup");
    return sound;
  }

  describe_history(*folder, survey);
  const JournalSpan& last = survey.journals.Last();
  const bool torn = last.good_bytes < last.file_bytes || !survey.surplus.IsEmpty();
  if (repair) {
    for (const std::string& line : set_aside_the_rest(*folder, survey)) fmt::print("{}\n", line);
    if (torn || !sound) describe_loss(survey, "lost");
  } else if (!sound) {
    describe_loss(survey, "--repair would lose");
  } else if (torn) {
    describe_loss(survey, "a torn tail, which the next start sets aside");
  }
  fmt::print("{}: {}\n", path,
             sound    ? "ok"
             : repair ? "repaired"
                      : "a server will not start on it");
  return sound || repair;
}

}  // namespace lasthit
