// Reads the fields that a view or a `lowest` has asked for.
#pragma once

#include "proto/schema/hasher.hpp"
#include "server/world/table/columns.hpp"

namespace lasthit {

class RowReader {
 public:
  RowReader(const Columns& columns, const std::optional<RowFields>& fields) : columns_(&columns) {
    const auto is_wanted = [&](std::string_view name) {
      if (!fields) return name == "hp" || name == "max_hp";
      return std::ranges::any_of(*fields, [&](RowField field) {
        return row_field_names.at(static_cast<std::size_t>(field)) == name;
      });
    };
    describe(row_, [&]<typename T>(Key key, T& member, const Rule&, const char* /*help*/) {
      if (!is_wanted(key.name)) return;
      if constexpr (Optional<T>) {
        member.emplace();
      } else {
        member = 1;
      }
    });
  }

  bool has_position() const { return row_.pos.has_value(); }

  /// For a living monster. The row lasts until the next call.
  const ViewRow& read(Slot slot) {
    for_each_column(*columns_, row_, [slot](auto& column, auto& field) {
      if (!is_zero(field)) field = column.get(slot);
    });
    row_.id = columns_->id[slot];
    return row_;
  }
  uint64 checksum(Slot slot) const {
    Hasher hasher;
    hasher.add(columns_->id[slot]);
    for_each_column(*columns_, row_, [&](auto& column, auto& field) {
      if (static_cast<const void*>(&field) != &row_.id && !is_zero(field))
        hasher.add(column.get(slot));
    });
    return hasher.hash();
  }

 private:
  const Columns* columns_;
  ViewRow row_;  ///< A field is wanted if it is set.
};

}  // namespace lasthit
