#include "server/service/service.hpp"

#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/version.hpp>

#include "server/service/histogram.hpp"
#include "server/service/methods.hpp"

namespace lasthit {
namespace {

FString new_epoch() {
  std::random_device device;
  return FString::Printf("%08x%08x", device(), device());
}

}  // namespace

Service::Service(World& world, const ServiceSettings& settings, Store* store)
    : world_(&world),
      store_(store),
      written_(census()),
      settings_(settings),
      publisher_(world),
      epoch_(new_epoch()),
      started_at_{world.tick(), world.last_death()},
      figures_{.tick_time = empty_histogram(), .tick_lateness = empty_histogram()} {
  for (const Method& method : methods()) counters_.by_method.Add({method.name});
  counters_.by_method.Add({"unknown"});
}

void Service::count(const RpcError& error) {
  ++figures_.errors;
  counters_.refusals.count(error);
}

InfoResult Service::info() const {
  const Ranking& ranking = world_->roster().ranking();
  RunningFigures figures = figures_;
  figures.uptime_seconds = std::chrono::duration<double>(Clock::now() - start_time_).count();
  figures.heap_refills = ranking.refills();
  const Census told = storage_failed() ? written_ : census();
  return {.tick = told.moment.tick,
          .version = version,
          .protocol = protocol_version,
          .epoch = epoch_,
          .started_at = started_at_,
          .last_death = told.moment.last_death,
          .tick_rate = settings_.tick_rate,
          .k = ranking.k(),
          .monsters = told.living,
          .waiting = told.waiting,
          .flags = world_->roster().flags().names(),
          .connections = sessions_,
          .figures = figures,
          .storage = store_ == nullptr  ? "none"
                     : storage_failed() ? "failed"
                                        : "ok"};
}

Figures Service::all_figures() const {
  return {.info = info(),
          .counters = counters_,
          .ticks = world_->tick() - started_at_.tick,
          .deaths = world_->last_death() - started_at_.last_death,
          .subscriptions = publisher_.subscription_count(),
          .effects = world_->effects().size(),
          .max_clients = settings_.max_clients,
          .store = store_ != nullptr ? std::optional(store_->figures()) : std::nullopt,
          .storage_failed = storage_failed()};
}

void Service::tick() {
  if (storage_failed()) return;
  // Windows get half of the tick. A slow clock does not get to keep clients waiting for longer.
  const std::chrono::duration<double> budget(std::min(0.5 / settings_.tick_rate, 0.025));
  commit(Step{});
  publish(Clock::now() + std::chrono::duration_cast<Clock::duration>(budget));
}

void Service::publish(Clock::time_point deadline, const Subscriber* stepper) {
  if (publisher_.subscription_count() == 0) return;
  published_position_ = write_journal();
  if (!storage_failed()) publisher_.publish(deadline, stepper);
}

uint64 Service::write_journal() {
  if (store_ == nullptr) return 0;
  const uint64 position = store_->write();
  if (!storage_failed()) written_ = census();
  return position;
}

Service::Census Service::census() const {
  return {{world_->tick(), world_->last_death()}, world_->living_count(), world_->waiting_count()};
}

std::unique_ptr<RequestLine> Service::lend_parser() {
  return spare_parser_ ? MoveTemp(spare_parser_) : std::make_unique<RequestLine>();
}

void Service::take_back(std::unique_ptr<RequestLine> parser) {
  // One that a huge line has swollen is let go.
  if (parser->held_bytes() <= int64{16} * limits::mebibyte) spare_parser_ = MoveTemp(parser);
}

}  // namespace lasthit
