#include "client/cli/roster/roster.hpp"

#include <lasthit/containers/map.hpp>

#include "client/cli/roster/cells.hpp"
#include "proto/schema/parts.hpp"

namespace lasthit::cli::roster {
namespace {

/// As it is typed in a shell.
std::string option_for(std::string_view field, const FString& header) {
  const auto is_plain = [](uint8 byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '.';
  };
  const char* const quote = std::ranges::all_of(header, is_plain) ? "" : "'";
  return fmt::format("--column {0}{1}={2}{0}", quote, field, *header.Replace("'", R"('\'')"));
}

std::string list_of(const auto& names) {
  Names shown;
  for (const std::string& name : names) {
    if (shown.Num() <= 30) shown.Add(shown.Num() < 30 ? excerpt(name) : "...");
  }
  return shown.IsEmpty() ? "nothing" : fmt::to_string(fmt::join(shown, ", "));
}

/// Turns records into entries, and makes the checks that span cells, rows or a whole column.
class RosterBuilder {
 public:
  RosterBuilder(Roster& roster, const ReadOptions& options, CellReader cells)
      : roster_(roster), problems_(roster.problems), options_(options), cells_(cells) {}

  void use_names(const Names& names, int32 line) {
    names_ = names;
    places_ = place_columns(names, options_.columns, line);
    for (int32 place = 0; place < names.Num(); ++place) {
      if (!names[place].empty()) all_names_.Add(names[place]);
      for (const auto& [field, its] : places_) {
        if (its == place) roster_.used.AddUnique({names[place], field});
      }
    }
  }

  void add(const Names& names, const Record& record) {
    if (names != names_) use_names(names, record.line);
    record_ = &record;
    note_spare_cells();
    if (cell_of("max_hp") == nullptr) {
      const bool has_none = cell_of("hp") == nullptr;
      roster_.skipped_rows += int{has_none};
      if (has_none && options_.skip_without_hp) return;
      if (places_.contains("max_hp") || has_seen("max_hp"))
        problems_.add(record.line, "max_hp is empty, and a monster needs it");
    }
    Entry entry{.line = record.line};
    describe(entry.monster, [this](Key key, auto& member, const Rule& rule, const char* /*help*/) {
      this->read(key.name, rule, member);
    });
    describe(entry.monster.pos, [this](Key key, float& axis, const Rule& rule,
                                       const char* /*help*/) { read(key.name, rule, axis); });
    read("count", {0, 10'000'000}, entry.count);
    check_entry(entry);
    roster_.monsters += entry.count;
    roster_.entries.Add(std::move(entry));
  }

  void finish(bool is_table) {
    for (const auto& [field, header] : options_.columns) {
      if (header.empty() || all_names_.IsEmpty() ||
          std::ranges::any_of(all_names_, std::bind_front(same_name, header)))
        continue;
      problems_ = {};
      throw BadFile(fmt::format("--column {}: there is no column {}; found {}", field,
                                excerpt(header), list_of(all_names_)));
    }
    if (!has_seen("max_hp") &&
        (roster_.skipped_rows > 0 || (is_table && !places_.contains("max_hp")))) {
      ask_for_hp();
    } else if (roster_.skipped_rows > 0 && !options_.skip_without_hp) {
      problems_.add(counted(roster_.skipped_rows, "row") + " without HP");
      problems_.cures.Add("--skip-without-hp");
    }
    if (!has_seen("kind") && !options_.columns.contains("kind")) ask_for_kind();
    for (const auto& [field, is_foreign] : is_foreign_) {
      if (is_foreign) offer(field, field == "max_hp" ? "HEADER" : "");
    }
    refuse_total();
    for (const std::string& name : all_names_) {
      if (!roster_.used.ContainsByPredicate([&](const auto& it) { return it.first == name; }))
        roster_.ignored_columns.Add(name);
    }
  }

 private:
  /// What an unused column holds.
  struct Spare {
    int64 numbers = 0;
    int64 texts = 0;
    TSet<std::string> different;  ///< Some of the texts.
  };

  bool has_seen(std::string_view field) const { return is_foreign_.contains(field); }

  /// Null if the field is absent or empty.
  const Cell* cell_of(std::string_view field) const {
    const auto found = places_.find(field);
    const Cell* const cell = found != places_.end() ? &record_->cells[found->second] : nullptr;
    return cell != nullptr && (field == "kind" ? !cell->text.empty() : !cell->is_blank()) ? cell
                                                                                          : nullptr;
  }

  void refuse(std::string_view field, std::string_view cause) {
    const std::string& name = names_[places_.find(field)->second];
    problems_.add(cell_of(field)->line, fmt::format("column {}: {} {}", excerpt(name),
                                                    excerpt(cell_of(field)->text), cause));
  }

