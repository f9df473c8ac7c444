// A game server's side of one connection after another. It writes with `once`, resends what was not
// answered, follows deaths across restarts, and holds all that it hears against the oracle.
#pragma once

#include <deque>

#include "tests/server/fake_server.hpp"
#include "tests/simulation/oracle.hpp"

namespace lasthit::simulation {

inline uint64 evictions(Service& service) {
  return service.default_one()->worker().counters().refusals.of(Reason::BuffersFull);
}

class Client {
 public:
  Client(std::string name, Oracle& oracle, Dice& dice)
      : name_(std::move(name)), oracle_(&oracle), dice_(&dice) {}

  bool is_connected() const { return link_ != nullptr; }
  bool can_ask() const { return link_ && !is_half_closing_ && unanswered_.size() < 20; }
  bool is_served() const { return link_ && !is_half_closing_ && unanswered_.empty(); }
  /// A hash of all that it has received.
  std::size_t heard() const { return heard_; }

  void connect(test::FakeServer& server) {
    link_ = server.connect(dice_->one_of<std::size_t>({16, 1'000, 65'536}));
    service_ = &server.service;
    evictions_before_ = evictions(*service_);
    // A power cut may have taken deaths back. The oracle has checked that it was allowed to.
    last_death_ = std::min(last_death_, oracle_->model().last_death());
    const std::deque<Sent> before = std::exchange(unanswered_, {});
    send({{"subscribe", {{"deaths", true}, {"after", last_death_}}}});
    follow_id_ = unanswered_.back().id;
    for (const Sent& sent : before) {
      if (sent.request.params.contains("once")) send({sent.request});
    }
  }

  /// More than one go as a batch.
  void ask(std::vector<model::Request> requests) {
    for (model::Request& request : requests) {
      if (takes_once(request.method)) request.params["once"] = Json::array({name_, ++last_number_});
    }
    if (subscriptions_.size() > 3) {
      Subscription& newest = subscriptions_.rbegin()->second;
      if (newest.id != follow_id_ && !std::exchange(newest.is_ending, true)) {
        requests.push_back({"unsubscribe", {{"subscription", subscriptions_.rbegin()->first}}});
      }
    }
    send(requests);
  }

  /// Moves up to so many bytes each way.
  void transmit(std::size_t most) {
    if (!link_ || (unsent_.empty() && !is_half_closing_)) return;
    link_->send(std::string_view(unsent_).substr(0, most));
    unsent_.erase(0, most);
    if (is_half_closing_ && unsent_.empty()) link_->half_close();
  }
  void receive(std::size_t most, bool server_has_died = false) {
    if (!link_) return;
    received_ += link_->receive(most);
    for (std::size_t end = 0; (end = received_.find('\n')) != std::string::npos;
         received_.erase(0, end + 1)) {
      const std::string line = received_.substr(0, end);
      heard_ = (heard_ * 31) + std::hash<std::string>()(line);
      const Json message = Json::parse(line, nullptr, false);
      require(message.is_structured(), "each line is JSON-RPC", line);
      for (const Json& part : message.is_array() ? message : Json::array({message})) take(part);
    }
    if (!link_->is_at_end()) return;
    const bool is_done = is_half_closing_ && unanswered_.empty();
    // One that does not read, or whose replies wait for the disk, cannot be told why it is evicted.
    const bool is_behind = link_->was_closed_unread() || !unanswered_.empty();
    was_evicted_ |= !server_has_died && is_behind && evictions(*service_) > evictions_before_;
    require(server_has_died || is_done || was_evicted_ ||
                service_->default_one()->worker().storage_failed(),
            "a connection ends only for a reason, and a half-closed one is answered in full",
            name_);
    disconnect();
  }

  void half_close() { is_half_closing_ = link_ != nullptr; }
  void hang_up(bool silently) {
    if (!link_) return;
    silently ? link_->vanish() : link_->reset();
    disconnect();
  }

  /// Whether each subscription has been brought up to this moment or a later one.
  bool is_up_to(Int tick, Int last_death) const {
    return std::ranges::all_of(subscriptions_, [&](const auto& entry) {
      const Subscription& it = entry.second;
      if (it.params.contains("deaths")) return it.last_death >= last_death;
      if (it.params.contains("events")) return it.events >= oracle_->events_before(it.id, tick);
      return it.params.value("every", 1) > 1 || oracle_->is_window_since(it.id, it.rows, tick);
    });
  }

