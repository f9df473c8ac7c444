#include "server/rpc/subscriber.hpp"

namespace lasthit {
namespace {

/// A reader with this much unsent is slow, and skips ticks.
constexpr int32 slow_reader_bytes = 2 * limits::mebibyte;
/// What one turn of a connection encodes before others get the thread.
constexpr int32 share_bytes = limits::mebibyte;

/// The query's count, once for every two fields, and its `where` items.
SubscriptionLoad load_of(const SubscribeView& request) {
  int32 weight = request.query.count * std::max((FieldSet(request.fields).size() + 1) / 2, 1);
  describe(request.query.where, [&](Key, const auto& member, const Rule&, const char*) {
    if constexpr (requires { member->Num(); }) weight += member ? member->Num() : 0;
  });
  return {1, weight};
}

SubscriptionLoad load_of(const SubscribeEvents& request) {
  return {1, request.ids ? request.ids->Num() : 0, 1};
}

}  // namespace

Admission Subscriber::admit(const SubscribeView& request) const {
  // With a long kind and every flag, a row is as long as so many plain ones.
  const int32 plain_rows = FieldSet(request.fields) == FieldSet() ? 1 : 24;
  return {admit_load(load_of(request)), request.query.count * plain_rows};
}

Admission Subscriber::admit(const SubscribeDeaths& request) const {
  const Refusal conflict = lasthit::admit(world(), Deaths{request.after.value_or(0)}, {});
  return {conflict ? conflict : admit_load({1})};
}

Admission Subscriber::admit(const SubscribeEvents& request) const {
  return {admit_load(load_of(request))};
}

Admission Subscriber::admit(const Unsubscribe& request) const {
  if (index_of(request.subscription) != INDEX_NONE) return {};
  return {RpcError(
      Reason::NoSuchSubscription,
      "subscription " + std::to_string(request.subscription) + " is not one of this connection's",
      {{"subscription"}})};
}

Refusal Subscriber::admit_load(SubscriptionLoad load) const {
  load.is_of_reader = is_reader_;
  if (subscriptions_.Num() < limits::subscriptions_a_connection) return publisher_->admit(load);
  return too_many_subscriptions("this connection's subscriptions",
                                limits::subscriptions_a_connection);
}

SubscribeResult Subscriber::apply(const SubscribeView& request) {
  const Pace pace{static_cast<Tick>(request.every_ticks), world().tick()};
  const FieldSet fields(request.fields);
  if (request.delta) {
    return add(DeltaFeed{pace, std::make_unique<DeltaView>(world(), request.query, fields)},
               load_of(request));
  }
  const std::shared_ptr<Window> window = publisher_->windows().join(world(), request.query, fields);
  return add(WindowFeed{pace, window, window->current_rows()}, load_of(request));
}

SubscribeResult Subscriber::apply(const SubscribeDeaths& request) {
  return add(DeathFeed{request.after.value_or(world().last_death())}, {1});
}

SubscribeResult Subscriber::apply(const SubscribeEvents& request) {
  EventFeed feed{world().events().end()};
  if (request.ids) feed.ids.emplace(*request.ids);
  return add(MoveTemp(feed), load_of(request));
}

SubscribeResult Subscriber::add(Feed feed, SubscriptionLoad load) {
  load.is_of_reader = is_reader_;
  subscriptions_.Add({MoveTemp(feed), {}, 0, world().tick()});
  Subscription& added = subscriptions_.Last();
  added.number = publisher_->add(*this, load);
  added.load = load;
  return {world().tick(), added.number, publisher_->engine().epoch(), world().last_death()};
}

TickResult Subscriber::apply(const Unsubscribe& request) {
  const uint64 number = request.subscription;
  const int32 index = index_of(number);
  publisher_->remove(*this, subscriptions_[index].load, subscriptions_.Num() == 1);
  subscriptions_.RemoveAt(index);
  held_.RemoveAll([number](const HeldNotice& held) { return held.number == number; });
  if (held_.IsEmpty()) held_bytes_ = 0;
  return {world().tick()};
}

void Subscriber::unsubscribe_all() {
  while (!subscriptions_.IsEmpty()) apply(Unsubscribe{subscriptions_.Last().number});
  behind_ = false;
}

int32 Subscriber::index_of(uint64 number) const {
  return subscriptions_.IndexOfByPredicate(
      [number](const Subscription& subscription) { return subscription.number == number; });
}

bool Subscriber::refresh_next_window() try {
  const auto refresh = [this](auto& feed) {
    if constexpr (requires { feed.view; }) {
      return feed.pace.allows(world().tick()) && feed.view->refresh(publisher_->weight());
    } else {
      return false;
    }
  };
  while (refreshed_ < subscriptions_.Num() && !out_of_memory_) {
    ++refreshed_;
    next_to_refresh_ %= subscriptions_.Num();
    if (std::visit(refresh, subscriptions_[next_to_refresh_++].feed)) return true;
  }
  return false;
} catch (const std::bad_alloc&) {
  out_of_memory_ = true;
  return false;
}

std::optional<uint64> Subscriber::oldest_unread_event() const {
  std::optional<uint64> oldest;
  for (const Subscription& subscription : subscriptions_) {
    if (const auto* feed = std::get_if<EventFeed>(&subscription.feed))
      oldest = std::min(oldest.value_or(feed->next), feed->next);
  }
  return oldest;
}

bool Subscriber::has_room() const {
  return backlog() < slow_reader_bytes && !outbox_->is_stuck_before(last_notice_end_);
}

int64 Subscriber::tell_of_tick(int64 budget, bool stepped) {
  const int64 spent_before = spent();
  const int64 before = backlog();
  refreshed_ = 0;
  behind_ = true;
  try {
    if (stepped) {
      send_owed(limits::unsent_bytes - before);  // It is owed every notice, and its requests wait.
    } else if (has_room()) {
      send_owed(budget);
    }
  } catch (const std::bad_alloc&) {
    outbox_->drop_unended_message();
    out_of_memory_ = true;
  }
  if (wake_ && (can_catch_up() || (!holding_ && backlog() > before))) wake_();
  return stepped ? 0 : spent() - spent_before;
}

void Subscriber::catch_up() {
  if (out_of_memory_) throw std::bad_alloc();
  send_owed(share_bytes);
}

/// Stays behind if it runs out of budget. The notice that does so is still sent whole.
void Subscriber::send_owed(int64 budget) {
  if (budget <= 0 || out_of_memory_) return;
  const int64 most = spent() + budget;
  const TickEnd& end = publisher_->tick_end();
  for (int32 left = subscriptions_.Num(); left > 0; --left) {
    next_to_tell_ %= subscriptions_.Num();
    Subscription& subscription = subscriptions_[next_to_tell_++];
    telling_ = subscription.number;
    for (bool has_told = end.moment.tick > subscription.since; has_told;) {
      has_told = std::visit([&](auto& feed) { return feed.tell(end, *this); }, subscription.feed);
      if (spent() >= most) return;
    }
  }
  next_to_tell_ = 0;
  behind_ = false;
}

JsonWriter Subscriber::open(std::string_view method, Tick tick) {
  outbox_->depend_on(publisher_->revision());
  if (holding_) held_.Add({telling_});
  JsonWriter json(notice_text());
  json.raw(R"({"jsonrpc":"2.0","method":")");
  json.raw(method);
  json.raw(R"(","params":{)");
  json("subscription", telling_);
  json("tick", tick);
  return json;
}

void Subscriber::close() {
  JsonWriter json(notice_text());
  json.close('}');
  json.raw("}");
  if (holding_) {
    held_bytes_ += held_.Last().text.Num();
  } else {
    outbox_->end_message();
    last_notice_end_ = outbox_->total_bytes();
  }
}

void Subscriber::send_held() {
  for (const HeldNotice& held : held_) {
    outbox_->filling().Append(held.text);
    outbox_->end_message();
  }
  last_notice_end_ = outbox_->total_bytes();
  held_.Empty();
  held_bytes_ = 0;
}

}  // namespace lasthit
