#include "server/store/recovery.hpp"

#include <fmt/format.h>

#include "server/store/replay.hpp"
#include "server/store/snapshot.hpp"

namespace lasthit {
namespace {

/// Calls use(record) on the file's good records while it returns true, and says whether it did.
bool read_records(const Folder& folder, const std::string& name, FileKind kind, auto use) {
  const Contents contents = folder.read(name);
  FrameReader reader(contents.bytes, kind, folder.path_of(name));
  for (uint64 offset = reader.offset(); auto record = reader.next(); offset = reader.offset()) {
    try {
      if (!use(*record)) return false;
    } catch (const BadRecord& error) {
      throw StorageError(
          fmt::format("{}: offset {}: {}", folder.path_of(name), offset, error.what()));
    }
  }
  return true;
}

SnapshotPoint snapshot_for(const Folder& folder, const Survey& survey, Tick tick) {
  if (tick < survey.snapshots[0].tick || tick > survey.last_tick) {
    throw StorageError(fmt::format("{}: tick {} is not kept; the folder has ticks {} to {}",
                                   folder.path_of(""), tick, survey.snapshots[0].tick,
                                   survey.last_tick));
  }
  return survey.snapshots.FilterByPredicate([tick](SnapshotPoint it) { return it.tick <= tick; })
      .Last();
}

std::string unused_name(const Folder& folder, const std::string& name) {
  const TArray<std::string> taken = folder.list();
  std::string aside = name + ".aside";
  for (int n = 2; taken.Contains(aside); ++n) aside = fmt::format("{}.{}.aside", name, n);
  return aside;
}

/// Gives `name` these contents, whole or not at all, and makes that durable.
void write_durably(Folder& folder, const std::string& name, const std::string& temporary,
                   std::string_view bytes) {
  try {
    const std::shared_ptr<File> file = folder.open(temporary);
    file->write(bytes);
    file->sync();
    folder.rename(temporary, name);
  } catch (const StorageError&) {
    folder.remove(temporary);
    throw;
  }
  folder.sync();
}

/// After a failed sync, Linux lets the bytes be read, and reports later syncs as good, though the
/// disk never got them. So a journal that may not be on disk is replaced by a copy that is.
void rewrite(Folder& folder, const JournalSpan& journal, const char* tail,
             TArray<std::string>& done) {
  const std::string name = file_name(FileKind::Journal, journal.generation);
  const std::string temporary = name + temporary_suffix;
  const Contents contents = journal.name.empty() ? Contents{} : folder.read(journal.name);
  if (journal.good_bytes < journal.file_bytes) {
    const std::string aside = unused_name(folder, journal.name);
    write_durably(folder, aside, temporary, contents.bytes.substr(journal.good_bytes));
    done.Add(fmt::format("{}: cut off {} of {} bytes at offset {}, and kept it in {}",
                         folder.path_of(journal.name), tail,
                         journal.file_bytes - journal.good_bytes, journal.good_bytes, aside));
  }
  write_durably(folder, journal.name.empty() ? name : journal.name, temporary,
                contents.bytes.substr(0, journal.good_bytes));
  if (journal.name.ends_with(unsealed_suffix)) folder.rename(journal.name, name);
}

}  // namespace

void refuse_damage(const Survey& survey) {
  if (survey.damage.IsEmpty()) return;
  throw StorageError(survey.damage[0] + "; nothing was changed (see --check and --repair)");
}

void load_world(const Folder& folder, const Survey& survey, World& world,
                std::optional<Tick> tick) {
  const Tick goal = tick.value_or(survey.last_tick);
  const Generation base = snapshot_for(folder, survey, goal).generation;
  read_records(folder, file_name(FileKind::Snapshot, base), FileKind::Snapshot,
               [&](Record& record) {
                 restore_record(record, world);
                 return true;
               });
  const auto replay = [&](Record& record) {
    if (tick && record.tick > *tick) return false;
    replay_record(record, world);
    return true;
  };
  for (const JournalSpan& journal : survey.journals) {
    if (journal.generation < base || journal.good_bytes == 0) continue;
    if (!read_records(folder, journal.name, FileKind::Journal, replay)) break;
  }
  world.run_to(goal);
}

TArray<std::string> set_aside_the_rest(Folder& folder, const Survey& survey) {
  // The newest go first, so that a crash in here leaves no gap in the history.
  TArray<std::string> done;
  const char* const tail = survey.damage.IsEmpty() ? "a torn tail" : "a damaged tail";
  for (const std::string& name : survey.surplus) {
    const std::string aside = unused_name(folder, name);
    folder.rename(name, aside);
    done.Add(fmt::format("{}: set aside as {}", folder.path_of(name), aside));
  }
  for (const std::string& name : survey.litter) folder.remove(name);
  folder.sync();
  for (int32 index = 0; index < survey.journals.Num(); ++index) {
    // A journal gets its name only once the one before it is synced.
    const bool is_on_disk = index + 1 < survey.journals.Num() &&
                            !survey.journals[index + 1].name.ends_with(unsealed_suffix);
    if (!is_on_disk) rewrite(folder, survey.journals[index], tail, done);
  }
  folder.sync();
  return done;
}

}  // namespace lasthit