  void offer(const std::string& field, const std::string& header) {
    if (options_.columns.contains(field) || offered_.Contains(field)) return;
    offered_.Add(field);
    problems_.cures.Add(option_for(field, header));
  }

  void read(std::string_view field, const Rule& rule, auto& member) try {
    const Cell* const cell = cell_of(field);
    if (cell == nullptr) return;
    bool& is_foreign = is_foreign_.try_emplace(std::string(field), true).first->second;
    cells_.read(field == "kind" ? as_name(*cell) : *cell, rule, member);
    is_foreign = false;
  } catch (const BadCell& error) {
    const std::string& text = cell_of(field)->text;
    const bool is_time = field == "respawn" && !is_number(text) &&
                         text.find_first_of("0123456789") != std::string::npos;
    is_foreign_.find(field)->second &=
        !is_time && (error.is_foreign || (field == "id" && !is_number(text)));
    // Many games have such a column, and mean something else by it.
    if (field == "speed" || field == "armor" || field == "data") offer(std::string(field), "");
    refuse(field, is_time ? std::string("is not a number; ") + ticks_cure : error.cause);
  }

  /// An export has the columns `kind` and `respawn`, and must come back as it was. So must padding
  /// that stood within a table's quotes.
  Cell as_name(Cell cell) {
    const std::string& name = names_[places_.at("kind")];
    if (!cell.path_to_text.empty()) offer("kind", name + cell.path_to_text);
    if (name != "kind") cell.text = without_text_macro(cell.text);
    const bool was_quoted = cell.syntax == Cell::Delimited &&
                            FString(cell.text).TrimStartAndEnd().size() < cell.text.size();
    if (!was_quoted && (name != "kind" || !names_.Contains("respawn")))
      cell.text = std::string(trim(cell.text));
    return cell;
  }

  void check_entry(const Entry& entry) {
    const NewMonster& monster = entry.monster;
    if (monster.max_hp != 0 && monster.hp > monster.max_hp)
      refuse("hp", fmt::format("is above the max_hp of {}", monster.max_hp));
    if (monster.id && entry.count > 1)
      refuse("count", "monsters cannot share one id; leave the id empty");
    if (monster.id && is_number(cell_of("id")->text)) {
      if (const int32* const first = line_of_id_.Find(*monster.id)) {
        offer("id", "");
        refuse(
            "id",
            fmt::format("is also the id on line {}; change one, or let the server give all the ids",
                        *first));
      }
      line_of_id_.Add(*monster.id, entry.line);
    }
    if (monster.floor != 0) ask_about_floor();
  }

  /// A table that `export` gave a floor has every combat field, and an object has its `pos`.
  void ask_about_floor() {
    const std::string& name = names_[places_.at("floor")];
    if (!same_name(name, "floor") || options_.columns.contains("floor") ||
        offered_.Contains("floor"))
      return;
    const bool is_json = cell_of("floor")->syntax != Cell::Delimited;
    if (is_export(names_) && (is_json ? places_.contains("pos")
                                      : places_.contains("home") && places_.contains("ledger")))
      return;
    offered_.Add("floor");
    problems_.add(fmt::format(
        "column {} has two readings: add {} if it is a level of a dungeon, or {} if it is the HP "
        "below which no damage takes a monster, so that it cannot be killed",
        excerpt(name), option_for("floor", ""), option_for("floor", name)));
  }

