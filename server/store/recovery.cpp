#include "server/store/recovery.hpp"

#include <fmt/format.h>

namespace lasthit {
namespace {

/// Calls use(record) on the file's good records while it returns true, and says whether it did.
bool read_records(const Folder& folder, const std::string& name, FileKind kind, auto use) {
  const Contents contents = folder.read(name);
  RecordReader reader(contents.bytes, kind, folder.path_of(name));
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

SnapshotPoint snapshot_for(const Folder& folder, const FolderScan& scan, Tick tick) {
  if (tick < scan.snapshots[0].tick || tick > scan.last_tick) {
    throw StorageError(fmt::format("{}: tick {} is not kept; the folder has ticks {} to {}",
                                   folder.path_of(""), tick, scan.snapshots[0].tick,
                                   scan.last_tick));
  }
  return scan.snapshots.FilterByPredicate([tick](SnapshotPoint it) { return it.tick <= tick; })
      .Last();
}

std::string unused_name(const Folder& folder, const std::string& name) {
  const TArray<std::string> taken = folder.list();
  std::string aside = name + ".aside";
  for (int n = 2; taken.Contains(aside); ++n) aside = fmt::format("{}.{}.aside", name, n);
  return aside;
}

/// After a failed sync, Linux lets the bytes be read, and reports later syncs as good, though the
/// disk never got them. So a journal that may not be on disk is replaced by a copy that is.
void rewrite(Folder& folder, const JournalSpan& journal, const char* tail,
             TArray<std::string>& done) {
  const std::string name = file_name(FileKind::Journal, journal.generation);
  const Contents contents = journal.name.empty() ? Contents{} : folder.read(journal.name);
  const auto write = [&](const std::string& target, std::string_view bytes) {
    folder.write_durably(target, name, [&](const ByteSink& sink) { sink(bytes); });
  };
  if (journal.good_bytes < journal.file_bytes) {
    const std::string aside = unused_name(folder, journal.name);
    write(aside, contents.bytes.substr(journal.good_bytes));
    done.Add(fmt::format("{}: cut off {} of {} bytes at offset {}, and kept it in {}",
                         folder.path_of(journal.name), tail,
                         journal.file_bytes - journal.good_bytes, journal.good_bytes, aside));
  }
  write(journal.name.empty() ? name : journal.name, contents.bytes.substr(0, journal.good_bytes));
  if (journal.name.ends_with(unsealed_suffix)) folder.rename(journal.name, name);
}

}  // namespace

void refuse_damage(const FolderScan& scan) {
  if (scan.damage.IsEmpty()) return;
  throw StorageError(scan.damage[0] + "; nothing was changed (see --check and --repair)");
}

void load_world(const Folder& folder, const FolderScan& scan, Engine& engine,
                std::optional<Tick> tick) {
  const Tick goal = tick.value_or(scan.last_tick);
  const Generation base = snapshot_for(folder, scan, goal).generation;
  read_records(folder, file_name(FileKind::Snapshot, base), FileKind::Snapshot,
               [&](Record& record) {
                 engine.restore(record);
                 return true;
               });
  const auto replay = [&](Record& record) {
    if (tick && record.tick > *tick) return false;
    engine.replay(record);
    return true;
  };
  for (const JournalSpan& journal : scan.journals) {
    if (journal.generation < base || journal.good_bytes == 0) continue;
    if (!read_records(folder, journal.name, FileKind::Journal, replay)) break;
  }
  engine.run_to(goal);
}

TArray<std::string> set_aside_the_rest(Folder& folder, const FolderScan& scan) {
  // The newest go first, so that a crash in here leaves no gap in the history.
  TArray<std::string> done;
  const char* const tail = scan.damage.IsEmpty() ? "a torn tail" : "a damaged tail";
  for (const std::string& name : scan.surplus) {
    const std::string aside = unused_name(folder, name);
    folder.rename(name, aside);
    done.Add(fmt::format("{}: set aside as {}", folder.path_of(name), aside));
  }
  for (const std::string& name : scan.leftovers) folder.remove(name);
  folder.sync();
  for (int32 index = 0; index < scan.journals.Num(); ++index) {
    // A journal gets its name only once the one before it is synced.
    const bool is_on_disk = index + 1 < scan.journals.Num() &&
                            !scan.journals[index + 1].name.ends_with(unsealed_suffix);
    if (!is_on_disk) rewrite(folder, scan.journals[index], tail, done);
  }
  folder.sync();
  return done;
}

}  // namespace lasthit
