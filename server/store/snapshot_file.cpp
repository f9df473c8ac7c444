#include "server/store/snapshot_file.hpp"

namespace lasthit {
namespace {

/// Drops what is older than the snapshot before `newest`. Snapshots go first: a journal without
/// its snapshot is a leftover, but the reverse is damage.
void drop_old_generations(Folder& folder, Generation newest) {
  const TArray<std::string> names = folder.list();
  Generation previous = 0;
  for (const std::string& name : names) {
    const Generation generation = generation_of(name, FileKind::Snapshot).value_or(0);
    if (generation < newest) previous = std::max(previous, generation);
  }
  for (const FileKind kind : {FileKind::Snapshot, FileKind::Journal}) {
    for (const std::string& name : names) {
      if (generation_of(name, kind).value_or(previous) < previous) folder.remove(name);
    }
    folder.sync();
  }
}

}  // namespace

void SnapshotFile::write(const ByteSource& bytes) {
  const std::string name = file_name(FileKind::Snapshot, generation_);
  const std::string temporary = name + temporary_suffix;
  try {
    const std::shared_ptr<File> file = folder_->open(temporary);
    {
      const auto lock = lock_unless_cancelled();
      unfinished_ = file;
    }
    fill(*file, bytes);
    const auto lock = lock_unless_cancelled();
    folder_->rename(temporary, name);
    unfinished_.reset();
  } catch (const std::exception&) {
    folder_->remove(temporary);
    give_up_room();
    throw;
  }
  folder_->sync();
  drop_old_generations(*folder_, generation_);
}

void SnapshotFile::fill(File& file, const ByteSource& bytes) {
  // No one sync is long, so none holds up the journal's or looks like a stall.
  constexpr uint64 bytes_a_sync = uint64{32} << 20;
  bytes([&](std::string_view piece) {
    {
      const auto lock = lock_unless_cancelled();
      file.write(piece);
    }
    const uint64 before = size_.fetch_add(piece.size());
    if (before / bytes_a_sync != size_ / bytes_a_sync) file.sync();
  });
  file.sync();
}

void SnapshotFile::give_up_room() {
  cancel();
  const std::scoped_lock lock(mutex_);
  if (const std::shared_ptr<File> file = std::exchange(unfinished_, nullptr)) file->truncate(0);
}

std::unique_lock<std::mutex> SnapshotFile::lock_unless_cancelled() {
  std::unique_lock lock(mutex_);
  if (cancelled_)
    throw StorageError("it was called off, since the disk is full or the server is stopping");
  return lock;
}

}  // namespace lasthit
