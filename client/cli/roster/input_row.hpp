// One row of a table, or one JSON object, before anything in it is understood.
#pragma once

#include <functional>
#include <lasthit/containers/array.hpp>
#include <string>

namespace lasthit::cli::roster {

enum class CellSyntax : uint8 {
  Bare,        ///< A table's cell, without its padding.
  Quoted,      ///< A table's cell, with all that stood between its quotes.
  JsonString,  ///< The string's value.
  JsonText,    ///< A number, boolean, array or object, written as JSON.
};

struct InputCell {
  std::string text;
  int32 line = 0;
  CellSyntax form = CellSyntax::Bare;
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
