// The model's monster, and its JSON forms.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <string>

namespace lasthit::model {

using Json = nlohmann::json;
using Int = std::int64_t;
using Position = std::array<float, 3>;
using Flags = std::set<std::string>;  ///< In lower case.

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
  for (std::size_t i = first; i < numbers.size(); ++i) pos.at(i - first) = numbers[i].get<float>();
  return pos;
}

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

  bool invulnerable() const { return flags.contains("invulnerable"); }

  Json row() const { return {{"id", id}, {"hp", hp}, {"max_hp", max_hp}}; }

  Json whole() const {
    Json fields = row();
    fields.update({{"kind", kind}, {"team", team}, {"pos", pos}, {"respawn", respawn}});
    Json& names = fields["flags"] = Json::array();
    for (const char* name : flag_names) {
      if (flags.contains(lower(name))) names.push_back(name);
    }
    return fields;
  }

  /// Takes every field that is given, but `id` and `hp`.
  void assign(const Json& fields) {
    kind = fields.value("kind", kind);
    max_hp = fields.value("max_hp", max_hp);
    team = fields.value("team", team);
    respawn = fields.value("respawn", respawn);
    if (fields.contains("pos")) pos = read_position(fields.at("pos"));
    if (fields.contains("flags")) flags = read_flags(fields.at("flags"));
    flags.merge(read_flags(member(fields, "add_flags")));
    for (const std::string& flag : read_flags(member(fields, "remove_flags"))) flags.erase(flag);
  }
};

using Monsters = std::map<Int, Monster>;

}  // namespace lasthit::model
