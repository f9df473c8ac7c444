// A connection in memory. The test holds the client's end, and the server a Socket.
#pragma once

#include <memory>

#include "server/net/socket.hpp"

namespace lasthit::test {

class FakeLink {
 public:
  /// `window` is how much the server can send before the client reads.
  explicit FakeLink(Runtime& runtime, std::size_t window = 65'536)
      : runtime_(&runtime), window_(window) {}

  void send(std::string_view bytes) {
    to_server_ += bytes;
    wake();
  }
  std::string receive(std::size_t most = SIZE_MAX) {
    std::string bytes = to_client_.substr(0, most);
    to_client_.erase(0, bytes.size());
    wake();
    return bytes;
  }
  void half_close() { end_as(Transfer::State::Ended); }
  void reset() { end_as(Transfer::State::Broken); }
  /// The client's host goes without a word.
  void vanish() { vanished_ = true; }

  /// Whether the server will send no more, and all that it sent has been received.
  bool is_at_end() const { return server_ended_ && to_client_.empty(); }
  bool is_closed() const { return runtime_ == nullptr; }
  /// Whether the server closed its end while it could send nothing, since the client did not read.
  bool was_closed_unread() const { return was_closed_unread_; }
  std::size_t bytes_written() const { return bytes_written_; }

 private:
  friend class FakeSocket;

  void end_as(Transfer::State state) {
    client_ = state;
    wake();
  }
  void wake() {
    if (is_closed()) return;
    if (!to_server_.empty() || client_ != Transfer::State::Open) post(on_readable_);
    if (to_client_.size() < window_ || client_ == Transfer::State::Broken) post(on_writable_);
  }
  void post(Job& job) {
    if (job) runtime_->post(std::exchange(job, {}));
  }

  Runtime* runtime_;  ///< Null once the server has closed its end.
  std::size_t window_;
  std::string to_server_;
  std::string to_client_;
  std::size_t bytes_written_ = 0;
  Transfer::State client_ = Transfer::State::Open;
  bool server_ended_ = false;
  bool was_closed_unread_ = false;
  bool vanished_ = false;
  Job on_readable_;
  Job on_writable_;
};

class FakeSocket final : public Socket {
 public:
  explicit FakeSocket(std::shared_ptr<FakeLink> link) : link_(std::move(link)) {}
  ~FakeSocket() override {
    if (!link_) return;
    link_->post(link_->on_readable_);
    link_->post(link_->on_writable_);
    link_->server_ended_ = true;
    link_->was_closed_unread_ = link_->to_client_.size() == link_->window_;
    link_->runtime_ = nullptr;
  }

  Transfer read(std::span<char> buffer) override {
    const std::size_t bytes = link_->to_server_.copy(buffer.data(), buffer.size());
    link_->to_server_.erase(0, bytes);
    return {bytes, bytes > 0 ? Transfer::State::Open : link_->client_};
  }
  Transfer write(std::string_view bytes) override {
    if (link_->client_ == Transfer::State::Broken) return {0, Transfer::State::Broken};
    bytes = bytes.substr(0, link_->window_ - link_->to_client_.size());
    link_->to_client_ += bytes;
    link_->bytes_written_ += bytes.size();
    return {bytes.size()};
  }
  void when_readable(Job job) override {
    link_->on_readable_ = std::move(job);
    link_->wake();
  }
  void when_writable(Job job) override {
    link_->on_writable_ = std::move(job);
    link_->wake();
  }
  void end_writing() override { link_->server_ended_ = true; }
  bool has_vanished() override { return link_->vanished_; }
  Parcel release() override {
    link_->on_readable_ = link_->on_writable_ = {};
    const auto next =
        std::make_shared<std::unique_ptr<Socket>>(std::make_unique<FakeSocket>(std::move(link_)));
    return [next](Runtime& /*runtime*/) { return std::move(*next); };
  }

 private:
  std::shared_ptr<FakeLink> link_;
};

}  // namespace lasthit::test
