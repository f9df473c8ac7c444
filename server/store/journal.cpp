#include "server/store/journal.hpp"

#include "server/base/log.hpp"

namespace lasthit {

Journal::Journal(Runtime& runtime, Folder& folder, Engine& engine, const JournalSpan& newest,
                 Fsync fsync, Job on_progress)
    : runtime_(&runtime),
      folder_(&folder),
      engine_(&engine),
      fsync_(fsync),
      on_progress_(MoveTemp(on_progress)),
      written_(engine.progress()),
      synced_(written_) {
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

void Journal::write(const std::function<bool()>& make_room) {
  if (failure_) return;
  try {
    engine_->take_records([this](std::string_view record) { records_.append(buffer_, record); });
    if (buffer_.IsEmpty()) return;
    has_unsynced_ = true;
    for (std::string_view rest = text_of(buffer_); !rest.empty();) {
      try {
        rest.remove_prefix(file_->write_some(rest));
      } catch (const StorageError&) {
        if (!make_room()) throw;
      }
    }
  } catch (const StorageError& error) {
    return fail(error.what());
  } catch (const std::bad_alloc&) {
    return fail("there is no memory for the journal's records");
  }
  written_ = engine_->progress();
  file_bytes_ += buffer_.size();
  bytes_ += buffer_.size();
  buffer_.Reset();
  if (buffer_.Max() > limits::mebibyte) buffer_.Empty();
  if (fsync_ == Fsync::Always) sync_soon();
}

/// A sync costs as much as thousands of hits, so it waits a little while more writes keep coming.
void Journal::sync_soon() {
  constexpr std::chrono::milliseconds longest_wait{2};
  if (has_unsynced_ && !is_syncing() && !std::exchange(awaits_pause_, true))
    sync_after_pause(runtime_->now() + longest_wait, 0);
}

void Journal::sync_after_pause(TimePoint latest, int32 quiet_rounds) {
  // It takes two rounds of the event loop for a socket to be polled and then served.
  if (quiet_rounds == 2 || runtime_->now() >= latest) {
    awaits_pause_ = false;
    return sync();
  }
  runtime_->post([this, latest, quiet_rounds, bytes = bytes_] {
    sync_after_pause(latest, bytes == bytes_ ? quiet_rounds + 1 : 0);
  });
}

void Journal::check_file() {
  if (failure_) return;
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
  // A sync that failed may have dropped the data, so a later success would prove nothing.
  if (!has_unsynced_ || sync_failed_) return;
  sync_again_ = is_syncing();
  if (sync_again_) return;
  sync_started_ = runtime_->now();
  has_unsynced_ = false;
  runtime_->in_background(
      [folder = folder_, file = file_, previous = MoveTemp(previous_file_),
       name = file_name(FileKind::Journal, generation_)] {
        if (previous) previous->sync();
        file->sync();
        if (!previous) return;
        folder->rename(name + unsealed_suffix, name);
        folder->sync();
      },
      [this, reached = written_,
       generation = generation_](const std::optional<std::string>& error) {
        sync_started_.reset();
        sync_failed_ = error.has_value();
        if (error) {
          fail(*error);
        } else {
          synced_ = reached;
          sealed_ = generation;
          ++syncs_;
        }
        if (sync_again_) sync();
        if (fsync_ == Fsync::Always) sync_soon();
        on_progress_();
      });
}

void Journal::rotate() {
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
  sync();
}

void Journal::fail(const std::string& why) {
  if (failure_) return;
  failure_ = why;
  log::error(why + "; the clock has stopped, and only ping and info work until a restart");
  runtime_->post(on_progress_);
}

}  // namespace lasthit
