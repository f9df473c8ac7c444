#include "server/net/hub.hpp"

#include <malloc.h>

#include <asio/post.hpp>

#include "server/net/connection.hpp"
#include "server/net/descriptors.hpp"
#include "server/service/replies.hpp"

namespace lasthit {

using namespace std::chrono_literals;

Hub::Hub(asio::io_context& io, Service& service)
    : io_(&io), service_(&service), ticker_(io, service), sweep_timer_(io) {
  read_buffer_.AddUninitialized(128 * 1'024);
  sweep_each_second();
  if (Store* store = service.store()) {
    store->on_progress([this] { asio::post(*io_, [this] { disk_progressed(); }); });
  }
}

Hub::~Hub() {
  if (Store* store = service_->store()) {
    store->on_progress({});
    store->sync();
  }
  for (auto it = connections_.CreateIterator(); it; ++it) std::shared_ptr(*it)->flush_and_close();
}

void Hub::adopt(Socket socket) {
  if (connections_.Num() >= service_->settings().max_clients) return turn_away(MoveTemp(socket));
  const auto connection = std::make_shared<Connection>(*this, MoveTemp(socket));
  connection->start(connections_.Add(connection));
}

void Hub::turn_away(Socket socket) {
  const RpcError full(Limit::Connections, "the server is full: it takes " +
                                              std::to_string(connections_.Num()) + " connections");
  service_->count(full);
  Bytes line;
  write_refusal_line(line, full);
  std::error_code ignored;
  socket.non_blocking(true, ignored);
  socket.write_some(asio::buffer(text_of(line)), ignored);
  socket.shutdown(Socket::shutdown_send, ignored);
  turned_away_.push_back(MoveTemp(socket));
  if (turned_away_.size() == DescriptorBudget::turned_away) turned_away_.pop_front();
}

void Hub::forget(int32 index) {
  connections_.RemoveAt(index);
  has_freed_memory_ = true;
}

void Hub::count_buffers(int64 bytes_before, int64 bytes_now) {
  service_->counters().buffer_bytes += bytes_now - bytes_before;
  has_freed_memory_ |= bytes_before > std::max<int64>(bytes_now, limits::mebibyte);
}

void Hub::limit_buffers() {
  const int64 most_mib = service_->settings().max_buffers_mib;
  while (service_->counters().buffer_bytes > most_mib * limits::mebibyte) {
    const auto greediest = *std::ranges::max_element(connections_, {}, &Connection::held_bytes);
    greediest->evict({Limit::Buffers, "the buffers of all connections passed " +
                                          std::to_string(most_mib) +
                                          " MiB, and this one held most"});
  }
}

Clock::time_point Hub::start_turn() {
  constexpr auto turn_length = 1ms;
  const Clock::time_point now = Clock::now();
  ticker_.poll(now);
  // If the ticks so far cannot be written, this turn's requests must learn of it.
  service_->write_journal();
  return std::min(now + turn_length, ticker_.next_due());
}

void Hub::queue_turn(std::shared_ptr<Connection> connection) {
  queue_.push_back(MoveTemp(connection));
  if (queue_.size() == 1) serve_queue_soon();
}

void Hub::serve_queue_soon() {
  asio::post(*io_, [this] {
    // It keeps its place during its turn, so that queueing again posts no second handler.
    queue_.front()->take_queued_turn();
    queue_.pop_front();
    if (!queue_.empty()) serve_queue_soon();
  });
}

void Hub::wait_for_disk(std::shared_ptr<Connection> connection) {
  waiting_for_disk_.Add(MoveTemp(connection));
}

void Hub::disk_progressed() {
  service_->store()->poll();
  for (const auto& connection : std::exchange(waiting_for_disk_, {})) connection->disk_progressed();
}

void Hub::sweep_each_second() {
  sweep_timer_.expires_after(1s);
  sweep_timer_.async_wait([this](std::error_code error) {
    if (error) return;
    sweep();
    sweep_each_second();
  });
}

void Hub::sweep() {
  if (Store* store = service_->store()) store->write_if_busy();
  const Clock::time_point now = Clock::now();
  for (auto it = connections_.CreateIterator(); it; ++it) std::shared_ptr(*it)->sweep(now);
  turned_away_.clear();
  refusal_log_.report(service_->counters().refusals);
  if (std::exchange(has_freed_memory_, false)) {
    service_->drop_spare_parser();
#ifdef __GLIBC__
    malloc_trim(0);  // By itself, glibc gives back only what lies at the end of its heap.
#endif
  }
}

}  // namespace lasthit
