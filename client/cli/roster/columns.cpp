#include "client/cli/roster/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "client/cli/arguments.hpp"
#include "client/cli/roster/problems.hpp"
#include "client/cli/roster/whitespace.hpp"

namespace lasthit::cli::roster {
namespace {

/// The first is the strongest.
enum class Claim : uint8 { ChosenExactly, Chosen, OwnName, UsualName, LastResort, None };

constexpr std::string_view row_names = "---";  // The first column of an Unreal DataTable.

std::string key_of(std::string_view name) {
  if (trim(name) == row_names) return std::string(row_names);
  std::string key;
  for (; !(name = trim_start(name)).empty(); name.remove_prefix(1)) {
    if (name[0] == '_' || name[0] == '-') continue;
    key += static_cast<char>(std::tolower(static_cast<uint8>(name[0])));
  }
  return key;
}

struct Alias {
  Field field;
  Claim claim = Claim::UsualName;
};

/// Null if the name stands for no field.
const Alias* find_alias(std::string_view name) {
  static const TMap<std::string, Alias> aliases = [] {
    using enum Field;
    TMap<std::string, Alias> all{{"name", {Kind}},
                                 {"maxhealth", {MaxHp}},
                                 {"hitpoints", {MaxHp}},
                                 {"maxhitpoints", {MaxHp}},
                                 {"hpmax", {MaxHp}},
                                 {"health", {Hp}},
                                 {"currenthp", {Hp}},
                                 {"currenthealth", {Hp}},
                                 {"posx", {X}},
                                 {"posy", {Y}},
                                 {"posz", {Z}},
                                 {"position", {Pos}},
                                 {"respawnticks", {Respawn}},
                                 {"hpfloor", {Floor}}};
    for (const auto last : {row_names, key_column})
      all.Add(std::string(last), {Kind, Claim::LastResort});
    for (std::size_t own = 0; own < field_names.size(); ++own) {
      all.Add(key_of(field_names[own]), {static_cast<Field>(own), Claim::OwnName});
    }
    return all;
  }();
  return aliases.Find(key_of(name));
}

bool chooses(const Choice& choice, std::string_view name) {
  return !choice.header.empty() && same_name(choice.header, name);
}

/// `usual` is what the name stands for when the user says nothing.
Claim claim_to(Field field, std::string_view name, std::optional<Field> usual,
               const Choices& choices) {
  if (const Choice* const choice = choice_for(field, choices)) {
    if (!chooses(*choice, name)) return Claim::None;
    return choice->header == name ? Claim::ChosenExactly : Claim::Chosen;
  }
  return usual == field ? find_alias(name)->claim : Claim::None;
}

struct Claimant {
  int32 place = INDEX_NONE;
  Claim claim = Claim::None;
};

/// Settles between the columns of one header.
class Contest {
 public:
  Contest(const Names& names, const Choices& choices, int32 line)
      : names_(names), choices_(choices), line_(line) {
    for (const std::string& name : names) claimed_.Add(field_claimed(name, choices));
  }

  Claimant winner(Field field) const {
    Claimant best;
    int32 rival = INDEX_NONE;
    for (int32 place = 0; place < names_.Num(); ++place) {
      const Claim claim = claim_to(field, names_[place], claimed_[place], choices_);
      if (claim == Claim::None || claim > best.claim) continue;
      rival = claim == best.claim ? place : INDEX_NONE;
      if (claim < best.claim) best = {place, claim};
    }
    if (rival != INDEX_NONE) refuse(best.place, rival, field);
    return best;
  }

  /// Whether the position comes from `pos`, and not from `x`, `y` and `z`.
  bool pos_beats_axes() const {
    const Claimant pos = winner(Field::Pos);
    const Claimant axis = std::ranges::min({winner(Field::X), winner(Field::Y), winner(Field::Z)},
                                           {}, &Claimant::claim);
    if (pos.claim != Claim::None && pos.claim == axis.claim) {
      refuse(pos.place, axis.place, Field::Pos);
    }
    return pos.claim < axis.claim;
  }

 private:
  [[noreturn]] void refuse(int32 one, int32 other, Field field) const {
    throw BadFile(line_, fmt::format("columns {} and {} both give {}; rename one, or choose with "
                                     "--column {}=HEADER",
                                     excerpt(names_[one]), excerpt(names_[other]), name_of(field),
                                     name_of(field)));
  }

  const Names& names_;
  const Choices& choices_;
  int32 line_;
  TArray<std::optional<Field>> claimed_;
};

}  // namespace

int32 Choice::place() const {
  int32 number = 0;
  const char* const end = header.data() + header.size();
  return std::from_chars(header.data(), end, number).ptr == end && number > 0 ? number - 1
                                                                              : INDEX_NONE;
}

Choices parse_choices(const TArray<std::string>& words) {
  Choices choices;
  for (const std::string_view word : words) {
    const std::size_t equals = word.find('=');
    const Alias* const alias = find_alias(word.substr(0, equals));
    if (equals == std::string_view::npos || alias == nullptr) {
      reject("--column", word,
             fmt::format("FIELD=HEADER with one of the fields {}", fmt::join(field_names, ", ")));
    }
    if (choice_for(alias->field, choices) != nullptr) {
      throw UsageError(fmt::format("--column: {} is given twice", name_of(alias->field)));
    }
    choices.Add({alias->field, std::string(trim(word.substr(equals + 1)))});
  }
  return choices;
}

const Choice* choice_for(Field field, const Choices& choices) {
  return choices.FindByPredicate([&](const Choice& choice) { return choice.field == field; });
}

bool is_export(const Names& names) {
  return std::ranges::all_of(std::array{"id", "kind", "max_hp", "hp", "team", "flags", "respawn"},
                             [&](const char* name) {
                               return names.ContainsByPredicate(std::bind_front(same_name, name));
                             });
}

bool same_name(std::string_view one, std::string_view other) {
  return key_of(one) == key_of(other);
}

std::optional<Field> field_claimed(std::string_view name, const Choices& choices) {
  for (const Choice& choice : choices) {
    if (chooses(choice, name)) return choice.field;
  }
  const Alias* const alias = find_alias(name);
  if (alias == nullptr || choice_for(alias->field, choices) != nullptr) return std::nullopt;
  return alias->field;
}

ColumnMap::ColumnMap(const Names& names, const Choices& choices, int32 line) {
  const Contest contest(names, choices, line);
  for (std::size_t field = 0; field < places_.size(); ++field) {
    places_[field] = contest.winner(static_cast<Field>(field)).place;
  }
  if (contest.pos_beats_axes()) {
    place(Field::X) = place(Field::Y) = place(Field::Z) = INDEX_NONE;
  } else {
    place(Field::Pos) = INDEX_NONE;
  }
  if (!has(Field::MaxHp)) std::swap(place(Field::MaxHp), place(Field::Hp));
}

}  // namespace lasthit::cli::roster
