// A file's text as records: the rows of a table or the objects of JSON, before any cell is
// understood. Both readers throw BadFile.
#pragma once

#include <functional>
#include <lasthit/proto/monster.hpp>

#include "client/cli/roster/columns.hpp"
#include "client/cli/roster/numbers.hpp"

namespace lasthit::cli::roster {

/// What the user has said about a roster.
struct ReadOptions {
  Choices columns;
  std::optional<DecimalMark> decimal;
  std::string encoding = "UTF-8";     ///< Of a file with no byte-order mark.
  std::optional<int32> first_row;     ///< The line of a table's first monster.
  std::optional<bool> skip_comments;  ///< For a row that may be a comment or a monster.
  bool skip_without_hp = false;
  std::optional<FlagNames> known_flags;  ///< Without them, any name passes.
};

struct Cell {
  enum Syntax : uint8 { Delimited, JsonString, OtherJson };

  std::string text;  ///< Without its quotes, or the padding outside them.
  int32 line = 0;
  Syntax syntax = Delimited;
  std::string path_to_text;  ///< To a string within a JSON object or array, such as `.str`.

  bool is_blank() const { return trim_start(text).empty(); }
};

struct Record {
  int32 line = 0;
  TArray<Cell> cells;

  int64 filled() const { return cells.Num() - std::ranges::count_if(cells, &Cell::is_blank); }
  int64 numbers() const { return std::ranges::count_if(cells, is_number, &Cell::text); }
  std::string at(int32 place) const { return cells.IsValidIndex(place) ? cells[place].text : ""; }
};

/// Gets a record with one cell for each name.
using RecordVisitor = std::function<void(const Names&, const Record&)>;

/// Takes the next row that is not blank off delimited text, and counts its lines. False at the end.
bool take_row(std::string_view& text, char delimiter, int32& line, Record& row);
/// A look at the start of `text`, which is on `line`. It ends at a quote that is not closed.
TArray<Record> first_rows(std::string_view text, char delimiter, int32 most, int32 line = 1);

struct Header {
  std::string_view text;  ///< From the header on, or from the first monster if there is none.
  std::string_view above;
  int32 line = 1;  ///< On which `text` starts.
  char delimiter = ',';
  Record row;           ///< As it is written. Without a header, its line is 0.
  Names names;          ///< A column that was chosen by its number has that as its name.
  bool has_hp = false;  ///< If not, this is only the line that is most like a header.
};

Header find_header(std::string_view text, const ReadOptions& options, Problems& problems);
/// Returns how many rows it has ignored as comments or as more of the header.
int64 read_table(const Header& header, const ReadOptions& options, const RecordVisitor& visit,
                 Problems& problems);
void read_json(std::string_view text, const Choices& choices, const RecordVisitor& visit);

}  // namespace lasthit::cli::roster
