// What all sessions share: the engine, its store, the subscriptions, and the counters.
#pragma once

#include "proto/codec/request_reader.hpp"
#include "server/rpc/lowest_cache.hpp"
#include "server/rpc/metrics.hpp"
#include "server/rpc/subscriptions.hpp"
#include "server/rpc/token.hpp"

namespace lasthit {

struct ServiceSettings {
  double tick_rate = 60;  ///< 0 for the manual clock.
  int32 max_monsters = 10'000'000;
  int32 max_clients = 10'000;
  int32 max_buffers_mib = 1'024;
  Token token;
};

class Service {
 public:
  /// Without a store, the world lives in memory.
  Service(const Clock& clock, Engine& engine, const ServiceSettings& settings,
          Store* store = nullptr);

  Engine& engine() const { return *engine_; }
  Store* store() const { return store_; }
  const ServiceSettings& settings() const { return settings_; }
  Counters& counters() { return counters_; }
  Publisher& publisher() { return publisher_; }
  LowestCache& lowest_cache() { return lowest_cache_; }
  /// Counts an error that is about to be sent, whether or not a request had it.
  void count(const RpcError& error);
  InfoResult info() const;
  Metrics metrics() const;

  /// One tick of the running clock.
  void tick();
  /// Tells the subscribers of the tick that has just ended.
  void publish(TimePoint deadline, const Subscriber* stepper = nullptr);

  /// Hands the engine's records to the store. No reply can be sent before that.
  void write_journal();
  bool storage_failed() const { return store_ != nullptr && store_->journal().failure(); }
  /// Whether clients may learn of this revision.
  bool is_safe(uint64 revision) const {
    return store_ == nullptr || revision <= store_->journal().safe().revision;
  }
  /// What `ping` and `info` tell of. After a failure, the world is ahead of its journal.
  Progress told() const {
    return storage_failed() ? store_->journal().safe() : engine_->progress();
  }

  /// Sessions share one reader, and keep it only while they are in the middle of a batch.
  std::unique_ptr<RequestReader> lend_reader();
  void take_back(std::unique_ptr<RequestReader> reader);
  void drop_spare_reader() { spare_reader_.reset(); }

 private:
  const Clock* clock_;
  Engine* engine_;
  Store* store_;
  ServiceSettings settings_;
  Publisher publisher_;
  LowestCache lowest_cache_;
  Moment started_at_;
  TimePoint start_time_;
  Counters counters_;
  std::unique_ptr<RequestReader> spare_reader_;
};

}  // namespace lasthit
