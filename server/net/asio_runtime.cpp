#include "server/net/asio_runtime.hpp"

#include <asio/executor_work_guard.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/thread_pool.hpp>
#include <mutex>
#include <random>

#include "proto/keep_alive.hpp"
#include "server/base/forked_snapshot.hpp"
#include "server/net/listener.hpp"

namespace lasthit {
namespace {

class AsioSocket final : public Socket {
 public:
  explicit AsioSocket(TcpSocket socket) : socket_(std::move(socket)) {
    std::error_code ignored;  // A socket that is already dead fails again at the first read.
    socket_.non_blocking(true, ignored);
    socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    server_keep_alive.apply_to(socket_.native_handle());
    // Otherwise the kernel would queue megabytes of stale windows for a reader that has stalled.
    constexpr int most_unsent_bytes = 16 * 1'024;
    ::setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent_bytes,
                 sizeof most_unsent_bytes);
  }

  Transfer read(std::span<char> buffer) override {
    std::error_code error;
    return {socket_.read_some(asio::buffer(buffer.data(), buffer.size()), error),
            state_after(error)};
  }
  Transfer write(std::string_view bytes) override {
    std::error_code error;
    return {socket_.write_some(asio::buffer(bytes), error), state_after(error)};
  }
  void when_readable(Job job) override { wait(TcpSocket::wait_read, std::move(job)); }
  void when_writable(Job job) override { wait(TcpSocket::wait_write, std::move(job)); }
  void end_writing() override {
    std::error_code ignored;
    socket_.shutdown(TcpSocket::shutdown_send, ignored);
  }
  bool has_vanished() override { return server_keep_alive.has_vanished(socket_.native_handle()); }
  Parcel release() override {
    std::error_code error;
    const int descriptor = socket_.release(error);
    return [owned = std::make_shared<UniqueFd>(error ? -1 : descriptor)](Runtime& runtime) {
      return static_cast<AsioRuntime&>(runtime).socket_of(MoveTemp(*owned));
    };
  }

 private:
  static Transfer::State state_after(std::error_code error) {
    if (!error || error == asio::error::would_block) return Transfer::State::Open;
    return error == asio::error::eof ? Transfer::State::Ended : Transfer::State::Broken;
  }
  void wait(TcpSocket::wait_type readiness, Job job) {
    socket_.async_wait(readiness, [job = std::move(job)](std::error_code /*error*/) { job(); });
  }

  TcpSocket socket_;
};

}  // namespace

struct AsioRuntime::State {
  asio::io_context io{1};
  std::optional<asio::signal_set> stop_signals;
  std::optional<Listener> listener;
  std::random_device device;
  /// Threads for the sync, the snapshot and two new worlds, once there is a job for any.
  std::optional<asio::thread_pool> background;
  std::once_flag has_background;
};

/// The timer has Asio open its descriptors now, while they can still be counted and had.
AsioRuntime::AsioRuntime() : state_(std::make_unique<State>()) {
  const asio::steady_timer timer(state_->io);
}

AsioRuntime::AsioRuntime(const std::string& address, uint16 port) : AsioRuntime() {
  state_->stop_signals.emplace(state_->io, SIGTERM, SIGINT);
  // Under nohup, a hang-up stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) state_->stop_signals->add(SIGHUP);
  state_->listener.emplace(state_->io, address, port);
}

AsioRuntime::~AsioRuntime() = default;

std::string AsioRuntime::address() const { return state_->listener->address(); }

void AsioRuntime::run(const std::function<void(std::unique_ptr<Socket>)>& adopt, const Job& stop) {
  state_->listener->start(
      [&](TcpSocket socket) { adopt(std::make_unique<AsioSocket>(std::move(socket))); });
  state_->stop_signals->async_wait([&](std::error_code /*error*/, int /*signal*/) { stop(); });
  run();
}

void AsioRuntime::run() {
  const auto stay = asio::make_work_guard(state_->io);
  state_->io.run();
}

void AsioRuntime::end_background() {
  if (!state_->background) return;
  state_->background->stop();
  state_->background->join();
}

void AsioRuntime::quit() { state_->io.stop(); }

std::unique_ptr<Socket> AsioRuntime::socket_of(UniqueFd descriptor) {
  TcpSocket socket(state_->io);
  std::error_code error;
  socket.assign(asio::ip::tcp::v4(), descriptor.get(),
                error);  // Nothing here depends on the family.
  if (error) return nullptr;
  descriptor.release();
  return std::make_unique<AsioSocket>(std::move(socket));
}

uint64 AsioRuntime::random() { return (uint64{state_->device()} << 32) | state_->device(); }

void AsioRuntime::post(Job job) { asio::post(state_->io, std::move(job)); }

void AsioRuntime::call_at(TimePoint time, Job job) {
  const auto timer = std::make_shared<asio::steady_timer>(state_->io, time);
  timer->async_wait([timer, job = std::move(job)](std::error_code /*error*/) { job(); });
}

void AsioRuntime::in_background(Job job, JobDone done) {
  std::call_once(state_->has_background, [this] { state_->background.emplace(4); });
  asio::post(*state_->background, [this, job = std::move(job), done = std::move(done)]() mutable {
    std::optional<std::string> failure;
    try {
      std::exchange(job, {})();
    } catch (const std::exception& error) {
      failure = error.what();
    }
    post([done = std::move(done), failure] { done(failure); });
  });
}

ByteSource AsioRuntime::freeze(const ByteSource& source) {
  return std::bind_front(&ForkedSnapshot::read_into, std::make_shared<ForkedSnapshot>(source));
}

}  // namespace lasthit