 private:
  struct Sent {
    Int id = 0;
    model::Request request;
  };
  struct Subscription {
    Int id = 0;  ///< Of its request.
    Json params;
    Json rows;  ///< Of a query. With `delta`, by rising id.
    Int last_death = 0;
    Int tick = 0;
    std::size_t events = 0;
    bool is_ending = false;
  };

  void send(const std::vector<model::Request>& requests) {
    Json batch;
    for (const model::Request& request : requests) {
      const Int id = unanswered_.emplace_back(Sent{oracle_->expect(request), request}).id;
      batch.push_back(
          {{"jsonrpc", "2.0"}, {"id", id}, {"method", request.method}, {"params", request.params}});
    }
    unsent_ += (batch.size() == 1 ? batch[0] : batch).dump() + (dice_->one_in(8) ? "\r\n" : "\n");
  }

  void take(const Json& message) {
    if (message.contains("method")) return take_notice(model::in_fixed_order(message.at("params")));
    if (message.at("id").is_null()) {
      was_evicted_ = true;
      return require(message.at("error").at("code") == -32002, "a sound request is read", message);
    }
    require(!unanswered_.empty() && message["id"] == unanswered_.front().id,
            "replies come once and in order", message);
    const Sent sent = std::move(unanswered_.front());
    unanswered_.pop_front();
    oracle_->check_reply(sent.id, message);
    if (!message.contains("result")) return;

    const Json& result = message["result"];
    const Json& params = sent.request.params;
    if (sent.request.method == "subscribe") {
      const Json& rows = model::member(result, model::answer_name(params));
      subscriptions_[result.at("subscription")] = {
          sent.id, params, params.value("delta", false) ? model::sorted_by_id(rows) : rows,
          params.value("after", result.at("last_death").get<Int>()), result.at("tick")};
    } else if (sent.request.method == "unsubscribe") {
      oracle_->forget(subscriptions_.extract(params["subscription"].get<Int>()).mapped().id);
    }
  }

  void take_notice(const Json& notice) {
    const auto found = subscriptions_.find(notice.at("subscription"));
    require(found != subscriptions_.end(), "notices come between subscribe and unsubscribe",
            notice);
    Subscription& subscription = found->second;
    const Int tick_before = std::exchange(subscription.tick, notice.at("tick"));
    require(subscription.tick >= tick_before, "notices come in order", notice);
    if (subscription.params.contains("events")) {
      oracle_->check_events(subscription.id, subscription.events, notice);
      subscription.events += notice["events"].size();
    } else if (subscription.params.contains("deaths")) {
      oracle_->check_deaths(subscription.last_death, notice);
      subscription.last_death += std::ssize(notice["deaths"]);
      if (subscription.id == follow_id_) last_death_ = subscription.last_death;
    } else {
      require(subscription.tick >= tick_before + subscription.params.value("every", 1),
              "a view keeps to its `every`", notice);
      take_view(subscription, notice);
    }
  }

  void take_view(Subscription& subscription, Json notice) {
    if (subscription.params.value("delta", false)) {
      notice["monsters"] = model::with_changes(subscription.rows, notice);
      const Json least = model::changes_between(subscription.rows, notice["monsters"]);
      const Json told{{"set", notice["set"]}, {"gone", notice["gone"]}};
      require(least == told || (least.is_null() && told["set"].empty() && told["gone"].empty()),
              "a delta has only what differs", notice);
      subscription.events = oracle_->check_view_events(subscription.id, subscription.events,
                                                       model::member(notice, "events"));
    }
    oracle_->check_window(subscription.id, notice);
    const Json& answer = notice[model::answer_name(subscription.params)];
    require(std::exchange(subscription.rows, answer) != answer || notice.contains("events"),
            "a window is sent only when it differs", notice);
  }

  void disconnect() {
    for (const Sent& sent : unanswered_) oracle_->forget(sent.id);
    for (const auto& [number, subscription] : subscriptions_) oracle_->forget(subscription.id);
    subscriptions_.clear();
    link_.reset();
    unsent_ = received_ = "";
    is_half_closing_ = was_evicted_ = false;
  }

  std::string name_;
  Oracle* oracle_;
  Dice* dice_;
  Int last_number_ = 0;
  Int last_death_ = 0;
  std::deque<Sent> unanswered_;
  std::size_t heard_ = 0;

  std::shared_ptr<test::FakeLink> link_;
  Service* service_ = nullptr;
  uint64 evictions_before_ = 0;
  std::string unsent_;
  std::string received_;
  std::map<Int, Subscription> subscriptions_;
  Int follow_id_ = 0;
  bool is_half_closing_ = false;
  bool was_evicted_ = false;
};

}  // namespace lasthit::simulation
