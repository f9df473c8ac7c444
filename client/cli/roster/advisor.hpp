// Judges a roster's columns as wholes, and names the options that would let it import. What it
// guesses is only ever offered to the user, and no option that it offers drops a usable value.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/containers/set.hpp>

#include "client/cli/roster/columns.hpp"
#include "client/cli/roster/problems.hpp"

namespace lasthit::cli::roster {

class Advisor {
 public:
  Advisor(const Choices& choices, Problems& problems) : choices_(choices), problems_(problems) {}

  /// A cell that was read as `field`. It is foreign if that threw ForeignCell.
  void note(Field field, const InputCell& cell, bool is_foreign);
  /// A cell that may hold a name or HP. `header` is what `--column` would call its column.
  void note_spare(const std::string& header, const InputCell& cell);
  bool has_seen(Field field) const { return tallies_.Contains(field); }

  /// Offers `--column`, unless the field's column has been chosen or offered already.
  void offer(Field field, std::string_view header);
  void ask_for_hp(const std::string& columns_found);
  void ask_about_floor(const std::string& header);
  /// Asks for names, and offers to leave out foreign columns. Returns the choices that leave out
  /// those which only share a field's name, as a Home of "Swamp" does.
  Choices finish();

 private:
  void ask_for_kind();

  struct Tally {
    bool is_foreign = true;
    bool has_digits = false;
  };
  struct Spare {
    int64 numbers = 0;
    int64 texts = 0;
    TSet<std::string> different;  ///< Some of the texts that are short enough for a kind.
    bool has_digits = false;
  };

  const Choices& choices_;
  Problems& problems_;
  TMap<Field, Tally> tallies_;
  TMap<std::string, Spare> spares_;
  TSet<Field> offered_;
};

/// The first few, for a message.
std::string list_of(const Names& names);

}  // namespace lasthit::cli::roster
