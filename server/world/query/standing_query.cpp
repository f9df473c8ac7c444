#include "server/world/query/standing_query.hpp"

namespace lasthit {
namespace {

uint64 bit_for(Team team) { return uint64{1} << (team % 64); }

/// A quick first test: a team whose bit is clear does not match.
uint64 team_bits(const Filter& where) {
  if (!where.team) return ~uint64{0};
  uint64 bits = 0;
  for (const Team team : *where.team) bits |= bit_for(team);
  return bits;
}

}  // namespace

std::span<const Slot> StandingQuery::answer(int32 most_changes) {
  if (revision_ != monsters_->revision()) refresh(most_changes);
  if (is_vicinity_) return vicinity_.inside();
  return {kept_.GetData(), static_cast<std::size_t>(std::min(query_.count, kept_.Num()))};
}

void StandingQuery::refresh(int32 most_changes) {
  // If memory runs out on the way, the next refresh starts from nothing.
  const std::optional<uint64> revision = std::exchange(revision_, std::nullopt);
  const std::optional<Position> centre_before =
      std::exchange(centre_, centre_of(*monsters_, query_.where));
  if (!search_vicinity()) follow(revision, centre_ == centre_before, most_changes);
  revision_ = monsters_->revision();
}

bool StandingQuery::search_vicinity() {
  const Filter& where = query_.where;
  const bool is_sphere = centre_ && where.near && where.near->radius && !where.ids;
  is_vicinity_ = false;
  if (!is_sphere || monsters_->columns().pos.moving_count() == 0) return false;
  if (!vicinity_.follow(*monsters_, {*centre_, *where.near->radius}, (4 * query_.count) + 1'024))
    return false;
  is_vicinity_ = takes_all_inside_ && vicinity_.inside().Num() <= query_.count;
  if (!is_vicinity_)
    kept_ = find_among(*monsters_, query_, *centre_, skip_, sorting_, vicinity_.inside(),
                       MoveTemp(kept_));
  is_incremental_ = has_scanned_ = false;
  search_cost_ = 0;
  return true;
}

void StandingQuery::follow(std::optional<uint64> revision, bool has_same_centre,
                           int32 most_changes) {
  const bool may_update =
      centre_ && (!revision || has_same_centre) && (has_scanned_ || search_cost_ > 0);
  const ChangeSet* const changes =
      may_update && revision ? monsters_->changes().since(*revision, most_changes) : nullptr;
  if (changes == nullptr) {
    search_afresh(may_update && !revision);
  } else if ((changes->has_steps() && follows_steps(query_)) ||
             (!has_scanned_ && changes->slots(moves()).Num() > search_cost_)) {
    search_afresh(false);
  } else if (!is_incremental_ || !apply(*changes)) {
    search_afresh(true);
  }
}

bool StandingQuery::apply(const ChangeSet& changes) {
  if (changes.slots(moves()).IsEmpty()) return true;
  const Order order(monsters_->columns(), query_, *centre_);
  const std::optional<TArray<SlotKey>> entering = entrants(changes, order);
  if (!entering) return false;
  drop(changes);
  merge(*entering, order);
  if (const int32 goal = query_.count + reserve(); kept_.Num() > goal + reserve()) {
    kept_.SetNum(goal);
    keys_.SetNum(goal);
    threshold_ = order.key(kept_.Last());
  }
  return kept_.Num() >= query_.count || !threshold_;
}

/// The changed monsters that belong in `kept_`, in rank order.
std::optional<TArray<SlotKey>> StandingQuery::entrants(const ChangeSet& changes,
                                                       const Order& order) const {
  const Columns& columns = monsters_->columns();
  const Filter& where = query_.where;
  const CompiledFilter filter(*monsters_, where, *centre_, skip_, query_.by);
  TArray<SlotKey> keys;
  const auto consider = [&](Slot slot) {
    if (!filter.matches(slot) || (where.ids && !where.ids->Contains(columns.id[slot]))) return;
    if (const SlotKey key = order.key(slot); !threshold_ || !(*threshold_ < key)) keys.Add(key);
  };
  if (follows_steps(query_) || where.ids) {
    if (changes.slots(moves()).Num() > search_cost_) return std::nullopt;
    for (const Slot slot : changes.slots(moves())) {
      if (slot < columns.size()) consider(slot);
    }
  } else {
    const uint64 teams = team_bits(where);
    for (const auto& candidate : sorted_changes_->up_to(changes, query_, threshold_)) {
      if ((teams & bit_for(candidate.team)) != 0) consider(candidate.slot);
    }
  }
  if (keys.Num() > search_cost_ / 8) return std::nullopt;
  keys.Sort();
  return keys;
}

void StandingQuery::drop(const ChangeSet& changes) {
  const Moves which = moves();
  int32 count = 0;
  for (int32 at = 0; at < kept_.Num(); ++at) {
    if (changes.has(kept_[at], which)) continue;
    if (count != at) std::tie(kept_[count], keys_[count]) = std::tie(kept_[at], keys_[at]);
    ++count;
  }
  kept_.SetNum(count);
  keys_.SetNum(count);
}

/// Works from the back, so that each slot moves once.
void StandingQuery::merge(const TArray<SlotKey>& entrants, const Order& order) {
  int32 old = kept_.AddUninitialized(entrants.Num());
  keys_.AddUninitialized(entrants.Num());
  for (int32 left = entrants.Num(); left > 0; --left) {
    const SlotKey& key = entrants[left - 1];
    const auto rough = static_cast<float>(rounded(key));
    for (; old > 0 &&
           (rough == keys_[old - 1] ? key < order.key(kept_[old - 1]) : rough < keys_[old - 1]);
         --old) {
      kept_[old - 1 + left] = kept_[old - 1];
      keys_[old - 1 + left] = keys_[old - 1];
    }
    kept_[old - 1 + left] = key.slot;
    keys_[old - 1 + left] = rough;
  }
}

void StandingQuery::search_afresh(bool is_incremental) {
  const int32 count = query_.count + (is_incremental ? reserve() : 0);
  Found found = find_first(*monsters_, query_, count, skip_,
                           is_incremental ? Sorting::ByRank : sorting_, MoveTemp(kept_));
  kept_ = MoveTemp(found.slots);
  search_cost_ = found.cost;
  has_scanned_ = found.has_scanned;
  is_incremental_ = is_incremental;
  if (!is_incremental) return;

  monsters_->changes().start();
  const Order order(monsters_->columns(), query_, *centre_);
  threshold_ = kept_.Num() == count ? std::optional(order.key(kept_.Last())) : std::nullopt;
  keys_.Reset();
  for (const Slot slot : kept_) keys_.Add(static_cast<float>(rounded(order.key(slot))));
}

}  // namespace lasthit
