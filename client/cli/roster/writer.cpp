#include "client/cli/roster/writer.hpp"

#include "client/cli/json_views.hpp"
#include "client/cli/roster/formula_guard.hpp"
#include "client/cli/roster/numbers.hpp"

namespace lasthit::cli::roster {
namespace {

std::string cell_text(const auto& value) { return value_text(value); }
std::string cell_text(const Resistances& resist) { return resist_text(resist, " | "); }
std::string cell_text(const Home& home) {
  return home ? fmt::format("(X={} Y={} Z={})", home->x, home->y, home->z) : "";
}

/// 1.125 is written 1.1250, which nobody can take for thousands.
std::string cell_text(float number) {
  const std::string text = fmt::to_string(number);
  return is_ambiguous(text) ? text + '0' : text;
}

std::string cell_text(const FString& name) {
  std::string text = guard(name);
  if (trim(text) == text && text.find_first_of(",;\t\r\n\"") == std::string::npos) return text;
  return '"' + std::string(FString(text).Replace("\"", "\"\"")) + '"';
}

std::string cell_text(const Data& data) {
  return data.IsEmpty() ? "" : cell_text(FString(printable_json(json_text(data))));
}

bool is_in_roster(Key key) {
  return key.name != "go" &&
         outline_of<NewMonster>.index_of(key.name) < outline_of<NewMonster>.size;
}

}  // namespace

RosterWriter::RosterWriter(Format format, Destination destination)
    : format_(format), destination_(destination) {
  if (format <= Format::Tsv) add_row({}, true);
}

void RosterWriter::add(const Monster& monster) {
  if (format_ <= Format::Tsv) return add_row(monster, false);
  Monster spawned = monster;
  describe(spawned, [](Key key, auto& member, const Rule&, const char* /*help*/) {
    if (!is_in_roster(key)) member = {};
  });
  if (format_ == Format::Json) text_ += text_.empty() ? '[' : ',';
  text_ += (text_.empty() ? "" : "\n") + printable_json(json_text(spawned));
}

std::string RosterWriter::finish() && {
  if (text_.empty()) return "[]\n";  // In JSON Lines too, since an empty file is no roster.
  if (format_ > Format::Tsv) return std::move(text_) + (format_ == Format::Json ? "\n]\n" : "\n");
  std::string& text = is_wide_ ? wide_text_ : text_;
  const bool is_ascii = std::ranges::all_of(text, [](uint8 byte) { return byte < 0x80; });
  return (destination_ == Destination::File && !is_ascii ? "\uFEFF" : "") + std::move(text);
}

void RosterWriter::add_row(const Monster& monster, bool is_header) {
  Names cells;
  int32 usual = 0;  // These come first.
  const auto add_cell = [&](Key key, const auto& member, const Rule& rule, const char* /*help*/) {
    const std::string text = is_header ? std::string(key.name) : cell_text(member);
    cells.Add(destination_ == Destination::Terminal ? printable(text) : text);
    usual += int{rule.presence != Presence::IfSet};
    is_wide_ |= rule.presence == Presence::IfSet && !is_zero(member);
  };
  describe(monster, [&](Key key, const auto& member, const Rule& rule, const char* help) {
    if (key.name == "pos") return describe(monster.pos, add_cell);
    if (is_in_roster(key)) add_cell(key, member, rule, help);
  });
  std::swap(cells[2], cells[3]);  // People look for max_hp before hp.
  const char* const delimiter = format_ == Format::Tsv ? "\t" : ",";
  text_ += fmt::format("{}\n", fmt::join(cells.begin(), cells.begin() + usual, delimiter));
  wide_text_ += fmt::format("{}\n", fmt::join(cells, delimiter));
}

}  // namespace lasthit::cli::roster
