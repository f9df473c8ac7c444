// Appends records to the newest journal, and syncs them on a thread of its own. A position counts
// the bytes appended since the start, across files.
//
// Going on to a new file waits for no disk. The new one is named `.new` until the one before it is
// synced, so that after a power cut a short old file is known to be a torn tail and not damage.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "server/store/frames.hpp"

namespace lasthit {

enum class Fsync : uint8 { Second, Always };

constexpr RecordType record_type(const Step& /*command*/) { return RecordType::Ticks; }
constexpr RecordType record_type(const Spawn& /*command*/) { return RecordType::Spawn; }
constexpr RecordType record_type(const Despawn& /*command*/) { return RecordType::Despawn; }
constexpr RecordType record_type(const Update& /*command*/) { return RecordType::Update; }
constexpr RecordType record_type(const Move& /*command*/) { return RecordType::Move; }
constexpr RecordType record_type(const Damage& /*command*/) { return RecordType::Damage; }
constexpr RecordType record_type(const Heal& /*command*/) { return RecordType::Heal; }
constexpr RecordType record_type(const AddEffect& /*command*/) { return RecordType::AddEffect; }
constexpr RecordType record_type(const RemoveEffect& /*command*/) {
  return RecordType::RemoveEffect;
}
constexpr RecordType record_type(const DeclareFlags& /*command*/) { return RecordType::Flags; }

class Journal {
 public:
  /// Goes on with this generation's file, which must be sound and on disk, or starts it if it has
  /// no header.
  Journal(Folder& folder, Generation generation, Tick tick, Fsync fsync);
  ~Journal();

  Generation generation() const { return generation_; }
  /// The tick of the last record.
  Tick tick() const { return tick_; }
  uint64 position() const { return written_ + buffer_.size(); }

  void append(Tick tick, const auto& command, const std::optional<Once>& once) {
    tick_ = tick;
    frames_->append(buffer_, record_type(command), tick, once, command);
  }
  /// These two throw StorageError. After a failed write the journal must not be used again; a
  /// failed rotation changes nothing.
  void write();
  /// All must be written, and the last rotation synced.
  void rotate();
  /// Whether all up to here is as safe as --fsync promises.
  bool is_safe(uint64 position) const {
    return position <= (fsync_ == Fsync::Always ? synced_.load() : written_.load());
  }

  // These may be called from any thread.

  /// Waits until all that was written is synced. Throws StorageError.
  void sync();
  std::optional<std::string> sync_failure() const;
  uint64 syncs() const { return syncs_; }
  void on_progress(std::function<void()> wake);
  void report_progress() const;

 private:
  void sync_until_stopped();
  void sync_once(std::unique_lock<std::mutex>& lock);

  Folder* folder_;
  Fsync fsync_;
  Tick tick_;
  uint64 file_bytes_ = 0;
  TArray<char> buffer_;
  std::optional<FrameWriter> frames_;

  // Shared with the sync thread, and changed only under the mutex.
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Generation generation_;
  std::shared_ptr<File> file_;
  std::shared_ptr<File> previous_file_;  ///< Until a rotation is synced.
  std::atomic<uint64> written_ = 0;
  std::atomic<uint64> synced_ = 0;
  std::atomic<uint64> syncs_ = 0;
  uint64 wanted_ = 0;  ///< Somebody waits for this position.
  bool stopping_ = false;
  std::optional<std::string> sync_failure_;
  std::function<void()> wake_;
  std::jthread sync_thread_;
};

}  // namespace lasthit
