// Which column gives which of a monster's fields.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "client/cli/roster/input_row.hpp"

namespace lasthit::cli::roster {

enum class Field : uint8 {
  Id,
  Kind,
  MaxHp,
  Hp,
  Team,
  X,
  Y,
  Z,
  Pos,
  Flags,
  Respawn,
  Count,
  Resist,
  Floor,
  Score,
  Home,
  Ledger
};

inline constexpr auto field_names = std::to_array<std::string_view>(
    {"id", "kind", "max_hp", "hp", "team", "x", "y", "z", "pos", "flags", "respawn", "count",
     "resist", "floor", "score", "home", "ledger"});

inline std::string_view name_of(Field field) { return field_names[static_cast<uint8>(field)]; }

inline bool gives_hp(std::optional<Field> field) {
  return field == Field::MaxHp || field == Field::Hp;
}

/// What a monster's key in a JSON object of objects is called.
inline constexpr std::string_view key_column = "(key)";

/// The user's word on a field. With an empty header, no column gives it.
struct Choice {
  Field field = Field::Id;
  std::string header;

  /// The place of the column, if the header is a number from 1 up. Otherwise INDEX_NONE.
  int32 place() const;
};
using Choices = TArray<Choice>;

/// Reads each `FIELD=HEADER`. Throws UsageError.
Choices parse_choices(const TArray<std::string>& words);

const Choice* choice_for(Field field, const Choices& choices);

/// Whether these are the columns or keys that `export` writes, with or without others.
bool is_export(const Names& names);

/// Whether the two are equal but for case, spaces, underscores and hyphens.
bool same_name(std::string_view one, std::string_view other);

/// The field that a column of this name would give if it had no rival.
std::optional<Field> field_claimed(std::string_view name, const Choices& choices);

class ColumnMap {
 public:
  /// Throws BadFile, for `line`, if two columns have an equal claim to a field.
  ColumnMap(const Names& names, const Choices& choices, int32 line);

  /// The column's place among the names, or INDEX_NONE. A lone `hp` is given as MaxHp.
  int32 operator[](Field field) const { return places_[static_cast<uint8>(field)]; }
  bool has(Field field) const { return (*this)[field] != INDEX_NONE; }
  bool uses(int32 column) const { return std::ranges::count(places_, column) > 0; }

 private:
  int32& place(Field field) { return places_[static_cast<uint8>(field)]; }

  std::array<int32, field_names.size()> places_{};
};

}  // namespace lasthit::cli::roster
