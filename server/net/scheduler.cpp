#include "server/net/scheduler.hpp"

#include <malloc.h>

#include "server/net/connection.hpp"
#include "server/net/fd_budget.hpp"
#include "server/rpc/replies.hpp"

namespace lasthit {

using namespace std::chrono_literals;

Scheduler::Scheduler(Runtime& runtime, Service& service) : runtime_(&runtime), service_(&service) {
  read_buffer_.AddUninitialized(128 * 1'024);
  runtime.call_at(now() + 1s, [this] { each_second(); });
  if (Store* store = service.store()) store->on_progress([this] { disk_progressed(); });
  if (service.settings().tick_rate == 0) return;
  pacer_.emplace(service.settings().tick_rate, now());
  wait_for_tick();
}

Scheduler::~Scheduler() { close_connections(); }

void Scheduler::adopt(std::unique_ptr<Socket> socket, std::unique_ptr<Framing> framing,
                      Rights most) {
  if (stopped_) return send_off(MoveTemp(socket), framing->last_bytes(nullptr));
  if (pacer_) pacer_->note_client(now());
  Refusal full = most == Rights::Read ? service_->admit_reader() : Refusal();
  if (connections_.Num() >= service_->settings().max_clients) {
    full = RpcError(
        Reason::TooManyConnections,
        "the server is full: it takes " + std::to_string(connections_.Num()) + " connections",
        {.limit = service_->settings().max_clients});
  }
  if (full) return turn_away(MoveTemp(socket), *framing, *full);
  const auto connection =
      std::make_shared<Connection>(*this, MoveTemp(socket), MoveTemp(framing), most);
  connection->start(connections_.Add(connection));
  log::debug("a client connected, which makes " + std::to_string(connections_.Num()));
}

void Scheduler::turn_away(std::unique_ptr<Socket> socket, const Framing& framing,
                          const RpcError& full) {
  service_->count(full);
  Bytes message;
  write_error(message, "null", full);
  framing.framer()(message, 0);
  send_off(MoveTemp(socket), std::string(text_of(message)) + framing.last_bytes(&full));
}

void Scheduler::send_off(std::unique_ptr<Socket> socket, std::string_view last_bytes) {
  socket->write(last_bytes);
  socket->end_writing();
  turned_away_.push_back(MoveTemp(socket));
  if (turned_away_.size() == FdBudget::turned_away) turned_away_.pop_front();
}

void Scheduler::stop(Job done) {
  stopped_ = MoveTemp(done);
  if (Store* store = service_->store()) {
    store->close();
    watch_stop(store->activity(), 0);
  }
  disk_progressed();
}

void Scheduler::watch_stop(uint64 activity, int32 idle_seconds) {
  if (idle_seconds == 5) {
    close_connections();
    return stopped_();
  }
  runtime_->call_at(now() + 1s, [this, activity, idle_seconds] {
    const uint64 activity_now = service_->store()->activity();
    watch_stop(activity_now, activity_now == activity ? idle_seconds + 1 : 0);
  });
}

void Scheduler::forget(int32 index) {
  connections_.RemoveAt(index);
  has_freed_memory_ = true;
  if (stopped_ && connections_.IsEmpty()) runtime_->post([this] { go_on_stopping(); });
}

void Scheduler::count_buffers(int64 bytes_before, int64 bytes_now) {
  service_->counters().buffer_bytes += bytes_now - bytes_before;
  has_freed_memory_ |= bytes_before > std::max<int64>(bytes_now, limits::mebibyte);
}

void Scheduler::limit_buffers() {
  const int64 most_mib = service_->settings().max_buffers_mib;
  while (service_->counters().buffer_bytes > most_mib * limits::mebibyte) {
    const auto greediest = *std::ranges::max_element(connections_, {}, &Connection::held_bytes);
    greediest->evict({Reason::BuffersFull,
                      "the buffers of all connections passed " + std::to_string(most_mib) +
                          " MiB, and this one held most",
                      {.limit = most_mib * limits::mebibyte}});
  }
}

std::optional<TimeSlice> Scheduler::start_turn() {
  constexpr auto turn_length = 1ms;
  if (stopped_) return std::nullopt;
  TimePoint start = now();
  if (pacer_) pacer_->note_client(start);
  if (tick_if_due(start)) start = now();
  // If the ticks so far cannot be written, this turn's requests must learn of it.
  service_->write_journal();
  return TimeSlice(*runtime_,
                   std::min(start + turn_length, pacer_ ? pacer_->next_start() : TimePoint::max()));
}

void Scheduler::queue_turn(std::shared_ptr<Connection> connection) {
  queue_.push_back(MoveTemp(connection));
  if (queue_.size() == 1) serve_queue_soon();
}

void Scheduler::serve_queue_soon() {
  runtime_->post([this] {
    // It keeps its place during its turn, so that queueing again posts no second job.
    queue_.front()->take_queued_turn();
    queue_.pop_front();
    if (!queue_.empty()) serve_queue_soon();
  });
}

void Scheduler::wait_for_disk(std::shared_ptr<Connection> connection) {
  waiting_for_disk_.Add(MoveTemp(connection));
}

bool Scheduler::tick_if_due(TimePoint start) {
  if (!pacer_) return false;
  const TimePoint due = pacer_->next_due();
  if (!pacer_->take_tick(start)) return false;
  service_->tick();
  const TimePoint end = now();
  pacer_->tick_ended(start, end);
  const Milliseconds took = end - start;
  RunningFigures& figures = service_->counters().running;
  figures.dropped_ticks = pacer_->dropped_ticks();
  if (took.count() * service_->settings().tick_rate > 1'000) ++figures.tick_overruns;
  add_to(figures.tick_time, took);
  add_to(figures.tick_lateness, start - due);
  return true;
}

void Scheduler::wait_for_tick() {
  runtime_->call_at(pacer_->next_start(), [this] {
    if (stopped_) return;
    const TimePoint start = now();
    if (!queue_.empty()) pacer_->note_client(start);
    tick_if_due(start);
    wait_for_tick();
  });
}

void Scheduler::each_second() {
  if (stopped_) return;
  if (Store* store = service_->store()) store->each_second();
  if (service_->is_ahead_of_disk()) disk_progressed();  // A status request need wait no longer.
  const TimePoint start = now();
  for (auto it = connections_.CreateIterator(); it; ++it) std::shared_ptr(*it)->each_second(start);
  turned_away_.clear();

  const Refusals& refusals = service_->counters().refusals;
  if (const std::string rise = refusals.rise_since(logged_refusals_);
      !rise.empty() && refusal_lines_.allows(start)) {
    log::warn("refused since the last such line:" + rise);
    logged_refusals_ = refusals;
  }
  if (std::exchange(has_freed_memory_, false)) {
    service_->drop_spare_readers();
#ifdef __GLIBC__
    malloc_trim(0);  // By itself, glibc gives back only what lies at the end of its heap.
#endif
  }
  runtime_->call_at(start + 1s, [this] { each_second(); });
}

void Scheduler::disk_progressed() {
  for (const auto& connection : std::exchange(waiting_for_disk_, {})) connection->disk_progressed();
  if (stopped_) go_on_stopping();
}

void Scheduler::go_on_stopping() {
  const Store* store = service_->store();
  const bool is_synced = store == nullptr || !store->journal().is_syncing();
  if (is_synced && !std::exchange(is_winding_down_, true)) {
    for (auto it = connections_.CreateIterator(); it; ++it) std::shared_ptr(*it)->wind_down();
    runtime_->call_at(now() + 2s, [this] { close_connections(); });
  }
  if (connections_.IsEmpty() && (store == nullptr || store->is_idle())) stopped_();
}

void Scheduler::close_connections() {
  for (auto it = connections_.CreateIterator(); it; ++it) std::shared_ptr(*it)->flush_and_close();
}

}  // namespace lasthit
