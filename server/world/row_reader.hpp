// Reads the fields that a view, a `lowest` or a cast has asked for.
#pragma once

#include "server/world/rules/world.hpp"

namespace lasthit {

class RowReader {
 public:
  /// Without fields, it reads HP and max HP.
  RowReader(const World& world, const std::optional<RowFields>& fields);

  bool has_position() const { return row_.pos.has_value(); }
  bool has_motion() const { return row_.motion.has_value(); }
  /// A hash of what it reads.
  uint64 shape() const { return shape_; }
  int64 held_bytes() const { return int64{data_names_.Num()} * 2 * limits::name_bytes; }

  /// For a living monster. The row lasts until the next call.
  const ViewRow& read(Slot slot);
  /// Of that row. Rows of different shapes differ in it too.
  uint64 checksum(Slot slot) const;

 private:
  /// Calls visit(field, value) for each field that is wanted.
  void for_each_field(auto& row, Slot slot, auto visit) const;

  const World* world_;
  ViewRow row_;           ///< A field is wanted if it is set.
  DataNames data_names_;  ///< If there are any, only these members of the data are wanted.
  uint64 shape_ = 0;
};

}  // namespace lasthit
