#include "client/cli/load/zone.hpp"

#include <ctime>
#include <numbers>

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

/// To a hundredth, as a game would send it. It turns round at the edge.
void walk_along(float& at, float& step, float least, float most) {
  if (at + step < least || at + step > most) step = -step;
  at = std::clamp(std::round((at + step) * 100) / 100, least, most);
}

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
  TArray<Placement>& places = population_.places;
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
          {ids[index], &client, LiveView(client, {.query = view_of(ids[index]), .delta = true})});
      players_.back().view.next(0ms);
      places.Add({ids[index], players.monsters[index].pos});
    }
  } catch (const RpcError&) {
    console.call(Despawn{ids});
    throw;
  }
  const double stride = units_a_second / (tick_rate_ > 0 ? tick_rate_ : manual_frame_rate);
  while (steps_.Num() < places.Num()) {
    const double heading = 2 * std::numbers::pi * fraction();
    steps_.Add({static_cast<float>(stride * std::cos(heading)),
                static_cast<float>(stride * std::sin(heading))});
  }
}

Query Zone::view_of(Id player) const {
  return {.count = std::min(view_rows, limits::subscription_weight / plan_.players),
          .where = {.near = Near{.radius = view_radius, .id = player}}};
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
    while (tally_.seconds < plan_.duration_seconds && !(tally_.interrupted = interrupted())) {
      const Seconds frame_end = std::min(frame * (std::floor(Seconds(tally_.seconds) / frame) + 1),
                                         Seconds(plan_.duration_seconds));
      walk();
      hit(std::min<int64>(std::llround(rate * frame_end.count()) - tally_.hits.all,
                          limits::list_items));
      if (tick_rate_ == 0) call(Step{});
      read_views(start + std::chrono::ceil<Clock::duration>(frame_end));
      tally_.seconds = Seconds(Clock::now() - start).count();
      if (on_progress != nullptr) on_progress(plan_, tally_);
    }
  } catch (const std::runtime_error& error) {
    tally_.failure = error.what();
  }
  tally_.cpu_seconds = static_cast<double>(std::clock() - cpu_at_start) / CLOCKS_PER_SEC;
  count_bytes(1);
  return tally_;
}

void Zone::walk() {
  constexpr int32 moves_a_request = 2'000;
  const auto& [monsters, least, most, places] = population_;
  Move move;
  for (int32 index = 0; index < places.Num(); ++index) {
    Position& pos = population_.places[index].pos;
    walk_along(pos.x, steps_[index].x, least.x, most.x);
    walk_along(pos.y, steps_[index].y, least.y, most.y);
    move.moves.Add(places[index]);
    if (move.moves.Num() < moves_a_request && index + 1 < places.Num()) continue;
    call(move);
    zone_tally_.moves += move.moves.Num();
    move.moves.Reset();
  }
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

/// A view shows the end of a tick, so it can only be held against an answer that has outlasted one.
Verdict Zone::compare(Player& player) {
  const auto ask = [&] { return player.client->call(Lowest{view_of(player.id)}); };
  const auto agrees_with = [&](const TArray<ViewRow>& rows) {
    if (player.view.is_ready()) player.view.next(0ms);
    return rows.Num() == player.view.rows().Num() &&
           std::ranges::all_of(
               rows, [&](const ViewRow& row) { return player.view.rows().FindRef(row.id) == row; });
  };
  LowestResult answer = ask();
  int32 steady_ticks = 0;
  for (int32 tries = 0; tries < 50 && steady_ticks < 10; ++tries) {
    if (agrees_with(answer.monsters)) return Verdict::Agrees;
    await_tick_after(answer.tick);
    const TArray<ViewRow> before = std::exchange(answer, ask()).monsters;
    steady_ticks = answer.monsters == before ? steady_ticks + 1 : 0;
  }
  return steady_ticks == 10 ? Verdict::Differs : Verdict::Undecided;
}

Verification Zone::verify() {
  for (Player& player : players_) {
    const Verdict verdict = compare(player);
    const std::string view = "the view of player " + std::to_string(player.id);
    if (verdict == Verdict::Differs) return {verdict, view + " is not what `lowest` gives"};
    if (verdict == Verdict::Undecided) return {verdict, view + " kept changing"};
  }
  return {Verdict::Agrees,
          counted(plan_.players, "view") + ", rebuilt from deltas, against `lowest`"};
}

void Zone::despawn_players() {
  Despawn despawn;
  for (const Player& player : players_) despawn.ids.Add(player.id);
  console_->call(despawn);
}

}  // namespace lasthit::cli::load
