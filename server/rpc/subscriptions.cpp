#include "server/rpc/subscriptions.hpp"

namespace lasthit {
namespace {

/// A reader with this much unsent is slow, and skips ticks.
constexpr int32 slow_reader_bytes = 2 * limits::mebibyte;
/// What one tick, or one turn of a connection, encodes before others get the thread.
constexpr int32 share_bytes = limits::mebibyte;

/// The query's count and `where` items.
int32 weight_of(const Query& query) {
  int32 weight = query.count;
  describe(query.where, [&](Key, const auto& member, const Rule&, const char*) {
    if constexpr (requires { member->Num(); }) weight += member ? member->Num() : 0;
  });
  return weight;
}

RpcError too_many(const std::string& what, int32 most) {
  return {Limit::Subscriptions, what + " would be more than " + std::to_string(most)};
}

}  // namespace

void Publisher::publish(TimeSlice slice, const Subscriber* stepper) {
  published_ = engine_->progress();
  windows_.refresh(world(), slice);
  // The next step may follow at once, and a reader that keeps up should not miss this one.
  int64 budget = stepper != nullptr ? limits::unsent_bytes : share_bytes;
  for (Subscriber* subscriber : subscribers_) {
    budget -= subscriber->tell_of_tick(budget, subscriber == stepper);
  }
}

Admission Subscriber::admit(const Subscribe& request) const {
  return {admit_weight(weight_of(request.query)), request.query.count};
}

Admission Subscriber::admit(const SubscribeDeaths& request) const {
  const Refusal conflict =
      lasthit::admit(publisher_->world(), Deaths{request.after.value_or(0)}, {});
  return {conflict ? conflict : admit_weight(0)};
}

Admission Subscriber::admit(const Unsubscribe& request) const {
  if (index_of(request.subscription) != INDEX_NONE) return {};
  return {RpcError(ErrorCode::Conflict, "subscription " + std::to_string(request.subscription) +
                                            " is not one of this connection's")};
}

Refusal Subscriber::admit_weight(int32 weight) const {
  if (subscriptions_.Num() == limits::subscriptions_a_connection) {
    return too_many("this connection's subscriptions", limits::subscriptions_a_connection);
  }
  if (publisher_->subscription_count_ == limits::subscriptions) {
    return too_many("the server's subscriptions", limits::subscriptions);
  }
  if (publisher_->total_weight_ + weight > limits::subscription_weight) {
    return too_many("the counts and where items of all subscriptions", limits::subscription_weight);
  }
  return {};
}

SubscribeResult Subscriber::apply(const Subscribe& request) {
  const auto first =
      std::make_shared<const WindowRows>(rows_of(publisher_->world(), request.query));
  SubscribeResult result = add({.weight = weight_of(request.query),
                                .window = publisher_->windows_.join(request.query),
                                .last_answer = first});
  result.monsters = first->rows;
  return result;
}

SubscribeResult Subscriber::apply(const SubscribeDeaths& request) {
  return add({.last_death = request.after.value_or(publisher_->world().last_death())});
}

SubscribeResult Subscriber::add(Subscription subscription) {
  const World& world = publisher_->world();
  subscription.number = ++publisher_->last_number_;
  subscription.since = world.tick();
  ++publisher_->subscription_count_;
  publisher_->total_weight_ += subscription.weight;
  publisher_->subscribers_.Add(this);
  subscriptions_.Add(subscription);
  return {world.tick(), subscription.number, publisher_->engine_->epoch(), world.last_death()};
}

TickResult Subscriber::apply(const Unsubscribe& request) {
  const uint64 number = request.subscription;
  const int32 index = index_of(number);
  const Subscription& subscription = subscriptions_[index];
  if (subscription.window != INDEX_NONE) publisher_->windows_.leave(subscription.window);
  --publisher_->subscription_count_;
  publisher_->total_weight_ -= subscription.weight;
  subscriptions_.RemoveAt(index);
  held_.RemoveAll([number](const HeldNotice& held) { return held.number == number; });
  if (held_.IsEmpty()) held_bytes_ = 0;
  if (subscriptions_.IsEmpty()) publisher_->subscribers_.Remove(this);
  return {publisher_->world().tick()};
}

void Subscriber::unsubscribe_all() {
  while (!subscriptions_.IsEmpty()) apply(Unsubscribe{subscriptions_.Last().number});
  behind_ = false;
}

int32 Subscriber::index_of(uint64 number) const {
  return subscriptions_.IndexOfByPredicate(
      [number](const Subscription& subscription) { return subscription.number == number; });
}

bool Subscriber::has_room() const { return backlog() < slow_reader_bytes; }

/// Returns the bytes that it has taken from the budget.
int64 Subscriber::tell_of_tick(int64 budget, bool stepped) {
  const int64 before = backlog();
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
  return stepped ? 0 : backlog() - before;
}

void Subscriber::catch_up() {
  if (out_of_memory_) throw std::bad_alloc();
  send_owed(share_bytes);
}

/// Stays behind if it runs out of budget. The notice that does so is still sent whole.
void Subscriber::send_owed(int64 budget) {
  if (budget <= 0) return;
  const int64 most = backlog() + budget;
  for (int32 left = subscriptions_.Num(); left > 0; --left) {
    next_ %= subscriptions_.Num();
    Subscription& subscription = subscriptions_[next_++];
    const bool is_window = subscription.window != INDEX_NONE;
    while (is_window ? send_window(subscription) : send_deaths(subscription)) {
      if (backlog() >= most) return;
    }
  }
  next_ = 0;
  behind_ = false;
}

void Subscriber::send(uint64 number, std::string_view method, auto write_params) {
  outbox_->depend_on(publisher_->published_.revision);
  JsonWriter json(holding_ ? held_[held_.Add({number})].text : outbox_->filling());
  json.raw(R"({"jsonrpc":"2.0",)");
  json("method", method);
  json.raw(R"("params":)");
  write_params(json);
  json.raw("}");
  if (holding_) {
    held_bytes_ += held_.Last().text.Num();
  } else {
    outbox_->end_message();
  }
}

/// These two send one notice, or return false if none is owed.
bool Subscriber::send_window(Subscription& subscription) {
  const Window& window = publisher_->windows_[subscription.window];
  if (window.tick <= subscription.since || window.answer == subscription.last_answer) return false;
  if (std::exchange(subscription.last_answer, window.answer)->rows == window.answer->rows) {
    return false;
  }
  send(subscription.number, WindowNotice::method, [&](JsonWriter& json) {
    json.raw("{");
    json("subscription", subscription.number);
    json("tick", window.tick);
    json.raw(R"("monsters":)");
    json.raw(text_of(window.answer->json));
    json.raw("}");
  });
  return true;
}

bool Subscriber::send_deaths(Subscription& subscription) {
  const Moment now = publisher_->published_.moment;
  if (now.tick <= subscription.since || subscription.last_death >= now.last_death) return false;
  DeathPage page =
      publisher_->world().deaths().page(subscription.last_death, now.last_death, limits::count);
  subscription.last_death += page.missed + page.deaths.size();
  const DeathsNotice notice{subscription.number, now.tick, MoveTemp(page.deaths), page.missed};
  send(subscription.number, DeathsNotice::method, [&](JsonWriter& json) { json.value(notice); });
  return true;
}

void Subscriber::send_held() {
  for (const HeldNotice& held : held_) {
    outbox_->filling().Append(held.text);
    outbox_->end_message();
  }
  held_.Empty();
  held_bytes_ = 0;
}

}  // namespace lasthit
