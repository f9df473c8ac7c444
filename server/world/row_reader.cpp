#include "server/world/row_reader.hpp"

#include "proto/schema/hasher.hpp"

namespace lasthit {

RowReader::RowReader(const World& world, const std::optional<RowFields>& fields) : world_(&world) {
  static const RowFields usual{RowField::Health, RowField::MaxHealth};
  const RowFields& wanted = fields ? *fields : usual;
  describe(row_, [&]<typename T>(Key key, T& member, const Rule&, const char* /*help*/) {
    if (!wanted.ContainsByPredicate(
            [&](std::string_view field) { return FStringView(field) == key.name; }))
      return;
    if constexpr (Optional<T>) {
      member.emplace();
    } else {
      member = 1;
    }
  });
  for (const std::string_view field : wanted) {
    if (!row_.data && field.starts_with(RowField::data_prefix))
      data_names_.Emplace(field.substr(RowField::data_prefix.size()));
  }
  data_names_ = sorted_names(MoveTemp(data_names_));
  if (!data_names_.IsEmpty()) row_.data.emplace();
  shape_ = Hasher().add(row_).add(data_names_).hash();
}

void RowReader::for_each_field(auto& row, Slot slot, auto visit) const {
  const Columns& columns = world_->monsters().columns();
  for_each_column(columns, row, [&]<typename T>(auto& column, T& field) {
    if constexpr (Is<T, std::optional<Data>>) {
      if (!data_names_.IsEmpty()) return visit(field, column.table(slot).only(data_names_));
    }
    if (Is<T, Id> || !is_zero(field)) visit(field, column.get(slot));
  });
  if (row.effects) visit(row.effects, world_->effects().summaries(slot));
}

const ViewRow& RowReader::read(Slot slot) {
  for_each_field(row_, slot,
                 []<typename T>(auto& field, T&& value) { field = std::forward<T>(value); });
  return row_;
}

uint64 RowReader::checksum(Slot slot) const {
  Hasher hasher(shape_);
  for_each_field(row_, slot, [&](auto& /*field*/, const auto& value) { hasher.add(value); });
  return hasher.hash();
}

}  // namespace lasthit
