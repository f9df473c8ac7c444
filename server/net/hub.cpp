#include "server/net/hub.hpp"

#include <asio/post.hpp>

#include "server/net/connection.hpp"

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
  const auto connection = std::make_shared<Connection>(*this, MoveTemp(socket));
  connection->start(connections_.Add(connection));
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
    if (Store* store = service_->store()) store->write_if_busy();
    const Clock::time_point now = Clock::now();
    for (auto it = connections_.CreateIterator(); it; ++it) std::shared_ptr(*it)->sweep(now);
    sweep_each_second();
  });
}

}  // namespace lasthit
