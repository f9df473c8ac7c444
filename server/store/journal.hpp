// Appends records to the newest journal, and has them synced in the background.
//
// Going on to a new file waits for no sync. The new one is named `.new` until the one before it is
// synced, so that after a power cut a short old file is known to be a torn tail and not damage.
#pragma once

#include "server/engine/engine.hpp"
#include "server/store/folder_scan.hpp"

namespace lasthit {

enum class Fsync : uint8 { Second, Always };

class Journal {
 public:
  /// Goes on from `newest`, which must be sound and on disk. If that is of an older format, it
  /// starts the next generation. `on_progress` is called after each sync, and after a failure.
  Journal(Runtime& runtime, Folder& folder, Engine& engine, const JournalSpan& newest, Fsync fsync,
          Job on_progress);

  /// Writes the engine's records. If the disk refuses, it calls `make_room`, and tries again if
  /// that returns true.
  void write(const std::function<bool()>& make_room);
  /// Fails if the file has been deleted, moved, replaced or truncated. If its name is free, it
  /// is put back, so that a restart loses nothing.
  void check_file();
  /// Has all that is written synced soon.
  void sync();
  /// Starts the next generation. All must be written, and this one sealed. If it throws
  /// StorageError, nothing has changed.
  void rotate();

  /// How much of the world is as safe as --fsync promises.
  const Progress& safe() const { return fsync_ == Fsync::Always ? synced_ : written_; }
  /// Why it cannot be written. From then on it is not.
  const std::optional<std::string>& failure() const { return failure_; }
  Generation generation() const { return generation_; }
  /// Whether the newest file has its real name.
  bool is_sealed() const { return sealed_ == generation_; }
  bool is_synced() const { return synced_.revision == written_.revision; }
  bool replies_wait_for_sync() const { return fsync_ == Fsync::Always; }
  bool is_syncing() const { return sync_started_.has_value(); }
  bool is_stalled() const {
    return is_syncing() && runtime_->now() - *sync_started_ > std::chrono::seconds(5);
  }
  /// Whether safe() has stopped following the world.
  bool is_behind() const { return failure_ || (replies_wait_for_sync() && is_stalled()); }
  /// These two count from the start.
  uint64 bytes() const { return bytes_; }
  uint64 syncs() const { return syncs_; }

 private:
  void sync_soon();
  void sync_after_pause(TimePoint latest, int32 quiet_rounds);
  void fail(const std::string& why);
  void put_back(const std::string& name);

  Runtime* runtime_;
  Folder* folder_;
  Engine* engine_;
  Fsync fsync_;
  Job on_progress_;

  Generation generation_;
  Generation sealed_;
  std::shared_ptr<File> file_;
  std::shared_ptr<File> previous_file_;  ///< Until the sync of a rotation starts.
  uint64 file_bytes_;
  RecordWriter records_;
  Bytes buffer_;

  Progress written_;
  Progress synced_;
  bool has_unsynced_ = false;
  std::optional<TimePoint> sync_started_;
  bool awaits_pause_ = false;
  bool sync_again_ = false;
  bool sync_failed_ = false;
  std::optional<std::string> failure_;
  uint64 bytes_ = 0;
  uint64 syncs_ = 0;
};

}  // namespace lasthit
