// One ranking over three real servers, held against a full sort of their listed worlds.
#include <deque>
#include <future>
#include <lasthit/client/zones.hpp>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

__extension__ using Wide = __int128;

/// The query's centre, as the command line and as floats.
constexpr const char* centre_text = "0.1,-7.3,2";
constexpr std::array centre{0.1F, -7.3F, 2.0F};

double distance_of(const Json& monster) {
  double sum = 0;
  for (std::size_t axis = 0; axis < centre.size(); ++axis) {
    const double length = double{monster.at("pos").at(axis).get<float>()} - centre.at(axis);
    sum += length * length;
  }
  return sum;
}

bool comes_before(const Json& a, const Json& b, std::string_view by) {
  const auto hp = [](const Json& monster) { return Wide{monster.at("hp").get<int64>()}; };
  const auto most = [](const Json& monster) { return Wide{monster.at("max_hp").get<int64>()}; };
  if (by == "percent") return hp(a) * most(b) < hp(b) * most(a);
  if (by == "deficit") return most(a) - hp(a) > most(b) - hp(b);
  return by == "hp" ? hp(a) < hp(b) : distance_of(a) < distance_of(b);
}

/// `monsters` are in the order of their zones.
Json first_of(Json::array_t monsters, std::string_view by, bool reverse, std::size_t count) {
  std::ranges::stable_sort(monsters, {}, [](const Json& m) { return m.at("id").get<Id>(); });
  std::ranges::stable_sort(monsters, [&](const Json& a, const Json& b) {
    return reverse ? comes_before(b, a, by) : comes_before(a, b, by);
  });
  monsters.resize(std::min(count, monsters.size()));
  return monsters;
}

struct ThreeZones {
  std::string name(std::size_t zone) const { return zones.at(zone).server.address().text(); }
  std::string list() const { return name(0) + "," + name(1) + "," + name(2); }

  Outcome run(const std::string& servers, Arguments arguments) const {
    arguments.insert(arguments.end(), {"--server", servers});
    return run_cli(zones[0].server.address(), {arguments});
  }

  Json lowest(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"lowest", "--json"});
    const Outcome outcome = run(list(), arguments);
    REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.err);
    return Json::parse(outcome.out);
  }

  void check_failure(const std::string& servers, const Arguments& arguments, int exit_code,
                     const std::string& named) const {
    const Outcome outcome = run(servers, arguments);
    INFO(servers, " ", Json(arguments), ": ", outcome.err);
    CHECK(outcome.exit_code == exit_code);
    CHECK(outcome.out == "");
    CHECK(contains(outcome.err, named));
  }

  /// Few different values and the same ids in every zone, so that ties abound.
  void populate() {
    int seed = 0;
    for (Connected& zone : zones) {
      Json monsters = Json::array();
      for (int made = 0; made < 60; ++made, ++seed) {
        monsters.push_back({{"hp", 1 + (seed * 7 % 4)},
                            {"max_hp", 4 + (seed % 7)},
                            {"team", seed % 3},
                            {"pos", {0.1 * (seed % 5), -7.3 + (seed % 2), seed % 11}}});
      }
      zone.spawn(monsters.dump());
    }
  }

  Json::array_t listed() {
    Json::array_t all;
    for (Connected& zone : zones) {
      const Json world = zone.world();
      for (Json monster : world.at("monsters")) {
        monster["zone"] = zone.server.address().text();
        all.push_back(monster);
      }
    }
    return all;
  }

  std::deque<Connected> zones = std::deque<Connected>(3);
};

