// Which column gives which of a monster's fields. The fields are those that a spawn describes but
// for its order, the axes of its position, and `count`.
#pragma once

#include <map>

#include "client/cli/roster/text.hpp"

namespace lasthit::cli::roster {

/// By field, the header that the user has named. With an empty one, no column gives the field.
using Choices = std::map<std::string, std::string, std::less<>>;
/// By field, the place of its column.
using ColumnPlaces = std::map<std::string, int32, std::less<>>;

/// What a monster's key in a JSON object of objects is called.
inline constexpr const char* key_column = "(key)";

const Names& field_names();
/// Reads each `FIELD=HEADER`. Throws UsageError.
Choices parse_choices(const Names& words);

/// Whether the two are equal but for case, spaces, underscores and hyphens.
bool same_name(std::string_view one, std::string_view other);
/// The field that a column of this name would give if it had no rival. Empty for none.
std::string field_claimed(std::string_view name, const Choices& choices);
inline bool is_hp(std::string_view field) { return field == "hp" || field == "max_hp"; }
inline bool sounds_like_hp(const FString& name) {
  return name.EndsWith("hp") || name.EndsWith("health");
}
/// Whether the names include those that `export` always writes.
bool is_export(const Names& names);

/// A lone `hp` gives `max_hp`. Throws BadFile, for `line`, if two columns have an equal claim.
ColumnPlaces place_columns(const Names& names, const Choices& choices, int32 line);

}  // namespace lasthit::cli::roster
