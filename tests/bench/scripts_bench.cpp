// A game's own rules in lasthit's Lua and in the peer's, among 10,000 monsters. A row's time is the
// server's CPU time for one burst of calls. Afterwards every monster's HP must equal the other
// side's.
#include <csignal>
#include <map>

#include "tests/bench/sorted_set.hpp"
#include "tests/bench/usage.hpp"
#include "tests/support/peer.hpp"

namespace lasthit::bench {
namespace {

constexpr int monsters = 10'000;
constexpr int heroes = 100;  ///< The last ids. They are hurt, but never the weakest.
constexpr int calls_a_burst = 200;

constexpr const char* own_rules = R"(
  local game = {}
  function game.drain(hero)
    local hit = world.cast{count = 1, damage = 50, source = hero}
    world.heal{id = hero, amount = hit.dealt // 5}
    return hit.dealt
  end
  function game.chain(first)
    local struck, damage = {first}, 16
    local dealt = world.damage{id = first, amount = damage}.dealt
    for jump = 1, 4 do
      damage = damage * 3 // 4
      local hit = world.cast{count = 1, by = "distance", damage = damage,
                             where = {near = {id = struck[jump], radius = 20}, not_ids = struck}}
      if not hit.targets[1] then break end
      struck[jump + 1], dealt = hit.targets[1].id, dealt + hit.dealt
    end
    return dealt
  end
  return game)";

/// `grid` is a sorted set by cell, so one command reads three cells of a row. Its members are an
/// id, an x and a y, in 6, 4 and 4 digits.
constexpr const char* peer_rules = R"(#!lua name=bench
  local function strike(id, amount)
    local hp = tonumber(redis.call('ZINCRBY', 'hp', -amount, id))
    if hp > 0 then return amount end
    redis.call('ZREM', 'hp', id)
    return amount + hp
  end
  redis.register_function('drain', function(_, args)
    local dealt = strike(redis.call('ZRANGE', 'hp', 0, 0)[1], 50)
    if tonumber(redis.call('ZINCRBY', 'hp', math.floor(dealt / 5), args[1])) > 1e9 then
      redis.call('ZADD', 'hp', 1e9, args[1])
    end
    return dealt
  end)
  local function nearest(from, struck)
    local sub, x, y = string.sub, tonumber(from:sub(7, 10)), tonumber(from:sub(11))
    local best, least, cell = nil, 400, math.floor(y / 20) * 100 + math.floor(x / 20)
    for row = cell - 100, cell + 100, 100 do
      for _, other in ipairs(redis.call('ZRANGEBYSCORE', 'grid', row - 1, row + 1)) do
        local dx, dy = sub(other, 7, 10) - x, sub(other, 11) - y
        local squared = dx * dx + dy * dy
        if squared <= least and not struck[other] and (squared < least or not best or other < best) then
          best, least = other, squared
        end
      end
    end
    return best
  end
  redis.register_function('chain', function(_, args)
    local last, damage = redis.call('HGET', 'places', args[1]), 16
    local struck, dealt = {[last] = true}, strike(args[1], damage)
    for _ = 1, 4 do
      last, damage = nearest(last, struck), math.floor(damage * 3 / 4)
      if not last then break end
      struck[last], dealt = true, dealt + strike(last:sub(1, 6), damage)
    end
    return dealt
  end))";

struct Body {
  int id = 0;
  int hp = 0;
  int x = 0;
  int y = 0;
};

std::vector<Body> bodies() {
  std::mt19937 random(1);
  const auto below = [&](unsigned end) { return static_cast<int>(random() % end); };
  std::vector<Body> all;
  for (int id = 1; id <= monsters; ++id)
    all.push_back({id, id > monsters - heroes ? 1'000'000 : 5'000 + below(5'000), below(1'000),
                   below(1'000)});
  return all;
}

/// encode(id) gives one call. Chains start anywhere, and drains at a hero.
void time_calls(benchmark::State& state, const test::Process& server, BulkConnection& connection,
                const std::string& rule, auto encode) {
  std::mt19937 random(2);
  while (state.KeepRunning()) {
    Burst burst;
    for (int call = 0; call < calls_a_burst; ++call)
      burst.add(
          encode(monsters - static_cast<int>(random() % (rule == "drain" ? heroes : monsters))));
    const double before = cpu_seconds_of(server);
    connection.ask(burst);
    state.SetIterationTime(cpu_seconds_of(server) - before);
  }
  state.SetItemsProcessed(state.iterations() * calls_a_burst);
}

using EndState = std::map<int, int>;

void compare_end(const std::string& rule, const EndState& end) {
  static std::map<std::string, EndState> first_ends;
  require(first_ends.emplace(rule, end).first->second == end, "both end in the same state");
  require(end.size() != monsters || end.at(1) + end.at(2) != bodies()[0].hp + bodies()[1].hp,
          "the calls have struck");
}

struct OwnServer {
  explicit OwnServer(const std::string& script) {
    test::Json all;
    for (const auto& [id, hp, x, y] : bodies())
      all.push_back({{"id", id}, {"hp", hp}, {"max_hp", 1'000'000'000}, {"pos", {x, y}}});
    peer.call("spawn", {{"monsters", all}});
    peer.call("script.set", {{"source", script}});
  }

  ~OwnServer() { server.stop(SIGTERM); }

  test::Server server;
  test::Peer peer{server.address()};
  BulkConnection connection{server.address().port};
};

void own(benchmark::State& state, const std::string& rule) {
  OwnServer host(own_rules);
  time_calls(state, host.server.process(), host.connection, rule, [&](int id) {
    return request_line("call", fmt::format(R"({{"name":"{}","args":{}}})", rule, id));
  });
  EndState end;
  const test::Json list = host.peer.call("list", {{"count", monsters}});
  for (const test::Json& monster : list["monsters"]) end[monster["id"]] = monster["hp"];
  compare_end(rule, end);
}

void peer(benchmark::State& state, const std::string& rule) {
  const SortedSetServer server(peer_rules);
  BulkConnection connection(server.port());
  for (const auto& [id, hp, x, y] : bodies()) {
    const std::string name = fmt::format("{:06}", id);
    const std::string place = fmt::format("{}{:04}{:04}", name, x, y);
    connection.ask(
        {resp_command({"ZADD", "hp", std::to_string(hp), name}) +
             resp_command({"ZADD", "grid", std::to_string((y / 20 * 100) + (x / 20)), place}) +
             resp_command({"HSET", "places", name, place}),
         3});
  }
  time_calls(state, server.process(), connection, rule,
             [&](int id) { return resp_command({"FCALL", rule, "0", fmt::format("{:06}", id)}); });
  const int left = std::stoi(connection.ask({resp_command({"ZCARD", "hp"}), 1}).substr(1));
  std::istringstream lines(
      connection.ask({resp_command({"ZRANGE", "hp", "0", "-1", "WITHSCORES"}), 1 + (4 * left)}));
  EndState end;
  std::string length;
  lines >> length;
  for (int id = 0, hp = 0; lines >> length >> id >> length >> hp;) end[id] = hp;
  compare_end(rule, end);
}

/// A burst is 1,000 hits, so a row's microseconds are nanoseconds for each.
void hook(benchmark::State& state, const char* script) {
  OwnServer host(script);
  std::vector<Hit> hits(100);
  for (std::uint64_t next = 0; state.KeepRunning();) {
    Burst burst;
    for (int request = 0; request < 10; ++request) {
      for (Hit& hit : hits) hit = {1 + (++next % monsters), 1, 0};
      encode_damage(burst, hits);
    }
    const double before = cpu_seconds_of(host.server.process());
    host.connection.ask(burst);
    state.SetIterationTime(cpu_seconds_of(host.server.process()) - before);
  }
}

void add_row(const std::string& name, auto run, const char* argument) {
  benchmark::RegisterBenchmark(name.c_str(), run, argument)
      ->Iterations(500)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace

std::vector<Goal> declare_suite() {
  benchmark::AddCustomContext("peer", peer_version());
  for (const char* rule : {"drain", "chain"}) {
    add_row(rule + std::string("/own"), own, rule);
    add_row(rule + std::string("/peer"), peer, rule);
  }
  add_row("hook/none", hook, "");
  add_row("hook/empty", hook, "return {on_damage = function(event) end}");
  return {{"drain/own", Goal::Kind::TimesFaster, 2, "drain/peer"},
          {"chain/own", Goal::Kind::TimesFaster, 5, "chain/peer"},
          {"hook/empty", Goal::Kind::Milliseconds, 1, ""}};
}

}  // namespace lasthit::bench
