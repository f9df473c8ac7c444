#include "server/world/query/filter.hpp"

#include "proto/schema/parts.hpp"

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

/// Whether there is a condition beside those that choose the candidates.
bool has_field_condition(const Filter& where) {
  int32 conditions = 0;
  describe(where,
           [&](Key, auto& member, const Rule&, const char*) { conditions += !is_zero(member); });
  return conditions > bool{where.ids} + bool{where.near};
}

}  // namespace

static_assert(member_count<Filter>() == 10,
              "test the new member in fields_match, then count it here");

CompiledFilter::CompiledFilter(const MonsterTable& monsters, const Filter& where, Position centre,
                               const Skip& skip, OrderBy by)
    : columns_(&monsters.columns()),
      where_(&where),
      skip_(&skip),
      tests_fields_(skip.unhurt || skip.is_immune || by == OrderBy::Remaining ||
                    has_field_condition(where)),
      needs_injured_(where.injured == true || skip.unhurt),
      needs_end_(by == OrderBy::Remaining) {
  if (where.flags) flags_on_ = monsters.flags().bits_of(*where.flags);
  if (where.not_flags) flags_off_ = monsters.flags().bits_of(*where.not_flags);
  if (skip.is_immune) flags_off_ |= bit_of(Flag::Invulnerable);
  if (where.near && where.near->radius) sphere_ = {centre, *where.near->radius};
  if (where.near && where.near->facing) cone_ = {centre, *where.near->facing, *where.near->angle};
  if (where.team) teams_ = sorted(*where.team);
  if (where.not_ids) not_ids_ = sorted(*where.not_ids);
  if (where.kind) {
    const KindTable& kinds = monsters.kinds();
    kind_families_ = sorted(kinds.families_named(*where.kind));
    if (kinds.number_end() <= 256) kind_spellings_ = kinds.spellings_of(kind_families_);
  }
}

bool CompiledFilter::fields_match(Slot slot) const {
  const Columns& columns = *columns_;
  const Filter& where = *where_;
  const Hp hp = columns.hp[slot];
  if (where.team && !has(teams_, columns.team[slot])) return false;
  if (flags_on_ != 0 && (columns.flags[slot] & flags_on_) != flags_on_) return false;
  if (flags_off_ != 0 && (columns.flags[slot] & flags_off_) != 0) return false;
  if (needs_injured_ && hp == columns.max_hp[slot]) return false;
  if (where.injured == false && hp != columns.max_hp[slot]) return false;
  if (where.below_percent && hp * 100 >= *where.below_percent * columns.max_hp[slot]) return false;
  if (where.kind && !has(kind_families_, columns.kind.table.family(columns.kind[slot])))
    return false;
  if (where.going && *where.going != (columns.go.find(slot) != nullptr)) return false;
  if (needs_end_ && !columns.go.remaining(slot)) return false;
  if (has(not_ids_, columns.id[slot])) return false;
  return !skip_->is_immune || !skip_->is_immune(slot, skip_->type);
}

void CompiledFilter::prefilter(Block block) const {
  // The narrowest columns go first, since a word that is cleared is not looked at again.
  const Columns& columns = *columns_;
  const Filter& where = *where_;
  if (where.team) filter_any_of(columns.team, teams_, block);
  if (kind_spellings_) filter_any_of(columns.kind, *kind_spellings_, block);
  if ((flags_on_ | flags_off_) != 0) filter_flags(columns, flags_on_, flags_off_, block);
  if (block.is_sparse()) return;
  if (sphere_) filter_distance(columns, {sphere_->centre, 0, sphere_->radius_squared()}, block);
  if (where.below_percent)
    filter_hp(columns, {100, -static_cast<double>(*where.below_percent), -1}, block);
  if (needs_injured_) filter_hp(columns, {1, -1, -1}, block);
  if (where.injured == false) filter_hp(columns, {-1, 1, 0}, block);
}

}  // namespace lasthit
