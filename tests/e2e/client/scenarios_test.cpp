// tests/scenarios.json, which every client runs, through the C++ one.
#include <doctest/doctest.h>

#include <fstream>
#include <lasthit/client/streams.hpp>

#include "tests/support/peer.hpp"
#include "tests/support/programs.hpp"

namespace lasthit::test {
namespace {

/// `got`, without the members that `wanted` does not name.
Json cut_to(const Json& wanted, Json got) {
  if (wanted.is_object() && got.is_object()) {
    Json kept = Json::object();
    for (const auto& [name, value] : wanted.items()) kept[name] = cut_to(value, got[name]);
    return kept;
  }
  if (wanted.is_array() && got.size() == wanted.size()) {
    for (size_t at = 0; at < got.size(); ++at) got[at] = cut_to(wanted[at], got[at]);
  }
  return got;
}

class Scenario {
 public:
  void take(const Json& step) {
    if (step.contains("call")) return call(step);
    if (step.contains("view")) return open_view(step["view"]);
    if (step.contains("listen")) return listen(step["listen"]);
    client_.call(Ping{});
    if (step.contains("heard")) return check_heard(step["heard"]);
    view_.value().next({});
    if (step.contains("rows")) return check_rows(step["rows"]);
    const auto at = view_.value().position(step.at("position")[0], step["position"][1]).value();
    CHECK(Json{at.x, at.y, at.z} == step["is"]);
  }

 private:
  void call(const Json& step) try {
    const std::string text =
        client_.call_json(step["call"].get<std::string>(), step["params"].dump());
    CHECK(cut_to(step.at("gives"), Json::parse(text)) == step["gives"]);
  } catch (const RpcError& error) {
    CHECK(name_of(error.reason()) == step.value("fails", ""));
  }

  void open_view(int32 count) {
    const RowFields fields{RowField::Health, RowField::Motion};
    view_.emplace(client_, Subscribe{.query = {.count = count}, .fields = fields, .delta = true});
  }

  void listen(const Json& names) {
    SubscribeData wanted;
    for (const Json& name : names) wanted.names.Add(name.get<std::string>());
    data_.emplace(client_, wanted);
    events_.emplace(client_);
    deaths_.emplace(client_, SubscribeDeaths{.after = 0});
  }

  void check_rows(const Json& wanted) {
    std::map<Id, Hp> rows;
    for (const auto& [id, row] : view_.value().rows()) rows[id] = row.hp;
    CHECK(Json(rows) == wanted);
  }

  void check_heard(const Json& wanted) {
    while (const auto notice = deaths_.value().next({})) {
      for (const Death& death : notice->deaths) heard_["deaths"].push_back(death.id);
    }
    while (const auto notice = events_.value().next({})) {
      for (const Event& event : notice->events)
        heard_["events"].push_back({event.id, event.amount.value_or(0)});
    }
    while (const auto notice = data_.value().next({})) {
      for (const auto& [name, value] : notice->data) heard_["data"][name] = std::get<double>(value);
    }
    CHECK(heard_ == wanted);
  }

  Server server_;
  Client client_{server_.address().text(), {.timeout = patience, .writer = "scenario"}};
  std::optional<LiveView> view_;
  std::optional<LiveData> data_;
  std::optional<EventStream> events_;
  std::optional<DeathStream> deaths_;
  Json heard_{{"deaths", Json::array()}, {"events", Json::array()}};
};

TEST_CASE("the C++ client plays each shared scenario") {
  const Json scenarios = Json::parse(std::ifstream(LASTHIT_SOURCE_DIR "/tests/scenarios.json"));
  REQUIRE(!scenarios.empty());
  for (const Json& entry : scenarios) {
    Scenario scenario;
    for (const Json& step : entry["steps"]) {
      INFO(entry["name"].dump(), step.dump());
      scenario.take(step);
    }
  }
}

}  // namespace
}  // namespace lasthit::test
