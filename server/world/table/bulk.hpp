// How much a value holds beyond its fixed fields, by which pages and logs are bounded. A unit is an
// entry of credit, a waypoint, or 32 bytes of text.
#pragma once

#include <lasthit/proto/monster.hpp>

namespace lasthit {

inline constexpr int32 bytes_a_bulk = 32;
/// About the most that a unit takes in memory.
inline constexpr int64 memory_a_bulk = 80;

inline int32 bulk_of(std::size_t text_bytes) {
  return 1 + (static_cast<int32>(text_bytes) / bytes_a_bulk);
}

inline int32 bulk_of(const Data& data) {
  int32 bulk = 0;
  for (const auto& [name, value] : data) {
    const auto* const text = std::get_if<std::string>(&value);
    bulk += bulk_of(name.size() + (text != nullptr ? text->size() : 0));
  }
  return bulk;
}

inline int32 bulk_of(const Filter& where) {
  const auto count = [](const auto& list) { return list ? list->Num() : 0; };
  return (3 * count(where.kind)) + count(where.team) + count(where.ids) + count(where.not_ids);
}

inline int32 bulk_of(const Go& go) {
  const Filter* const where = go.chase ? std::get_if<Filter>(&*go.chase) : nullptr;
  return (go.to ? go.to->Num() : 0) + (where != nullptr ? bulk_of(*where) : 0);
}

template <typename T>
  requires std::same_as<T, Monster> || std::same_as<T, Death>
int32 bulk_of(const T& m) {
  return m.credit.Num() + bulk_of(m.data) + (m.go ? bulk_of(*m.go) : 0);
}

inline int32 bulk_of(const ViewFields& row) {
  return (row.data ? bulk_of(*row.data) : 0) + (row.effects ? 3 * row.effects->Num() : 0);
}

}  // namespace lasthit
