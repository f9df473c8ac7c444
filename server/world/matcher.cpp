#include "server/world/matcher.hpp"

namespace lasthit {
namespace {

template <typename T>
TArray<T> sorted(TArray<T> values) {
  values.Sort();
  return values;
}

template <typename T>
bool has(const TArray<T>& sorted_values, T value) {
  return std::ranges::binary_search(sorted_values, value);
}

}  // namespace

Matcher::Matcher(const Roster& roster, const Filter& where, PassOver pass_over)
    : columns_(&roster.columns()),
      kind_table_(&roster.kinds()),
      needs_injured_(where.injured == true || pass_over == PassOver::Unhurt),
      needs_unhurt_(where.injured == false),
      below_percent_(where.below_percent.value_or(0)) {
  if (where.flags) flags_on_ = roster.flags().bits_of(*where.flags);
  if (where.not_flags) flags_off_ = roster.flags().bits_of(*where.not_flags);
  if (pass_over == PassOver::Invulnerable) flags_off_ |= bit_of(Flag::Invulnerable);
  if (where.near && where.near->radius) sphere_ = {where.near->pos, *where.near->radius};
  if (where.team) teams_ = sorted(*where.team);
  if (where.not_ids) not_ids_ = sorted(*where.not_ids);
  if (where.kind) {
    kind_families_ = sorted(kind_table_->families_named(*where.kind));
    if (kind_table_->number_end() <= 256) {
      kind_spellings_ = kind_table_->spellings_of(*kind_families_);
    }
  }
  tests_fields_ = (flags_on_ | flags_off_) != 0 || needs_injured_ || needs_unhurt_ ||
                  below_percent_ != 0 || teams_ || kind_families_ || !not_ids_.IsEmpty();
}

bool Matcher::fields_match(Slot slot) const {
  const Columns& columns = *columns_;
  const Hp hp = columns.hp[slot];
  if (teams_ && !has(*teams_, columns.team[slot])) return false;
  if (flags_on_ != 0 && (columns.flags[slot] & flags_on_) != flags_on_) return false;
  if (flags_off_ != 0 && (columns.flags[slot] & flags_off_) != 0) return false;
  if (needs_injured_ && hp == columns.max_hp[slot]) return false;
  if (needs_unhurt_ && hp != columns.max_hp[slot]) return false;
  if (below_percent_ != 0 && hp * 100 >= below_percent_ * columns.max_hp[slot]) return false;
  if (kind_families_ && !has(*kind_families_, kind_table_->family(columns.kind[slot]))) {
    return false;
  }
  return !has(not_ids_, columns.id[slot]);
}

void Matcher::sieve(Block block) const {
  // The narrowest columns go first, since a word that is cleared is not looked at again.
  const Columns& columns = *columns_;
  if (teams_) sieve_any_of(columns.team, *teams_, block);
  if (kind_spellings_) sieve_any_of(columns.kind, *kind_spellings_, block);
  if ((flags_on_ | flags_off_) != 0) sieve_flags(columns, flags_on_, flags_off_, block);
  if (block.is_sparse()) return;
  if (sphere_) sieve_distance(columns, {sphere_->centre, 0, sphere_->radius_squared()}, block);
  if (below_percent_ != 0) {
    sieve_hp(columns, {100, -static_cast<double>(below_percent_), -1}, block);
  }
  if (needs_injured_) sieve_hp(columns, {1, -1, -1}, block);
  if (needs_unhurt_) sieve_hp(columns, {-1, 1, 0}, block);
}

}  // namespace lasthit
