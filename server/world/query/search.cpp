#include "server/world/query/search.hpp"

#include "server/world/index/top_k.hpp"
#include "server/world/query/order.hpp"

namespace lasthit {
namespace {

class Search {
 public:
  Search(const MonsterTable& monsters, const Query& query, int32 count, Position centre,
         const Skip& skip, Sorting sorting)
      : monsters_(&monsters),
        query_(&query),
        count_(count),
        sorting_(sorting),
        centre_(centre),
        filter_(monsters, query.where, centre, skip, query.by),
        order_(monsters.columns(), query, centre) {}

  Found run(TArray<Slot> spare) {
    spare_ = MoveTemp(spare);
    TArray<Slot> slots = from_cheapest_source();
    return {MoveTemp(slots), cost_, has_scanned_};
  }

  /// With `Sorting::Any`, they keep their order.
  TArray<Slot> run_among(std::span<const Slot> candidates, TArray<Slot> inside) {
    inside.Reset();
    for (const Slot slot : candidates) {
      if (filter_.matches_but_for_distance(slot)) inside.Add(slot);
    }
    if (sorting_ == Sorting::Any && inside.Num() <= count_) return inside;
    Best best(count_);
    for (const Slot slot : inside) best.offer(order_.key(slot));
    spare_ = MoveTemp(inside);
    return slots_of(best);
  }

 private:
  using Best = TopK<SlotKey>;

  TArray<Slot> from_cheapest_source() {
    if (query_->where.ids) return among_ids(*query_->where.ids);
    std::optional<TArray<Slot>> answer;
    if (query_->by == OrderBy::Distance && !query_->reverse && !monsters_->grid().scans())
      answer = from_nearest_cells();
    if (!answer && filter_.sphere()) answer = from_grid(*filter_.sphere());
    if (!answer && query_->by == OrderBy::Health && !query_->reverse) answer = from_ranking();
    return answer ? MoveTemp(*answer) : by_scan();
  }

  TArray<Slot> empty_list() {
    spare_.Reset();
    return MoveTemp(spare_);
  }

  TArray<Slot> slots_of(Best& best) {
    TArray<SlotKey> keys = best.take();
    if (sorting_ == Sorting::ByRank) keys.Sort();
    TArray<Slot> slots = empty_list();
    slots.Reserve(keys.Num());
    for (const SlotKey& key : keys) slots.Add(key.slot);
    return slots;
  }

  void consider(Slot slot, Best& best) const {
    if (filter_.matches(slot)) best.offer(order_.key(slot));
  }

  TArray<Slot> among_ids(const TArray<Id>& ids) {
    cost_ += 4 * ids.Num();
    Best best(count_);
    for (const Id id : TSet<Id>(ids)) {
      if (const Slot slot = monsters_->find(id); slot != INDEX_NONE) consider(slot, best);
    }
    return slots_of(best);
  }

  /// The ranking holds everyone up to some HP. If enough of those match, they are the answer.
  std::optional<TArray<Slot>> from_ranking() {
    Ranking& ranking = monsters_->ranking();
    const bool filtered = query_->where != Filter{};
    if (filtered && ranking.k() > 256) return std::nullopt;  // Sorting it would cost a scan.

    const TArray<RankKey>& members = ranking.sorted();
    TArray<Slot> slots = empty_list();
    if (filtered || filter_.tests_fields()) {
      for (const RankKey member : members) {
        if (filter_.matches(member.slot())) slots.Add(member.slot());
        if (slots.Num() == count_) break;
      }
    } else {
      slots.AddUninitialized(std::min(count_, members.Num()));
      std::ranges::transform(std::span(members).first(slots.size()), slots.data(), &RankKey::slot);
    }
    if (slots.Num() == count_ || members.Num() < ranking.k()) return slots;

    const int32 lacking = count_ - slots.Num();
    const bool scan_is_as_quick = filtered && monsters_->size() < 64 * ranking.reserve().Num();
    if (scan_is_as_quick || lacking > ranking.reserve().Num()) return std::nullopt;
    Best best(lacking);
    for (const RankKey key : ranking.reserve()) consider(key.slot(), best);
    slots.Append(slots_of(best));
    return slots.Num() == count_ ? std::optional(MoveTemp(slots)) : std::nullopt;
  }

