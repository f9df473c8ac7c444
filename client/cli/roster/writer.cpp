#include "client/cli/roster/writer.hpp"

#include <fmt/format.h>

#include "client/cli/roster/formula_guard.hpp"
#include "client/cli/roster/numbers.hpp"
#include "client/cli/roster/whitespace.hpp"
#include "client/cli/text.hpp"
#include "client/cli/value_text.hpp"
#include "proto/codec/json_writer.hpp"

namespace lasthit::cli::roster {
namespace {

std::string kind_cell(std::string_view kind) {
  std::string text = guard(kind);
  if (trim(text) == text && text.find_first_of(",;\t\r\n\"") == std::string::npos) return text;
  return '"' + std::string(FString(text).Replace("\"", "\"\"")) + '"';
}

/// 1.125 is written 1.1250, which nobody can take for thousands.
std::string coordinate_cell(float coordinate) {
  const std::string text = fmt::to_string(coordinate);
  return is_ambiguous(text) ? text + '0' : text;
}

bool has_combat_fields(const Monster& monster) {
  return !monster.resist.IsEmpty() || monster.floor != 0 || monster.score != 0 || monster.home ||
         monster.ledger;
}

std::string home_cell(const Home& home) {
  return home ? fmt::format("(X={} Y={} Z={})", home->x, home->y, home->z) : "";
}

}  // namespace

RosterWriter::RosterWriter(Format format, Destination destination)
    : format_(format), destination_(destination) {
  if (!is_table()) return;
  add_cells({"id", "kind", "max_hp", "hp", "team", "x", "y", "z", "flags", "respawn"});
  end_row();
}

void RosterWriter::add(const Monster& monster) {
  is_table() ? add_row(monster) : add_object(monster);
  ++count_;
}

std::string RosterWriter::finish() && {
  if (!is_table()) {
    if (count_ == 0) return "[]\n";  // In JSON Lines too, since an empty file is no roster.
    text_ += format_ == Format::Json ? "\n]\n" : "\n";
  } else if (destination_ == Destination::File && !is_ascii(text_)) {
    text_.insert(0, "\uFEFF");
  }
  return std::move(text_);
}

void RosterWriter::add_row(const Monster& monster) {
  using fmt::to_string;
  if (!is_wide_ && has_combat_fields(monster)) widen();
  add_cells({to_string(monster.id), kind_cell(monster.kind), to_string(monster.max_hp),
             to_string(monster.hp), to_string(monster.team), coordinate_cell(monster.pos.x),
             coordinate_cell(monster.pos.y), coordinate_cell(monster.pos.z),
             flags_text(monster.flags), to_string(monster.respawn_ticks)});
  if (is_wide_) {
    add_cells({resist_text(monster.resist, " | "), to_string(monster.floor),
               coordinate_cell(monster.score), home_cell(monster.home), to_string(monster.ledger)});
  }
  end_row();
}

/// Gives the header and the rows so far the columns of the combat fields.
void RosterWriter::widen() {
  is_wide_ = true;
  const std::string narrow = std::exchange(text_, {});
  std::size_t start = 0;
  for (const std::size_t end : std::exchange(row_ends_, {})) {
    text_.append(narrow, start, end - start).back() = delimiter();
    start == 0 ? add_cells({"resist", "floor", "score", "home", "ledger"})
               : add_cells({"", "0", "0", "", "false"});
    end_row();
    start = end;
  }
}

void RosterWriter::add_cells(std::initializer_list<std::string_view> cells) {
  for (const std::string_view cell : cells) {
    text_ += destination_ == Destination::Terminal ? printable(cell) : cell;
    text_ += delimiter();
  }
}

void RosterWriter::end_row() {
  text_.back() = '\n';
  row_ends_.Add(text_.size());
}

/// It leaves out what cannot be spawned.
void RosterWriter::add_object(Monster monster) {
  monster.shield = 0;
  monster.granted.Reset();
  monster.credit.Reset();
  if (format_ == Format::Json) text_ += count_ == 0 ? '[' : ',';
  if (!text_.empty()) text_ += '\n';
  Bytes object;
  JsonWriter(object).value(monster);
  text_ += printable_json(text_of(object));
}

}  // namespace lasthit::cli::roster
