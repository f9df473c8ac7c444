#include "client/cli/roster/roster_builder.hpp"

#include <fmt/ranges.h>

#include <lasthit/proto/limits.hpp>

#include "client/cli/roster/cells.hpp"

namespace lasthit::cli::roster {
namespace {

/// What a server holds by default.
constexpr int64 most_of_a_row = 10'000'000;
constexpr int32 names_listed = 30;

std::string list_of(const auto& names) {
  Names shown;
  for (const std::string& name : names) {
    if (shown.Num() <= names_listed) shown.Add(shown.Num() < names_listed ? excerpt(name) : "...");
  }
  return shown.IsEmpty() ? "nothing" : fmt::to_string(fmt::join(shown, ", "));
}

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
  Tally& tally = tallies_.FindOrAdd(field);
  ++tally.cells;
  tally.has_digits |= cell.text.find_first_of("0123456789") != std::string::npos;
  try {
    use(cell);
  } catch (const BadCell& error) {
    if (!FString(error.what()).Contains("--decimal")) ++tally.faults;  // That one names its cure.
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
    if (names[place].empty() && !record.cells[place].is_blank()) {
      all_names_.Add(fmt::format("column {} (no name)", place + 1));
    }
  }
  const int32 hp_place = (*columns_)[Field::MaxHp];
  if (hp_place == INDEX_NONE || record.cells[hp_place].is_blank()) {
    ++roster_.skipped_rows;
    if (options_.skip_without_hp) return;
    roster_.problems.add(record.line,
                         hp_place == INDEX_NONE
                             ? lacks_hp()
                             : fmt::format("column {} is empty, and a monster needs its HP",
                                           excerpt(names_[hp_place])));
  }
  Entry entry{.line = record.line};
  read_identity(record, entry);
  read_fields(record, entry.monster);
  roster_.monsters += entry.count;
  roster_.entries.Add(std::move(entry));
}

Choices RosterBuilder::finish() {
  if (columns_) require_chosen_columns();
  if (roster_.skipped_rows > 0 && !options_.skip_without_hp && tallies_.Contains(Field::MaxHp))
    roster_.cures.Add("--skip-without-hp");
  if (roster_.skipped_rows > 0 && roster_.entries.IsEmpty()) throw BadFile(lacks_hp());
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
  Choices foreign;
  for (const auto& [field, tally] : tallies_) {
    if (2 * tally.faults < tally.cells) continue;
    roster_.cures.Add(
        fmt::format("--column {}={}", name_of(field), field == Field::MaxHp ? "HEADER" : ""));
    const bool is_chosen = std::ranges::count(options_.columns, field, &Choice::field) > 0;
    if (field >= Field::Resist && field <= Field::Home && !is_chosen && !tally.has_digits)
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
  for (const std::string& name : names) {
    if (!name.empty()) all_names_.Add(name);
  }
}

void RosterBuilder::require_chosen_columns() const {
  for (const Choice& choice : options_.columns) {
    const auto is_it = [&](const std::string& name) { return same_name(name, choice.header); };
    if (choice.header.empty() || std::ranges::any_of(all_names_, is_it)) continue;
    throw BadFile(fmt::format("--column {}: there is no column {}; found {}", name_of(choice.field),
                              excerpt(choice.header), list_of(all_names_)));
  }
}

std::string RosterBuilder::lacks_hp() const {
  return "no column gives max_hp or hp; name one with --column max_hp=HEADER; found " +
         list_of(names_);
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
  read(Field::Respawn, monster.respawn_ticks, read_whole, notation, 0, limits::period_ticks);
  read(Field::Resist, monster.resist, read_resist);
  read(Field::Floor, monster.floor, read_whole, notation, 0, limits::hp);
  read(Field::Score, monster.score, read_coordinate, notation, presumed_);
  read(Field::Home, monster.home, read_home, notation);
  read(Field::Ledger, monster.ledger, read_truth);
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
    // An export has the columns `kind` and `respawn`, and must come back as it was.
    const bool is_own_name = names_[(*columns_)[Field::Kind]] == name_of(Field::Kind);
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
