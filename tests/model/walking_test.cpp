// Every kind of order, on the real server and in the model's small steps, compared within rounding.
// A view of `motion` must give the server's own positions to the last bit.
#include "tests/model/notices.hpp"
#include "tests/model/random_values.hpp"
#include "tests/support/data_folder.hpp"

namespace lasthit::model {
namespace {

Position position_at(const Json& motion, Int tick) {
  Position pos{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto ticks = static_cast<double>(tick - motion[6].get<Int>());
    pos.at(axis) =
        static_cast<float>(motion[axis].get<float>() + (motion[axis + 3].get<float>() * ticks));
  }
  return pos;
}

class Walks {
 public:
  explicit Walks(test::Launch launch = test::empty_world()) : game(std::move(launch)) {
    viewer_.call("subscribe", {{"events", true}, {"kinds", {"arrive"}}});
    rows_ = viewer_.call("subscribe",
                         {{"count", 10'000}, {"delta", true}, {"fields", {"motion"}}})["monsters"];
  }

  void send(const std::string& method, const Json& params) {
    game.peer.call(method, params);
    model.answer(method, params);
  }
  void spawn(const char* monsters) {
    Json list = Json::parse(monsters);
    for (Json& monster : list) monster["max_hp"] = 10;
    send("spawn", {{"monsters", list}});
  }
  /// Returns the rows that the view was sent.
  std::size_t step(Int ticks, double tolerance = 1e-3) {
    send("step", {{"ticks", ticks}});
    const std::size_t sent = read_notices();
    const std::map<Int, Json> seen = by_id(rows_);
    const Json listed = game.peer.call("list", {{"count", 10'000}})["monsters"];
    REQUIRE(listed.size() == seen.size());
    for (const Json& monster : listed) {
      const Monster& own = model.monsters().at(monster["id"]);
      const Position pos = read_position(monster["pos"]);
      INFO("tick ", model.tick(), ": ", monster.dump(), " against ", own.whole().dump());
      REQUIRE(gap(exactly(pos), exactly(own.pos)) <= tolerance);
      REQUIRE(position_at(seen.at(own.id)["motion"], model.tick()) == pos);
      REQUIRE(monster.contains("go") == own.walk.has_value());
    }
    return sent;
  }
  /// Returns how many there were.
  std::size_t check_arrivals() const {
    std::vector<std::pair<Int, Int>> own;
    for (const Json& event : model.events_for({{"kinds", {"arrive"}}}, 0))
      own.emplace_back(event["tick"], event["id"]);
    CHECK(Json(arrivals_) == Json(own));
    return own.size();
  }

  test::Connected game;
  Model model;

 private:
  std::size_t read_notices() {
    std::size_t sent = 0;
    for (Json line = viewer_.exchange(test::request("ping")); line.contains("method");
         line = viewer_.read()) {
      const Json& notice = line["params"];
      for (const Json& event : member(notice, "events"))
        arrivals_.emplace_back(event["tick"], event["id"]);
      if (notice.contains("set")) rows_ = with_changes(rows_, notice);
      sent += member(notice, "set").size();
    }
    return sent;
  }

  test::Peer viewer_{game.server.address()};
  Json rows_;
  std::vector<std::pair<Int, Int>> arrivals_;
};

/// Its numbers are so irregular that no arrival or choice hangs on rounding.
class Orders : public RandomValues {
 public:
  using RandomValues::RandomValues;

  double number(double most) {
    return static_cast<float>(most * static_cast<double>(between(1, 999'983)) / 999'983);
  }
  Json place() { return {number(60), number(60), chance(20) ? number(9) : 0}; }
  Json places() {
    Json points = several(&Orders::place);
    points.insert(points.end(), {place(), place()});
    return points;
  }
  Json any_order() {
    const Int kind = between(0, 5);
    if (kind < 2) return {{"to", places()}};
    if (kind == 2) return {{"path", "lane"}, {"at", number(200)}, {"loop", boolean()}};
    if (kind == 3) return chance(50) ? Json::object() : Json{{"direction", place()}};
    // Only the first few are chased, and they never chase, since a chain would magnify rounding.
    Json order = {
        {"chase", between(1, 6)}, {"stop_distance", number(5)}, {"every", between(1, 12)}};
    if (kind == 5) order["chase"] = {{"team", 1}, {"near", {{"radius", number(90)}}}};
    if (chance(30)) order["offset"] = place();
    return order;
  }
  Json entry(Int id) {
    Json entry = {{"id", id}, {"speed", 0.2 + number(3)}, {"go", any_order()}};
    return id <= 6 && entry["go"].contains("chase") ? Orders::entry(id) : entry;
  }
  Request write() {
    const Int id = between(1, profile().population);
    switch (between(0, 4)) {
      case 0:
        return {"move", {{"moves", {{id, number(60), number(60)}}}}};
      case 1:
        return {"damage", {{"id", id}, {"amount", 10}}};
      case 2:
        return {
            "effect.add",
            {{"ids", {id}},
             {"effect", {{"name", name()}, {"speed_percent", between(-100, 60)}, {"lasts", 9}}}}};
      default:
        return {"update", {{"monsters", {entry(id), entry(between(1, profile().population))}}}};
    }
  }
};

void play(Walks& walks, const Profile& profile) {
  Orders orders(profile, walks.model);
  walks.send("path.set", {{"name", "lane"}, {"points", orders.places()}});
  Json monsters;
  for (Int id = 1; id <= profile.population; ++id) {
    monsters.push_back(orders.entry(id));
    monsters.back().update(
        {{"max_hp", 10}, {"respawn", 7}, {"team", id <= 6 ? 1 : 0}, {"pos", orders.place()}});
  }
  walks.send("spawn", {{"monsters", monsters}});
  for (int round = 0; round < profile.requests; ++round) {
    const auto [method, params] = orders.write();
    walks.send(method, params);
    walks.step(orders.between(1, 3), 0.01);
  }
}

TEST_CASE("random orders, slows, moves and deaths go as small steps do") {
  for (const Profile& profile : {Profile{1, 300, 12}, Profile{2, 300, 30}, Profile{3, 40, 400}}) {
    INFO("seed ", profile.seed);
    Walks walks;
    play(walks, profile);
    CHECK(walks.check_arrivals() > 50);
  }
}

TEST_CASE("walkers go on to the last bit after a kill, and after a snapshot") {
  const test::DataFolder data;
  Walks twin;
  play(twin, {4, 60, 40});
  {
    Walks walks(data.launch());
    play(walks, {4, 60, 40});
    crash(walks.game.server);
  }
  for (int start = 0; start < 3; ++start) {
    test::Connected game(data.launch());
    for (test::Connected* each : {&game, &twin.game}) each->call("step", R"({"ticks":7})");
    CHECK(game.world() == twin.game.world());
    CHECK(game.call("digest") == twin.game.call("digest"));
    game.call("save");
    crash(game.server);
  }
}

TEST_CASE_FIXTURE(Walks, "repeated points, and legs shorter than a step, cost no time") {
  send("path.set",
       R"({"name":"p","points":[[0,0],[0,0],[0.25,0],[0.25,0],[0.25,0.5],[9,0.5],[9,0.5]]})"_json);
  spawn(R"([{"speed":2,"go":{"path":"p"}},{"speed":2,"go":{"to":[[0,0],[0,0],[0,0.1],[0,0],[0,3]]}},
            {"speed":1,"go":{"to":[[0,0]]}},{"speed":1,"go":{"path":"p","at":1e300}}])");
  for (int tick = 0; tick < 6; ++tick) step(1);
  CHECK(check_arrivals() == 4);
}

TEST_CASE_FIXTURE(Walks, "a speed of many laps a tick keeps its place on the loop") {
  send("path.set", R"({"name":"p","points":[[0,0],[3,0],[3,4]]})"_json);
  send("path.set", R"({"name":"dot","points":[[0,0],[1e-45,0]]})"_json);
  spawn(
      R"([{"speed":999999.5,"go":{"path":"p","loop":true}},{"speed":1e6,"go":{"path":"dot","loop":true}}])");
  for (const Int ticks : {1, 1, 2, 10'000}) step(ticks);
  CHECK(check_arrivals() == 0);
}

TEST_CASE_FIXTURE(Walks, "two chasers of each other meet, and then stand") {
  spawn(R"([{"speed":0.75,"go":{"chase":2,"stop_distance":2,"every":1}},
            {"speed":0.5,"pos":[30.1,7],"go":{"chase":{},"stop_distance":2,"every":1}}])");
  for (int tick = 0; tick < 40; ++tick) step(1);
  CHECK(check_arrivals() == 2);
  CHECK(step(50) == 0);
}

TEST_CASE_FIXTURE(
    Walks, "a view of motion is silent on a straight way, and past a point that is no corner") {
  spawn(
      R"([{"speed":0.1,"go":{"to":[[1,0],[2,0],[500,0]]}},{"speed":0.3,"go":{"direction":[1,2,3]}},
            {"pos":[900,70]},{"speed":0.1,"go":{"chase":3}}])");
  CHECK(step(1) == 4);
  for (int tick = 0; tick < 50; ++tick) CHECK(step(3) == 0);
}

TEST_CASE("a day's walk ends where the arithmetic says") {
  test::Connected game;
  game.call("path.set", R"({"name":"p","points":[[0,0],[300,0],[300,400]]})");
  game.spawn(
      R"([{"max_hp":1,"speed":0.1,"go":{"path":"p","loop":true}},{"max_hp":1,"speed":0.1,"go":{"direction":[3,4]}}])");
  for (int part = 0; part < 600; ++part) game.call("step", R"({"ticks":8640})");
  const double walked = 0.1F * 5'184'000.0;
  CHECK(std::abs(game.monster(1)["go"]["at"].get<double>() - std::fmod(walked, 1'200)) < 1e-6);
  CHECK(gap(exactly(read_position(game.monster(1)["pos"])), {std::fmod(walked, 1'200), 0, 0}) <
        1e-4);
  CHECK(gap(exactly(read_position(game.monster(2)["pos"])), {0.6 * walked, 0.8 * walked, 0}) < 0.1);
}

TEST_CASE_FIXTURE(Walks, "near the edge of the world, nobody passes it or is held up by rounding") {
  spawn(R"([{"speed":1,"pos":[999990000,1e9],"go":{"to":[[1e9,1e9],[1e9,0]]}},
            {"speed":999999,"pos":[-1e9,-1e9],"go":{"direction":[7,3]}},
            {"speed":333333.34,"pos":[-1e9,5],"go":{"direction":[1,0]}},
            {"speed":5,"pos":[1e9,0],"go":{"direction":[1e-30,0]}},
            {"speed":1e-45,"go":{"to":[[1e9,0]]}},
            {"speed":3,"pos":[999999000,0],"go":{"chase":4,"stop_distance":100,"every":1}}])");
  for (int part = 0; part < 24; ++part) step(500, 256);
  for (const Json& monster : Json(game.world()["monsters"])) CHECK(monster["pos"][0] <= 1e9);
  CHECK(game.monster(2)["pos"][0] == 1e9);
  CHECK(!game.monster(2).contains("motion"));
}

}  // namespace
}  // namespace lasthit::model
