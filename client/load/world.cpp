// A world of several pages cannot be listed within one tick, so verify() pairs each page with a
// `lowest` from the same tick. Putting the page in place of the ranking's rows for its range of
// ids, and sorting, must give that ranking back. The ranges cover every id, so in a still world
// this is the same as one full sort.
#include "client/load/world.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/cli/text.hpp"

namespace lasthit::load {
namespace {

constexpr int32 tries_a_page = 50;

Row row_of(const Monster& monster) { return {monster.id, monster.hp, monster.max_hp}; }

/// Returns false after the last page.
bool turn_page(List& page, const TArray<Monster>& listed) {
  if (listed.Num() < page.count) return false;
  if (page.after >= listed.Last().id) throw std::runtime_error("`list` does not move on");
  page.after = listed.Last().id;
  return true;
}

void widen(Census& census, const Position& pos) {
  if (census.monsters.IsEmpty()) census.least = census.most = pos;
  for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
    census.least.*axis = std::min(census.least.*axis, pos.*axis);
    census.most.*axis = std::max(census.most.*axis, pos.*axis);
  }
}

struct Sample {
  LowestResult ranking;
  ListResult listed;
  bool alone = false;  ///< The server ran nobody else's request between the two.
};

Sample take_sample(Client& client, const Guards& guards, const List& page) {
  constexpr uint64 own_requests = 3;
  const auto before = client.send(Info{}, guards);
  const auto ranking = client.send(Lowest{}, guards);
  const auto listed = client.send(page, guards);
  const auto after = client.send(Info{}, guards);
  const uint64 requests = client.receive(before).figures.requests;
  return {client.receive(ranking), client.receive(listed),
          client.receive(after).figures.requests <= requests + own_requests};
}

TArray<Row> own_ranking(const Sample& sample, const List& page) {
  const TArray<Monster>& listed = sample.listed.monsters;
  const Id last = listed.Num() < page.count ? std::numeric_limits<Id>::max() : listed.Last().id;
  TArray<Row> rows;
  for (const Monster& monster : listed) rows.Add(row_of(monster));
  for (const Row& row : sample.ranking.monsters) {
    if (row.id <= page.after || row.id > last) rows.Add(row);
  }
  rows.Sort([](const Row& a, const Row& b) { return std::tie(a.hp, a.id) < std::tie(b.hp, b.id); });
  rows.SetNum(std::min(rows.Num(), Query{}.count));
  return rows;
}

std::string describe(const TArray<Row>& rows, int32 place) {
  if (place >= rows.Num()) return "nobody";
  return fmt::format("id {} with {}/{} HP", rows[place].id, rows[place].hp, rows[place].max_hp);
}

Verification judge(const Sample& sample, const List& page) {
  if (sample.ranking.tick != sample.listed.tick) {
    return {Verdict::Undecided, "a tick kept falling between `lowest` and `list`"};
  }
  const TArray<Row>& told = sample.ranking.monsters;
  const TArray<Row> own = own_ranking(sample, page);
  if (told == own) return {Verdict::Agrees, ""};
  if (!sample.alone) return {Verdict::Undecided, "other clients may be changing the world"};
  int32 place = 0;
  while (describe(told, place) == describe(own, place)) ++place;
  return {Verdict::Differs,
          fmt::format("at tick {}, place {} of `lowest` has {}, but a sort of `list` has {}",
                      sample.listed.tick, place + 1, describe(told, place), describe(own, place))};
}

}  // namespace

Census take_census(Client& client, const Guards& guards) {
  Census census;
  List page{.count = limits::count};
  for (bool more = true; more;) {
    const TArray<Monster> listed = client.call(page, guards).monsters;
    for (const Monster& monster : listed) {
      widen(census, monster.pos);
      census.monsters.Add(row_of(monster));
    }
    more = turn_page(page, listed);
  }
  if (census.monsters.IsEmpty()) {
    throw std::runtime_error("the world has no living monsters to strike; spawn some first");
  }
  return census;
}

Verification verify(Client& client, const Guards& guards) {
  List page{.count = limits::count};
  int64 checked = 0;
  for (int32 tries = 1;; ++tries) {
    const Sample sample = take_sample(client, guards, page);
    Verification outcome = judge(sample, page);
    if (outcome.verdict == Verdict::Undecided && tries < tries_a_page) continue;
    if (outcome.verdict != Verdict::Agrees) return outcome;
    checked += sample.listed.monsters.Num();
    if (!turn_page(page, sample.listed.monsters)) break;
    tries = 0;
  }
  return {Verdict::Agrees, "`lowest` matches a sort of " + cli::counted(checked, "listed monster")};
}

}  // namespace lasthit::load
