#include "client/cli/roster/writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/cli/roster/formula_guard.hpp"
#include "client/cli/roster/numbers.hpp"
#include "client/cli/roster/whitespace.hpp"
#include "client/cli/text.hpp"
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

}  // namespace

RosterWriter::RosterWriter(Format format, Destination destination)
    : format_(format), destination_(destination) {
  if (is_table()) {
    add_row({"id", "kind", "max_hp", "hp", "team", "x", "y", "z", "flags", "respawn"});
  }
}

void RosterWriter::add(const Monster& monster) {
  using fmt::to_string;
  if (is_table()) {
    add_row({to_string(monster.id), kind_cell(monster.kind), to_string(monster.max_hp),
             to_string(monster.hp), to_string(monster.team), coordinate_cell(monster.pos.x),
             coordinate_cell(monster.pos.y), coordinate_cell(monster.pos.z),
             FString::Join(monster.flags, " | "), to_string(monster.respawn_ticks)});
  } else {
    add_object(monster);
  }
  ++count_;
}

std::string RosterWriter::finish() && {
  if (!is_table()) {
    if (count_ == 0) return "[]\n";  // In JSON Lines too, since an empty file is no roster.
    text_ += format_ == Format::Json ? "\n]\n" : "\n";
  } else if (destination_ == Destination::File &&
             std::ranges::any_of(text_, [](uint8 byte) { return byte >= 0x80; })) {
    text_.insert(0, "\uFEFF");
  }
  return std::move(text_);
}

void RosterWriter::add_row(std::initializer_list<std::string_view> cells) {
  for (const std::string_view cell : cells) {
    text_ += destination_ == Destination::Terminal ? printable(cell) : cell;
    text_ += format_ == Format::Tsv ? '\t' : ',';
  }
  text_.back() = '\n';
}

void RosterWriter::add_object(const Monster& monster) {
  if (format_ == Format::Json) text_ += count_ == 0 ? '[' : ',';
  if (!text_.empty()) text_ += '\n';
  Bytes object;
  JsonWriter(object).value(monster);
  text_ += printable_json(text_of(object));
}

}  // namespace lasthit::cli::roster
