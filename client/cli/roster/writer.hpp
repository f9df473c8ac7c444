// Monsters as text that read_roster turns back into the same monsters.
#pragma once

#include <lasthit/proto/monster.hpp>
#include <string>

namespace lasthit::cli::roster {

enum class Format : uint8 { Csv, Tsv, Json, JsonLines };

/// A terminal gets control characters spelt out. A file that is not ASCII gets a byte-order mark,
/// without which Excel would misread it. JSON is the same for all.
enum class Destination : uint8 { Pipe, File, Terminal };

class RosterWriter {
 public:
  RosterWriter(Format format, Destination destination);

  void add(const Monster& monster);
  std::string finish() &&;

 private:
  void add_row(const Monster& monster, bool is_header);

  Format format_;
  Destination destination_;
  std::string text_;
  // A table has columns for the fields that may be left out only if some monster sets one.
  std::string wide_text_;
  bool is_wide_ = false;
};

}  // namespace lasthit::cli::roster
