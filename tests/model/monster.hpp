// The model's monster and effect, and their JSON forms.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <string>

#include "tests/model/walk.hpp"

namespace lasthit::model {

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

inline Points read_points(const Json& list) {
  Points points;
  for (const Json& point : list) points.push_back(read_position(point));
  return points;
}

/// Applies the `unset` and `data` of a request.
inline void change_data(Json& data, const Json& request) {
  for (const Json& name : member(request, "unset")) data.erase(name.get<std::string>());
  data.update(request.value("data", Json::object()));
}

inline Json members_named(const Json& data, const Json& names) {
  Json found = Json::object();
  for (const std::string name : names) {
    if (data.contains(name)) found[name] = data[name];
  }
  return found;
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
  bool is_permanent() const { return given.value("permanent", false); }

  Json listed() const {
    Json all = {{"name", name},
                {"source", source},
                {"every", given.value("every", 0)},
                {"next", next},
                {"times", times ? Json(*times) : Json()}};
    for (const char* pulse : {"damage", "heal", "on_pulse"}) {
      if (given.contains(pulse)) all[pulse] = given.at(pulse);
    }
    if (absorb != 0) all["absorb"] = absorb;
    if (!resist().empty()) all["resist"] = resist();
    if (!flags().empty()) all["flags"] = flag_list(flags());
    if (!type().empty()) all["type"] = type();
    if (given.contains("of")) all["of"] = lower(given.at("of"));
    for (const char* number : {"armor", "speed_percent"}) {
      if (given.value(number, 0) != 0) all[number] = given.at(number);
    }
    if (is_permanent()) all["permanent"] = true;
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
  Int armor = 0;
  float speed = 0;
  Json data = Json::object();
  std::optional<Walk> walk;

  Flags granted() const {
    Flags all;
    for (const Effect& effect : effects) all.merge(effect.flags());
    return hp > 0 ? all : Flags();
  }
  Int all_armor() const {
    Int sum = armor;
    for (const Effect& effect : effects) sum += effect.given.value("armor", 0) * effect.stacks;
    return std::max<Int>(sum, 0);
  }
  double stride() const {
    std::set<Int> percents{0};
    for (const Effect& effect : effects)
      percents.insert(
          std::clamp<Int>(effect.given.value("speed_percent", 0) * effect.stacks, -100, 1000));
    return speed * (1 + (static_cast<double>(*percents.begin()) / 100)) *
           (1 + (static_cast<double>(*percents.rbegin()) / 100));
  }
  void strip_effects() {
    std::erase_if(effects, [](const Effect& effect) { return !effect.is_permanent(); });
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
    if (armor != 0) fields["armor"] = armor;
    if (speed != 0) fields["speed"] = speed;
    if (!data.empty()) fields["data"] = data;
    if (walk) fields["go"] = walk->shown();
    return fields;
  }

  Json effect_summaries() const {
    Json all = Json::array();
    for (const Effect& effect : effects) {
      all.push_back({{"name", effect.name}, {"stacks", effect.stacks}});
      if (effect.ends != 0) all.back()["ends"] = effect.ends;
    }
    return all;
  }

  Json with_fields(const Json& names) const {
    Json all = {{"granted", Json::array()},
                {"shield", 0},
                {"floor", 0},
                {"score", 0.0},
                {"armor", 0},
                {"speed", 0.0},
                {"data", data},
                {"effects", effect_summaries()}};
    all.update(whole());
    Json chosen = {{"id", id}};
    for (const std::string name : names) {
      if (name.starts_with("data.")) {
        chosen["data"].update(members_named(data, {name.substr(5)}));
      } else {
        chosen[name] = all.at(name);
      }
    }
    return chosen;
  }

  /// Takes every field that is given, but `id`, `hp` and `go`.
  void assign(const Json& fields) {
    kind = fields.value("kind", kind);
    max_hp = fields.value("max_hp", max_hp);
    team = fields.value("team", team);
    respawn = fields.value("respawn", respawn);
    floor = fields.value("floor", floor);
    score = fields.value("score", score);
    ledger = fields.value("ledger", ledger);
    armor = fields.value("armor", armor);
    speed = fields.value("speed", speed);
    change_data(data, fields);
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
