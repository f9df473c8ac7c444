#include "server/rpc/service.hpp"

#include <lasthit/proto/version.hpp>

namespace lasthit {
namespace {

std::size_t size_class(int64 message_bytes) {
  std::size_t index = 0;
  for (int64 most = int64{16} * 1'024; message_bytes > most; most *= 4) ++index;
  return index;
}

const char* storage_state(const Store* store) {
  if (store == nullptr) return "none";
  if (store->journal().failure()) return "failed";
  return store->journal().is_stalled() ? "stalled" : "ok";
}

}  // namespace

Service::Service(const Clock& clock, Engine& engine, const ServiceSettings& settings, Store* store,
                 Replay* replay)
    : clock_(&clock),
      engine_(&engine),
      store_(store),
      replay_(replay),
      settings_(settings),
      publisher_(engine),
      scripts_(engine, settings.script_budget, std::bind_front(&Service::log_failure, this)),
      started_at_(engine.progress().moment),
      start_time_(clock.now()),
      counters_{.running = {.tick_time = empty_histogram(), .tick_lateness = empty_histogram()}} {
  if (replay == nullptr) scripts_.start();
  write_journal();
}

void Service::log_failure(const std::string& function, const RpcError& error) {
  if (hook_log_.allows(clock_->now()))
    log::warn("the script failed in " + function + ": " + error.what());
}

double Service::uptime_seconds() const {
  return std::chrono::duration<double>(clock_->now() - start_time_).count();
}

Refusal Service::admit_reader() const {
  const int32 most = std::max(settings_.max_clients / 2, 1);
  if (counters_.readers < most) return {};
  return RpcError(
      Reason::TooManyConnections,
      "the server is full: it takes " + std::to_string(most) + " connections that may only read",
      {.limit = most});
}

void Service::count(const RpcError& error) {
  ++counters_.running.errors;
  counters_.refusals.count(error);
}

InfoResult Service::info(const Progress& progress) const {
  RunningFigures figures = counters_.running;
  figures.uptime_seconds = uptime_seconds();
  figures.hits = engine_->hits();
  figures.heap_refills = engine_->heap_refills();
  // A replay is not the world that it shows, so no client may take it for that.
  const Start own_start{engine_->epoch(), started_at_.tick, started_at_.last_death};
  return {.tick = progress.moment.tick,
          .version = version,
          .protocol = protocol_version,
          .epoch = engine_->epoch(),
          .started_at = started_at_,
          .last_death = progress.moment.last_death,
          .tick_rate = settings_.tick_rate,
          .k = engine_->k(),
          .monsters = progress.living,
          .waiting = progress.waiting,
          .flags = engine_->flag_names(),
          .connections = counters_.sessions,
          .figures = figures,
          .storage = storage_state(store_),
          .starts = replay_ != nullptr ? TArray<Start>{own_start} : engine_->starts(),
          .replay = replay_ != nullptr};
}

Metrics Service::metrics() const {
  const Progress now = engine_->progress();
  return {.info = info(),
          .counters = counters_,
          .ticks = now.moment.tick - started_at_.tick,
          .deaths = now.moment.last_death - started_at_.last_death,
          .subscriptions = publisher_.subscription_count(),
          .effects = now.effects,
          .walkers = now.walkers,
          .paths = now.paths,
          .writers = engine_->writers().size(),
          .kept_result_bytes = engine_->writers().held_bytes(),
          .resends = engine_->resends(),
          .max_clients = settings_.max_clients,
          .functions = scripts_.figures(),
          .store = store_ != nullptr ? std::optional(store_->metrics()) : std::nullopt};
}

void Service::tick() {
  if (storage_failed()) return;
  scripts_.tick();
  // Views get half of the tick. A slow clock does not get to keep clients waiting for longer.
  publish(std::chrono::duration<double>(std::min(0.5 / settings_.tick_rate, 0.025)));
}

void Service::publish(std::chrono::duration<double> time, const Subscriber* stepper) {
  if (publisher_.subscription_count() == 0) return;
  write_journal();
  const TimePoint deadline = clock_->now() + duration_cast<TimePoint::duration>(time);
  if (!storage_failed()) publisher_.publish(TimeSlice(*clock_, deadline), stepper);
}

void Service::write_journal() {
  if (store_ != nullptr) store_->write();
}

std::unique_ptr<RequestReader> Service::lend_reader(int64 message_bytes) {
  const std::size_t index = size_class(message_bytes);
  if (index < spare_readers_.size() && spare_readers_[index])
    return MoveTemp(spare_readers_[index]);
  return std::make_unique<RequestReader>();
}

void Service::take_back(std::unique_ptr<RequestReader> reader) {
  const std::size_t index = size_class(reader->longest_text());
  if (index < spare_readers_.size()) spare_readers_[index] = MoveTemp(reader);
}

}  // namespace lasthit
