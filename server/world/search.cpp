#include "server/world/search.hpp"

#include "server/world/order.hpp"
#include "server/world/top_k.hpp"

namespace lasthit {
namespace {

class Search {
 public:
  Search(const MonsterTable& monsters, const Query& query, Position centre, const Skip& skip)
      : monsters_(&monsters),
        query_(&query),
        centre_(centre),
        filter_(monsters, query.where, centre, skip),
        order_(monsters.columns(), query, centre) {}

  TArray<Slot> run() const {
    if (query_->where.ids) return among_ids(*query_->where.ids);
    std::optional<TArray<Slot>> answer;
    if (query_->by == OrderBy::Distance && !query_->reverse) answer = from_nearest_cells();
    if (!answer && filter_.sphere()) answer = from_grid(*filter_.sphere());
    if (!answer && query_->by == OrderBy::Health && !query_->reverse) answer = from_ranking();
    return answer ? MoveTemp(*answer) : by_scan();
  }

 private:
  using Best = TopK<SlotKey>;

  static TArray<Slot> in_order(Best& best) {
    TArray<SlotKey> keys = best.take();
    keys.Sort();
    TArray<Slot> slots;
    slots.Reserve(keys.Num());
    for (const SlotKey& key : keys) slots.Add(key.slot);
    return slots;
  }

  void consider(Slot slot, Best& best) const {
    if (filter_.matches(slot)) best.offer(order_.key(slot));
  }

  TArray<Slot> among_ids(const TArray<Id>& ids) const {
    Best best(query_->count);
    for (const Id id : TSet<Id>(ids)) {
      if (const Slot slot = monsters_->find(id); slot != INDEX_NONE) consider(slot, best);
    }
    return in_order(best);
  }

  /// The ranking holds everyone up to some HP. If enough of those match, they are the answer.
  std::optional<TArray<Slot>> from_ranking() const {
    Ranking& ranking = monsters_->ranking();
    const bool filtered = query_->where != Filter{};
    if (filtered && ranking.k() > 256) return std::nullopt;  // Sorting it would cost a scan.

    const TArray<RankKey>& members = ranking.sorted();
    TArray<Slot> slots;
    slots.Reserve(std::min(query_->count, members.Num()));
    for (const RankKey member : members) {
      if (filter_.matches(member.slot())) slots.Add(member.slot());
      if (slots.Num() == query_->count) return slots;
    }
    if (members.Num() < ranking.k()) return slots;

    const int32 lacking = query_->count - slots.Num();
    const bool scan_is_as_quick = filtered && monsters_->size() < 64 * ranking.reserve().Num();
    if (scan_is_as_quick || lacking > ranking.reserve().Num()) return std::nullopt;
    Best best(lacking);
    for (const RankKey key : ranking.reserve()) consider(key.slot(), best);
    slots.Append(in_order(best));
    return slots.Num() == query_->count ? std::optional(MoveTemp(slots)) : std::nullopt;
  }

  /// Past so many, a scan is quicker than the grid, since it drops those that fail a condition on
  /// their fields many times faster than they can be tested one by one.
  int32 most_candidates() const {
    const int32 size = monsters_->size();
    return filter_.tests_fields() ? (size / 256) + (16 * query_->count) + 1'024 : size;
  }

  /// The answer among those in a sphere, which lies within the filter's own.
  std::optional<TArray<Slot>> from_grid(const Sphere& sphere) const {
    const auto inside = monsters_->grid().within(sphere, most_candidates());
    if (!inside) return std::nullopt;
    const Columns& columns = monsters_->columns();
    for (const Slot slot : *inside) {
      __builtin_prefetch(&columns.hp[slot]);
      __builtin_prefetch(&columns.id[slot]);
    }
    Best best(query_->count);
    for (const Slot slot : *inside) {
      if (filter_.matches_but_for_distance(slot)) best.offer(order_.key(slot));
    }
    return in_order(best);
  }

  /// Widens a sphere until it holds enough. All inside it rank before all outside.
  std::optional<TArray<Slot>> from_nearest_cells() const {
    Sphere sphere{centre_, monsters_->grid().radius_holding(2 * query_->count)};
    for (; !filter_.sphere() || sphere.radius < filter_.sphere()->radius; sphere.radius *= 2) {
      std::optional<TArray<Slot>> nearest = from_grid(sphere);
      if (!nearest || nearest->Num() == query_->count) return nearest;
    }
    return std::nullopt;
  }

  TArray<Slot> by_scan() const {
    Best best(query_->count);
    scan(
        monsters_->columns(),
        [&](Block block) {
          if (const OrderKey* last = best.cut_off()) order_.prefilter(*last, block);
          filter_.prefilter(block);
        },
        [&](Slot slot) { consider(slot, best); });
    return in_order(best);
  }

  const MonsterTable* monsters_;
  const Query* query_;
  Position centre_;
  CompiledFilter filter_;
  Order order_;
};

}  // namespace

std::optional<Position> centre_of(const MonsterTable& monsters, const Filter& where) {
  if (!where.near) return Position();
  if (!where.near->id) return where.near->pos;
  const Slot slot = monsters.find(*where.near->id);
  if (slot == INDEX_NONE) return std::nullopt;
  return monsters.columns().pos.get(slot);
}

TArray<Slot> search(const MonsterTable& monsters, const Query& query, const Skip& skip) {
  const std::optional<Position> centre = centre_of(monsters, query.where);
  return centre ? Search(monsters, query, *centre, skip).run() : TArray<Slot>();
}

}  // namespace lasthit
