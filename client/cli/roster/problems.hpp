// What can be wrong with a roster, and how it is told.
#pragma once

#include <lasthit/containers/array.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace lasthit::cli::roster {

/// The file cannot be read any further.
class BadFile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  BadFile(int32 line, std::string_view cause);
};

/// Says what is wrong with a cell's text, as in "is not a number". The catcher knows the place.
class BadCell : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The cell holds nothing of its field's sort, so to leave it out would lose nothing.
class ForeignCell : public BadCell {
 public:
  using BadCell::BadCell;
};

inline constexpr const char* ticks_cure =
    "write it in ticks, which is the seconds times the server's tick rate";

/// Keeps the first few, and counts them all.
class Problems {
 public:
  void add(int32 line, std::string_view cause);
  /// For the whole file, or a whole column. Such a message is always kept.
  void add(std::string message);
  /// Offers an option that cures a problem, as it would be typed.
  void advise(std::string option) { cures_.AddUnique(std::move(option)); }

  int64 count() const { return count_; }
  const TArray<std::string>& first() const { return first_; }
  const TArray<std::string>& cures() const { return cures_; }

 private:
  TArray<std::string> first_;
  TArray<std::string> cures_;
  int64 count_ = 0;
};

/// In single quotes, and cut short if it is long.
std::string excerpt(std::string_view text);

}  // namespace lasthit::cli::roster
