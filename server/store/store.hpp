// Keeps a world in a data folder. All of it is called on the world's thread; syncs and snapshots
// run on threads of their own, and poll collects what they have done.
#pragma once

#include <future>

#include "server/log.hpp"
#include "server/store/figures.hpp"
#include "server/store/journal.hpp"
#include "server/store/recovery.hpp"

namespace lasthit {

struct StoreSettings {
  Fsync fsync = Fsync::Second;
  FlagNames flags;  ///< Declared after those that the folder holds.
  /// A snapshot starts when replaying the journal would cost as much as this many bytes of it do,
  /// or as the last snapshot's size if that is more.
  uint64 snapshot_after_bytes = uint64{32} << 20;
};

class Store {
 public:
  /// Recovers `world`, which must be empty. If the folder holds none, `populate` makes the first.
  /// Damage throws StorageError, and too many flags std::invalid_argument, with no file changed.
  Store(Folder& folder, World& world, const StoreSettings& settings,
        const std::function<void()>& populate);
  /// Without close, it leaves the folder as a killed process would.
  ~Store();

  /// `wake` is called, from another thread, when poll has something to collect.
  void on_progress(std::function<void()> wake) { journal_->on_progress(MoveTemp(wake)); }
  void poll();

  /// Notes a command that has just been applied. A Step needs noting only for its `once`.
  template <typename Command>
  void record(const Command& command, const std::optional<Once>& once) {
    if (!std::is_same_v<Command, Step> || once) journal_->append(world_->tick(), command, once);
  }
  /// Writes what was noted, and the tick. What reflects the world as it is now may be sent once
  /// is_safe holds for the position that this returns.
  uint64 write();
  bool is_safe(uint64 position) const { return journal_->is_safe(position); }
  /// Call it about once a second. It writes the ticks that nobody has seen, if anything happened
  /// in them, so an idle server writes nothing.
  void write_if_busy();
  /// Writes, and waits for the disk.
  void sync();
  /// Why the journal cannot be written. From then on nothing is.
  const std::optional<std::string>& failure() const { return failure_; }

  /// Asks for a snapshot of the world as it is now or later, and returns its number.
  uint64 request_snapshot();
  bool has_finished(uint64 snapshot) const { return finished_ >= snapshot; }
  /// For one that has finished: nothing if it, or a later one, is on disk.
  std::optional<std::string> error_of(uint64 snapshot) const;
  /// The tick of the newest snapshot that was asked for and is on disk.
  Tick saved_tick() const { return saved_tick_; }
  /// A clean stop: syncs, and takes a snapshot if anything has changed since the last.
  void close();

  StoreFigures figures() const;

 private:
  DeclareFlags declare_flags();
  void write_journal();
  void fail(const std::string& why);
  uint64 replay_cost() const;
  void start_snapshot_if_due();
  void start_snapshot();
  void collect_snapshot();
  void snapshot_failed(const std::string& why);

  Folder* folder_;
  World* world_;
  StoreSettings settings_;
  std::unique_ptr<Journal> journal_;
  std::optional<std::string> failure_;
  StoreFigures figures_;
  uint64 work_at_last_write_ = 0;

  // Snapshots are numbered from 1 as they start.
  uint64 wanted_ = 0;
  uint64 started_ = 0;
  uint64 finished_ = 0;
  uint64 last_good_ = 0;
  Tick running_tick_ = 0;
  Tick saved_tick_ = 0;
  std::string last_error_;
  log::Throttle error_lines_;
  uint64 recovered_bytes_ = 0;
  uint64 cost_at_last_start_ = 0;
  std::future<uint64> running_;  ///< Gives the snapshot's size.
  std::jthread snapshot_thread_;
};

}  // namespace lasthit
