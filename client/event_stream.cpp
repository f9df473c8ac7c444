#include <lasthit/proto/limits.hpp>

#include "client/stream.hpp"

namespace lasthit {

class EventStream::State final : public detail::Stream {
 public:
  State(Client& client, SubscribeEvents request, const Guards& guards)
      : Stream(client, guards), request_(std::move(request)) {
    subscribe(request_);
  }

  bool has_news() const override { return !notices_.is_empty(); }
  EventsNotice take_oldest() { return notices_.take(); }

 private:
  void renew() override {
    const SubscribeResult result = subscribe(request_);
    notices_.add({.subscription = result.subscription, .tick = result.tick, .missed = 1});
  }

  void take(const ReplyReader& notification) override {
    notices_.add(notification.notice<EventsNotice>());
  }

  SubscribeEvents request_;
  detail::NoticeQueue<EventsNotice, &EventsNotice::events, limits::kept_events> notices_;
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
