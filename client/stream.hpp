// What the streams share: one subscription, which is made again on each new connection.
#pragma once

#include <deque>
#include <lasthit/client/streams.hpp>

#include "client/exchange.hpp"

namespace lasthit::detail {

/// Notices that wait to be read. Past so many items, the oldest are dropped and count as missed.
template <typename Notice, auto items, int64 most>
class NoticeQueue {
 public:
  bool is_empty() const { return notices_.empty(); }
  void add(Notice notice) {
    count_ += (notices_.emplace_back(std::move(notice)).*items).Num();
    while (count_ > most) {
      const Notice dropped = take();
      notices_.front().missed += dropped.missed + (dropped.*items).size();
    }
  }
  Notice take() {
    Notice oldest = std::move(notices_.front());
    notices_.pop_front();
    count_ -= (oldest.*items).Num();
    return oldest;
  }

 private:
  std::deque<Notice> notices_;
  int64 count_ = 0;
};

class Stream {
 public:
  Stream(Client& client, Guards guards) : exchange_(client.exchange_), guards_(std::move(guards)) {}
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() {
    try {
      unsubscribe();
    } catch (const std::exception&) {
      return;  // The connection has ended, and the subscription with it.
    }
  }

  /// Whether the subscription is on the current connection.
  bool is_subscribed() const { return connection_ == exchange_->connection(); }
  uint64 number() const { return number_; }
  virtual bool has_news() const = 0;

  /// False if there is none in time.
  bool wait_for_news(std::chrono::milliseconds timeout) {
    const Deadline until = deadline_in(timeout);
    const auto time_left = [&] {
      return std::chrono::ceil<std::chrono::milliseconds>(until - Deadline::clock::now());
    };
    while (!has_news()) {
      if (!is_subscribed()) {
        renew();
      } else if (!exchange_->wait_until(time_left(),
                                        [this] { return has_news() || !is_subscribed(); })) {
        return false;
      }
    }
    return true;
  }

 protected:
  /// Takes a step towards being subscribed.
  virtual void renew() = 0;
  virtual void take(const ReplyReader& notification) = 0;
  virtual void see_clock(const ClockNotice& /*clock*/) {}

  uint64 connection() const { return exchange_->connection(); }
  auto call(const auto& request) { return exchange_->call(request, guards_); }
  auto subscribe(const auto& request) {
    auto result = call(request);
    number_ = result.subscription;
    connection_ = exchange_->connection();
    exchange_->listen(number_, {[this](const ReplyReader& notification) { take(notification); },
                                [this](const ClockNotice& clock) { see_clock(clock); }});
    return result;
  }
  void unsubscribe() {
    if (is_subscribed()) exchange_->unsubscribe(number_);
    connection_.reset();
  }

 private:
  std::shared_ptr<Exchange> exchange_;
  Guards guards_;
  uint64 number_ = 0;
  std::optional<uint64> connection_;
};

}  // namespace lasthit::detail
