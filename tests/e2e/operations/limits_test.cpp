// Every limit: reached, crossed by one, and counted.
#include "tests/support/data_folder.hpp"
#include "tests/support/http.hpp"

namespace lasthit::test {
namespace {

std::string padded_ping(size_t bytes) {
  std::string line = request("ping");
  line.resize(bytes, ' ');
  return line;
}

std::string numbers(int first, int last) {
  std::string text = "[" + std::to_string(first);
  for (int number = first + 1; number <= last; ++number) text += "," + std::to_string(number);
  return text + "]";
}

std::string effect_on(const std::string& ids, int source) {
  return R"({"effect":{"name":"curse","damage":1,"every":1000000},"ids":)" + ids + R"(,"source":)" +
         std::to_string(source) + "}";
}

struct Limits : Watched {
  using Watched::Watched;

  /// The line is refused, changes nothing, and adds one to this limit's counter.
  void check_past(const std::string& limit, const std::string& line) {
    const double before = refusals(limit);
    const Json digest = call("digest");
    CHECK(code_of(peer.exchange(line)) == -32002);
    CHECK(call("digest") == digest);
    CHECK(refusals(limit) == before + 1);
  }

  static void subscribe(Peer& subscriber, int times, const std::string& query = R"({"count":1})") {
    for (int i = 0; i < times; ++i) subscriber.send_line(request("subscribe", query));
    for (int i = 0; i < times; ++i) REQUIRE(contains(subscriber.read_line(), "\"result\""));
  }
};

TEST_CASE_FIXTURE(Limits, "a line of 16 MiB") {
  CHECK(code_of(peer.exchange(padded_ping(16 * mebibyte))) == 0);
  peer.send(padded_ping(16 * mebibyte + 1));
  check_farewell(peer, -32002);
  CHECK(refusals("line") == 1);
}

TEST_CASE("a line of 64 KiB until the token is given") {
  Watched game({empty_world().arguments, {{"LASTHIT_TOKEN", "sesame"}}});
  CHECK(code_of(game.peer.exchange(padded_ping(65'536))) == -32001);
  game.peer.send(padded_ping(65'537));
  check_farewell(game.peer, -32002);
  CHECK(game.refusals("line") == 1);

  Peer trusted(game.server.address());
  trusted.send_line(request("ping", R"({"token":"sesame"})") + "\n" + padded_ping(65'537));
  CHECK(code_of(trusted.read()) == 0);
  CHECK(code_of(trusted.read()) == 0);
}

TEST_CASE_FIXTURE(Limits, "32 brackets, and 1,000 members of a batch") {
  const auto nested = [](size_t depth) {
    return R"({"x":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "," +
           request("ping").substr(1);
  };
  CHECK(code_of(peer.exchange(nested(32))) == 0);
  check_past("nesting", nested(33));
  CHECK(peer.exchange(array_of(1'000, request("step"))).size() == 1'000);
  check_past("batch", array_of(1'001, request("step")));
}

TEST_CASE_FIXTURE(Limits, "100,000 items in a list, and 1,024 in one of where's") {
  CHECK(code("despawn", R"({"ids":)" + numbers(1, 100'000) + "}") == 0);
  check_past("list", request("despawn", R"({"ids":)" + numbers(0, 100'000) + "}"));
  CHECK(code("lowest", R"({"where":{"ids":)" + numbers(1, 1'024) + "}}") == 0);
  check_past("list", request("lowest", R"({"where":{"ids":)" + numbers(0, 1'024) + "}}"));
}

TEST_CASE("a reply's line of 64 MiB") {
  Json flags;
  std::string names;
  for (int i = 100; i < 127; ++i) {
    flags.push_back(std::string(29, 'F') + std::to_string(i));
    names += (names.empty() ? "" : ",") + flags.back().get<std::string>();
  }
  Limits game(empty_world({"--flags", names}));
  game.spawn(Json::array({{{"max_hp", 1}, {"flags", flags}}}).dump());
  const auto get = [](int times, size_t id_bytes) {
    return request("get", R"({"ids":)" + array_of(times, "1") + "}",
                   '"' + std::string(id_bytes, 'i') + '"');
  };
  const auto length_of = [&](const std::string& line) {
    game.peer.send_line(line);
    return game.peer.read_line().size();
  };
  const size_t first = length_of(get(1, 0));
  const size_t each = length_of(get(2, 0)) - first;
  const auto more = static_cast<int>((64 * mebibyte - first) / each);
  const size_t padding = (64 * mebibyte - first) % each;
  CHECK(length_of(get(1 + more, padding)) == 64 * mebibyte);
  game.check_past("reply", get(1 + more, padding + 1));
}

TEST_CASE("--max-monsters") {
  Limits game(empty_world({"--max-monsters", "2"}));
  game.spawn(R"([{"max_hp":1},{"max_hp":1}])");
  game.check_past("monsters", request("spawn", R"({"monsters":[{"max_hp":1}]})"));
}

TEST_CASE_FIXTURE(Limits, "65,535 kinds") {
  std::string monsters = R"({"max_hp":1,"kind":"1"})";
  for (int i = 2; i <= 65'535; ++i) {
    monsters += R"(,{"max_hp":1,"kind":")" + std::to_string(i) + "\"}";
  }
  REQUIRE(code("spawn", R"({"monsters":[)" + monsters + "]}") == 0);
  check_past("kinds", request("spawn", R"({"monsters":[{"max_hp":1,"kind":"0"}]})"));
}

TEST_CASE_FIXTURE(Limits, "1,024 effects on a monster") {
  spawn(R"([{"max_hp":9}])");
  for (int source = 1; source <= 1'024; ++source) call("effect.add", effect_on("[1]", source));
  check_past("effects", request("effect.add", effect_on("[1]", 0)));
}

TEST_CASE_FIXTURE(Limits, "1,000,000 effects, and 10^8 for a step's ticks times its effects") {
  spawn(array_of(50'000, R"({"max_hp":9})"));
  const std::string everyone = numbers(1, 50'000);
  for (int source = 1; source <= 20; ++source) {
    REQUIRE(code("effect.add", effect_on(everyone, source)) == 0);
  }
  CHECK(code("effect.add", effect_on("[1]", 0)) == -32002);
  CHECK(refusals("effects") == 1);
  CHECK(metric("effects") == 1'000'000);
  CHECK(code("step", R"({"ticks":101})") == -32002);
  CHECK(refusals("step") == 1);
  CHECK(call("step", R"({"ticks":100})").at("tick") == 100);
}

TEST_CASE_FIXTURE(Limits, "16,384 subscriptions a connection, and 65,536 in all") {
  const auto fill = [](Peer& subscriber) {
    for (int part = 0; part < 16; ++part) subscribe(subscriber, 1'024, R"({"events":true})");
  };
  std::vector<Peer> others;
  others.reserve(3);
  for (int i = 0; i < 3; ++i) fill(others.emplace_back(server.address()));
  CHECK(code_of(others.back().exchange(request("subscribe"))) == -32002);
  Peer last(server.address());
  fill(last);
  check_past("subscriptions", request("subscribe"));
  CHECK(refusals("subscriptions") == 2);
  others.clear();
  CHECK(wait_until([&] { return metric("subscriptions") == 16'384; }));
  subscribe(peer, 1);
}

TEST_CASE_FIXTURE(Limits, "32 members of data on a monster, and 4,096 on the world") {
  const auto members = [](int count) {
    Json data;
    for (int at = 0; at < count; ++at) data[std::to_string(at)] = at;
    return data;
  };
  const Json id =
      peer.call("spawn", {{"monsters", {{{"max_hp", 1}, {"data", members(31)}}}}})["ids"][0];
  const Json one_more = {{"id", id}, {"data", {{"a", 1}}}};
  const Json another = {{"id", id}, {"data", {{"b", 1}}}};
  check_past("data", request("update", Json{{"monsters", {one_more, another}}}.dump()));
  peer.call("update", {{"monsters", {one_more, {{"id", id}, {"unset", {"0"}}}, another}}});
  peer.call("data.set", {{"data", members(4'096)}});
  CHECK(code("data.set", R"({"data":{"a":1},"unset":["a"]})") == -32002);
  CHECK(code("data.set", R"({"data":{"a":1,"1":true},"unset":["0"]})") == 0);
}

TEST_CASE_FIXTURE(Limits, "1,000,000 points on all paths") {
  Json points(4'000, {0, 0});
  points[0] = {1, 0};
  const std::string rest = R"(","points":)" + points.dump() + "}";
  for (int at = 0; at < 250; ++at)
    REQUIRE(code("path.set", R"({"name":")" + std::to_string(at) + rest) == 0);
  check_past("paths", request("path.set", R"({"name":"more","points":[[0,0],[1,0]]})"));
  CHECK(code("path.set", R"({"name":"7)" + rest) == 0);
  CHECK(metric("paths") == 250);
}

TEST_CASE("--max-clients") {
  Watched game(empty_world({"--max-clients", "2"}));
  std::optional<Peer> second(game.server.address());
  second->call("ping");
  Peer third(game.server.address());
  third.send_line(request("ping"));
  check_farewell(third, -32002);
  CHECK(game.refusals("connections") == 1);

  second.reset();
  REQUIRE(wait_until([&] { return game.metric("connections") == 1; }));
  Peer(game.server.address()).call("ping");
}

TEST_CASE("--max-buffers closes the connection that holds most, not the one that crosses it") {
  Watched game(empty_world({"--max-buffers", "1"}));
  Peer greedy(game.server.address());
  greedy.send(padded_ping(mebibyte - 1'000));
  game.peer.send(padded_ping(1'000));
  REQUIRE(wait_until([&] { return game.metric("buffer_bytes") == mebibyte; }));
  CHECK(game.refusals("buffers") == 0);
  game.peer.send(" ");
  check_farewell(greedy, -32002);
  CHECK(game.refusals("buffers") == 1);
  CHECK(code_of(game.peer.exchange("")) == 0);
}

TEST_CASE("a connection that is closed is told why, even if that must wait for the disk") {
  const DataFolder data;
  const Server server({{"--data-dir", data.path(), "--fsync", "always", "--max-buffers", "1",
                        "--tick-rate", "1000"}});
  for (int i = 0; i < 5; ++i) {
    Peer greedy(server.address());
    greedy.send(padded_ping(mebibyte + 1));
    check_farewell(greedy, -32002);
  }
}

TEST_CASE("a reader that has stalled waits at 16 MiB, and is closed if the buffers are full") {
  Watched game({{"--tick-rate", "0", "--max-buffers", "24"}});
  const auto stall = [](Peer& peer) {
    for (int i = 0; i < 60; ++i) peer.send_line(request("list", R"({"count":10000})"));
  };
  Peer first(game.server.address());
  stall(first);
  REQUIRE(wait_until([&] { return game.metric("unread_waits_total") >= 1; }));
  CHECK(game.metric("buffer_bytes") >= 16 * mebibyte);
  CHECK(game.refusals("buffers") == 0);

  Peer second(game.server.address());
  stall(second);
  CHECK(wait_until([&] { return game.refusals("buffers") == 1; }));
  CHECK(game.call("info").at("connections") == 2);
}

}  // namespace
}  // namespace lasthit::test
