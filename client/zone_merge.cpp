#include "client/zone_merge.hpp"

#include <algorithm>
#include <tuple>

namespace lasthit {
namespace {

/// A product of two HP reaches 10^20.
__extension__ using Product = __int128;

double squared_distance(const Position& from, const Position& to) {
  const auto square = [](double length) { return length * length; };
  return (square(double{to.x} - from.x) + square(double{to.y} - from.y)) +
         square(double{to.z} - from.z);
}

std::partial_ordering compare(const Monster& a, const Monster& b, OrderBy by, Position centre) {
  switch (by) {
    case OrderBy::Percent:
      return Product{a.hp} * b.max_hp <=> Product{b.hp} * a.max_hp;
    case OrderBy::Deficit:
      return b.max_hp - b.hp <=> a.max_hp - a.hp;
    case OrderBy::Distance:
      return squared_distance(centre, a.pos) <=> squared_distance(centre, b.pos);
    case OrderBy::Health:
      break;
  }
  return a.hp <=> b.hp;
}

}  // namespace

void keep_first_ranked(TArray<ZonedMonster>& monsters, const Query& query) {
  const Position centre = query.where.near.value_or(Near{}).pos;
  monsters.Sort([&](const ZonedMonster& a, const ZonedMonster& b) {
    const std::partial_ordering order = compare(a.monster, b.monster, query.by, centre);
    if (std::is_neq(order)) return query.reverse ? std::is_gt(order) : std::is_lt(order);
    return std::tie(a.monster.id, a.zone) < std::tie(b.monster.id, b.zone);
  });
  monsters.SetNum(std::clamp(query.count, 0, monsters.Num()));
}

}  // namespace lasthit
