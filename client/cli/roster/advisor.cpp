#include "client/cli/roster/advisor.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <lasthit/containers/string.hpp>
#include <lasthit/proto/limits.hpp>

namespace lasthit::cli::roster {
namespace {

/// As it is typed in a shell.
std::string option_for(Field field, const FString& header) {
  const auto is_plain = [](uint8 byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '.';
  };
  const char* const quote = std::ranges::all_of(header, is_plain) ? "" : "'";
  return fmt::format("--column {0}{1}={2}{0}", quote, name_of(field),
                     *header.Replace("'", R"('\'')"));
}

}  // namespace

void Advisor::note(Field field, const InputCell& cell, bool is_foreign) {
  Tally& tally = tallies_.FindOrAdd(field);
  tally.is_foreign &= is_foreign;
  tally.has_digits |= is_foreign && has_digit(cell.text);
}

void Advisor::note_spare(const std::string& header, const InputCell& cell) {
  constexpr int32 texts_kept = 1'000;
  Spare& spare = spares_.FindOrAdd(header + cell.path_to_text);
  if (is_number(cell.text)) {
    ++spare.numbers;
  } else if (cell.form != CellSyntax::JsonText || !cell.path_to_text.empty()) {
    ++spare.texts;
    spare.has_digits |= has_digit(cell.text);
    if (spare.different.Num() < texts_kept && std::ssize(cell.text) <= limits::name_bytes) {
      spare.different.Add(cell.text);
    }
  }
}

void Advisor::offer(Field field, std::string_view header) {
  if (choice_for(field, choices_) != nullptr || offered_.Contains(field)) return;
  offered_.Add(field);
  problems_.advise(option_for(field, header));
}

void Advisor::ask_for_hp(const std::string& columns_found) {
  Names likely;
  for (const auto& [header, spare] : spares_) {
    const FString name = header;
    if (spare.numbers > 0 && (name.EndsWith("hp") || name.EndsWith("health"))) likely.Add(header);
  }
  problems_.add("no column gives max_hp or hp; found " + columns_found);
  offer(Field::MaxHp, likely.Num() == 1 ? likely[0] : "HEADER");
}

void Advisor::ask_about_floor(const std::string& header) {
  offered_.Add(Field::Floor);
  problems_.add(fmt::format(
      "column {} has two readings: add {} if it is a level of a dungeon, or {} if it is the HP "
      "below which no damage takes a monster, so that it cannot be killed",
      excerpt(header), option_for(Field::Floor, ""), option_for(Field::Floor, header)));
}

Choices Advisor::finish() {
  if (!has_seen(Field::Kind) && choice_for(Field::Kind, choices_) == nullptr) ask_for_kind();
  Choices foreign;
  for (const auto& [field, tally] : tallies_) {
    if (!tally.is_foreign || choice_for(field, choices_) != nullptr) continue;
    offer(field, field == Field::MaxHp ? "HEADER" : "");
    if (field >= Field::Resist && field <= Field::Home && !tally.has_digits) foreign.Add({field});
  }
  return foreign;
}

void Advisor::ask_for_kind() {
  Names headers;
  for (const auto& [header, spare] : spares_) {
    if (spare.texts > spare.numbers) headers.Add(header);
  }
  if (headers.IsEmpty()) return;
  const std::string& likeliest = *std::ranges::max_element(headers, {}, [this](const auto& header) {
    const Spare& spare = *spares_.Find(header);
    return std::tuple(FString(header).Contains("name"), spare.different.Num(), !spare.has_digits);
  });
  problems_.add("no column gives the monsters' names, but there is text in " + list_of(headers) +
                "; choose a column for kind, or an empty header to leave them unnamed");
  offer(Field::Kind, likeliest);
  if (same_name(likeliest, name_of(Field::Id))) offered_.Add(Field::Id);
}

std::string list_of(const Names& names) {
  constexpr int32 most = 30;
  Names shown;
  for (const std::string& name : names) {
    if (shown.Num() <= most) shown.Add(shown.Num() < most ? excerpt(name) : "...");
  }
  return shown.IsEmpty() ? "nothing" : fmt::to_string(fmt::join(shown, ", "));
}

}  // namespace lasthit::cli::roster
