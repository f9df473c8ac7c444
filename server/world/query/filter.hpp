// A query's `where`, made ready to test many monsters.
#pragma once

#include <functional>
#include <lasthit/proto/query.hpp>

#include "server/world/index/monster_table.hpp"
#include "server/world/index/simd_filter.hpp"

namespace lasthit {

/// Those on whom a cast would be wasted.
struct Skip {
  bool unhurt = false;
  /// If it is set, it holds for the Invulnerable.
  std::function<bool(Slot, const DamageType&)> is_immune;
  DamageType type;
  bool pure = false;

  friend bool operator==(const Skip& a, const Skip& b) {
    return a.unhurt == b.unhurt && !a.is_immune == !b.is_immune && a.type == b.type &&
           a.pure == b.pure;
  }
};

/// It leaves `where.ids` to the caller, who should look at no others. `where` and `skip` must
/// outlive it.
class CompiledFilter {
 public:
  CompiledFilter(const MonsterTable& monsters, const Filter& where, Position centre,
                 const Skip& skip, OrderBy by = {});

  /// Exact. A monster that waits never matches.
  bool matches(Slot slot) const {
    return matches_but_for_distance(slot) && (!sphere_ || sphere_->holds(columns_->pos.get(slot)));
  }

  /// For a caller that has tested the distance itself.
  bool matches_but_for_distance(Slot slot) const {
    return columns_->hp[slot] > 0 && (!tests_fields_ || fields_match(slot)) &&
           (!cone_ || cone_->holds(columns_->pos.get(slot)));
  }
  /// Clears slots that cannot match.
  void prefilter(Block block) const;

  bool tests_fields() const { return tests_fields_; }
  const std::optional<Sphere>& sphere() const { return sphere_; }

 private:
  bool fields_match(Slot slot) const;

  const Columns* columns_;
  const Filter* where_;
  const Skip* skip_;
  bool tests_fields_;
  bool needs_injured_;
  bool needs_end_;  ///< Of its walk.
  FlagBits flags_on_ = 0;
  FlagBits flags_off_ = 0;
  std::optional<Sphere> sphere_;
  std::optional<Cone> cone_;
  // All sorted.
  TArray<Team> teams_;
  TArray<KindId> kind_families_;
  TArray<Id> not_ids_;
  /// The families' spellings, if they were cheap to find.
  std::optional<TArray<KindId>> kind_spellings_;
};

}  // namespace lasthit
