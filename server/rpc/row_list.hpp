// A query's answer as JSON text. Encoding a row costs more than finding it, so each list copies the
// rows that have not changed from the list before it.
#pragma once

#include "server/rpc/row_writer.hpp"

namespace lasthit {

class RowList {
 public:
  /// `before` may have any rows, or none, but must have the same fields.
  void fill(const MonsterTable& monsters, std::span<const Slot> slots, FieldSet fields,
            const RowList& before);
  /// Whether it is sure to have the rows of these slots as they are now. If so, it notes that.
  bool confirm(const MonsterTable& monsters, std::span<const Slot> slots);

  bool has_text_of(const RowList& other) const { return text_of(text_) == text_of(other.text_); }
  /// As a JSON array.
  void write(JsonWriter& json) const;

 private:
  int32 start_of(int32 row) const { return row == 0 ? 0 : ends_[row - 1]; }

  FieldSet fields_;
  uint64 revision_ = 0;  ///< Of the table, when the rows were last known to be right.
  TArray<Slot> slots_;
  TArray<int32> ends_;  ///< Of each row in the text, with the comma after it.
  Bytes text_;
};

}  // namespace lasthit
