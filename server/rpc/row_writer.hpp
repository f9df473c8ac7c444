// One row of a query's answer, as JSON.
#pragma once

#include "proto/codec/json_writer.hpp"
#include "server/world/monster_table.hpp"

namespace lasthit {

/// The fields that each row has beside its id.
class FieldSet {
 public:
  FieldSet() = default;
  explicit FieldSet(const std::optional<RowFields>& fields) {
    if (!fields) return;
    bits_ = 0;
    for (const RowField field : *fields) bits_ |= bit_for(field);
  }

  bool has(RowField field) const { return (bits_ & bit_for(field)) != 0; }
  int32 size() const { return std::popcount(bits_); }
  Moves moves() const { return has(RowField::Pos) ? Moves::Included : Moves::Ignored; }
  uint32 bits() const { return bits_; }

  friend bool operator==(FieldSet, FieldSet) = default;

 private:
  static uint32 bit_for(RowField field) { return uint32{1} << static_cast<int>(field); }

  uint32 bits_ = bit_for(RowField::Health) | bit_for(RowField::MaxHealth);
};

/// With a comma after it.
void write_row(const MonsterTable& monsters, Slot slot, FieldSet fields, JsonWriter& json);

/// The changes since a revision, or null where writing so many rows again is cheaper than reading
/// those.
inline const ChangeSet* changes_for_rows(const MonsterTable& monsters, uint64 revision,
                                         int32 rows) {
  constexpr int32 changes_a_row = 16;
  return rows == 0 ? nullptr : monsters.changes().since(revision, changes_a_row * rows);
}

}  // namespace lasthit
