// Every standing query of a world. Equal queries share one, whether a view, a `lowest` or a cast
// asks. One lives for as long as a view holds it. A one-off query that needed a scan becomes one
// too, and lives while it is among the last few that were asked.
#pragma once

#include <memory>

#include "server/world/query/standing_query.hpp"

namespace lasthit {

class QueryRegistry {
 public:
  /// It must not outlive the registry.
  using Handle = std::shared_ptr<StandingQuery>;

  explicit QueryRegistry(const MonsterTable& monsters)
      : monsters_(&monsters), sorted_changes_(monsters.columns()) {}

  int32 size() const { return by_hash_.Num(); }
  Handle hold(const Query& query, Sorting sorting, const Skip& skip = {});
  /// The exact answer in rank order, until the next call.
  std::span<const Slot> answer(const Query& query, const Skip& skip = {});

 private:
  Handle find(const Query& query, Sorting sorting, const Skip& skip) const;
  void keep_as_recent(const Handle& standing);

  const MonsterTable* monsters_;
  SortedChanges sorted_changes_;
  TMap<uint64, std::weak_ptr<StandingQuery>> by_hash_;
  TArray<Handle> recent_;  ///< The last one asked comes last.
  Found found_;
};

}  // namespace lasthit
