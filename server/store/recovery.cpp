#include "server/store/recovery.hpp"

#include <fmt/format.h>

namespace lasthit {
namespace {

/// Calls use(record) on the file's good records while it returns true, and says whether it did.
bool read_records(const Folder& folder, const std::string& name, FileKind kind, uint64 good_bytes,
                  auto use) {
  const std::string bytes = read_again(folder, name, good_bytes);
  RecordReader reader(bytes, kind, folder.path_of(name));
  for (uint64 offset = reader.offset(); auto record = reader.next(); offset = reader.offset()) {
    try {
      if (!for_each_record(*record, use)) return false;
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
  const std::string contents =
      journal.name.empty() ? "" : read_again(folder, journal.name, journal.good_bytes);
  const auto write = [&](const std::string& target, uint64 start, uint64 length) {
    folder.write_durably(target, name, [&](const ByteSink& sink) {
      sink(std::string_view(contents).substr(static_cast<std::size_t>(start),
                                             static_cast<std::size_t>(length)));
    });
  };
  const uint64 tail_bytes = journal.file_bytes - journal.good_bytes;
  if (tail_bytes > 0) {
    const std::string aside = unused_name(folder, journal.name);
    write(aside, journal.good_bytes, tail_bytes);
    done.Add(fmt::format("{}: cut off {} of {} bytes at offset {}, and kept it in {}",
                         folder.path_of(journal.name), tail, tail_bytes, journal.good_bytes,
                         aside));
  }
  write(journal.name.empty() ? name : journal.name, 0, journal.good_bytes);
  if (journal.name.ends_with(unsealed_suffix)) folder.rename(journal.name, name);
}

/// Those that may not be on disk. A journal gets its name only once the one before it is synced.
TArray<JournalSpan> doubtful_journals(const FolderScan& scan) {
  TArray<JournalSpan> doubtful;
  for (int32 next = 1; next <= scan.journals.Num(); ++next) {
    if (next == scan.journals.Num() || scan.journals[next].name.ends_with(unsealed_suffix)) {
      doubtful.Add(scan.journals[next - 1]);
    }
  }
  return doubtful;
}

}  // namespace

std::string read_again(const Folder& folder, const std::string& name, uint64 good_bytes) {
  Contents contents = folder.read(name);
  if (contents.unreadable_at && *contents.unreadable_at < good_bytes) {
    throw StorageError(fmt::format("{}: offset {}: the disk cannot read this block",
                                   folder.path_of(name), *contents.unreadable_at));
  }
  return MoveTemp(contents.bytes);
}

std::optional<std::string> lack_of_room(const Folder& folder, const FolderScan& scan) {
  constexpr uint64 partial_blocks = uint64{3} * 4'096;  // Of the copy, its tail, and a new journal.
  uint64 needed = partial_blocks;
  for (const JournalSpan& journal : doubtful_journals(scan)) needed += journal.file_bytes;
  needed -= std::min(needed, scan.leftover_bytes);
  const uint64 room = folder.free_bytes();
  if (room >= needed) return std::nullopt;
  return fmt::format("{}: no space is left on the disk: a start needs {} bytes, and {} are free",
                     folder.path_of(""), needed, room);
}

void refuse_damage(const FolderScan& scan) {
  if (scan.damage.IsEmpty()) return;
  throw StorageError(scan.damage[0] + "; nothing was changed (see --check and --repair)");
}

Catalog load_world(const Folder& folder, const FolderScan& scan, Engine& engine,
                   std::optional<Tick> tick) {
  Catalog catalog;
  const Tick goal = tick.value_or(scan.last_tick);
  const Generation base = snapshot_for(folder, scan, goal).generation;
  read_records(folder, file_name(FileKind::Snapshot, base), FileKind::Snapshot, ~uint64{0},
               [&](Record& record) {
                 if (!catalog.restore(record)) engine.restore(record);
                 return true;
               });
  const auto replay = [&](Record& record) {
    if (tick && record.tick > *tick) return false;
    if (!catalog.replay(record)) engine.replay(record);
    return true;
  };
  for (const JournalSpan& journal : scan.journals) {
    if (journal.generation < base || journal.good_bytes == 0) continue;
    if (!read_records(folder, journal.name, FileKind::Journal, journal.good_bytes, replay)) break;
  }
  engine.run_to(goal);
  return catalog;
}

TArray<std::string> set_aside_the_rest(Folder& folder, const FolderScan& scan) {
  if (const auto why = lack_of_room(folder, scan))
    throw StorageError(*why + "; nothing was changed");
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
  for (const JournalSpan& journal : doubtful_journals(scan)) rewrite(folder, journal, tail, done);
  folder.sync();
  return done;
}

}  // namespace lasthit
