#include "server/rpc/subscriber.hpp"

namespace lasthit {
namespace {

/// A reader with this much unsent is slow, and skips ticks.
constexpr int32 slow_reader_bytes = 2 * limits::mebibyte;
/// What one turn of a connection encodes before others get the thread.
constexpr int32 share_bytes = limits::mebibyte;

}  // namespace

Refusal Subscriber::admit(const SubscribeDeaths& request) const {
  const Refusal conflict = engine().refusal_of(Deaths{request.after.value_or(0)});
  return conflict ? conflict : admit_one_more();
}

Refusal Subscriber::admit(const Unsubscribe& request) const {
  if (index_of(request.subscription) != INDEX_NONE) return {};
  return RpcError(
      Reason::NoSuchSubscription,
      "subscription " + std::to_string(request.subscription) + " is not one of this connection's",
      {{"subscription"}});
}

Refusal Subscriber::admit_one_more() const {
  const int32 most =
      rights_ == Rights::Ticket ? limits::ticket_subscriptions : limits::subscriptions_a_connection;
  if (subscriptions_.Num() < most) return publisher_->admit(rights_ != Rights::Write);
  return too_many_subscriptions("this connection's subscriptions", most);
}

void Subscriber::add(JsonWriter& json, int64 room, auto make_feed) {
  constexpr int64 rest_of_reply = 256;
  const int32 start = json.size();
  json.raw("{");
  std::unique_ptr<Feed> feed = make_feed();
  if (json.size() - start + rest_of_reply > room) throw reply_too_long();
  const auto [tick, last_death] = engine().progress().moment;
  subscriptions_.Add({MoveTemp(feed), 0, tick});
  Subscription& added = subscriptions_.Last();
  added.number = publisher_->add(*this, rights_ != Rights::Write);
  count_bytes(added);
  const SubscribeResult result{tick, added.number, engine().epoch(), last_death};
  describe(result, json);
  json.close('}');
}

void Subscriber::apply(const Subscribe& request, JsonWriter& json, int64 room) {
  add(json, room, [&] {
    return request.delta ? delta_feed(engine(), request, json)
                         : window_feed(publisher_->windows(), engine().now(), request, json);
  });
}

void Subscriber::apply(const SubscribeDeaths& request, JsonWriter& json, int64 room) {
  add(json, room, [&] { return death_feed(engine(), request); });
}

void Subscriber::apply(const SubscribeEvents& request, JsonWriter& json, int64 room) {
  add(json, room, [&] { return event_feed(engine(), request); });
}

void Subscriber::apply(const SubscribeData& request, JsonWriter& json, int64 room) {
  add(json, room, [&] { return data_feed(engine(), request, json); });
}

void Subscriber::apply(const Unsubscribe& request, JsonWriter& json, int64 /*room*/) {
  remove(index_of(request.subscription));
  json.value(TickResult{engine().now()});
}

void Subscriber::remove(int32 index) {
  const Subscription& ended = subscriptions_[index];
  publisher_->remove(*this, rights_ != Rights::Write, subscriptions_.Num() == 1);
  view_bytes_ -= ended.bytes;
  held_.RemoveAll([&](const HeldNotice& held) { return held.number == ended.number; });
  if (held_.IsEmpty()) held_text_.Reset();
  subscriptions_.RemoveAt(index);
  refreshed_ = 0;
}

void Subscriber::unsubscribe_all() {
  while (!subscriptions_.IsEmpty()) remove(subscriptions_.Num() - 1);
  behind_ = false;
}

void Subscriber::count_bytes(Subscription& subscription) {
  view_bytes_ -= std::exchange(subscription.bytes, subscription.feed->held_bytes());
  view_bytes_ += subscription.bytes;
}

int32 Subscriber::index_of(uint64 number) const {
  const auto found = std::ranges::lower_bound(subscriptions_, number, {}, &Subscription::number);
  const bool is_there = found != subscriptions_.end() && found->number == number;
  return is_there ? static_cast<int32>(found - subscriptions_.begin()) : INDEX_NONE;
}

void Subscriber::begin_tick(bool stepped) {
  refreshed_ = 0;
  behind_ = true;
  has_written_ = false;
  stepped_ |= stepped;
}

bool Subscriber::refresh_next_view() try {
  while (refreshed_ < subscriptions_.Num() && has_room() && !out_of_memory_) {
    ++refreshed_;
    next_to_refresh_ %= subscriptions_.Num();
    prefetch_after(next_to_refresh_);
    Subscription& subscription = subscriptions_[next_to_refresh_++];
    telling_ = subscription.number;
    const bool has_worked = subscription.feed->refresh(engine().now(), *this);
    count_bytes(subscription);
    if (has_worked) return true;
  }
  return false;
} catch (const std::bad_alloc&) {
  run_out_of_memory();
  return false;
}

void Subscriber::prefetch_after(int32 index) const {
  if (index + 4 >= subscriptions_.Num()) return;
  Detail::Prefetch(subscriptions_[index + 4].feed.get());
  for (const int32 turns : {1, 2, 3}) subscriptions_[index + turns].feed->prefetch(turns);
}

void Subscriber::run_out_of_memory() {
  outbox_->drop_unended_message();
  out_of_memory_ = true;
}

/// One that has stepped is owed every notice, and its requests wait instead.
bool Subscriber::has_room() const {
  if (stepped_) return backlog() < limits::unsent_bytes;
  return backlog() < slow_reader_bytes && !outbox_->is_stuck_before(last_notice_end_);
}

int64 Subscriber::tell_of_tick(int64 budget) {
  const int64 before = backlog();
  const bool is_free = stepped_;
  try {
    if (has_room()) send_owed(stepped_ ? limits::unsent_bytes - before : budget);
  } catch (const std::bad_alloc&) {
    run_out_of_memory();
  }
  if (wake_ && (can_catch_up() || (!holding_ && has_written_))) wake_();
  return is_free ? 0 : backlog() - before;
}

void Subscriber::catch_up(const TimeSlice& slice) {
  // Once a write has followed the tick, a view must wait for the next one.
  if (!publisher_->is_at_tick_end()) refreshed_ = subscriptions_.Num();
  while (refresh_next_view() && slice.now() < slice.deadline()) {
  }
  if (out_of_memory_) throw std::bad_alloc();
  send_owed(share_bytes);
}

/// Stays behind if it runs out of budget. The notice that does so is still sent whole.
void Subscriber::send_owed(int64 budget) {
  if (budget <= 0 || out_of_memory_) return;
  const int64 most = backlog() + budget;
  const Progress& end = publisher_->tick_end();
  for (int32 left = subscriptions_.Num(); left > 0; --left) {
    next_to_tell_ %= subscriptions_.Num();
    Subscription& subscription = subscriptions_[next_to_tell_++];
    telling_ = subscription.number;
    while (end.moment.tick > subscription.since && subscription.feed->tell(end, *this)) {
      if (backlog() >= most) return;
    }
  }
  next_to_tell_ = 0;
  behind_ = refreshed_ < subscriptions_.Num();
  stepped_ &= behind_;
}

void Subscriber::tell_of_clock(const ClockNotice& clock) try {
  outbox_->depend_on(engine().revision());
  telling_ = 0;
  JsonWriter json = open_notice(ClockNotice::method);
  describe(clock, json);
  close();
  if (wake_) wake_();
} catch (const std::bad_alloc&) {
  run_out_of_memory();
}

JsonWriter Subscriber::open(std::string_view method, Tick tick) {
  outbox_->depend_on(publisher_->tick_end().revision);
  has_written_ = true;
  JsonWriter json = open_notice(method);
  json("subscription", telling_);
  json("tick", tick);
  return json;
}

JsonWriter Subscriber::open_notice(std::string_view method) {
  if (holding_) held_.Add({telling_, held_text_.size()});
  JsonWriter json(notice_text());
  json.raw(R"({"jsonrpc":"2.0","method":")");
  json.raw(method);
  json.raw(R"(","params":{)");
  return json;
}

void Subscriber::close() {
  JsonWriter json(notice_text());
  json.close('}');
  json.raw("}");
  if (holding_) {
    held_.Last().length = held_text_.size() - held_.Last().start;
  } else {
    outbox_->end_message();
    last_notice_end_ = outbox_->total_bytes();
  }
}

void Subscriber::send_held() {
  for (const HeldNotice& held : held_) {
    JsonWriter(outbox_->filling()).raw(text_of(held_text_).substr(held.start, held.length));
    outbox_->end_message();
  }
  last_notice_end_ = outbox_->total_bytes();
  held_.Reset();
  held_text_.Reset();
}

}  // namespace lasthit
