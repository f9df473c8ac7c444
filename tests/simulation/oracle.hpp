// Knows what the server should say. It gives the model each request and tick in the order in which
// the server runs them, and notes how much of that history clients have seen.
#pragma once

#include "server/host/service.hpp"
#include "tests/simulation/support.hpp"

namespace lasthit::simulation {

class Oracle {
 public:
  const model::Model& model() const { return model_; }
  /// A position counts the writes and ticks since the server last started.
  std::size_t position() const { return history_.size(); }
  std::size_t seen() const { return seen_; }
  /// What a `save` has promised.
  std::size_t saved() const { return saved_; }

  /// How many writes that had been applied got their first result by being sent again.
  int resends() const { return resends_; }

  /// Takes a write that was in the data folder from the first.
  void assume(const model::Request& request) {
    model_.answer(request.method, request.params);
    start_ = model_;
  }

  // The server's side.

  void follow_clock(const Engine& engine) {
    while (model_.tick() < static_cast<Int>(engine.now())) apply({"step", Json::object()});
  }

  void before_request(Int id, const Service& service) {
    follow_clock(service.default_one()->engine());
    Call& call = calls_.at(id);
    const std::string& method = call.request.method;
    const bool is_status = method == "ping" || method == "info";
    call.has_run = true;
    call.tells_only_safe =
        service.default_one()->worker().storage_failed() ||
        (is_status && !service.default_one()->is_safe(service.default_one()->engine().revision()));
    call.is_resend = model_.is_stale(model::member(call.request.params, "once"));
    if (call.tells_only_safe && !call.is_resend) return;
    call.expected = apply(call.request);
    call.position = position();
    if (method == "heap") {
      call.heap = model_.rows({{"count", service.default_one()->engine().k()}});
    }
    call.first_event = model_.events().size();
    if (method == "subscribe" && model::is_view(call.request.params) && !call.is_forgotten)
      watched_.insert(id);
  }

  /// Winds the model back to where a new server's engine stands, and returns that position.
  std::size_t rewind_to(const Engine& engine) {
    model_ = start_;
    std::size_t kept = 0;
    for (const model::Request& write : history_) {
      const Json& once = model::member(write.params, "once");
      const Writer* writer =
          once.is_null() ? nullptr : engine.writers().find(once[0].get<std::string>());
      const bool is_kept = once.is_null()
                               ? model_.tick() < static_cast<Int>(engine.world().tick())
                               : writer != nullptr && writer->last >= once[1].get<uint64>();
      if (!is_kept) break;
      model_.answer(write.method, write.params);
      ++kept;
    }
    start_ = model_;
    history_.clear();
    position_of_tick_.clear();
    calls_.clear();
    watched_.clear();
    seen_ = saved_ = 0;
    return kept;
  }

  // The clients' side.

  /// Returns the id to send it with.
  Int expect(const model::Request& request) {
    calls_[++last_id_].request = request;
    return last_id_;
  }
  /// Nobody will ask about this subscription again.
  void forget(Int id) {
    calls_.at(id).is_forgotten = true;
    watched_.erase(id);
  }

  void check_reply(Int id, const Json& reply) {
    const Call& call = calls_.at(id);
    const Json request = {call.request.method, call.request.params};
    require(call.has_run, "only a request that ran is answered", reply);
    if (reply.contains("result")) see_tick(reply["result"].at("tick"));
    resends_ += call.is_resend && reply.contains("result") ? 1 : 0;
    if (call.tells_only_safe) return check_safe_reply(call, reply);
    seen_ = std::max(seen_, call.position);
    if (call.request.method == "save") return check_save(call, reply);
    require_covers(reply, call.expected, "an answer equals the model's", request);
    if (call.heap.is_null()) return;
    auto rows = reply["result"].at("heap").get<Json::array_t>();
    std::ranges::sort(rows, {},
                      [](const Json& row) { return std::pair(row.at("hp"), row.at("id")); });
    require_covers(rows, call.heap, "the heap holds the lowest k", request);
  }

  void check_window(Int id, const Json& notice) {
    const Call& call = calls_.at(id);
    const auto later = call.windows.upper_bound(notice.at("tick"));
    require(later != call.windows.begin(), "a window tells of a tick after its subscription",
            notice);
    require_covers(notice.at(model::answer_name(call.request.params)), std::prev(later)->second,
                   "a window is exact for its tick", call.request.params);
    see_tick(notice.at("tick"));
  }
  /// Whether the subscription had these rows at the end of this tick or a later one.
  bool is_window_since(Int id, const Json& rows, Int tick) const {
    const auto& windows = calls_.at(id).windows;
    const auto later = windows.upper_bound(tick);
    return std::any_of(later == windows.begin() ? later : std::prev(later), windows.end(),
                       [&](const auto& window) { return model::covers(rows, window.second); });
  }

