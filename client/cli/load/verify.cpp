// A world of several pages cannot be listed within one tick, so verify() pairs each page with a
// `lowest` from the same tick. Putting the page in place of the ranking's rows for its range of
// ids, and sorting, must give that ranking back. The ranges cover every id, so in a still world
// this is the same as one full sort.
#include "client/cli/load/verify.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/cli/paging.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli::load {
namespace {

constexpr int32 tries_a_page = 50;

struct RankedPage {
  LowestResult ranking;
  ListResult listed;
  bool alone = false;  ///< The server ran nobody else's request between the two.
};

RankedPage fetch_page(Client& client, const Guards& guards, const List& page) {
  constexpr uint64 own_requests = 3;
  const auto before = client.send(Info{}, guards);
  const auto ranking = client.send(Lowest{}, guards);
  const auto listed = client.send(page, guards);
  const auto after = client.send(Info{}, guards);
  const uint64 requests = client.receive(before).figures.requests;
  return {client.receive(ranking), client.receive(listed),
          client.receive(after).figures.requests <= requests + own_requests};
}

TArray<Row> own_ranking(const RankedPage& fetched, const List& page) {
  const TArray<Monster>& listed = fetched.listed.monsters;
  const Id last = listed.Num() < page.count && !fetched.listed.cut_short
                      ? std::numeric_limits<Id>::max()
                      : listed.Last().id;
  TArray<Row> rows;
  for (const Monster& monster : listed) rows.Add({monster.id, monster.hp, monster.max_hp});
  for (const Row& row : fetched.ranking.monsters) {
    if (row.id <= page.after || row.id > last) rows.Add(row);
  }
  rows.Sort([](const Row& a, const Row& b) { return std::tie(a.hp, a.id) < std::tie(b.hp, b.id); });
  rows.SetNum(std::min(rows.Num(), Query{}.count));
  return rows;
}

std::string place_text(const TArray<Row>& rows, int32 place) {
  if (place >= rows.Num()) return "nobody";
  return fmt::format("id {} with {}/{} HP", rows[place].id, rows[place].hp, rows[place].max_hp);
}

Verification judge(const RankedPage& fetched, const List& page) {
  if (fetched.ranking.tick != fetched.listed.tick) {
    return {Verdict::Undecided, "a tick kept falling between `lowest` and `list`"};
  }
  TArray<Row> told;
  for (const Row& row : fetched.ranking.monsters) told.Add(row);
  const TArray<Row> own = own_ranking(fetched, page);
  if (told == own) return {Verdict::Agrees, ""};
  if (!fetched.alone) return {Verdict::Undecided, "other clients may be changing the world"};
  int32 place = 0;
  while (place_text(told, place) == place_text(own, place)) ++place;
  return {
      Verdict::Differs,
      fmt::format("at tick {}, place {} of `lowest` has {}, but a sort of `list` has {}",
                  fetched.listed.tick, place + 1, place_text(told, place), place_text(own, place))};
}

}  // namespace

bool shows(const LiveView& view, LowestResult answer) {
  return answer.monsters.Num() == view.rows().Num() &&
         std::ranges::all_of(answer.monsters, [&](ViewRow& row) {
           const auto pos = std::exchange(row.pos, {});
           return view.position(row.id, static_cast<double>(answer.tick)) == pos &&
                  view.rows().FindRef(row.id) == row;
         });
}

Verification verify(Console& console) {
  List page{.count = limits::count};
  int64 checked = 0;
  for (int32 tries = 1;; ++tries) {
    const RankedPage fetched = fetch_page(console.client(), console.guards(), page);
    Verification outcome = judge(fetched, page);
    if (outcome.verdict == Verdict::Undecided && tries < tries_a_page) continue;
    if (outcome.verdict != Verdict::Agrees) return outcome;
    checked += fetched.listed.monsters.Num();
    if (!turn_page(page, fetched.listed)) break;
    tries = 0;
  }
  return {Verdict::Agrees, "`lowest` matches a sort of " + counted(checked, "listed monster")};
}

}  // namespace lasthit::cli::load
