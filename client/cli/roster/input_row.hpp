// One row of a table, or one JSON object, before anything in it is understood.
#pragma once

#include <functional>
#include <lasthit/containers/array.hpp>
#include <string>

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

  bool is_blank() const { return trim_start(text).empty(); }
};

struct InputRow {
  int32 line = 0;
  TArray<InputCell> cells;
};

/// A table's header, or an object's keys.
using Names = TArray<std::string>;

/// Gets a record with one cell for each name.
using RowVisitor = std::function<void(const Names&, const InputRow&)>;

}  // namespace lasthit::cli::roster
