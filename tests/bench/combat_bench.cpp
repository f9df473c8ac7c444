// Hits under the combat rules, beside plain ones and beside the same rules as a Lua script. A row's
// time is the server's CPU time for one burst of 50 requests of 100 hits.
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "tests/bench/sorted_set.hpp"
#include "tests/bench/usage.hpp"

namespace lasthit::bench {
namespace {

constexpr size_t bursts = 50;
constexpr size_t hits_a_burst = 5'000;
constexpr size_t attackers = 5;
constexpr const char* large_shield = "10000000000";

/// A monster is a hash, and its HP is also a sorted set's score. `state` is for the comparison.
constexpr const char* lua_rules = R"(#!lua name=rules
  local function scaled(amount, parts)
    local product = amount * parts
    if product > 0 and product < 100 then return 1 end
    return math.floor(product / 100)
  end
  redis.register_function('damage', function(keys, args)
    local call, min, dealt = redis.call, math.min, 0
    local resist, ward, credit = 'resist:' .. args[1], 'shield:' .. args[1], 'credit:' .. args[2]
    for i = 3, #args, 2 do
      local id = args[i]
      local m = call('HMGET', id, 'hp', 'floor', 'invulnerable', 'resist:all', resist, ward,
                     'shield', 'ledger')
      local hp, floor = tonumber(m[1]), tonumber(m[2] or 0)
      local all, typed = tonumber(m[4] or 0), tonumber(m[5] or 0)
      if hp and not m[3] and all < 100 and typed < 100 and all + typed < 100 and hp > floor then
        local amount = scaled(tonumber(args[i + 1]), 100 - math.max(all + typed, -1000))
        for at = 6, 7 do
          local spent = m[at] and min(tonumber(m[at]), amount) or 0
          if spent > 0 then call('HINCRBY', id, at == 6 and ward or 'shield', -spent) end
          amount = amount - spent
        end
        local taken = min(amount, hp - floor)
        if taken > 0 then
          call('HSET', id, 'hp', hp - taken)
          call('ZADD', keys[1], hp - taken, id)
          if m[8] then call('HINCRBY', id, credit, taken) end
          dealt = dealt + taken
        end
      end
    end
    return dealt
  end)
  redis.register_function('state', function(keys, args)
    local all = {}
    for _, id in ipairs(args) do
      local m = redis.call('HMGET', id, 'hp', 'shield', 'shield:ice', 'credit:0', 'credit:1',
                           'credit:2', 'credit:3', 'credit:4')
      all[#all + 1] = m[1] .. ' ' .. (m[2] or m[3])
      for at = 4, 8 do all[#all + 1] = m[at] or '0' end
    end
    return redis.status_reply(table.concat(all, ' '))
  end))";

/// Half of the monsters have a barrier, which takes every hit. The others have a ward against ice,
/// so fire reaches their HP and their ledger.
bool has_barrier(const Hit& monster) { return monster.id % 2 == 0; }
size_t attacker_of(Hits hits) { return hits[0].id % attackers; }

void encode_armour(Burst& burst, Hits monsters) {
  for (const Hit& monster : monsters) {
    burst.add(request_line(
        "update",
        fmt::format(R"({{"monsters":[{{"id":{},"resist":{{"fire":30,"all":10}},"ledger":true}}]}})",
                    monster.id)));
    burst.add(request_line(
        "effect.add",
        fmt::format(R"({{"ids":[{}],"effect":{{"name":"Ward","absorb":{}{}}}}})", monster.id,
                    large_shield, has_barrier(monster) ? "" : R"(,"type":"ice")")));
  }
}

void encode_peer_spawn(Burst& burst, Hits monsters) {
  encode_zadd(burst, monsters);
  for (const Hit& monster : monsters) {
    burst.add(resp_command({"HSET", member_of(monster), "hp", std::to_string(monster.hp_left),
                            "resist:fire", "30", "resist:all", "10", "ledger", "1",
                            has_barrier(monster) ? "shield" : "shield:ice", large_shield}));
  }
}

void encode_fire(Burst& burst, Hits hits) {
  burst.add(request_line("damage", fmt::format(R"({{"type":"fire","source":{},{})",
                                               attacker_of(hits), hits_params(hits).substr(1))));
}

void encode_peer_fire(Burst& burst, Hits hits) {
  Words words{"FCALL", "damage", "1", "hp", "fire", std::to_string(attacker_of(hits))};
  for (const Hit& hit : hits)
    words.insert(words.end(), {member_of(hit), std::to_string(hit.amount)});
  burst.add(resp_command(words));
}

struct Arena {
  explicit Arena(size_t monsters) : model(monsters), at_start(model.everyone()) {
    prepare(connection, encode_spawn);
    hits = model.strike_at_random(bursts * hits_a_burst);
  }

  void prepare(BulkConnection& server, Encoder encode) const {
    send_all(server, encode_bursts(at_start, 100, 1, encode));
  }
  std::vector<Burst> fight(Encoder encode) const {
    return encode_bursts(hits, 100, hits_a_burst / 100, encode);
  }
  nlohmann::json monsters() {
    return nlohmann::json::parse(host.client.ask("list", R"({"count":10000})"))
        .at("result")
        .at("monsters");
  }

  WorldModel model;
  std::vector<Hit> at_start;
  std::vector<Hit> hits;
  ConnectedServer host{{"--monsters", "0"}};
  BulkConnection connection{host.server.address().port};
};

void measure(benchmark::State& state, const test::Process& server, BulkConnection& connection,
             const std::vector<Burst>& fight) {
  double used = cpu_seconds_of(server);
  for (auto burst = fight.begin(); state.KeepRunning(); ++burst) {
    connection.send(*burst);
    connection.await();
    const double before = std::exchange(used, cpu_seconds_of(server));
    state.SetIterationTime(used - before);
  }
  state.SetItemsProcessed(bursts * hits_a_burst);
}

void plain(benchmark::State& state) {
  Arena arena(10'000);
  measure(state, arena.host.server.process(), arena.connection, arena.fight(encode_damage));
  require(arena.monsters()[0]["hp"] == arena.model.everyone()[0].hp_left, "the hits have landed");
}

/// In the form of the script's `state`.
std::string state_of(const nlohmann::json& monsters) {
  std::string text;
  for (const nlohmann::json& monster : monsters) {
    std::array<std::int64_t, attackers> credit{};
    for (const nlohmann::json& entry : monster.value("credit", nlohmann::json()))
      credit.at(entry[0]) = entry[1];
    text += fmt::format(" {} {} {}", monster["hp"].dump(), monster["shield"].dump(),
                        fmt::join(credit, " "));
  }
  return "+" + text.substr(1) + "\r\n";
}

/// Both servers take the hits, and one of them is timed.
void typed(benchmark::State& state, bool times_peer) {
  Arena arena(10'000);
  arena.prepare(arena.connection, encode_armour);
  const SortedSetServer peer(lua_rules);
  BulkConnection to_peer(peer.port());
  arena.prepare(to_peer, encode_peer_spawn);
  if (times_peer) {
    measure(state, peer.process(), to_peer, arena.fight(encode_peer_fire));
    send_all(arena.connection, arena.fight(encode_fire));
  } else {
    measure(state, arena.host.server.process(), arena.connection, arena.fight(encode_fire));
    send_all(to_peer, arena.fight(encode_peer_fire));
  }
  Words question{"FCALL", "state", "0"};
  for (const Hit& monster : arena.at_start) question.push_back(member_of(monster));
  require(to_peer.ask({resp_command(question), 1}) == state_of(arena.monsters()),
          "both end with the same HP, shields and credit");
}

/// Each of 200 monsters has so many effects, each with a shield, a resistance and a flag.
void effects(benchmark::State& state) {
  Arena arena(200);
  nlohmann::json add = {{"effect",
                         {{"name", "Ward"},
                          {"absorb", std::stoll(large_shield)},
                          {"resist", {{"fire", -1}}},
                          {"flags", "Elite"}}}};
  for (const Hit& monster : arena.at_start) add["ids"].push_back(monster.id);
  for (std::int64_t source = 0; source < state.range(0); ++source) {
    add["source"] = source;
    arena.host.client.ask("effect.add", add.dump());
  }
  measure(state, arena.host.server.process(), arena.connection, arena.fight(encode_fire));
  require(arena.monsters()[0]["shield"] < state.range(0) * std::stoll(large_shield),
          "a shield has paid");
}

void by_server_time(benchmark::internal::Benchmark* run) {
  run->Iterations(bursts)->UseManualTime()->Unit(benchmark::kMicrosecond);
}
BENCHMARK(plain)->Apply(by_server_time);
BENCHMARK_CAPTURE(typed, lasthit, false)->Apply(by_server_time);
BENCHMARK_CAPTURE(typed, peer_lua, true)->Apply(by_server_time);
BENCHMARK(effects)->Arg(1)->Arg(1'000)->Apply(by_server_time);

}  // namespace

std::vector<Goal> declare_suite() {
  using enum Goal::Kind;
  fmt::print("Peer: {}\n", peer_version());
  return {{"typed/lasthit", TimesSlower, 3, "plain"},
          {"typed/lasthit", TimesFaster, 10, "typed/peer_lua"},
          {"effects/1000", TimesSlower, 1.5, "effects/1"}};
}

}  // namespace lasthit::bench
