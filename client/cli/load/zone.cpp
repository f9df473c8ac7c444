#include "client/cli/load/zone.hpp"

#include <ctime>
#include <map>

#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli::load {
namespace {

using namespace std::chrono_literals;

constexpr double view_radius = 40;
constexpr int32 view_rows = 500;
constexpr double units_a_second = 5;
constexpr int64 hits_a_player_a_second = 15;
constexpr double manual_frame_rate = 60;
constexpr Hp player_hp = 1'000;

constexpr int32 waypoints_an_order = 4;
constexpr int32 orders_a_request = 2'000;

}  // namespace

auto Zone::call(const auto& request) {
  const Time start = Clock::now();
  ++tally_.planned;
  ++tally_.sent;
  auto result = clients_.front().call(request, console_->guards());
  ++tally_.answered;
  tally_.latency.add(Clock::now() - start);
  return result;
}

Zone::Zone(const Plan& plan, Population population, Console& console)
    : plan_(plan),
      console_(&console),
      population_(std::move(population)),
      random_(plan.seed),
      tick_rate_(console.call(Info{}).tick_rate) {
  const TArray<Placement>& places = population_.places;
  Spawn players;
  while (players.monsters.Num() < plan.players) {
    const Position pos = places[static_cast<int32>(fraction() * places.Num())].pos;
    players.monsters.Add({.kind = "Player", .max_hp = player_hp, .team = limits::team, .pos = pos});
  }
  const TArray<Id> ids = console.call(players).ids;
  try {
    for (int32 index = 0; index < ids.Num(); ++index) {
      if (index % limits::subscriptions_a_connection == 0)
        clients_.emplace_back(plan.server, console.options());
      Client& client = clients_.back();
      players_.push_back(
          {ids[index], &client,
           LiveView(client, {.query = view_of(ids[index]),
                             .fields = {{RowField::Health, RowField::MaxHealth, RowField::Motion}},
                             .delta = true})});
      players_.back().view.next(0ms);
    }
  } catch (const RpcError&) {
    console.call(Despawn{ids});
    throw;
  }
  walkers_.Append(ids);
  for (const Placement& monster : places) walkers_.Add(monster.id);
  send_walking(walkers_.Array(), [&](const Update& orders) { console.call(orders); });
}

Query Zone::view_of(Id player) const {
  return {.count = view_rows, .where = {.near = Near{.radius = view_radius, .id = player}}};
}

Tally Zone::run(OnProgress on_progress) {
  const Seconds frame(1 / (tick_rate_ > 0 ? tick_rate_ : manual_frame_rate));
  const auto rate =
      static_cast<double>(plan_.hits_per_second.value_or(hits_a_player_a_second * plan_.players));
  const auto count_bytes = [this](uint64 sign) {
    for (const Client& client : clients_) {
      zone_tally_.bytes.sent += sign * client.transferred().sent;
      zone_tally_.bytes.received += sign * client.transferred().received;
    }
  };
  count_bytes(-uint64{1});
  const std::clock_t cpu_at_start = std::clock();
  const Time start = Clock::now();
  try {
    const Tick first_tick = console_->call(Ping{}).tick;
    double next_look = 1;
    while (tally_.seconds < plan_.duration_seconds && !(tally_.interrupted = interrupted())) {
      const Seconds frame_end = std::min(frame * (std::floor(Seconds(tally_.seconds) / frame) + 1),
                                         Seconds(plan_.duration_seconds));
      if (tally_.seconds >= next_look) {
        send_idlers_walking();
        next_look += 1;
      }
      hit(std::min<int64>(std::llround(rate * frame_end.count()) - tally_.hits.all,
                          limits::list_items));
      if (tick_rate_ == 0) call(Step{});
      read_views(start + std::chrono::ceil<Clock::duration>(frame_end));
      tally_.seconds = Seconds(Clock::now() - start).count();
      if (on_progress != nullptr) on_progress(plan_, tally_);
    }
    zone_tally_.moves =
        static_cast<int64>(console_->call(Ping{}).tick - first_tick) * walkers_.Num();
  } catch (const std::runtime_error& error) {
    tally_.failure = error.what();
  }
  tally_.cpu_seconds = static_cast<double>(std::clock() - cpu_at_start) / CLOCKS_PER_SEC;
  count_bytes(1);
  return tally_;
}

void Zone::send_walking(const TArray<Id>& ids, const std::function<void(const Update&)>& send) {
  const auto speed =
      static_cast<float>(units_a_second / (tick_rate_ > 0 ? tick_rate_ : manual_frame_rate));
  Update orders;
  for (const Id& id : ids) {
    TArray<Position> waypoints;
    while (waypoints.Num() < waypoints_an_order)
      waypoints.Add(population_.somewhere([this] { return fraction(); }));
    orders.monsters.Add({.id = id, .speed = speed, .go = Go{.to = std::move(waypoints)}});
    if (orders.monsters.Num() == orders_a_request || &id == &ids.Last())
      send(std::exchange(orders, {}));
  }
  zone_tally_.orders += ids.Num();
}

