// Appends the records of all worlds to the newest journal, and has them synced in the background.
// Any thread may call it.
//
// Going on to a new file waits for no sync. The new one is named `.new` until the one before it is
// synced, so that after a power cut a short old file is known to be a torn tail and not damage.
#pragma once

#include <list>

#include "server/store/folder_scan.hpp"
#include "server/store/snapshot_file.hpp"

namespace lasthit {

enum class Fsync : uint8 { Second, Always };

class Journal {
 public:
  /// A place in it: the number of writes since the start.
  using Mark = uint64;

  /// One thread's way into it.
  struct Lane {
    Runtime* runtime = nullptr;
    Job on_progress;  ///< Called after a sync of what it has written, and after a failure.
    /// Set by its thread while many worlds write. Their syncs are then spaced out, and shared.
    bool is_crowded = false;
    bool awaits_pause = false;
    Mark written = 0;  ///< Under the mutex.
  };

  /// Goes on from `newest`, which must be sound and on disk. If that is of an older format, it
  /// starts the next generation. The first lane is that of `runtime`, and hears of every sync.
  Journal(Runtime& runtime, Folder& folder, const JournalSpan& newest, Fsync fsync,
          Job on_progress);

  Lane& first_lane() { return lanes_.front(); }
  Lane& add_lane(Runtime& runtime, Job on_progress);

  /// Nothing if it has failed. `work` is what replaying them costs beyond their size.
  std::optional<Mark> write(Lane& lane, const RecordSource& records, uint64 work);
  /// If the disk refuses a write, this snapshot gives up its room. It may be null.
  void take_room_from(std::shared_ptr<SnapshotFile> snapshot);
  /// Fails if the file has been deleted, moved, replaced or truncated. If its name is free, it
  /// is put back, so that a restart loses nothing.
  void check_file();
  /// Has all that is written synced soon.
  void sync();
  /// Starts the next generation. This one must be sealed. If it throws StorageError, nothing has
  /// changed.
  void rotate();

  Mark written() const { return written_; }
  Mark synced() const { return synced_; }
  /// How much is as safe as --fsync promises.
  Mark safe() const { return replies_wait_for_sync() ? synced() : written(); }
  /// From then on it is not written, and `failure` says why.
  bool has_failed() const { return has_failed_; }
  const std::string& failure() const { return failure_; }
  Generation generation() const { return generation_; }
  /// Whether the newest file has its real name.
  bool is_sealed() const { return sealed_ == generation_; }
  bool replies_wait_for_sync() const { return fsync_ == Fsync::Always; }
  bool is_syncing() const;
  bool is_stalled() const;
  /// Whether safe() has stopped following the worlds.
  bool is_behind() const { return has_failed() || (replies_wait_for_sync() && is_stalled()); }
  /// These three count from the start.
  uint64 bytes() const { return bytes_; }
  uint64 work() const { return work_; }
  uint64 syncs() const { return syncs_; }

 private:
  void sync_soon(Lane& lane);
  void sync_after_pause(Lane& lane, TimePoint latest, int32 quiet_rounds);
  void finish_sync(Mark reached, Generation generation);

  // These need the mutex.
  void write_buffer();
  void start_sync();
  void wake(Lane& lane);
  void fail(const std::string& why);
  void put_back(const std::string& name);

  Runtime* runtime_;
  Folder* folder_;
  Fsync fsync_;

  mutable std::mutex mutex_;  ///< Over all that follows. What is atomic may be read without it.
  std::list<Lane> lanes_;
  std::atomic<Generation> generation_;
  std::atomic<Generation> sealed_;
  std::shared_ptr<File> file_;
  std::shared_ptr<File> previous_file_;  ///< Until the sync of a rotation starts.
  std::shared_ptr<SnapshotFile> snapshot_;
  uint64 file_bytes_;
  RecordWriter records_;
  Bytes buffer_;

  std::atomic<Mark> written_ = 0;
  std::atomic<Mark> synced_ = 0;
  std::atomic<TimePoint> sync_started_;  ///< The last one.
  std::atomic<bool> is_syncing_ = false;
  std::atomic<bool> has_unsynced_ = false;
  bool sync_again_ = false;
  bool sync_failed_ = false;
  std::atomic<bool> has_failed_ = false;
  std::string failure_;  ///< Set once, before that.
  std::atomic<uint64> bytes_ = 0;
  std::atomic<uint64> work_ = 0;
  std::atomic<uint64> syncs_ = 0;
};

}  // namespace lasthit
