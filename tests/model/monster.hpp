// The model's monster and effect, and their JSON forms.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace lasthit::model {

using Json = nlohmann::json;
using Int = std::int64_t;
using Position = std::array<float, 3>;
using Flags = std::set<std::string>;  ///< In lower case.
using Resist = std::map<std::string, Int>;

inline constexpr Int max_amount = 10'000'000'000;
inline constexpr Int max_id = (Int{1} << 53) - 1;
inline constexpr const char* game_flags = "Stunned,onFire";
inline constexpr std::array flag_names{"Elite",        "Boss",    "Flying", "Undead",
                                       "Invulnerable", "Stunned", "onFire"};

inline std::string lower(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

/// A member, or null. A loop over null runs no times.
inline const Json& member(const Json& object, const char* name) {
  static const Json absent;
  return object.contains(name) ? object.at(name) : absent;
}

inline Flags read_flags(const Json& value) {
  std::string text;
  for (const Json& name : value) text += lower(name.get<std::string>()) + " ";
  std::ranges::replace(text, '|', ' ');
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  Flags flags;
  for (std::string word; words >> word;) flags.insert(word);
  flags.erase("none");
  return flags;
}

inline Position read_position(const Json& numbers, std::size_t first = 0) {
  Position pos{};
  for (std::size_t i = first; i < std::min(numbers.size(), first + 3); ++i)
    pos.at(i - first) = numbers[i].get<float>();
  return pos;
}

inline Json flag_list(const Flags& flags) {
  Json names = Json::array();
  for (const char* name : flag_names) {
    if (flags.contains(lower(name))) names.push_back(name);
  }
  return names;
}

inline Resist read_resist(const Json& object) {
  Resist resist;
  for (const auto& item : object.items()) {
    if (item.value() != 0) resist[lower(item.key())] = item.value().get<Int>();
  }
  return resist;
}

struct Effect {
  Int age = 0;  ///< Rises with each new effect in the world.
  std::string name;
  Json source;
  Json given;  ///< Its members in the last request that added it.
  std::optional<Int> times;
  Int next = 0;  ///< These three are 0 if it has none.
  Int ends = 0;
  Int absorb = 0;
  Int stacks = 1;

  bool is_named(const Json& wanted) const {
    return lower(name) == lower(wanted.get<std::string>());
  }
  std::string type() const { return lower(given.value("type", "")); }
  Resist resist() const { return read_resist(member(given, "resist")); }
  Flags flags() const { return read_flags(member(given, "flags")); }

  Json listed() const {
    Json all = {{"name", name},
                {"source", source},
                {"every", given.value("every", 0)},
                {"next", next},
                {"times", times ? Json(*times) : Json()}};
    for (const char* pulse : {"damage", "heal"}) {
      if (given.contains(pulse)) all[pulse] = given.at(pulse);
    }
    if (absorb != 0) all["absorb"] = absorb;
    if (!resist().empty()) all["resist"] = resist();
    if (!flags().empty()) all["flags"] = flag_list(flags());
    if (!type().empty()) all["type"] = type();
    if (given.contains("of")) all["of"] = lower(given.at("of"));
    if (ends != 0) all["ends"] = ends;
    if (given.value("max_stacks", 1) > 1)
      all.update({{"stacks", stacks}, {"max_stacks", given.at("max_stacks")}});
    return all;
  }
};

struct Monster {
  Int id = 0;
  std::string kind = "Monster";
  Int max_hp = 0;
  Int hp = 0;  ///< 0 while it waits.
  Int team = 0;
  Position pos{};
  Flags flags;
  Int respawn = 0;
  Int returns_at = 0;
  Resist resist;
  Int floor = 0;
  float score = 0;
  std::optional<Position> home;
  bool ledger = false;
  std::vector<std::pair<Json, Int>> credit;
  std::vector<Effect> effects;  ///< Oldest first.

  Flags granted() const {
    Flags all;
    for (const Effect& effect : effects) all.merge(effect.flags());
    return all;
  }
  bool has_flag(const std::string& flag) const {
    return flags.contains(flag) || granted().contains(flag);
  }
  Int shield() const {
    Int sum = 0;
    for (const Effect& effect : effects) sum += effect.absorb;
    return sum;
  }
  Json credit_list() const {
    Json list = Json::array();
    for (const auto& [source, taken] : credit) list.push_back(Json::array({source, taken}));
    return list;
  }

  Json row() const { return {{"id", id}, {"hp", hp}, {"max_hp", max_hp}}; }

  Json whole() const {
    Json fields = row();
    fields.update({{"kind", kind},
                   {"team", team},
                   {"pos", pos},
                   {"respawn", respawn},
                   {"flags", flag_list(flags)}});
    if (!resist.empty()) fields["resist"] = resist;
    if (floor != 0) fields["floor"] = floor;
    if (score != 0) fields["score"] = score;
    if (home) fields["home"] = *home;
    if (ledger) fields["ledger"] = true;
    if (shield() != 0) fields["shield"] = shield();
    if (!granted().empty()) fields["granted"] = flag_list(granted());
    if (!credit.empty()) fields["credit"] = credit_list();
    return fields;
  }

  Json with_fields(const Json& names) const {
    Json all = {{"granted", Json::array()}, {"shield", 0}, {"floor", 0}, {"score", 0.0}};
    all.update(whole());
    Json chosen = {{"id", id}};
    for (const Json& name : names)
      chosen[name.get<std::string>()] = all.at(name.get<std::string>());
    return chosen;
  }

  /// Takes every field that is given, but `id` and `hp`.
  void assign(const Json& fields) {
    kind = fields.value("kind", kind);
    max_hp = fields.value("max_hp", max_hp);
    team = fields.value("team", team);
    respawn = fields.value("respawn", respawn);
    floor = fields.value("floor", floor);
    score = fields.value("score", score);
    ledger = fields.value("ledger", ledger);
    if (!ledger) credit.clear();
    if (fields.contains("resist")) resist = read_resist(fields.at("resist"));
    if (fields.contains("home")) home = read_position(fields.at("home"));
    if (member(fields, "home") == Json::array()) home.reset();
    if (fields.contains("pos")) pos = read_position(fields.at("pos"));
    if (fields.contains("flags")) flags = read_flags(fields.at("flags"));
    flags.merge(read_flags(member(fields, "add_flags")));
    for (const std::string& flag : read_flags(member(fields, "remove_flags"))) flags.erase(flag);
  }
};

using Monsters = std::map<Int, Monster>;

}  // namespace lasthit::model
