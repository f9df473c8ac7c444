#include "client/cli/roster/roster_builder.hpp"

#include <fmt/format.h>

#include <lasthit/proto/limits.hpp>

#include "client/cli/roster/cells.hpp"

namespace lasthit::cli::roster {
namespace {

/// What a server holds by default.
constexpr int64 most_of_a_row = 10'000'000;

/// Such as "Grand total:" or "Sum of HP", but not "Total Wraith".
bool means_total(const FString& kind) {
  FString rest = kind;
  for (const char* word : {"totals", "total", "sum", "grand", "sub", "of", "all", "max", "hp",
                           "health", "monsters", "enemies", ":", " "})
    rest = rest.Replace(word, "");
  return rest.IsEmpty() && (kind.Contains("total") || kind.Contains("sum"));
}

/// Whether the last row is a spreadsheet's sum of the others.
bool ends_with_total(const TArray<Entry>& entries) {
  if (entries.Num() < 3 || entries.Last().monster.id) return false;
  const NewMonster& last = entries.Last().monster;
  if (!means_total(last.kind)) return false;
  double sum = 0;
  double counted_sum = 0;
  for (const Entry& entry : std::span(entries).first(entries.size() - 1)) {
    sum += static_cast<double>(entry.monster.max_hp);
    counted_sum += static_cast<double>(entry.monster.max_hp) * entry.count;
  }
  const auto total = static_cast<double>(last.max_hp);
  return total == sum || total == counted_sum;
}

}  // namespace

void RosterBuilder::with_cell(const InputRow& record, Field field, auto use) {
  if (!columns_->has(field)) return;
  const int32 place = (*columns_)[field];
  const InputCell& cell = record.cells[place];
  if (field == Field::Kind ? cell.text.empty() : cell.is_blank()) return;
  try {
    use(cell);
    advisor_.note(field, cell, false);
  } catch (const BadCell& error) {
    advisor_.note(field, cell, dynamic_cast<const ForeignCell*>(&error) != nullptr);
    roster_.problems.add(cell.line, fmt::format("column {}: {} {}", excerpt(names_[place]),
                                                excerpt(cell.text), error.what()));
  }
}

void RosterBuilder::start_table(const Names& names, int32 line) {
  is_table_ = true;
  use_names(names, line);
  require_chosen_columns();
}

void RosterBuilder::add(const Names& names, const InputRow& record) {
  if (!columns_ || names != names_) use_names(names, record.line);
  note_ignored_cells(record);
  if (!has_hp(record) && options_.skip_without_hp) return;
  Entry entry{.line = record.line};
  read_identity(record, entry);
  read_fields(record, entry.monster);
  roster_.monsters += entry.count;
  roster_.entries.Add(std::move(entry));
}

Choices RosterBuilder::finish() {
  if (columns_) require_chosen_columns();
  if (advisor_.has_seen(Field::MaxHp)) {
    if (roster_.skipped_rows > 0 && !options_.skip_without_hp)
      roster_.problems.advise("--skip-without-hp");
  } else if (roster_.skipped_rows > 0 || (is_table_ && !columns_->has(Field::MaxHp))) {
    advisor_.ask_for_hp(list_of(all_names_.Array()));
  }
  if (doubtful_floor_) advisor_.ask_about_floor(*doubtful_floor_);
  if (ends_with_total(roster_.entries)) {
    const Entry& total = roster_.entries.Last();
    roster_.problems.add(
        total.line,
        excerpt(total.monster.kind) + " is the sum of the rows above; remove it, or give it an id");
  }
  for (const std::string& name : all_names_) {
    if (std::ranges::count(roster_.used, name, &UsedColumn::name) == 0)
      roster_.ignored_columns.Add(name);
  }
  return advisor_.finish();
}

void RosterBuilder::use_names(const Names& names, int32 line) {
  names_ = names;
  columns_.emplace(names, options_.columns, line);
  for (std::size_t number = 0; number < field_names.size(); ++number) {
    const auto field = static_cast<Field>(number);
    if (columns_->has(field)) roster_.used.AddUnique({field, names[(*columns_)[field]]});
  }
  for (const std::string& name : names) {
    if (!name.empty()) all_names_.Add(name);
  }
}

void RosterBuilder::require_chosen_columns() const {
  for (const Choice& choice : options_.columns) {
    const auto is_it = [&](const std::string& name) { return same_name(name, choice.header); };
    if (choice.header.empty() || std::ranges::any_of(all_names_, is_it)) continue;
    throw BadFile(fmt::format("--column {}: there is no column {}; found {}", name_of(choice.field),
                              excerpt(choice.header), list_of(all_names_.Array())));
  }
}

void RosterBuilder::note_ignored_cells(const InputRow& record) {
  const bool lacks_column = !advisor_.has_seen(Field::Kind) || !advisor_.has_seen(Field::MaxHp);
  for (int32 place = 0; place < names_.Num(); ++place) {
    const std::string& name = names_[place];
    if (record.cells[place].is_blank()) continue;
    if (name.empty()) all_names_.Add(fmt::format("column {} (no name)", place + 1));
    if (lacks_column && (!columns_->uses(place) || place == (*columns_)[Field::Id])) {
      advisor_.note_spare(name.empty() ? std::to_string(place + 1) : name, record.cells[place]);
    }
  }
}

/// Counts a row that has none, and reports it unless it is to be skipped.
bool RosterBuilder::has_hp(const InputRow& record) {
  const auto has = [&](Field field) {
    return columns_->has(field) && !record.cells[(*columns_)[field]].is_blank();
  };
  if (has(Field::MaxHp)) return true;
  if (has(Field::Hp) || (!options_.skip_without_hp && columns_->has(Field::MaxHp))) {
    roster_.problems.add(record.line, fmt::format("column {} is empty, and a monster needs it",
                                                  excerpt(names_[(*columns_)[Field::MaxHp]])));
  } else if (!options_.skip_without_hp && !is_table_) {
    roster_.problems.add(record.line, "no key gives max_hp or hp; found " + list_of(names_));
  }
  if (!has(Field::Hp)) ++roster_.skipped_rows;
  return has(Field::Hp);
}

/// A table that `export` gave a floor has every combat field, and an object has its `pos`.
bool RosterBuilder::is_whole_export() const {
  const auto has = [this](Field field) { return columns_->has(field); };
  const std::array combat_fields{Field::Resist, Field::Score, Field::Home, Field::Ledger};
  return is_export(names_) &&
         (is_table_ ? std::ranges::all_of(combat_fields, has) : has(Field::Pos));
}

void RosterBuilder::read_fields(const InputRow& record, NewMonster& monster) {
  const auto read = [&](Field field, auto& member, auto parse, auto... more) {
    with_cell(record, field, [&](const InputCell& cell) {
      member = static_cast<std::remove_reference_t<decltype(member)>>(parse(cell, more...));
    });
  };
  const auto notation = std::ref(notation_);
  read(Field::MaxHp, monster.max_hp, read_whole, notation, 1, limits::hp);
  with_cell(record, Field::Hp, [&](const InputCell& cell) {
    monster.hp = read_whole(cell, notation_, 1, limits::hp);
    if (monster.max_hp != 0 && monster.hp > monster.max_hp) {
      throw BadCell(fmt::format("is above the max_hp of {}", monster.max_hp));
    }
  });
  read(Field::Pos, monster.pos, read_position, notation);
  read(Field::X, monster.pos.x, read_coordinate, notation, presumed_);
  read(Field::Y, monster.pos.y, read_coordinate, notation, presumed_);
  read(Field::Z, monster.pos.z, read_coordinate, notation, presumed_);
  read(Field::Team, monster.team, read_whole, notation, 0, limits::team);
  read(Field::Flags, monster.flags, read_flags, std::cref(options_.known_flags));
  read(Field::Respawn, monster.respawn_ticks, read_ticks, notation);
  read(Field::Resist, monster.resist, read_resist);
  with_cell(record, Field::Floor, [&](const InputCell& cell) {
    const std::string& name = names_[(*columns_)[Field::Floor]];
    const bool is_zero = cell.text.find_first_of("123456789") == std::string::npos;
    const bool is_chosen = choice_for(Field::Floor, options_.columns) != nullptr;
    if (!is_zero && !is_chosen && same_name(name, "floor") && !is_whole_export())
      doubtful_floor_ = name;
    monster.floor = read_whole(cell, notation_, 0, limits::hp);
  });
  read(Field::Score, monster.score, read_coordinate, notation, presumed_);
  read(Field::Home, monster.home, read_home, notation);
  read(Field::Ledger, monster.ledger, read_truth);
}

void RosterBuilder::read_identity(const InputRow& record, Entry& entry) {
  NewMonster& monster = entry.monster;
  with_cell(record, Field::Id, [&](const InputCell& cell) {
    monster.id = read_id(cell, notation_);
    if (const int32* const first = line_of_id_.Find(*monster.id)) {
      advisor_.offer(Field::Id, "");
      throw BadCell(fmt::format(
          "is also the id on line {}; change one, or let the server give all the ids", *first));
    }
    line_of_id_.Add(*monster.id, record.line);
  });
  with_cell(record, Field::Kind, [&](const InputCell& cell) {
    const std::string& name = names_[(*columns_)[Field::Kind]];
    if (!cell.path_to_text.empty()) advisor_.offer(Field::Kind, name + cell.path_to_text);
    // An export has the columns `kind` and `respawn`, and must come back as it was.
    const bool is_own_name = name == name_of(Field::Kind);
    const InputCell text = is_own_name ? cell : without_text_macro(cell);
    const FString kind =
        read_kind(is_own_name && names_.Contains("respawn") ? text : without_padding(text));
    if (!kind.IsEmpty()) monster.kind = kind;
    if (kinds_.Num() > limits::kinds) return;
    kinds_.Add(std::string(monster.kind));
    if (kinds_.Num() > limits::kinds) {
      throw BadCell(
          fmt::format("is past the {} different kinds that a server holds", limits::kinds));
    }
  });
  with_cell(record, Field::Count, [&](const InputCell& cell) {
    entry.count = static_cast<int32>(read_whole(cell, notation_, 0, most_of_a_row));
    if (monster.id && entry.count > 1) {
      throw BadCell("monsters cannot share one id; leave the id empty");
    }
  });
}

}  // namespace lasthit::cli::roster
