#include <deque>
#include <lasthit/proto/limits.hpp>

#include "client/stream.hpp"

namespace lasthit {

class EventStream::State final : public detail::Stream {
 public:
  State(Client& client, SubscribeEvents request, const Guards& guards)
      : Stream(client, guards), request_(std::move(request)) {
    subscribe(request_);
  }

  bool has_news() const override { return !notices_.empty(); }

  EventsNotice take_oldest() {
    EventsNotice oldest = std::move(notices_.front());
    notices_.pop_front();
    events_ -= oldest.events.Num();
    return oldest;
  }

 private:
  void renew() override {
    const SubscribeResult result = subscribe(request_);
    notices_.push_back({.subscription = result.subscription, .tick = result.tick, .missed = 1});
  }

  void take(const ReplyReader& notification) override {
    events_ += notices_.emplace_back(notification.notice<EventsNotice>()).events.Num();
    while (events_ > limits::kept_events) {
      const EventsNotice dropped = take_oldest();
      notices_.front().missed += dropped.missed + dropped.events.size();
    }
  }

  SubscribeEvents request_;
  std::deque<EventsNotice> notices_;
  int64 events_ = 0;
};

EventStream::EventStream(Client& client, const SubscribeEvents& request, const Guards& guards)
    : state_(std::make_unique<State>(client, request, guards)) {}
EventStream::EventStream(EventStream&& other) noexcept = default;
EventStream& EventStream::operator=(EventStream&& other) noexcept = default;
EventStream::~EventStream() = default;

std::optional<EventsNotice> EventStream::next(std::chrono::milliseconds timeout) {
  if (!state_->wait_for_news(timeout)) return std::nullopt;
  return state_->take_oldest();
}

}  // namespace lasthit
