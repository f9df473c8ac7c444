#include "client/cli/roster/roster_builder.hpp"

#include <fmt/format.h>

#include <lasthit/proto/limits.hpp>

#include "client/cli/roster/cells.hpp"
#include "client/cli/roster/delimited.hpp"

namespace lasthit::cli::roster {
namespace {

/// What a server holds by default.
constexpr int64 most_of_a_row = 10'000'000;
constexpr int32 names_listed = 30;

std::string list_of(const Names& names) {
  std::string list;
  for (int32 place = 0; place < std::min(names.Num(), names_listed); ++place) {
    list += (place == 0 ? "" : ", ") + excerpt(names[place]);
  }
  if (names.Num() > names_listed) list += ", ...";
  return list.empty() ? "nothing" : list;
}

/// Whether the last row is a spreadsheet's sum of the others.
bool ends_with_total(const TArray<Entry>& entries) {
  if (entries.Num() < 3 || entries.Last().monster.id) return false;
  const NewMonster& last = entries.Last().monster;
  if (!last.kind.Contains("total") && last.kind.Replace(":", "") != "sum") return false;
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
  if (field == Field::Kind ? cell.text.empty() : is_blank(cell)) return;
  const bool has_digit = cell.text.find_first_of("0123456789") != std::string::npos;
  if (has_digit) with_numbers_.Add(field);
  try {
    use(cell);
  } catch (const BadCell& error) {
    with_faults_.Add(field);
    roster_.problems.add(cell.line, fmt::format("column {}: {} {}", excerpt(names_[place]),
                                                excerpt(cell.text), error.what()));
  }
}

void RosterBuilder::start_table(const Names& names, int32 line) {
  use_names(names, line);
  require_chosen_columns();
  if (!columns_->has(Field::MaxHp)) throw BadFile(line, lacks_hp());
}

void RosterBuilder::add(const Names& names, const InputRow& record) {
  if (!columns_ || names != names_) use_names(names, record.line);
  for (int32 place = 0; place < names.Num(); ++place) {
    if (names[place].empty() && !is_blank(record.cells[place])) {
      note_name(fmt::format("column {} (no name)", place + 1));
    }
  }
  Entry entry{.line = record.line};
  NewMonster& monster = entry.monster;
  read_identity(record, entry);
  read_health(record, monster);
  read_place(record, monster.pos);
  with_cell(record, Field::Team, [&](const InputCell& cell) {
    monster.team = static_cast<Team>(read_whole(cell, notation_, 0, limits::team));
  });
  with_cell(record, Field::Flags,
            [&](const InputCell& cell) { monster.flags = read_flags(cell, options_.known_flags); });
  with_cell(record, Field::Respawn, [&](const InputCell& cell) {
    monster.respawn_ticks =
        static_cast<int32>(read_whole(cell, notation_, 0, limits::period_ticks));
  });
  read_combat(record, monster);
  roster_.monsters += entry.count;
  roster_.entries.Add(std::move(entry));
}

void RosterBuilder::finish() {
  if (columns_) require_chosen_columns();
  if (ends_with_total(roster_.entries)) {
    const Entry& total = roster_.entries.Last();
    roster_.problems.add(
        total.line,
        excerpt(total.monster.kind) + " is the sum of the rows above; remove it, or give it an id");
  }
  for (const std::string& name : all_names_) {
    const auto is_it = [&](const UsedColumn& column) { return column.name == name; };
    if (!roster_.used.ContainsByPredicate(is_it)) roster_.passed_over.Add(name);
  }
}

Choices RosterBuilder::foreign_columns() const {
  Choices foreign;
  for (const Field field : {Field::Resist, Field::Floor, Field::Score, Field::Home}) {
    const bool is_chosen = std::ranges::count(options_.columns, field, &Choice::field) > 0;
    if (!is_chosen && with_faults_.Contains(field) && !with_numbers_.Contains(field))
      foreign.Add({field});
  }
  return foreign;
}

void RosterBuilder::use_names(const Names& names, int32 line) {
  names_ = names;
  columns_.emplace(names, options_.columns, line);
  for (std::size_t number = 0; number < field_names.size(); ++number) {
    const auto field = static_cast<Field>(number);
    if (columns_->has(field)) roster_.used.AddUnique({field, names[(*columns_)[field]]});
  }
  for (const std::string& name : names) note_name(name);
}

void RosterBuilder::note_name(const std::string& name) {
  if (name.empty() || seen_names_.Contains(name)) return;
  seen_names_.Add(name);
  all_names_.Add(name);
}

void RosterBuilder::require_chosen_columns() const {
  for (const Choice& choice : options_.columns) {
    const auto is_it = [&](const std::string& name) { return same_name(name, choice.header); };
    if (choice.header.empty() || all_names_.ContainsByPredicate(is_it)) continue;
    throw BadFile(fmt::format("--column {}: there is no column {}; found {}", name_of(choice.field),
                              excerpt(choice.header), list_of(all_names_)));
  }
}

std::string RosterBuilder::lacks_hp() const {
  return "no column gives max_hp or hp; name one with --column max_hp=HEADER; found " +
         list_of(names_);
}

void RosterBuilder::read_health(const InputRow& record, NewMonster& monster) {
  const int32 place = (*columns_)[Field::MaxHp];
  if (place == INDEX_NONE) {
    roster_.problems.add(record.line, lacks_hp());
  } else if (is_blank(record.cells[place])) {
    roster_.problems.add(record.line, fmt::format("column {} is empty, and a monster needs its HP",
                                                  excerpt(names_[place])));
  }
  with_cell(record, Field::MaxHp, [&](const InputCell& cell) {
    monster.max_hp = read_whole(cell, notation_, 1, limits::hp);
  });
  with_cell(record, Field::Hp, [&](const InputCell& cell) {
    monster.hp = read_whole(cell, notation_, 1, limits::hp);
    if (monster.max_hp != 0 && monster.hp > monster.max_hp) {
      throw BadCell(fmt::format("is above the max_hp of {}", monster.max_hp));
    }
  });
}

void RosterBuilder::read_place(const InputRow& record, Position& pos) {
  with_cell(record, Field::Pos,
            [&](const InputCell& cell) { pos = read_position(cell, notation_); });
  const auto read_axis = [&](Field field, float& axis) {
    with_cell(record, field,
              [&](const InputCell& cell) { axis = read_coordinate(cell, notation_, presumed_); });
  };
  read_axis(Field::X, pos.x);
  read_axis(Field::Y, pos.y);
  read_axis(Field::Z, pos.z);
}

void RosterBuilder::read_combat(const InputRow& record, NewMonster& monster) {
  with_cell(record, Field::Resist,
            [&](const InputCell& cell) { monster.resist = read_resist(cell); });
  with_cell(record, Field::Floor, [&](const InputCell& cell) {
    monster.floor = read_whole(cell, notation_, 0, limits::hp);
  });
  with_cell(record, Field::Score, [&](const InputCell& cell) {
    monster.score = read_coordinate(cell, notation_, presumed_);
  });
  with_cell(record, Field::Home,
            [&](const InputCell& cell) { monster.home = read_home(cell, notation_); });
  with_cell(record, Field::Ledger,
            [&](const InputCell& cell) { monster.ledger = read_truth(cell); });
}

void RosterBuilder::read_identity(const InputRow& record, Entry& entry) {
  NewMonster& monster = entry.monster;
  with_cell(record, Field::Id, [&](const InputCell& cell) {
    monster.id = read_id(cell, notation_);
    if (const int32* const first = line_of_id_.Find(*monster.id)) {
      throw BadCell(fmt::format("is also the id on line {}", *first));
    }
    line_of_id_.Add(*monster.id, record.line);
  });
  with_cell(record, Field::Kind, [&](const InputCell& cell) {
    // An export calls the column `kind`, and must come back as it was.
    const bool as_is = names_[(*columns_)[Field::Kind]] == name_of(Field::Kind);
    monster.kind = read_kind(as_is ? cell : without_text_macro(cell));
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
