// One world as its sessions share it: the engine, its script, its part of the journal, and its
// subscriptions. The directory makes it. From `open` on, only its worker's thread calls it.
#pragma once

#include "server/rpc/subscriber.hpp"
#include "server/rpc/worker.hpp"

namespace lasthit {

class HostedWorld {
 public:
  /// A session, as its world deals with it.
  class Resident {
   public:
    /// The world has been dropped, or some of its tickets have ended.
    virtual void look_around() = 0;

   protected:
    ~Resident() = default;
  };

  /// The default world. `store` and `replay` may be null.
  HostedWorld(Worker& worker, Engine& engine, Store* store, Replay* replay);
  /// `is_recovered` if it has yet to start its epoch.
  HostedWorld(Worker& worker, const WorldEntry& entry, std::unique_ptr<KeptWorld> kept,
              bool is_recovered);

  // Any thread may ask for these.
  uint64 number() const { return number_; }
  Worker& worker() const { return *worker_; }
  const FString& epoch() const { return engine_->epoch(); }
  bool is_replay() const { return replay_ != nullptr; }
  /// The members that change as it runs.
  WorldSummary summary() const;

  void open();
  void set_clock(double tick_rate, bool is_locked);
  void retire();
  bool is_retired() const { return is_retired_; }
  bool is_locked() const { return is_locked_; }
  /// 0 while its clock stands still, for whatever reason.
  double running_rate() const { return is_locked_ || is_retired_ ? 0 : tick_rate_; }

  Engine& engine() const { return *engine_; }
  /// The way of every write.
  ScriptHost& scripts() { return scripts_; }
  /// If set, the world is recorded history, which only the clock moves.
  Replay* replay() const { return replay_; }
  /// Null for the default world.
  const KeptWorld* kept() const { return kept_.get(); }
  Publisher& publisher() { return publisher_; }
  RunningFigures& figures() { return figures_; }
  /// Counts an error that is about to be sent, whether or not a request had it.
  void count(const RpcError& error);
  double uptime_seconds() const;
  InfoResult info() const { return info(told()); }
  InfoResult info(const Progress& progress) const;
  Totals totals() const;
  Holdings holdings() const;

  /// `player` is that of the session's ticket.
  void enter(Resident& resident, std::optional<Id> player);
  void leave(Resident& resident, std::optional<Id> player);
  void rouse_residents();

  /// One tick of the running clock.
  void tick();
  /// Whether nobody is there and no tick can do anything, so that ticks need only be counted.
  bool is_asleep() const;
  void sleep_through(Tick ticks);
  /// Tells the subscribers of the tick that has just ended. Views get so long before clients do.
  void publish(std::chrono::duration<double> time, const Subscriber* stepper = nullptr);
  /// Says whether it has written to the journal since the last call.
  bool each_second();

  /// Hands the engine's records to the journal. No reply can be sent before that.
  void write_journal();
  /// How far it is as safe as --fsync promises. It needs a journal.
  const Progress& safe() const { return journal_->safe(); }
  /// Whether clients may learn of this revision.
  bool is_safe(uint64 revision) const {
    return journal_ == nullptr || is_retired_ || revision <= safe().revision;
  }
  /// What `ping` and `info` tell of, so that they need not wait for a sick disk.
  Progress told() const { return worker_->is_ahead_of_disk() ? safe() : engine_->progress(); }
  /// The tick at which it last went into a snapshot.
  Tick saved_tick() const { return store_ != nullptr ? store_->saved_tick() : saved_tick_; }
  void note_saved() { saved_tick_ = engine_->now(); }

 private:
  HostedWorld(Worker& worker, Engine& engine, const WorldEntry& entry);

  void write_batch();
  void let_absent_players_leave();
  bool may_change() const;
  void show_summary();
  void log_failure(const std::string& function, const RpcError& error);

  std::unique_ptr<KeptWorld> kept_;
  Worker* worker_;
  Engine* engine_;
  double tick_rate_;
  bool is_locked_;
  bool is_retired_ = false;
  bool is_recovered_ = false;
  bool has_written_ = false;
  Replay* replay_ = nullptr;
  Store* store_ = nullptr;  ///< It writes the default world.
  const WorldJournal* journal_ = nullptr;
  RunningFigures figures_;
  /// What other threads see of it.
  struct {
    std::atomic<Tick> tick = 0;
    std::atomic<int32> living = 0;
    std::atomic<int32> residents = 0;
    std::atomic<int64> bytes = 0;
    std::atomic<Tick> last_recorded = 0;
    std::atomic<bool> is_full = false;
  } shown_;
  uint64 shown_revision_ = 0;
  std::optional<Tick> first_recorded_;
  uint64 number_;
  std::string name_;
  std::optional<WorldJournal> own_journal_;
  Publisher publisher_;
  ScriptHost scripts_;
  TSet<Resident*> residents_;
  TMap<Id, int32> connections_by_player_;
  Moment started_at_;
  TimePoint start_time_;
  Tick saved_tick_ = 0;
};

}  // namespace lasthit
