// Numbers as spreadsheets write them: `150.000000`, `150,0`, `1.5E+03`, `1 234,5`.
//
// Nearly every spelling has one reading. The exception is a lone mark before three digits, as in
// `1,500`, which needs to know the file's decimal mark.
#pragma once

#include <lasthit/containers/core.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace lasthit::cli::roster {

enum class DecimalMark : char { Point = '.', Comma = ',' };

/// Exactly `digits` × 10^`exponent`.
struct Number {
  bool negative = false;
  std::string digits;
  int64 exponent = 0;
};

/// Reads the numbers of one file, and notes what they show of its decimal mark.
class Notation {
 public:
  explicit Notation(std::optional<DecimalMark> mark = {}) : mark_(mark) {}

  /// Throws BadCell for what is no number, or is ambiguous. `presumed` serves if no mark is known.
  Number read(std::string_view text, std::optional<DecimalMark> presumed = {});
  /// For text that reads two ways: the mark, if it is known.
  std::optional<DecimalMark> ask_mark();

  /// The mark with which to read the file again, if one was lacking and the numbers agree on it.
  std::optional<DecimalMark> inferred_mark() const;

 private:
  std::optional<DecimalMark> mark_;
  bool asked_ = false;
  bool saw_point_ = false;
  bool saw_comma_ = false;
};

bool has_digit(std::string_view text);
bool is_number(std::string_view text);
bool is_ambiguous(std::string_view text);

/// These throw BadCell if the number is not of the kind, or is out of range.
int64 to_whole(const Number& number, int64 least, int64 most);
float to_coordinate(const Number& number);

}  // namespace lasthit::cli::roster
