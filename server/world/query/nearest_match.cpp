#include "server/world/query/nearest_match.hpp"

namespace lasthit {

NearestMatch::NearestMatch(const MonsterTable& monsters, const Filter& where, int32 chasers)
    : monsters_(&monsters),
      query_{.by = OrderBy::Distance, .where = where},
      cost_(int64{256} * (chasers - 1)) {
  if (!where.near) query_.where.near.emplace();
  // A scan drops those of other teams and kinds by the dozen. So if few match, it is cheap.
  const int64 searches_cost = int64{256} * chasers;
  if (cost_ < monsters.size() && searches_cost > monsters.size() / 32)
    plant_tree(64 + static_cast<int32>(searches_cost / 8));
}

std::optional<Position> NearestMatch::find(Slot chaser) {
  if (!tree_ && cost_ < monsters_->size()) return search_for(chaser);
  if (!tree_) plant_tree(std::numeric_limits<int32>::max());
  const Columns& columns = monsters_->columns();
  const double radius = query_.where.near->radius.value_or(std::numeric_limits<double>::max());
  return tree_->nearest({columns.pos.get(chaser), radius}, columns.id[chaser]);
}

std::optional<Position> NearestMatch::search_for(Slot chaser) {
  const PositionColumn& positions = monsters_->columns().pos;
  query_.where.near->pos = positions.get(chaser);
  const Found found = find_first(*monsters_, query_, 2, {}, Sorting::ByRank);
  cost_ += found.cost;
  for (const Slot slot : found.slots) {
    if (slot != chaser) return positions.get(slot);
  }
  return std::nullopt;
}

void NearestMatch::plant_tree(int32 most) {
  const Columns& columns = monsters_->columns();
  Filter anywhere = query_.where;
  anywhere.near.reset();
  const Skip nobody;
  const CompiledFilter filter(*monsters_, anywhere, {}, nobody);
  TArray<KdTree::Point> points;
  const auto consider = [&](Slot slot) {
    if (slot != INDEX_NONE && --most >= 0 && filter.matches(slot))
      points.Add({columns.pos.get(slot), columns.id[slot]});
  };
  if (anywhere.ids) {
    for (const Id id : *anywhere.ids) consider(monsters_->find(id));
  } else {
    scan(
        columns,
        [&](Block block) {
          most >= 0 ? filter.prefilter(block) : void(std::ranges::fill(block.words, 0));
        },
        consider, longest_block);
  }
  if (most >= 0) tree_.emplace(MoveTemp(points));
}

}  // namespace lasthit
