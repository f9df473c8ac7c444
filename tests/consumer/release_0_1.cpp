// A program written against the headers of release 0.1. It must always build and link as it stands:
// if it stops, mend the headers. Given the address of a server with a manual clock and a data
// folder, it calls every method.
#include <cstdio>
#include <lasthit/client.hpp>
#include <lasthit/client/zones.hpp>
#include <lasthit/containers.hpp>

using namespace lasthit;
using namespace std::chrono_literals;

namespace {

void show(const char* what, auto number) {
  std::printf("%s %s\n", what, std::to_string(number).c_str());
}

Id populate(Client& client) {
  const NewMonster by_place{7, "Imp", 5, 9, 1, {1, 2, 3}, {"Boss"}, 30};
  const NewMonster by_name{.kind = "Ogre", .max_hp = 90, .pos = {.x = 4}, .respawn_ticks = 2};
  const Id id = client.call(Spawn{{by_place, by_name}}).ids.Last();
  const MonsterUpdate update{id, "Troll", 8, 9, 2, Position{}, {}, FlagNames{"Elite"}, {}, 0};
  show("updated", client.call(Update{{update, {.id = 7, .hp = 4}}}).updated);
  show("moved", client.call(Move{{Placement{id, {1, 2, 0}}}}).moved);
  show("team", client.call(Get{.ids = {id}}).monsters[0].team);
  show("listed", client.call(List{std::nullopt, 10, true}).monsters.Num());
  return id;
}

void fight(Client& client, Id id) {
  const Guards guards{Once{"writer", 1}, client.call(Ping{}).epoch};
  const DamageResult damage = client.call(Damage{{{id, 3}, Hit{7, 1, 42}}, 9, true}, guards);
  show("dealt", damage.targets.value()[0].amount + damage.dealt);
  show("healed",
       client.call(Heal{.hits = {{.id = id, .amount = 1}}}, {.epoch = guards.epoch}).healed);

  const Effect burn{"Burn", 1, std::nullopt, 2, 3, false};
  show("applied", client.call(AddEffect{{id}, burn, 9}).applied);
  show("next", client.call(ListEffects{id}).effects[0].next);
  show("removed", client.call(RemoveEffect{.ids = {id}, .name = "Burn"}).removed);

  const Query query{5, OrderBy::Distance, false, {.near = Near{{0, 0, 0}, 50.0}, .injured = true}};
  show("targets", client.call(Cast{query, 1, {}, {}, 9}).targets.Num());
  show("targets", client.call(Cast{.query = query, .effect = burn}).targets.Num());
  show("missed", client.call(Deaths{0, 10}).missed);
}

void rank(Client& client) {
  TMap<Id, Hp> deficits;
  for (const auto& [id, hp, max_hp] : client.call(Lowest{}).monsters) deficits.Add(id, max_hp - hp);
  TSet<FString> kinds;
  for (const Monster& each : client.call(LowestFull{{.count = 3}}).monsters) kinds.Add(each.kind);
  TArray<Hp> heap;
  for (const Row& row : client.call(Heap{}).heap) heap.HeapPush(row.hp);
  show("ranked", deficits.Num() + kinds.Num() + heap.Num());

  for (const std::string_view name : order_names) std::puts(std::string(name).c_str());
  static_assert(order_names[static_cast<std::size_t>(OrderBy::Deficit)] == "deficit");
}

struct ShowNotification {
  void operator()(const WindowNotice& notice) const { show("window", notice.monsters.Num()); }
  void operator()(const DeathsNotice& notice) const { show("deaths", notice.deaths.Num()); }
  void operator()(const Reconnected& notice) const { std::puts(*notice.epoch); }
};

void follow(Client& client) {
  const uint64 subscription = client.call(Subscribe{{.by = OrderBy::Percent}}).subscription;
  client.call(SubscribeDeaths{.after = 0});
  client.call(Step{5});
  while (const std::optional<Notification> notification = client.next_notification(0ms)) {
    std::visit(ShowNotification(), *notification);
  }
  client.call(Unsubscribe{subscription});
}

void finish(Client& client, Id id) {
  const Ticket<RemoveResult> despawned = client.send(Despawn{{id}});
  const Ticket<TickResult> saving = client.send(Save{});
  client.flush();
  const TickResult saved = client.receive(saving);
  show("saved", saved.tick);
  show("despawned", client.receive(despawned).removed);
  show("requests", client.call(Info{}).figures.requests);
  std::puts(client.call_json(Digest{}).c_str());
  std::puts(client.call_json("ping", "{}").c_str());
}

void merge(const std::string& list) {
  Zones zones(parse_zones(list), {.timeout = 1s});
  const ZonesResult result = zones.lowest({.count = 10});
  for (const auto& [zone, monster] : result.monsters) {
    show(to_string(result.zones[zone].zone).c_str(), monster.id);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  Client client(parse_address(argv[1]), ClientOptions{5s, "", 1s, "", ""});
  client.set_timeout(10s);
  const Id id = populate(client);
  fight(client, id);
  rank(client);
  follow(client);
  finish(client, id);
  merge(argv[1]);
  return 0;
} catch (const RpcError& error) {
  show(error.what(), error.code() == ErrorCode::StaleNumber ? error.last().value_or(0) : 0);
  return 1;
} catch (const ConnectionError&) {
  return 3;
} catch (const TimeoutError&) {
  return 4;
}