  void note_spare_cells() {
    for (int32 place = 0; place < names_.Num(); ++place) {
      const Cell& cell = record_->cells[place];
      if (cell.is_blank()) continue;
      if (names_[place].empty()) all_names_.Add(fmt::format("column {} (no name)", place + 1));
      if (has_seen("kind") && has_seen("max_hp")) continue;
      if (std::ranges::any_of(
              places_, [&](const auto& it) { return it.second == place && it.first != "id"; }))
        continue;
      Spare& spare = spares_.FindOrAdd(names_[place].empty() ? std::to_string(place + 1)
                                                             : names_[place] + cell.path_to_text);
      if (is_number(cell.text)) {
        ++spare.numbers;
      } else if (cell.syntax != Cell::OtherJson || !cell.path_to_text.empty()) {
        if (++spare.texts <= 1'000 && std::ssize(cell.text) <= limits::name_bytes)
          spare.different.Add(cell.text);
      }
    }
  }

  void ask_for_hp() {
    Names likely;
    for (const auto& [header, spare] : spares_) {
      if (spare.numbers > 0 && sounds_like_hp(header)) likely.Add(header);
    }
    problems_.add((places_.contains("max_hp") ? "no row has HP; found "
                                              : "no column gives max_hp or hp; found ") +
                  list_of(all_names_));
    offer("max_hp", likely.Num() == 1 ? likely[0] : "HEADER");
  }

  void ask_for_kind() {
    Names headers;
    for (const auto& [header, spare] : spares_) {
      if (spare.texts > spare.numbers) headers.Add(header);
    }
    if (headers.IsEmpty()) return;
    const std::string likeliest = std::ranges::max(headers, {}, [this](const std::string& header) {
      return std::tuple(FString(header).Contains("name"), spares_[header].different.Num(),
                        !same_name(header, "id"));
    });
    problems_.add("no column gives the monsters' names, but there is text in " + list_of(headers) +
                  "; choose a column for kind, or an empty header to leave them unnamed");
    offer("kind", likeliest);
    if (same_name(likeliest, "id")) offered_.Add("id");
  }

  /// A spreadsheet may end in a row such as "Grand total".
  void refuse_total() {
    if (roster_.entries.Num() < 3) return;
    const auto& [last, count, line] = roster_.entries.Last();
    Number sum = 0;
    Number counted_sum = 0;
    for (const Entry& entry : std::span(roster_.entries).first(roster_.entries.size() - 1)) {
      sum += static_cast<Number>(entry.monster.max_hp);
      counted_sum += static_cast<Number>(entry.monster.max_hp) * entry.count;
    }
    const auto total = static_cast<Number>(last.max_hp);
    const FString words = last.kind.Replace(":", " ").Replace("totals", "total") + " ";
    if (!last.id && (total == sum || total == counted_sum) &&
        (words.Contains("total ") || words.StartsWith("sum ")))
      problems_.add(
          line, excerpt(last.kind) + " is the sum of the rows above; remove it, or give it an id");
  }

  Roster& roster_;
  Problems& problems_;
  const ReadOptions& options_;
  CellReader cells_;
  Names names_;  ///< Those that `places_` is for. JSON objects may each have their own.
  ColumnPlaces places_;
  const Record* record_ = nullptr;
  TSet<std::string> all_names_;
  TMap<Id, int32> line_of_id_;
  std::map<std::string, bool, std::less<>>
      is_foreign_;  ///< By field seen: whether all its cells are.
  TMap<std::string, Spare> spares_;
  Names offered_;
};

std::string format_of(const Header& header) {
  std::string format = header.delimiter == '\t' ? "TSV" : "CSV";
  if (header.delimiter != '\t' && header.delimiter != ',')
    format += fmt::format(" with '{}'", header.delimiter);
  if (header.row.line == 1) return format;
  return format + (header.row.line == 0 ? ", no header, from line " : ", header on line ") +
         std::to_string(header.line);
}

void read_text(std::string_view text, const ReadOptions& options, Notation& notation,
               Roster& roster) {
  std::string_view start = trim_start(text);
  if (start.empty()) throw BadFile("the file is empty");
  for (; start.starts_with("//") || start.starts_with("```"); start = trim_start(start))
    take_line(start);
  // A title such as `[Draft]` starts like JSON, but does not go on like it.
  const std::string_view inside = start.find_first_of("[{") == 0 ? trim_start(start.substr(1)) : "";
  const bool is_json =
      start.starts_with("/*") || inside.find_first_of("{}[]\"/") == 0 || inside.starts_with("null");
  const Header header = is_json ? Header() : find_header(text, options, roster.problems);
  roster.format = is_json ? "JSON" : format_of(header);
  RosterBuilder builder(roster, options, {notation, options.known_flags, header.delimiter == ','});
  const RecordVisitor add = std::bind_front(&RosterBuilder::add, &builder);
  if (is_json) {
    read_json(text, options.columns, add);
  } else {
    builder.use_names(header.names, header.line);
    roster.ignored_rows = read_table(header, options, add, roster.problems);
  }
  builder.finish(!is_json);
}

}  // namespace

Roster read_roster(std::string_view bytes, const ReadOptions& options) {
  Roster roster{.encoding = options.encoding};
  try {
    const std::string text = decode(bytes, roster.encoding);
    Notation notation{options.decimal};
    read_text(text, options, notation, roster);
    // Other numbers may have settled one that reads two ways.
    if (!notation.mark && notation.was_asked && notation.saw_point != notation.saw_comma) {
      notation.mark = notation.saw_point ? DecimalMark::Point : DecimalMark::Comma;
      roster = {.encoding = roster.encoding};
      read_text(text, options, notation, roster);
    }
  } catch (const BadFile& error) {
    roster.problems.add(error.what());
  }
  return roster;
}

}  // namespace lasthit::cli::roster
