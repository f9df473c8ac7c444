#include "client/cli/roster/columns.hpp"

#include "client/cli/arguments.hpp"
#include "proto/schema/parts.hpp"

namespace lasthit::cli::roster {
namespace {

/// The first is the strongest.
enum class Claim : uint8 { ChosenExactly, Chosen, OwnName, UsualName, LastResort };

std::string key_of(std::string_view name) {
  if (trim(name) == "---") return "---";  // The first column of an Unreal DataTable.
  std::string key;
  for (; !(name = trim_start(name)).empty(); name.remove_prefix(1)) {
    if (name[0] != '_' && name[0] != '-')
      key += static_cast<char>(std::tolower(static_cast<uint8>(name[0])));
  }
  return key;
}

/// What a name stands for when the user says nothing.
std::pair<std::string, Claim> usual_claim(std::string_view name) {
  static const TMap<std::string, std::string> other_names{
      {"name", "kind"},        {"---", "kind"},         {key_column, "kind"},
      {"maxhealth", "max_hp"}, {"hitpoints", "max_hp"}, {"maxhitpoints", "max_hp"},
      {"hpmax", "max_hp"},     {"health", "hp"},        {"currenthp", "hp"},
      {"currenthealth", "hp"}, {"posx", "x"},           {"posy", "y"},
      {"posz", "z"},           {"position", "pos"},     {"respawnticks", "respawn"},
      {"hpfloor", "floor"},    {"armour", "armor"}};
  static const TMap<std::string, std::string> own_names = [] {
    TMap<std::string, std::string> all;
    for (const std::string& field : field_names()) all.Add(key_of(field), field);
    return all;
  }();
  const std::string key = key_of(name);
  if (const std::string* field = own_names.Find(key)) return {*field, Claim::OwnName};
  return {other_names.FindRef(key),
          key == "---" || key == key_column ? Claim::LastResort : Claim::UsualName};
}

/// The fields that a column claims. Only the user can give it more than one.
TArray<std::pair<std::string, Claim>> claims_of(std::string_view name, const Choices& choices) {
  TArray<std::pair<std::string, Claim>> claims;
  for (const auto& [field, header] : choices) {
    if (!header.empty() && same_name(header, name))
      claims.Add({field, header == name ? Claim::ChosenExactly : Claim::Chosen});
  }
  const auto usual = usual_claim(name);
  if (claims.IsEmpty() && !usual.first.empty() && !choices.contains(usual.first)) claims.Add(usual);
  return claims;
}

}  // namespace

const Names& field_names() {
  static const Names names = [] {
    Names all;
    for (std::size_t at = 0; at < outline_of<NewMonster>.size; ++at)
      all.Emplace(outline_of<NewMonster>.names[at]);
    all.Remove("go");
    return all += {"x", "y", "z", "count"};
  }();
  return names;
}

Choices parse_choices(const Names& words) {
  Choices choices;
  for (const std::string_view word : words) {
    const std::size_t equals = word.find('=');
    const std::string field = usual_claim(word.substr(0, equals)).first;
    if (equals == std::string_view::npos || field.empty())
      reject("--column", word,
             fmt::format("FIELD=HEADER with one of {}", fmt::join(field_names(), ", ")));
    if (!choices.emplace(field, trim(word.substr(equals + 1))).second)
      throw UsageError("--column: " + field + " is given twice");
  }
  return choices;
}

bool same_name(std::string_view one, std::string_view other) {
  return key_of(one) == key_of(other);
}

std::string field_claimed(std::string_view name, const Choices& choices) {
  const auto claims = claims_of(name, choices);
  return claims.IsEmpty() ? "" : claims[0].first;
}

bool is_export(const Names& names) {
  const auto has = [&](const char* name) {
    return names.ContainsByPredicate(std::bind_front(same_name, name));
  };
  return std::ranges::all_of(std::array{"id", "kind", "max_hp", "hp", "team", "flags", "respawn"},
                             has);
}

ColumnPlaces place_columns(const Names& names, const Choices& choices, int32 line) {
  std::map<std::string, TArray<std::pair<Claim, int32>>> claimants;
  for (int32 place = 0; place < names.Num(); ++place) {
    for (const auto& [field, claim] : claims_of(names[place], choices))
      claimants[field].Add({claim, place});
  }
  // The axes stand together against a whole position.
  TArray<std::pair<Claim, int32>> axes;
  for (const char* axis : {"x", "y", "z"}) {
    if (claimants.contains(axis)) axes += claimants[axis];
  }
  if (claimants.contains("pos") && !axes.IsEmpty()) claimants["pos"].Add(std::ranges::min(axes));

  ColumnPlaces places;
  for (auto& [field, all] : claimants) {
    all.Sort();
    if (all.Num() > 1 && all[0].first == all[1].first) {
      throw BadFile(
          line,
          fmt::format(
              "columns {0} and {1} both give {2}; rename one, or choose with --column {2}=HEADER",
              excerpt(names[all[0].second]), excerpt(names[all[1].second]), field));
    }
    const bool is_axis = field == "x" || field == "y" || field == "z";
    const bool loses = is_axis ? places.contains("pos") : field == "pos" && axes.Contains(all[0]);
    if (!loses)
      places[field == "hp" && !claimants.contains("max_hp") ? "max_hp" : field] = all[0].second;
  }
  return places;
}

}  // namespace lasthit::cli::roster
