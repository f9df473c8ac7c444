#include "server/net/loop.hpp"

#include <malloc.h>

#include "server/net/connection.hpp"

namespace lasthit {

using namespace std::chrono_literals;

Loop::Loop(Worker& worker, std::deque<Loop>& all)
    : worker_(&worker), all_(&all), ticks_(worker.runtime()) {
  read_buffer_.AddUninitialized(128 * 1'024);
  runtime().call_at(now() + 1s, [this] { each_second(); });
  ticks_.has_clients = [this] { return !queue_.empty(); };
  worker.on_disk_progress = [this] { disk_progressed(); };
  worker.has_late_ticks = [this] { return ticks_.has_due(now() - 1ms); };
  worker.on_rate_change = [this](HostedWorld& world) {
    has_freed_memory_ |= world.is_retired();
    ticks_.follow(world);
  };
  for (const auto& [number, world] : worker.worlds()) ticks_.follow(*world);
}

Loop::~Loop() {
  worker_->stop();
  close_connections();
}

// Connections come and go.

void Loop::adopt(const std::shared_ptr<Connection>& connection) {
  ticks_.note_client(now());
  connection->start(connections_.Add(connection));
  if (wound_down_) connection->flush_and_close();
}

void Loop::forget(int32 index) {
  connections_.RemoveAt(index);
  has_freed_memory_ = true;
  if (wound_down_ && connections_.IsEmpty()) runtime().post(wound_down_);
}

void Loop::send(Traveller traveller, const Worker& destination) {
  Loop& there = (*all_)[static_cast<std::size_t>(destination.number())];
  there.runtime().post(
      [&there, its = std::make_shared<Traveller>(MoveTemp(traveller))] { there.receive(*its); });
}

void Loop::receive(Traveller& traveller) try {
  ticks_.wake(traveller.session->hosted());
  if (std::unique_ptr<Socket> socket = traveller.socket(runtime()))
    adopt(std::make_shared<Connection>(*this, MoveTemp(socket), MoveTemp(traveller)));
} catch (const std::bad_alloc&) {
  log::debug("there was no memory for a connection that changed worlds");
}

// Buffers.

void Loop::count_buffers(int64 bytes_before, int64 bytes_now, int64 claim) {
  worker_->usage().buffer_bytes += bytes_now - bytes_before;
  has_freed_memory_ |= bytes_before > std::max<int64>(bytes_now, limits::mebibyte);
  if (claim > strongest_claim_) strongest_claim_ = claim;
}

void Loop::limit_buffers() {
  const Usage& usage = worker_->usage();
  const int64 most_mib = worker_->settings().max_buffers_mib;
  const int64 most = most_mib * limits::mebibyte;
  while (usage.buffer_bytes > most || usage.tickets_buffer_bytes > most / 2) {
    std::shared_ptr<Connection> greediest;
    if (!connections_.IsEmpty())
      greediest = *std::ranges::max_element(connections_, {}, &Connection::claim);
    strongest_claim_ = greediest ? greediest->claim() : 0;
    Loop& worst = *std::ranges::max_element(
        *all_, {}, [](const Loop& it) { return it.strongest_claim_.load(); });
    if (worst.strongest_claim_ > strongest_claim_) {
      if (worst.is_asked_to_evict_.exchange(true)) return;
      return worst.runtime().post([&worst] {
        worst.is_asked_to_evict_ = false;
        worst.limit_buffers();
      });
    }
    if (strongest_claim_ == 0 || (usage.buffer_bytes <= most && !greediest->has_ticket())) return;
    greediest->evict({Reason::BuffersFull,
                      "the buffers of all connections passed " + std::to_string(most_mib) +
                          " MiB, or those of tickets half of that, and this one held most",
                      {.limit = most}});
  }
}

// Turns.

std::optional<TimeSlice> Loop::start_turn(HostedWorld& world) {
  constexpr auto turn_length = 1ms;
  if (worker_->is_stopped()) return std::nullopt;
  const TimePoint asked = now();
  ticks_.note_client(asked);
  const TimePoint start = ticks_.run_due(asked);
  // If the ticks so far cannot be written, this turn's requests must learn of it.
  world.write_journal();
  return TimeSlice(runtime(), std::min(start + turn_length, ticks_.deadline_for(world)));
}

void Loop::queue_turn(std::shared_ptr<Connection> connection) {
  queue_.push_back(MoveTemp(connection));
  if (queue_.size() == 1) serve_queue_soon();
}

void Loop::serve_queue_soon() {
  runtime().post([this] {
    // It keeps its place during its turn, so that queueing again posts no second job.
    queue_.front()->take_queued_turn();
    queue_.pop_front();
    if (!queue_.empty()) serve_queue_soon();
  });
}

void Loop::wait_for_disk(std::shared_ptr<Connection> connection) {
  waiting_for_disk_.Add(MoveTemp(connection));
}

void Loop::disk_progressed() {
  for (const auto& connection : std::exchange(waiting_for_disk_, {})) connection->disk_progressed();
}

void Loop::each_second() {
  if (worker_->is_stopped()) return;
  worker_->each_second();
  if (worker_->is_ahead_of_disk()) disk_progressed();  // A status request need wait no longer.
  const TimePoint start = now();
  for (auto it = connections_.CreateIterator(); it; ++it) std::shared_ptr(*it)->each_second(start);

  const Refusals& refusals = worker_->counters().refusals;
  if (const std::string rise = refusals.rise_since(logged_refusals_);
      !rise.empty() && refusal_lines_.allows(start)) {
    log::warn("refused since the last such line:" + rise);
    logged_refusals_ = refusals;
  }
  if (std::exchange(has_freed_memory_, false)) {
    worker_->drop_spare_readers();
#ifdef __GLIBC__
    malloc_trim(0);  // By itself, glibc gives back only what lies at the end of its heap.
#endif
  }
  runtime().call_at(start + 1s, [this] { each_second(); });
}

// The end.

void Loop::halt() {
  worker_->stop();
  ticks_.stop();
  for (const auto& [number, world] : worker_->worlds()) {
    if (number != 0) world->write_journal();
  }
}

void Loop::wind_down(Job done) {
  wound_down_ = MoveTemp(done);
  for (auto it = connections_.CreateIterator(); it; ++it) std::shared_ptr(*it)->wind_down();
  if (connections_.IsEmpty()) return wound_down_();
  runtime().call_at(now() + 2s, [this] { close_connections(); });
}

void Loop::close_connections() {
  for (auto it = connections_.CreateIterator(); it; ++it) std::shared_ptr(*it)->flush_and_close();
}

}  // namespace lasthit
