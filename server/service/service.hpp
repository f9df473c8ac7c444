// What all connections share: the world, the settings, and the figures since the start.
#pragma once

#include <chrono>
#include <memory>

#include "proto/codec/request_line.hpp"
#include "server/service/subscriptions.hpp"

namespace lasthit {

struct ServiceSettings {
  double tick_rate = 60;  ///< 0 for the manual clock.
  int32 max_monsters = 10'000'000;
};

class Service {
 public:
  Service(World& world, const ServiceSettings& settings);

  const World& world() const { return *world_; }
  const ServiceSettings& settings() const { return settings_; }
  const FString& epoch() const { return epoch_; }
  RunningFigures& figures() { return figures_; }
  Publisher& publisher() { return publisher_; }
  InfoResult info() const;

  /// The one door through which the world changes.
  template <typename Command>
  typename Command::Result commit(const Command& command, const std::optional<Once>& once = {}) {
    if (once) world_->apply(*once);
    if constexpr (requires { command.hits; }) figures_.hits += command.hits.size();
    return world_->apply(command);
  }
  /// One tick of the running clock.
  void tick();

  void session_opened() { ++sessions_; }
  void session_closed() { --sessions_; }

  /// Sessions share one parser, and keep it only while they are in the middle of a batch.
  std::unique_ptr<RequestLine> lend_parser();
  void take_back(std::unique_ptr<RequestLine> parser);

 private:
  World* world_;
  ServiceSettings settings_;
  Publisher publisher_;
  FString epoch_;
  Moment started_at_;
  Clock::time_point start_time_ = Clock::now();
  RunningFigures figures_;
  int32 sessions_ = 0;
  std::unique_ptr<RequestLine> spare_parser_;
};

}  // namespace lasthit
