// A query, answered by filtering every monster and sorting all that are left.
#pragma once

#include <cmath>
#include <functional>
#include <numbers>

#include "tests/model/combat.hpp"

namespace lasthit::model {

using Test = std::function<bool(const Monster&)>;
using Order = std::function<bool(const Monster&, const Monster&)>;

inline double squared_distance(const Position& a, const Position& b) {
  const auto square = [&](std::size_t axis) {
    const double gap = static_cast<double>(a.at(axis)) - static_cast<double>(b.at(axis));
    return gap * gap;
  };
  return (square(0) + square(1)) + square(2);
}

inline Test number_test(const Json& value, Int Monster::* field, bool wanted) {
  std::set<Int> numbers;
  for (const Json& number : value) numbers.insert(number.get<Int>());
  return [=](const Monster& m) { return numbers.contains(m.*field) == wanted; };
}

inline Test kind_test(const Json& value) {
  std::set<std::string> kinds;
  for (const Json& kind : value) kinds.insert(lower(kind.get<std::string>()));
  return [=](const Monster& m) { return kinds.contains(lower(m.kind)); };
}

inline Test flags_test(const Json& value, bool wanted) {
  return [wanted, flags = read_flags(value)](const Monster& m) {
    return std::ranges::all_of(flags,
                               [&](const std::string& flag) { return m.has_flag(flag) == wanted; });
  };
}

inline bool is_in_cone(const Position& pos, const Position& centre, const Json& near) {
  const Position facing = read_position(near.at("facing"));
  double along = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
    along += (double{pos.at(axis)} - centre.at(axis)) * facing.at(axis);
  // In doubles, the cosine of a right angle is 6e-17, which shows at a distance of 10^9.
  const auto cosine = static_cast<double>(
      std::cos(near.at("angle").get<double>() * std::numbers::pi_v<long double> / 360));
  return along >= (cosine - 1e-9) * std::sqrt(squared_distance(pos, centre)) *
                      std::sqrt(squared_distance(facing, {}));
}

inline Test near_test(const Json& near) {
  const Position centre = read_position(near.at("pos"));
  const double radius = near.value("radius", 1e100);
  return [=](const Monster& m) {
    return squared_distance(m.pos, centre) <= radius * radius &&
           (!near.contains("facing") || is_in_cone(m.pos, centre, near));
  };
}

inline Test where_test(const std::string& name, const Json& value) {
  if (name == "kind") return kind_test(value);
  if (name == "team") return number_test(value, &Monster::team, true);
  if (name == "ids" || name == "not_ids") return number_test(value, &Monster::id, name == "ids");
  if (name == "flags" || name == "not_flags") return flags_test(value, name == "flags");
  if (name == "near") return near_test(value);
  if (name == "going")
    return [wanted = value.get<bool>()](const Monster& m) { return m.walk.has_value() == wanted; };
  if (name == "injured") {
    return [wanted = value.get<bool>()](const Monster& m) { return (m.hp < m.max_hp) == wanted; };
  }
  return [percent = value.get<Int>()](const Monster& m) { return m.hp * 100 < percent * m.max_hp; };
}

inline Order order_of(const Json& query) {
  __extension__ using Wide = __int128;
  const std::string by = lower(query.value("by", "hp"));
  if (by == "score") return [](const Monster& a, const Monster& b) { return a.score < b.score; };
  if (by == "hp") return [](const Monster& a, const Monster& b) { return a.hp < b.hp; };
  if (by == "remaining")
    return [](const Monster& a, const Monster& b) {
      return a.walk->remaining() < b.walk->remaining();
    };
  if (by == "percent") {
    return [](const Monster& a, const Monster& b) {
      return Wide{a.hp} * b.max_hp < Wide{b.hp} * a.max_hp;
    };
  }
  if (by == "deficit") {
    return [](const Monster& a, const Monster& b) { return a.max_hp - a.hp > b.max_hp - b.hp; };
  }
  const Position centre = read_position(query.at("where").at("near").at("pos"));
  return [=](const Monster& a, const Monster& b) {
    return squared_distance(a.pos, centre) < squared_distance(b.pos, centre);
  };
}

/// The query's answer. A cast's `damage` or `heal` narrows it.
inline std::vector<Monster*> rank(Monsters& monsters, Json query) {
  std::vector<Monster*> found;
  const Json centre = member(member(member(query, "where"), "near"), "id");
  const bool has_caster = !centre.is_null() && centre == member(query, "source");
  if (!centre.is_null()) {
    if (!monsters.contains(centre) || (has_caster && monsters.at(centre).hp == 0)) return found;
    query["where"]["near"]["pos"] = monsters.at(centre).pos;
  }
  for (auto& [id, monster] : monsters) {
    if (monster.hp > 0) found.push_back(&monster);
  }
  const auto keep = [&](const Test& test) {
    std::erase_if(found, [&](const Monster* m) { return !test(*m); });
  };
  for (const auto& item : member(query, "where").items()) {
    keep(where_test(item.key(), item.value()));
  }
  if (query.contains("damage")) {
    keep([&](const Monster& m) { return resistance(m, read_blow(query, {})) < 100; });
    if (has_caster) keep([&](const Monster& m) { return m.id != centre; });
  }
  if (query.contains("heal")) keep([](const Monster& m) { return m.hp < m.max_hp; });
  if (member(query, "by") == "remaining")
    keep([](const Monster& m) { return m.walk && m.walk->remaining(); });

  const Order before = order_of(query);
  const bool reverse = query.value("reverse", false);
  // Stable, so ties stay in the map's order of rising id.
  std::ranges::stable_sort(found, [&](const Monster* a, const Monster* b) {
    return reverse ? before(*b, *a) : before(*a, *b);
  });
  found.resize(std::min(found.size(), query.value("count", std::size_t{100})));
  return found;
}

}  // namespace lasthit::model