  /// Past so many, a scan is quicker than the grid, since it drops those that fail a condition on
  /// their fields many times faster than they can be tested one by one.
  int32 most_candidates() const {
    const int32 size = monsters_->size();
    return filter_.tests_fields() ? (size / 256) + (16 * count_) + 1'024 : size;
  }

  /// The answer among those in a sphere, which lies within the filter's own.
  std::optional<TArray<Slot>> from_grid(const Sphere& sphere) {
    const auto inside = monsters_->grid().within(sphere, most_candidates());
    if (!inside) return std::nullopt;
    const auto candidates = static_cast<int32>(inside->size());
    cost_ += 64 + (2 * candidates);
    if (sorting_ == Sorting::Any && candidates <= count_) {
      TArray<Slot> all = empty_list();
      all.Append(inside->data(), candidates);
      all.RemoveAll([this](Slot slot) { return !filter_.matches_but_for_distance(slot); });
      return all;
    }
    prefetch(*inside);
    Best best(count_);
    for (const Slot slot : *inside) {
      // Most lose on their key, which reads fewer columns than the filter does.
      const SlotKey key = order_.key(slot);
      if (best.wants(key) && filter_.matches_but_for_distance(slot)) best.offer(key);
    }
    return slots_of(best);
  }

  void prefetch(std::span<const Slot> slots) const {
    const Columns& columns = monsters_->columns();
    for (const Slot slot : slots) {
      Detail::Prefetch(&columns.hp[slot]);
      Detail::Prefetch(&columns.id[slot]);
    }
    if (query_->by != OrderBy::Remaining) return;
    for (const Slot slot : slots) {
      if (const Walk* const walk = columns.go.find(slot)) prefetch_bytes(walk, sizeof(Walk));
    }
  }

  /// Widens a sphere until it holds enough. All inside it rank before all outside.
  std::optional<TArray<Slot>> from_nearest_cells() {
    Sphere sphere{centre_, monsters_->grid().radius_holding(2 * count_)};
    for (; !filter_.sphere() || sphere.radius < filter_.sphere()->radius; sphere.radius *= 2) {
      std::optional<TArray<Slot>> nearest = from_grid(sphere);
      if (!nearest || nearest->Num() == count_) return nearest;
    }
    return std::nullopt;
  }

  TArray<Slot> by_scan() {
    has_scanned_ = true;
    cost_ += (monsters_->size() / 8) + (8 * count_);
    Best best(count_);
    scan(
        monsters_->columns(),
        [&](Block block) {
          if (const OrderKey* last = best.cut_off()) order_.prefilter(*last, block);
          filter_.prefilter(block);
        },
        [&](Slot slot) { consider(slot, best); });
    return slots_of(best);
  }

  const MonsterTable* monsters_;
  const Query* query_;
  int32 count_;
  Sorting sorting_;
  Position centre_;
  CompiledFilter filter_;
  Order order_;
  TArray<Slot> spare_;
  int32 cost_ = 0;
  bool has_scanned_ = false;
};

}  // namespace

std::optional<Position> centre_of(const MonsterTable& monsters, const Filter& where) {
  if (!where.near) return Position();
  if (!where.near->id) return where.near->pos;
  const Slot slot = monsters.find(*where.near->id);
  if (slot == INDEX_NONE) return std::nullopt;
  return monsters.columns().pos.get(slot);
}

Found find_first(const MonsterTable& monsters, const Query& query, int32 count, const Skip& skip,
                 Sorting sorting, TArray<Slot> spare) {
  const std::optional<Position> centre = centre_of(monsters, query.where);
  return centre ? Search(monsters, query, count, *centre, skip, sorting).run(MoveTemp(spare))
                : Found();
}

TArray<Slot> find_among(const MonsterTable& monsters, const Query& query, Position centre,
                        const Skip& skip, Sorting sorting, std::span<const Slot> candidates,
                        TArray<Slot> spare) {
  return Search(monsters, query, query.count, centre, skip, sorting)
      .run_among(candidates, MoveTemp(spare));
}

}  // namespace lasthit
