// One row of a table, or one JSON object, before anything in it is understood.
#pragma once

#include <algorithm>
#include <functional>
#include <lasthit/containers/array.hpp>
#include <string>

#include "client/cli/roster/numbers.hpp"
#include "client/cli/roster/whitespace.hpp"

namespace lasthit::cli::roster {

enum class CellSyntax : uint8 {
  Delimited,   ///< Without its quotes, or the spaces and tabs outside them.
  JsonString,  ///< The string's value.
  JsonText,    ///< Any other value, written as JSON.
};

struct InputCell {
  std::string text;
  int32 line = 0;
  CellSyntax form = CellSyntax::Delimited;
  std::string path_to_text;  ///< To a string within a JSON object or array, such as `.str`.

  bool is_blank() const { return trim_start(text).empty(); }
};

struct InputRow {
  int32 line = 0;
  TArray<InputCell> cells;

  /// How many cells are not blank.
  int64 filled() const { return cells.Num() - std::ranges::count_if(cells, &InputCell::is_blank); }
  bool has_number() const { return std::ranges::any_of(cells, is_number, &InputCell::text); }
  bool has_number_at(int32 place) const {
    return cells.IsValidIndex(place) && is_number(cells[place].text);
  }
};

/// A table's header, or an object's keys.
using Names = TArray<std::string>;

/// Gets a record with one cell for each name.
using RowVisitor = std::function<void(const Names&, const InputRow&)>;

}  // namespace lasthit::cli::roster
