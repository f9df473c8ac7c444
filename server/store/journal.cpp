#include "server/store/journal.hpp"

#include "server/base/log.hpp"

namespace lasthit {

Journal::Journal(Runtime& runtime, Folder& folder, const JournalSpan& newest, Fsync fsync,
                 Job on_progress)
    : runtime_(&runtime),
      folder_(&folder),
      fsync_(fsync),
      lanes_{{&runtime, MoveTemp(on_progress)}} {
  const bool goes_on = newest.header && newest.header->format == format_version;
  const bool upgrades = newest.header && !goes_on;
  generation_ = sealed_ = newest.generation + (upgrades ? 1 : 0);
  const std::string name = file_name(FileKind::Journal, generation_);
  if (goes_on) {
    records_ = RecordWriter(newest.header->salt, newest.records);
  } else {
    const FileHeader header{generation_, newest.good_bytes, runtime.random()};
    folder.write_durably(
        name, name, [&](const ByteSink& sink) { sink(header_bytes(FileKind::Journal, header)); });
    records_ = RecordWriter(header.salt);
  }
  if (upgrades) {
    log::info(folder.path_of(name) + ": the journal goes on in format " +
              std::to_string(format_version) + ", which older servers cannot read");
  }
  file_bytes_ = goes_on ? newest.good_bytes : file_header_bytes;
  file_ = folder.open(name);
}

Journal::Lane& Journal::add_lane(Runtime& runtime, Job on_progress) {
  const std::scoped_lock lock(mutex_);
  return lanes_.emplace_back(Lane{&runtime, MoveTemp(on_progress)});
}

std::optional<Journal::Mark> Journal::write(Lane& lane, const RecordSource& records, uint64 work) {
  std::unique_lock lock(mutex_);
  if (has_failed()) return std::nullopt;
  try {
    records([this](std::string_view record) { records_.append(buffer_, record); });
    write_buffer();
  } catch (const StorageError& error) {
    fail(error.what());
  } catch (const std::bad_alloc&) {
    fail("there is no memory for the journal's records");
  }
  if (has_failed()) return std::nullopt;
  work_ += work;
  const Mark mark = lane.written = ++written_;
  lock.unlock();
  sync_soon(lane);
  return mark;
}

void Journal::write_buffer() {
  has_unsynced_ = true;
  for (std::string_view rest = text_of(buffer_); !rest.empty();) {
    try {
      rest.remove_prefix(file_->write_some(rest));
    } catch (const StorageError&) {
      if (!snapshot_) throw;
      std::exchange(snapshot_, nullptr)->give_up_room();
    }
  }
  file_bytes_ += buffer_.size();
  bytes_ += buffer_.size();
  buffer_.Reset();
  if (buffer_.Max() > limits::mebibyte) buffer_.Empty();
}

void Journal::take_room_from(std::shared_ptr<SnapshotFile> snapshot) {
  const std::scoped_lock lock(mutex_);
  snapshot_ = MoveTemp(snapshot);
}

/// A sync costs as much as thousands of hits, so it waits a little while more writes keep coming.
void Journal::sync_soon(Lane& lane) {
  constexpr std::chrono::milliseconds longest_pause{2};
  constexpr std::chrono::milliseconds spacing{5};
  if (!replies_wait_for_sync() || !has_unsynced_ || is_syncing_ ||
      std::exchange(lane.awaits_pause, true))
    return;
  if (!lane.is_crowded) return sync_after_pause(lane, lane.runtime->now() + longest_pause, 0);
  lane.runtime->call_at(sync_started_.load() + spacing, [this, &lane, before = syncs()] {
    lane.awaits_pause = false;
    syncs() == before && !is_syncing_ ? sync() : sync_soon(lane);
  });
}

void Journal::sync_after_pause(Lane& lane, TimePoint latest, int32 quiet_rounds) {
  // It takes two rounds of the event loop for a socket to be polled and then served.
  if (quiet_rounds == 2 || lane.runtime->now() >= latest) {
    lane.awaits_pause = false;
    return sync();
  }
  lane.runtime->post([this, &lane, latest, quiet_rounds, before = written()] {
    sync_after_pause(lane, latest, before == written() ? quiet_rounds + 1 : 0);
  });
}

void Journal::check_file() {
  const std::scoped_lock lock(mutex_);
  if (has_failed()) return;
  // A sync may be renaming it just now, so the name that it had before is tried first.
  const std::string name = file_name(FileKind::Journal, generation_);
  if (file_->is_intact(name + unsealed_suffix, file_bytes_) || file_->is_intact(name, file_bytes_))
    return;
  fail(folder_->path_of(name) + ": the file has been deleted, replaced or cut short");
  if (!folder_->has(name) && !folder_->has(name + unsealed_suffix))
    put_back(is_sealed() ? name : name + unsealed_suffix);
}

void Journal::put_back(const std::string& name) try {
  // With no snapshot left, someone has removed the world, and a journal alone would bar a new one.
  const bool has_snapshot = folder_->list().ContainsByPredicate([](const std::string& other) {
    return generation_of(other, FileKind::Snapshot).has_value();
  });
  if (!has_snapshot) return;
  folder_->write_durably(name, file_name(FileKind::Journal, generation_),
                         [this](const ByteSink& sink) { sink(file_->read().bytes); });
  log::warn(folder_->path_of(name) + ": the file has been put back");
} catch (const StorageError& error) {
  log::error(error.what());
}

void Journal::sync() {
  const std::scoped_lock lock(mutex_);
  start_sync();
}

void Journal::start_sync() {
  // A sync that failed may have dropped the data, so a later success would prove nothing.
  if (!has_unsynced_ || sync_failed_) return;
  sync_again_ = is_syncing_;
  if (sync_again_) return;
  sync_started_ = runtime_->now();
  is_syncing_ = true;
  has_unsynced_ = false;
  runtime_->in_background(
      [this, file = file_, previous = MoveTemp(previous_file_), reached = written(),
       its = generation()] {
        if (previous) previous->sync();
        file->sync();
        if (previous) {
          const std::string name = file_name(FileKind::Journal, its);
          folder_->rename(name + unsealed_suffix, name);
          folder_->sync();
        }
        finish_sync(reached, its);
      },
      [this](const std::optional<std::string>& error) {
        if (!error) return;
        const std::scoped_lock lock(mutex_);
        is_syncing_ = false;
        sync_failed_ = true;
        fail(*error);
        wake(first_lane());
      });
}

/// On the thread of the sync, so that one busy lane keeps no other waiting.
void Journal::finish_sync(Mark reached, Generation generation) {
  const std::scoped_lock lock(mutex_);
  const Mark before = synced_.exchange(reached);
  sealed_ = generation;
  ++syncs_;
  is_syncing_ = false;
  if (sync_again_) start_sync();
  for (Lane& lane : lanes_) {
    if (lane.written > before || &lane == &first_lane()) wake(lane);
  }
}

void Journal::wake(Lane& lane) {
  lane.runtime->post([this, &lane] {
    sync_soon(lane);
    lane.on_progress();
  });
}

bool Journal::is_syncing() const {
  const std::scoped_lock lock(mutex_);
  return is_syncing_;
}

bool Journal::is_stalled() const {
  return is_syncing_ && runtime_->now() - sync_started_.load() > std::chrono::seconds(5);
}

void Journal::rotate() {
  const std::scoped_lock lock(mutex_);
  const std::string name = file_name(FileKind::Journal, generation_ + 1) + unsealed_suffix;
  const FileHeader header{generation_ + 1, file_bytes_, runtime_->random()};
  const std::shared_ptr<File> file = folder_->open(name);
  try {
    file->truncate(0);
    file->write(header_bytes(FileKind::Journal, header));
  } catch (const StorageError&) {
    folder_->remove(name);
    throw;
  }
  ++generation_;
  previous_file_ = std::exchange(file_, file);
  records_ = RecordWriter(header.salt);
  file_bytes_ = file_header_bytes;
  bytes_ += file_header_bytes;
  has_unsynced_ = true;
  start_sync();
}

void Journal::fail(const std::string& why) {
  if (has_failed()) return;
  failure_ = why;
  has_failed_ = true;
  log::error(why + "; the clock has stopped, and only ping and info work until a restart");
  for (Lane& lane : lanes_) wake(lane);
}

}  // namespace lasthit
