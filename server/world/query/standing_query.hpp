// A query whose answer is kept from change to change, as the ranking's is.
//
// Invariant, while it is incremental: `kept_` holds, in rank order, every monster that matches and
// comes no later than `threshold_`. Those past the query's count are its reserve. A refresh drops
// the slots that have changed, and puts back those of them that belong. It searches afresh when the
// reserve runs dry, when the centre has moved, or when a search is cheaper than the changes.
// While monsters walk, a query with a radius draws on its Vicinity instead.
#pragma once

#include "server/world/query/search.hpp"
#include "server/world/query/sorted_changes.hpp"
#include "server/world/query/vicinity.hpp"
#include "server/world/table/bulk.hpp"

namespace lasthit {

class StandingQuery {
 public:
  StandingQuery(const MonsterTable& monsters, SortedChanges& sorted_changes, Query query, Skip skip,
                Sorting sorting)
      : monsters_(&monsters),
        sorted_changes_(&sorted_changes),
        query_(MoveTemp(query)),
        skip_(MoveTemp(skip)),
        sorting_(sorting) {}

  bool is_for(const Query& query, const Skip& skip, Sorting sorting) const {
    return query_ == query && skip_ == skip && sorting_ == sorting;
  }
  int64 held_bytes() const {
    return fixed_bytes_ + (int64{4} * (kept_.Num() + keys_.Num())) + vicinity_.held_bytes();
  }

  [[gnu::always_inline]] void prefetch() const { vicinity_.prefetch(); }
  /// The exact answer now, until the next call. It reads no more than so many changes, unless
  /// another query has read them already.
  std::span<const Slot> answer(int32 most_changes = ChangeLog::capacity);

 private:
  void refresh(int32 most_changes);
  /// False if that does not apply.
  bool search_vicinity();
  void follow(std::optional<uint64> revision, bool has_same_centre, int32 most_changes);
  /// False if that would cost more than a search, or leaves too few.
  bool apply(const ChangeSet& changes);
  std::optional<TArray<SlotKey>> entrants(const ChangeSet& changes, const Order& order) const;
  void drop(const ChangeSet& changes);
  void merge(const TArray<SlotKey>& entrants, const Order& order);
  void search_afresh(bool is_incremental);
  Moves moves() const { return follows_steps(query_) ? Moves::Included : Moves::Ignored; }
  /// A scan is worth putting off. The other sources are not.
  int32 reserve() const { return has_scanned_ ? std::min(query_.count, 1'024) + 32 : 0; }

  const MonsterTable* monsters_;
  SortedChanges* sorted_changes_;
  Query query_;
  Skip skip_;
  Sorting sorting_;
  int64 fixed_bytes_ = int64{sizeof(StandingQuery)} + (int64{bytes_a_bulk} * bulk_of(query_.where));

  /// Whether the answer is everyone in its sphere, in any order, while those are few enough.
  bool takes_all_inside_ = sorting_ == Sorting::Any && skip_ == Skip() &&
                           query_.by != OrderBy::Remaining &&
                           query_.where == Filter{.near = query_.where.near} && query_.where.near &&
                           !query_.where.near->facing;
  bool is_vicinity_ = false;  ///< Whether that is so now.
  Vicinity vicinity_;
  std::optional<uint64> revision_;  ///< Of the answer.
  std::optional<Position> centre_;
  TArray<Slot> kept_;
  TArray<float> keys_;  ///< Theirs, rounded, while it is incremental, to spare the columns.
  bool is_incremental_ = false;
  std::optional<OrderKey> threshold_;  ///< None if all that match are kept.
  int32 search_cost_ = 0;              ///< These two are of the last search.
  bool has_scanned_ = true;
};

}  // namespace lasthit
