// Gives each request to the model and to a real server, and fails at the first difference.
#pragma once

#include "tests/model/notices.hpp"
#include "tests/model/traffic.hpp"
#include "tests/support/fixture.hpp"

namespace lasthit::model {

class ModelChecker {
 public:
  explicit ModelChecker(const Profile& profile)
      : profile_(profile),
        game_(test::empty_world({"--k", std::to_string(profile.k), "--flags", game_flags})) {}

  /// Plays the profile's traffic, and returns the digest at its end.
  std::string play() {
    Traffic traffic(profile_, model_);
    Int peak = 0;
    for (step_ = 0; step_ < profile_.requests; ++step_) {
      check(traffic.next());
      peak = std::max<Int>(peak, std::ssize(model_.monsters()));
      if (subscriptions_.size() > max_subscriptions) unsubscribe_oldest();
    }
    check({"list", {{"count", 10'000}, {"waiting", true}}});
    CHECK(peak >= profile_.population);
    CHECK(model_.last_death() > 0);
    CHECK(notifications_ > 0);
    return game_.call("digest").at("digest").get<std::string>();
  }

 private:
  static constexpr std::size_t max_subscriptions = 6;

  struct Subscription {
    Json params;
    Json window;         ///< The last one sent.
    Int last_death = 0;  ///< The last one sent.
    std::size_t next_event = 0;
    Int last_tick = 0;  ///< Of the last notice, or of the reply.
  };

  void agree(const char* what, const Json& actual, const Json& expected) const {
    if (covers(actual, expected)) return;
    FAIL("the ", std::string(what), " differs at seed ", profile_.seed, ", step ", step_,
         "\nrequest: ", line_, "\nserver:  ", actual.dump(), "\nmodel:   ", expected.dump());
  }

  void check(const Request& request) {
    const auto& [method, params] = request;
    line_ = test::request(method, params.dump());
    const Int tick = model_.tick();
    const Json reply = game_.peer.exchange(line_);
    agree("reply", reply, model_.answer(method, params));
    if (!reply.contains("result")) return;
    const Json& result = reply.at("result");
    if (method == "heap") check_heap(result.at("heap"));
    if (model_.tick() > tick) check_notifications();
    if (method == "subscribe") {
      const Subscription added{params, member(result, answer_name(params)),
                               params.value("after", model_.last_death()), model_.events().size(),
                               model_.tick()};
      REQUIRE(subscriptions_.emplace(result.at("subscription").get<Int>(), added).second);
    }
  }

  void unsubscribe_oldest() {
    check({"unsubscribe", {{"subscription", subscriptions_.begin()->first}}});
    subscriptions_.erase(subscriptions_.begin());
  }

  void check_heap(const Json& heap) {
    const auto weaker = [](const Json& a, const Json& b) {
      return std::tie(a.at("hp"), a.at("id")) < std::tie(b.at("hp"), b.at("id"));
    };
    auto rows = heap.get<Json::array_t>();
    const bool ordered = std::ranges::is_heap(rows, weaker);
    agree("heap's order", {{"ordered", ordered}, {"heap", heap}}, {{"ordered", true}});
    std::ranges::sort(rows, weaker);
    agree("sorted heap", rows, model_.rows({{"count", profile_.k}}));
  }

  /// What a subscriber is owed at the end of a tick, or null.
  Json news(Subscription& to) {
    if (to.params.contains("deaths")) {
      const Json deaths = model_.deaths(std::exchange(to.last_death, model_.last_death()), max_id);
      if (deaths.empty()) return {};
      return {{"method", "deaths"},
              {"params", {{"tick", model_.tick()}, {"deaths", deaths}, {"missed", 0}}}};
    }
    if (to.params.contains("events")) {
      const Json events =
          model_.events_for(to.params, std::exchange(to.next_event, model_.events().size()));
      if (events.empty()) return {};
      return {{"method", "events"},
              {"params", {{"tick", model_.tick()}, {"events", events}, {"missed", 0}}}};
    }
    return model_.tick() < to.last_tick + to.params.value("every", 1) ? Json() : view_news(to);
  }

  Json events_in_view(Subscription& to, const Json& before) {
    if (!to.params.contains("kinds")) return {};
    Json wanted = {{"kinds", to.params["kinds"]}, {"ids", test::column(before, "id")}};
    for (const Json& row : to.window) wanted["ids"].push_back(row["id"]);
    return model_.events_for(wanted, std::exchange(to.next_event, model_.events().size()));
  }

  Json view_news(Subscription& to) {
    const Json window = model_.rows(to.params);
    const Json before = std::exchange(to.window, window);
    if (to.params.contains("data")) {
      return before == window ? Json()
                              : Json{{"method", "data"},
                                     {"params", {{"tick", model_.tick()}, {"data", window}}}};
    }
    const bool delta = to.params.value("delta", false);
    Json params = delta ? changes_between(before, window) : Json{{"monsters", window}};
    if (covers(before, window)) params = {};
    if (const Json events = events_in_view(to, before); !events.empty()) {
      if (params.is_null()) params = {{"set", Json::array()}, {"gone", Json::array()}};
      params["events"] = events;
    }
    if (params.is_null()) return {};
    params["tick"] = to.last_tick = model_.tick();
    return {{"method", delta ? "changes" : "window"}, {"params", params}};
  }

  /// A ping marks the end of the step's lines, whose order among subscriptions is free.
  void check_notifications() {
    std::map<Int, Json::array_t> told;
    for (Json line = game_.peer.exchange(test::request("ping")); line.contains("method");
         line = game_.peer.read()) {
      line["params"] = in_fixed_order(line["params"]);
      told[line.at("params").at("subscription").get<Int>()].push_back(line);
      ++notifications_;
    }
    for (auto& [id, subscription] : subscriptions_) {
      INFO("subscription: ", subscription.params.dump());
      const Json owed = news(subscription);
      if (!told[id].empty() && !owed.is_null())
        agree("presence of events", told[id][0]["params"].contains("events"),
              owed["params"].contains("events"));
      agree("notification", told[id], owed.is_null() ? Json::array() : Json::array({owed}));
      told.erase(id);
    }
    agree("news for ended subscriptions", told, Json::array());
  }

  Profile profile_;
  test::Connected game_;
  Model model_;
  std::map<Int, Subscription> subscriptions_;
  int step_ = 0;
  int notifications_ = 0;
  std::string line_;
};

}  // namespace lasthit::model
