// Keeps the default world in a data folder, and takes the snapshots of all. It is called on the
// default world's thread; syncs and
// snapshots are the runtime's background jobs. Destroyed without close, it leaves the folder as a
// killed process would.
#pragma once

#include "server/base/log.hpp"
#include "server/store/catalog.hpp"
#include "server/store/world_journal.hpp"

namespace lasthit {

struct StoreSettings {
  Fsync fsync = Fsync::Always;
  /// A snapshot starts when replaying the journal would cost as much as this many bytes of it do,
  /// or as the last snapshot's size if that is more.
  uint64 snapshot_after_bytes = uint64{32} << 20;
};

/// What a store has done since the start.
struct StoreMetrics {
  uint64 journal_bytes = 0;
  uint64 syncs = 0;
  uint64 snapshots = 0;
  uint64 failed_snapshots = 0;
  uint64 snapshot_bytes = 0;  ///< These two are of the last one.
  double snapshot_pause_seconds = 0;
};

class Store {
 public:
  /// Fills `engine`, which must be empty, and calls prepare(is_new) to let the caller add to it.
  /// Damage throws StorageError. Neither that nor an exception of `prepare` changes a file.
  Store(Runtime& runtime, Folder& folder, Engine& engine, const StoreSettings& settings,
        const std::function<void(bool)>& prepare);

  /// `wake` is called when a sync or a snapshot has ended, or the journal has failed.
  void on_progress(Job wake) { wake_ = MoveTemp(wake); }
  Journal& journal() { return *journal_; }
  const Journal& journal() const { return *journal_; }
  const WorldJournal& default_journal() const { return *default_journal_; }
  /// What the folder held at the start. The caller takes it away.
  Catalog& catalog() { return catalog_; }

  /// Hands `done` the other worlds' and the tickets' part of a snapshot. It has those that there
  /// are now, and each world as it is now or later.
  using Gather = std::function<void(bool may_fork, std::function<void(RecordSource)> done)>;
  void gather_with(Gather gather) { gather_ = MoveTemp(gather); }

  /// Writes the engine's records, and its tick.
  void write_journal();
  /// The same, and starts a snapshot if one is due. That needs `gather_with`, if there are other
  /// worlds.
  void write();
  /// Syncs, and looks whether its files are still there. It first writes the ticks that nobody has
  /// seen, if anything happened in them, so an idle server writes nothing.
  void each_second();

  /// Asks for a snapshot of the world as it is now or later, and returns its number.
  uint64 request_snapshot();
  bool has_finished(uint64 snapshot) const { return started_ - (snapshot_ ? 1 : 0) >= snapshot; }
  /// For one that has finished: nothing if it, or a later one, is on disk.
  std::optional<std::string> error_of(uint64 snapshot) const;
  /// The tick of the last one that succeeded.
  Tick saved_tick() const { return saved_tick_; }

  /// Begins a clean stop: a sync, and a snapshot if anything has changed since the last. All worlds
  /// must be written, and stand still from now on. It has ended once the store is idle.
  void close();
  bool is_idle() const { return has_finished(wanted_) && !snapshot_ && !journal_->is_syncing(); }

  /// Changes while the disk gets anywhere.
  uint64 activity() const {
    return journal_->syncs() + started_ + (snapshot_ ? snapshot_->file->size() : 0);
  }

  StoreMetrics metrics() const;

 private:
  struct RunningSnapshot {
    Tick tick = 0;
    std::shared_ptr<SnapshotFile> file;
    RecordSource of_default;   ///< Until a job takes it.
    RecordSource of_others;    ///< Null until they are gathered.
    Journal::Mark needed = 0;  ///< It may hold writes up to here, which must not be lost before it.
  };

  uint64 replay_cost() const;
  std::optional<std::string> missing_file() const;
  void write_first_snapshot();
  void progressed();
  void start_snapshot_if_due();
  void gather_others();
  void write_snapshot_in_background();
  void finish_snapshot(const std::optional<std::string>& error);

  Runtime* runtime_;
  Folder* folder_;
  Engine* engine_;
  StoreSettings settings_;
  std::optional<Journal> journal_;
  std::optional<WorldJournal> default_journal_;
  Catalog catalog_;
  Gather gather_;
  Job wake_;
  StoreMetrics metrics_;
  bool is_closing_ = false;

  // Snapshots are numbered from 1 as they start.
  std::optional<RunningSnapshot> snapshot_;
  uint64 wanted_ = 0;
  uint64 started_ = 0;
  uint64 last_good_ = 0;
  Tick saved_tick_ = 0;
  Generation saved_generation_ = 1;
  std::string last_error_;
  log::Throttle error_lines_;
  uint64 recovered_bytes_ = 0;
  uint64 cost_at_last_start_ = 0;
};

}  // namespace lasthit