  /// Of those that the subscription is owed, how many happened before this tick began.
  std::size_t events_before(Int id, Int tick) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        events_of(id), [&](const Json& event) { return event["tick"] < tick; }));
  }
  void check_events(Int id, std::size_t told, const Json& notice) {
    const Json::array_t owed = events_of(id);
    const std::size_t count = notice.at("events").size();
    require(count > 0 && told + count <= owed.size(), "no event is told twice", notice);
    const std::span<const Json> next = std::span(owed).subspan(told, count);
    require_covers(notice, {{"events", Json::array_t(next.begin(), next.end())}, {"missed", 0}},
                   "each event comes once and in order", calls_.at(id).request.params);
    see_tick(notice.at("tick"));
  }

  /// A view may have skipped ticks, so its events need only be among the world's, once and in
  /// order. Returns how far into those it has come.
  std::size_t check_view_events(Int id, std::size_t passed, const Json& events) const {
    const Json::array_t all = events_of(id);
    for (const Json& event : events) {
      while (passed < all.size() && !model::covers(event, all[passed])) ++passed;
      require(passed++ < all.size(), "a view's events have happened, and come in order", event);
    }
    return passed;
  }

  void check_deaths(Int after, const Json& notice) {
    const Json& deaths = notice.at("deaths");
    require(after + std::ssize(deaths) <= model_.last_death(), "no death is told twice", notice);
    require_covers(notice, {{"deaths", model_.deaths(after, std::ssize(deaths))}, {"missed", 0}},
                   "each death comes once and in order", after);
    see_tick(notice.at("tick"));
  }

 private:
  struct Call {
    model::Request request;
    bool has_run = false;
    bool tells_only_safe = false;
    bool is_resend = false;
    bool is_forgotten = false;
    Json expected;
    Json heap;
    std::size_t position = 0;
    std::size_t first_event = 0;
    std::map<Int, Json> windows;  ///< A subscription's rows, from each tick in which they changed.
  };

  Json::array_t events_of(Int id) const {
    return model_.events_for(calls_.at(id).request.params, calls_.at(id).first_event);
  }

  Json apply(const model::Request& request) {
    const Json& once = model::member(request.params, "once");
    const bool steps = request.method == "step";
    const bool is_new_write = once.is_null() ? steps : !model_.is_stale(once);
    Json reply = model_.answer(request.method, request.params);
    if (!is_new_write || !reply.contains("result")) return reply;
    history_.push_back(request);
    if (!steps) return reply;
    position_of_tick_[model_.tick()] = position();
    for (const Int id : watched_) {
      auto& windows = calls_.at(id).windows;
      Json rows = model_.rows(calls_.at(id).request.params);
      if (calls_.at(id).request.params.value("delta", false)) rows = model::sorted_by_id(rows);
      if (windows.empty() || windows.rbegin()->second != rows)
        windows[model_.tick()] = std::move(rows);
    }
    return reply;
  }

  void see_tick(Int tick) {
    require(tick <= model_.tick(), "no tick is told before it has run", tick);
    if (position_of_tick_.contains(tick)) seen_ = std::max(seen_, position_of_tick_.at(tick));
  }

  void check_save(const Call& call, const Json& reply) {
    if (reply.contains("error"))
      return require(reply["error"]["code"] == -32005, "only storage fails a save", reply);
    require(reply["result"].at("saved_tick") >= call.expected["result"]["tick"],
            "a snapshot is no older than its request", reply);
    saved_ = std::max(saved_, call.position);
  }

  /// Once storage has failed nothing runs. A resend may still be answered, and so tell of a write.
  void check_safe_reply(const Call& call, const Json& reply) {
    const Json& params = call.request.params;
    if (call.request.method == "ping" || call.request.method == "info") {
      return require(reply.contains("result"), "ping and info work on a sick disk", reply);
    }
    const Int code = reply.value("/error/code"_json_pointer, 0);
    if (code == -32005 || code == -32003) return;
    require(call.is_resend, "nothing runs once storage has failed", reply);
    require_covers(reply, call.expected, "a resend gets its first result", params);
    Json told = params["once"];
    if (code != 0) told[1] = reply["error"]["data"]["last"];
    for (std::size_t at = 0; at < history_.size(); ++at) {
      if (model::member(history_[at].params, "once") == told) seen_ = std::max(seen_, at + 1);
    }
  }

  model::Model model_;
  model::Model start_;
  std::vector<model::Request> history_;  ///< Every write has `once`. A tick is a step with none.
  std::map<Int, std::size_t> position_of_tick_;
  std::map<Int, Call> calls_;
  std::set<Int> watched_;
  Int last_id_ = 0;
  int resends_ = 0;
  std::size_t seen_ = 0;
  std::size_t saved_ = 0;
};

}  // namespace lasthit::simulation
