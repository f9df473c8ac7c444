#include "server/service/service.hpp"

#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/version.hpp>

namespace lasthit {
namespace {

FString new_epoch() {
  std::random_device device;
  return FString::Printf("%08x%08x", device(), device());
}

}  // namespace

Service::Service(World& world, const ServiceSettings& settings)
    : world_(&world),
      settings_(settings),
      publisher_(world),
      epoch_(new_epoch()),
      started_at_{world.tick(), world.last_death()} {}

InfoResult Service::info() const {
  const Ranking& ranking = world_->roster().ranking();
  RunningFigures figures = figures_;
  figures.uptime_seconds = std::chrono::duration<double>(Clock::now() - start_time_).count();
  figures.heap_refills = ranking.refills();
  return {.tick = world_->tick(),
          .version = version,
          .protocol = protocol_version,
          .epoch = epoch_,
          .started_at = started_at_,
          .last_death = world_->last_death(),
          .tick_rate = settings_.tick_rate,
          .k = ranking.k(),
          .monsters = world_->living_count(),
          .waiting = world_->waiting_count(),
          .flags = world_->roster().flags().names(),
          .connections = sessions_,
          .figures = figures};
}

void Service::tick() {
  // Windows get half of the tick. A slow clock does not get to keep clients waiting for longer.
  const std::chrono::duration<double> budget(std::min(0.5 / settings_.tick_rate, 0.025));
  commit(Step{});
  publisher_.publish(Clock::now() + std::chrono::duration_cast<Clock::duration>(budget));
}

std::unique_ptr<RequestLine> Service::lend_parser() {
  return spare_parser_ ? MoveTemp(spare_parser_) : std::make_unique<RequestLine>();
}

void Service::take_back(std::unique_ptr<RequestLine> parser) {
  // One that a huge line has swollen is let go.
  if (parser->held_bytes() <= int64{16} * limits::mebibyte) spare_parser_ = MoveTemp(parser);
}

}  // namespace lasthit
