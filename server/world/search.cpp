#include "server/world/search.hpp"

namespace lasthit {

TArray<Slot> search(const Roster& roster, const Query& query, PassOver pass_over) {
  const Columns& columns = roster.columns();
  const auto qualifies = [&](Slot slot) {
    if (pass_over == PassOver::Unhurt) return columns.hp[slot] < columns.max_hp[slot];
    return pass_over == PassOver::Nobody || !has_flag(columns.flags[slot], Flag::Invulnerable);
  };

  TArray<RankKey> lowest = roster.ranking().sorted();
  for (int32 asked = roster.ranking().k();;) {
    TArray<Slot> slots;
    for (const RankKey key : lowest) {
      if (slots.Num() < query.count && qualifies(key.slot())) slots.Add(key.slot());
    }
    if (slots.Num() == query.count || lowest.Num() < asked) return slots;
    asked = std::max(4 * asked, query.count);
    lowest = scan_lowest(columns, asked);
    lowest.Sort();
  }
}

}  // namespace lasthit
