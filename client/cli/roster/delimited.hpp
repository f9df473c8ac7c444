// Splits delimited text into rows: RFC 4180, with any delimiter and line end, and padding allowed.
#pragma once

#include <string_view>

#include "client/cli/roster/input_row.hpp"

namespace lasthit::cli::roster {

class DelimitedText {
 public:
  /// `text` must outlive this, and starts on line `line` of its file.
  DelimitedText(std::string_view text, char delimiter, int32 line = 1)
      : rest_(text), delimiter_(delimiter), line_(line) {}

  /// Reads the next row that is not blank, or returns false at the end.
  /// Throws BadFile for a quote that is not closed.
  bool next(InputRow& row);

 private:
  void read_row(InputRow& row);
  InputCell read_cell();
  /// The text up to the next delimiter or line end.
  std::string_view bare_cell(std::string_view text) const;

  std::string_view rest_;
  char delimiter_;
  int32 line_;
};

bool is_blank(const InputCell& cell);

}  // namespace lasthit::cli::roster