TEST_CASE_FIXTURE(ThreeZones, "every order, either way round, equals a full sort of all zones") {
  populate();
  const Json::array_t all = listed();
  for (const std::string by : {"hp", "percent", "deficit", "distance"}) {
    for (const bool reverse : {false, true}) {
      for (const std::size_t count : {1U, 25U, 10'000U}) {
        Arguments query{
            "--full", "--by", by, "--near", centre_text, "--count", std::to_string(count)};
        if (reverse) query.emplace_back("--reverse");
        INFO(Json(query));
        CHECK(lowest(query).at("monsters") == first_of(all, by, reverse, count));
      }
    }
  }
}

TEST_CASE_FIXTURE(ThreeZones, "the filter applies in every zone, before the count") {
  populate();
  Json::array_t team = listed();
  std::erase_if(team, [](const Json& monster) { return monster.at("team") != 2; });
  CHECK(lowest({"--full", "--team", "2", "--count", "30"}).at("monsters") ==
        first_of(team, "hp", false, 30));
  CHECK(lowest({"--team", "9"}).at("monsters") == Json::array());
}

TEST_CASE_FIXTURE(ThreeZones,
                  "shares that are equal as doubles, or overflow 64 bits, are told apart") {
  zones[0].spawn(R"([{"id":1,"hp":9999999999,"max_hp":10000000000}])");
  zones[1].spawn(R"([{"id":2,"hp":9999999998,"max_hp":9999999999}])");
  zones[2].spawn(R"([{"id":3,"hp":1800000000,"max_hp":10000000000}])");
  CHECK(column(lowest({"--by", "percent"}).at("monsters"), "id") == Json{3, 2, 1});
}

TEST_CASE_FIXTURE(ThreeZones, "rows name their zone, and each zone has its own tick") {
  zones[0].spawn(R"([{"id":7,"max_hp":5}])");
  zones[2].spawn(R"([{"id":7,"max_hp":5},{"id":3,"max_hp":5}])");
  zones[1].call("step", R"({"ticks":4})");
  const auto row = [&](int id, std::size_t zone) {
    return Json{{"id", id}, {"hp", 5}, {"max_hp", 5}, {"zone", name(zone)}};
  };
  const auto clock = [&](std::size_t zone, int tick) {
    return Json{{"zone", name(zone)}, {"tick", tick}};
  };
  CHECK(lowest({}) == Json{{"monsters", {row(3, 2), row(7, 0), row(7, 2)}},
                           {"zones", {clock(0, 0), clock(1, 4), clock(2, 0)}}});

  const std::vector<std::string> lines = lines_of(run(name(2) + ", " + name(0), {"lowest"}).out);
  REQUIRE(lines.size() == 6);
  CHECK(lines[0].starts_with("ZONE "));
  CHECK(lines[2].starts_with(name(2)));
  CHECK(lines[3].starts_with(name(0)));
  CHECK(lines[4] == "tick 0: 2 monsters from " + name(2));
}

TEST_CASE_FIXTURE(ThreeZones, "dead and refusing zones are named, and nothing is printed") {
  populate();
  check_failure(list(), {"lowest", "--flags", "Shiny"}, 1, "zone " + name(0));
  const Listener dead;
  const Listener dead_too;
  const std::string servers =
      dead.address().text() + "," + list() + "," + dead_too.address().text();
  check_failure(servers, {"lowest"}, 1, "zone " + dead.address().text());
  check_failure(servers, {"lowest", "--json"}, 1, "zone " + dead_too.address().text());
}

TEST_CASE_FIXTURE(ThreeZones, "a bad list, or another command with several, is bad usage") {
  check_failure(list() + "," + name(1), {"lowest"}, 2, name(1) + " is listed twice");
  const std::string alias = "localhost" + name(1).substr(name(1).find(':'));
  check_failure(list() + "," + alias, {"lowest"}, 2, "the same server");
  check_failure(list() + ",", {"lowest"}, 2, "empty");
  check_failure(name(0) + ",," + name(1), {"lowest"}, 2, "empty");
  check_failure(list(), {"lowest", "--epoch", "e"}, 2, "--epoch");
  for (const char* command : {"ping", "step", "load", "subscribe"}) {
    check_failure(list(), {command}, 2, "only `lowest`");
  }
  CHECK_THROWS_AS(Zones(TArray<Address>()), std::invalid_argument);
  CHECK_THROWS_AS(parse_zones("North:7410,north"), std::invalid_argument);
}

TEST_CASE("a silent zone is a time-out that names it") {
  Listener silent;
  silent.listen();
  Zones zones(silent.address().text(), {.timeout = std::chrono::milliseconds(100)});
  const std::string message = "zone " + silent.address().text() + ": no answer within 100 ms";
  CHECK_THROWS_WITH_AS(zones.lowest(), message.c_str(), TimeoutError);
}

/// Gives the next `lowest` an empty ranking, and any `ping` before it an epoch of its own.
void answer_lowest(Socket& mock, int tick) {
  const Json result{{"tick", tick}, {"epoch", std::to_string(tick)}, {"monsters", Json::array()}};
  for (Json asked; asked["method"] != "lowest";) {
    asked = Json::parse(mock.read_line());
    mock.send_line(Json{{"jsonrpc", "2.0"}, {"id", asked.at("id")}, {"result", result}}.dump());
  }
}

TEST_CASE("no zone waits for another, and a connection is kept until it is lost") {
  Listener first;
  Listener second;
  first.listen();
  second.listen();
  Zones zones(first.address().text() + "," + second.address().text(), {.timeout = patience});
  const auto ask = [&] { return std::async(std::launch::async, [&] { return zones.lowest(); }); };

  auto asking = ask();
  Socket kept = second.accept();
  answer_lowest(kept, 2);
  {
    Socket lost = first.accept();
    answer_lowest(lost, 1);
    CHECK(asking.get().zones[1].tick == 2);
  }

  asking = ask();
  answer_lowest(kept, 4);
  Socket fresh = first.accept();
  answer_lowest(fresh, 3);
  CHECK(asking.get().zones[0].tick == 3);
}

}  // namespace
}  // namespace lasthit::test
