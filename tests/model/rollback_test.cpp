// Random scripts that fail at a random point, against a twin that never ran them.
#include <rules_lua.hpp>

#include "tests/model/notices.hpp"
#include "tests/model/traffic.hpp"
#include "tests/support/data_folder.hpp"

namespace lasthit::model {
namespace {

/// Beside the usual rules, it makes a list of requests, and then ends in one of three ways.
std::string failing_script() {
  return "local game = (function() " + std::string(embedded::rules_lua) + R"( end)()
    local endings = {
      error = function() error("it ends") end,
      budget = function() while true do end end,
      memory = function() local text = "x" while true do text = text .. text end end,
    }
    function game.fail(args)
      for _, request in ipairs(args.requests) do
        local method = world
        for _, name in ipairs(request[1]) do method = method[name] end
        pcall(method, request[2])
        world.emit("made", math.random())
      end
      endings[args.ending]()
    end
    return game)";
}

class World {
 public:
  /// The reply, and all notifications that follow it.
  Json tell(const Request& request) {
    Json lines = {game_.peer.exchange(test::request(request.method, request.params.dump()))};
    for (Json line = game_.peer.exchange(test::request("ping")); line.contains("method");
         line = game_.peer.read())
      lines.push_back(in_fixed_order(line["params"]));
    if (lines[0].contains("result")) lines[0]["result"].erase("epoch");
    std::sort(lines.begin() + 1, lines.end());
    // The order of the heap is free, and each server has its own epoch and figures.
    return request.method == "heap" || request.method == "info" ? Json() : lines;
  }

  /// What it has gained since it was last asked.
  std::string new_journal() {
    const std::string all = folder_.read(folder_.newest(".log"));
    return all.substr(std::exchange(journal_read_, all.size()));
  }

 private:
  test::DataFolder folder_;
  test::Connected game_{folder_.launch(
      {"--k", "4", "--flags", game_flags, "--fsync", "second", "--script-budget", "1000000"})};
  std::size_t journal_read_ = 0;
};

Json failing_call(Traffic& traffic, std::size_t count, const char* ending) {
  const std::set<std::string> absent{"step", "subscribe",  "heap",      "info",
                                     "call", "script.set", "script.get"};
  Json requests = Json::array();
  while (requests.size() < count) {
    auto [method, params] = traffic.next();
    params.erase("once");
    const std::size_t dot = method.find('.');
    const Json names = dot == std::string::npos
                           ? Json{method}
                           : Json{method.substr(0, dot), method.substr(dot + 1)};
    if (!absent.contains(method)) requests.push_back(Json::array({names, params}));
  }
  return {{"name", "fail"}, {"args", {{"requests", requests}, {"ending", ending}}}};
}

void play_beside_twin(const Profile& profile) {
  Model model;
  Traffic traffic(profile, model);
  World world;
  World twin;
  const auto tell_both = [&](const Request& request) {
    INFO("seed ", profile.seed, ": ", request.method, " ", request.params.dump());
    REQUIRE(world.tell(request).dump() == twin.tell(request).dump());
  };
  tell_both({"script.set", {{"source", failing_script()}}});
  model.answer("script.set", {{"source", embedded::rules_lua}});
  tell_both({"subscribe", {{"events", true}}});
  tell_both({"subscribe", {{"deaths", true}}});
  for (std::size_t round = 0; std::cmp_less(round, profile.requests); ++round) {
    const Request request = traffic.next();
    if (request.method == "script.set") continue;
    model.answer(request.method, request.params);
    tell_both(request);
    if (round % 4 != 0) continue;
    const char* const ending = std::array{"error", "budget", "memory"}.at(round % 3);
    world.new_journal();
    const Json reply = world.tell({"call", failing_call(traffic, round % 23, ending)});
    REQUIRE(reply.size() == 1);
    REQUIRE(reply[0]["error"]["data"]["reason"] ==
            Json(round % 3 == 0 ? "script_failed" : "script_budget"));
    REQUIRE(world.new_journal().empty());
    tell_both({"digest", Json::object()});
  }
  CHECK(model.last_death() > 0);
}

TEST_CASE(
    "a call that fails leaves the world, its indexes, its views and its journal as they were") {
  play_beside_twin({.seed = 1, .requests = 1'200});
  play_beside_twin({.seed = 2, .requests = 1'200, .population = 8, .top_hp = 50});
  play_beside_twin({.seed = 3, .requests = 800, .population = 900, .top_hp = 100});
}

}  // namespace
}  // namespace lasthit::model
