// A query's `where`, made ready to test many monsters.
#pragma once

#include <lasthit/proto/query.hpp>

#include "server/world/roster.hpp"
#include "server/world/sieve.hpp"

namespace lasthit {

/// Those on whom a cast would be wasted.
enum class PassOver : uint8 { Nobody, Invulnerable, Unhurt };

/// It leaves `where.ids` to the caller, who should look at no others.
class Matcher {
 public:
  Matcher(const Roster& roster, const Filter& where, PassOver pass_over);

  /// Exact. A monster that waits never matches.
  bool matches(Slot slot) const {
    return matches_but_for_distance(slot) && (!sphere_ || sphere_->holds(columns_->pos(slot)));
  }

  /// For a caller that has tested the distance itself.
  bool matches_but_for_distance(Slot slot) const {
    return columns_->hp[slot] > 0 && (!tests_fields_ || fields_match(slot));
  }
  /// Clears slots that cannot match.
  void sieve(Block block) const;

  const std::optional<Sphere>& sphere() const { return sphere_; }

 private:
  bool fields_match(Slot slot) const;

  const Columns* columns_;
  const KindTable* kind_table_;
  bool tests_fields_ = false;
  FlagBits flags_on_ = 0;
  FlagBits flags_off_ = 0;
  bool needs_injured_;
  bool needs_unhurt_;
  Hp below_percent_;  ///< 0 for any.
  std::optional<Sphere> sphere_;
  // All sorted.
  std::optional<TArray<Team>> teams_;
  std::optional<TArray<KindId>> kind_families_;
  TArray<Id> not_ids_;
  /// The families' spellings, if they were cheap to find.
  std::optional<TArray<KindId>> kind_spellings_;
};

}  // namespace lasthit
