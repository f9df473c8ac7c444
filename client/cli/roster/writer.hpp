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
  bool is_table() const { return format_ == Format::Csv || format_ == Format::Tsv; }
  char delimiter() const { return format_ == Format::Tsv ? '\t' : ','; }
  void add_row(const Monster& monster);
  void widen();
  void add_cells(std::initializer_list<std::string_view> cells);
  void end_row();
  void add_object(Monster monster);

  Format format_;
  Destination destination_;
  std::string text_;
  TArray<std::size_t> row_ends_;
  bool is_wide_ = false;  ///< A table has columns for the combat fields only if a monster uses one.
  int64 count_ = 0;
};

}  // namespace lasthit::cli::roster