/// Those that have arrived, or have respawned.
void Zone::send_idlers_walking() {
  TArray<Id> ids;
  for (const ViewRow& row :
       call(Lowest{{.count = limits::count, .where = {.going = false}}, RowFields()}).monsters) {
    if (walkers_.Contains(row.id)) ids.Add(row.id);
  }
  send_walking(ids, [this](const Update& orders) { call(orders); });
}

/// Players take turns. One heals where it would strike a monster that is under half of its HP.
void Zone::hit(int64 count) {
  Damage damage;
  Heal heal;
  TArray<Player*> timed;
  for (; count > 0; --count) {
    Player& player = players_[next_hitter_++ % players_.size()];
    const TMap<Id, ViewRow>& rows = player.view.rows();
    if (rows.IsEmpty()) continue;
    const ViewRow& row =
        std::next(rows.begin(), static_cast<int32>(fraction() * rows.Num()))->Value;
    const bool heals = 2 * row.hp <= row.max_hp;
    (heals ? heal.hits : damage.hits).Add({row.id, heals ? row.max_hp / 2 : 1, player.id});
    if (heals || player.target) continue;
    player.target = row.id;
    timed.Add(&player);
  }
  const Time sent = Clock::now();
  const DamageResult result = call(damage);
  for (Player* player : timed) {
    player->hit_sent = sent;
    player->hit_tick = result.tick;
  }
  if (!heal.hits.IsEmpty()) call(heal);
  tally_.hits.all += damage.hits.Num() + heal.hits.Num();
  tally_.hits.heals += heal.hits.Num();
  tally_.hits.missed += result.missing.Num();
  tally_.hits.kills += result.killed.Num();
}

void Zone::read_views(Time until) {
  do {
    for (Client& client : clients_)
      client.poll(&client == &clients_.front() && Clock::now() + 1ms < until ? 1ms : 0ms);
    for (Player& player : players_) {
      if (player.view.is_ready()) note_change(player, player.view.next(0ms).value());
    }
  } while (Clock::now() < until && !interrupted());
}

void Zone::note_change(Player& player, const ViewChange& change) {
  ++tally_.notifications;
  if (!player.target || change.tick <= player.hit_tick) return;
  // A hit that is not in the first notice after it came to nothing, or its target has left.
  if (change.changed.Contains(*player.target))
    zone_tally_.hit_to_notice.add(Clock::now() - player.hit_sent);
  player.target.reset();
}

void Zone::await_tick_after(Tick tick) {
  if (tick_rate_ == 0 && console_->call(Ping{}).tick == tick) console_->call(Step{});
  while (console_->call(Ping{}).tick <= tick) clients_.front().poll(1ms);
}

/// A view shows the end of a tick, and may be late. So a difference counts only where the view has
/// been told of the answer's own tick, or the answer has outlasted one.
Verdict Zone::compare(Player& player) {
  using enum RowField::Name;
  std::map<Id, ViewRow> before;
  for (int32 tries = 0, differences = 0; tries < 50; ++tries) {
    LowestResult answer =
        player.client->call(Lowest{view_of(player.id), {{Health, MaxHealth, Motion, Pos}}});
    const Tick told = player.view.is_ready() ? player.view.next(0ms).value().tick : 0;
    if (shows(player.view, answer)) return Verdict::Agrees;
    for (ViewRow& row : answer.monsters) row.pos.reset();
    std::map<Id, ViewRow> now;
    for (const ViewRow& row : answer.monsters) now[row.id] = row;
    const bool is_steady = std::exchange(before, now) == now;
    if ((is_steady || told == answer.tick) && ++differences == 10) return Verdict::Differs;
    await_tick_after(answer.tick);
  }
  return Verdict::Undecided;
}

Verification Zone::verify() {
  for (Player& player : players_) {
    const Verdict verdict = compare(player);
    const std::string view = "the view of player " + std::to_string(player.id);
    if (verdict == Verdict::Differs) return {verdict, view + " is not what `lowest` gives"};
    if (verdict == Verdict::Undecided) return {verdict, view + " kept changing"};
  }
  return {Verdict::Agrees,
          counted(plan_.players, "view") + ", rebuilt from deltas and motion, against `lowest`"};
}

void Zone::finish() {
  Despawn despawn;
  for (const Player& player : players_) despawn.ids.Add(player.id);
  console_->call(despawn);
  Update halt;
  for (const Placement& monster : population_.places) {
    halt.monsters.Add({.id = monster.id, .go = Go()});
    if (halt.monsters.Num() == orders_a_request || &monster == &population_.places.Last())
      console_->call(std::exchange(halt, {}));
  }
}

}  // namespace lasthit::cli::load
