// What all connections share: the world, the settings, and the figures since the start.
#pragma once

#include <chrono>
#include <memory>

#include "proto/codec/request_line.hpp"
#include "server/service/figures.hpp"
#include "server/service/lowest_cache.hpp"
#include "server/service/subscriptions.hpp"
#include "server/service/token.hpp"
#include "server/store/store.hpp"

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
  Service(World& world, const ServiceSettings& settings, Store* store = nullptr);

  const World& world() const { return *world_; }
  const ServiceSettings& settings() const { return settings_; }
  const FString& epoch() const { return epoch_; }
  RunningFigures& figures() { return figures_; }
  Counters& counters() { return counters_; }
  /// Counts an error that is about to be sent, whether or not a request had it.
  void count(const RpcError& error);
  Publisher& publisher() { return publisher_; }
  LowestCache& lowest_cache() { return lowest_cache_; }
  InfoResult info() const;
  Figures all_figures() const;

  /// The one door through which the world changes.
  template <typename Command>
  typename Command::Result commit(const Command& command,
                                  const std::optional<Once>& once = {}) try {
    if (once) world_->apply(*once);
    if constexpr (requires { command.hits; }) figures_.hits += command.hits.size();
    auto result = world_->apply(command);
    if (store_ != nullptr) store_->record(command, once);
    return result;
  } catch (const std::bad_alloc&) {
    // Elsewhere a lack of memory costs one connection. Half a change must never be served.
    throw std::runtime_error("out of memory in the middle of a change; lower --max-monsters");
  }
  /// One tick of the running clock.
  void tick();
  /// Tells the subscribers of the tick that has just ended.
  void publish(Clock::time_point deadline, const Subscriber* stepper = nullptr);

  Store* store() const { return store_; }
  bool storage_failed() const { return store_ != nullptr && store_->failure(); }
  /// What was made so far may be sent once is_safe holds for the position that this returns.
  uint64 write_journal();
  bool is_safe(uint64 position) const { return store_ == nullptr || store_->is_safe(position); }
  /// The position that the last notifications reflect, until storage fails.
  uint64 published_position() const { return storage_failed() ? 0 : published_position_; }
  /// The newest tick that may be told. After a failure, the world is ahead of its journal.
  Tick told_tick() const { return storage_failed() ? written_.moment.tick : world_->tick(); }

  void session_opened() { ++sessions_; }
  void session_closed() { --sessions_; }

  /// Sessions share one parser, and keep it only while they are in the middle of a batch.
  std::unique_ptr<RequestLine> lend_parser();
  void take_back(std::unique_ptr<RequestLine> parser);
  void drop_spare_parser() { spare_parser_.reset(); }

 private:
  struct Census {
    Moment moment;
    int32 living = 0;
    int32 waiting = 0;
  };
  Census census() const;

  World* world_;
  Store* store_;
  Census written_;
  uint64 published_position_ = 0;
  ServiceSettings settings_;
  Publisher publisher_;
  LowestCache lowest_cache_;
  FString epoch_;
  Moment started_at_;
  Clock::time_point start_time_ = Clock::now();
  RunningFigures figures_;
  Counters counters_;
  int32 sessions_ = 0;
  std::unique_ptr<RequestLine> spare_parser_;
};

}  // namespace lasthit
