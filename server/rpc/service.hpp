// What all sessions share: the engine, its script, its store, the subscriptions, and the counters.
#pragma once

#include "proto/codec/request_reader.hpp"
#include "server/base/log.hpp"
#include "server/rpc/metrics.hpp"
#include "server/rpc/subscriber.hpp"
#include "server/rpc/token.hpp"
#include "server/store/replay.hpp"

namespace lasthit {

struct ServiceSettings {
  double tick_rate = 60;  ///< 0 for the manual clock.
  int32 max_monsters = 10'000'000;
  int32 max_clients = 10'000;
  int32 max_buffers_mib = 1'024;
  int64 script_budget = usual_script_budget;
  Tokens tokens;
  /// If set, it is told each request's id just before that runs. A simulation checks the answers
  /// against a model in this order.
  std::function<void(std::string_view)> before_request;
};

class Service {
 public:
  /// Without a store, the world lives in memory.
  Service(const Clock& clock, Engine& engine, const ServiceSettings& settings,
          Store* store = nullptr, Replay* replay = nullptr);

  Engine& engine() const { return *engine_; }
  /// The way of every write.
  ScriptHost& scripts() { return scripts_; }
  Store* store() const { return store_; }
  /// If set, the world is recorded history, which only `step` moves.
  Replay* replay() const { return replay_; }
  double uptime_seconds() const;
  const ServiceSettings& settings() const { return settings_; }
  Counters& counters() { return counters_; }
  Publisher& publisher() { return publisher_; }
  /// Why one more connection that may only read cannot be had, if so.
  Refusal admit_reader() const;
  /// Counts an error that is about to be sent, whether or not a request had it.
  void count(const RpcError& error);
  InfoResult info() const { return info(told()); }
  InfoResult info(const Progress& progress) const;
  Metrics metrics() const;

  /// One tick of the running clock.
  void tick();
  /// Tells the subscribers of the tick that has just ended. Views get so long before clients do.
  void publish(std::chrono::duration<double> time, const Subscriber* stepper = nullptr);

  /// Hands the engine's records to the store. No reply can be sent before that.
  void write_journal();
  bool storage_failed() const { return store_ != nullptr && store_->journal().failure(); }
  /// Whether clients may learn of this revision.
  bool is_safe(uint64 revision) const {
    return store_ == nullptr || revision <= store_->journal().safe().revision;
  }
  /// Whether the journal has failed, or its sync has stalled while replies wait for it.
  bool is_ahead_of_disk() const { return store_ != nullptr && store_->journal().is_behind(); }
  /// What `ping` and `info` tell of, so that they need not wait for a sick disk.
  Progress told() const {
    return is_ahead_of_disk() ? store_->journal().safe() : engine_->progress();
  }

  /// Sessions share their readers, and keep one only while they are in the middle of a message.
  /// They are charged for its memory, so a message gets none that a far longer one has swollen.
  std::unique_ptr<RequestReader> lend_reader(int64 message_bytes);
  void take_back(std::unique_ptr<RequestReader> reader);
  void drop_spare_readers() { spare_readers_ = {}; }

 private:
  void log_failure(const std::string& function, const RpcError& error);

  const Clock* clock_;
  Engine* engine_;
  Store* store_;
  Replay* replay_;
  ServiceSettings settings_;
  Publisher publisher_;
  ScriptHost scripts_;
  log::Throttle hook_log_;
  Moment started_at_;
  TimePoint start_time_;
  Counters counters_;
  /// By the length of message that each has room for, in powers of four from 16 KiB.
  std::array<std::unique_ptr<RequestReader>, 4> spare_readers_;
};

}  // namespace lasthit
