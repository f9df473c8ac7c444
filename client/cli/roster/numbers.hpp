// Numbers as spreadsheets write them: `150.000000`, `150,0`, `1.5E+03`, `1 234,5`. Nearly every
// spelling has one reading. The exception is a lone mark before three digits, as in `1,500`.
#pragma once

#include "client/cli/roster/text.hpp"

namespace lasthit::cli::roster {

enum class DecimalMark : char { Point = '.', Comma = ',' };
/// It holds every id exactly, and a fraction beside it.
using Number = long double;

/// Nothing if the text is no number with this mark.
std::optional<Number> number_in(std::string_view text, DecimalMark mark);
bool is_number(std::string_view text);
bool is_ambiguous(std::string_view text);

/// Reads the numbers of one file, and notes what they show of its decimal mark.
struct Notation {
  /// Throws BadCell for what is no number, or is ambiguous. `presumed` serves if no mark is known.
  Number read(std::string_view text, std::optional<DecimalMark> presumed = {});
  /// For text that reads two ways. Throws BadCell if neither mark is known.
  DecimalMark ask_mark(std::optional<DecimalMark> presumed = {});

  std::optional<DecimalMark> mark;
  bool was_asked = false;
  bool saw_point = false;
  bool saw_comma = false;
};

}  // namespace lasthit::cli::roster
