// Appends records to the newest journal, and has them synced in the background.
//
// Going on to a new file waits for no disk. The new one is named `.new` until the one before it is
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

  /// Writes the engine's records.
  void write();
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
  bool is_syncing() const { return is_syncing_; }
  /// These two count from the start.
  uint64 bytes() const { return bytes_; }
  uint64 syncs() const { return syncs_; }

 private:
  void fail(const std::string& why);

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
  bool is_syncing_ = false;
  bool sync_again_ = false;
  bool sync_failed_ = false;
  std::optional<std::string> failure_;
  uint64 bytes_ = 0;
  uint64 syncs_ = 0;
};

}  // namespace lasthit
