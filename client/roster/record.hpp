// One row of a table, or one JSON object, before anything in it is understood.
#pragma once

#include <functional>
#include <lasthit/containers/array.hpp>
#include <string>

namespace lasthit::roster {

enum class Form : uint8 {
  Bare,        ///< A table's cell, without its padding.
  Quoted,      ///< A table's cell, with all that stood between its quotes.
  JsonString,  ///< The string's value.
  JsonText,    ///< A number, boolean, array or object, written as JSON.
};

struct Cell {
  std::string text;
  int32 line = 0;
  Form form = Form::Bare;
};

struct Record {
  int32 line = 0;
  TArray<Cell> cells;
};

/// A table's header, or an object's keys.
using Names = TArray<std::string>;

/// Gets a record with one cell for each name.
using RecordVisitor = std::function<void(const Names&, const Record&)>;

}  // namespace lasthit::roster
