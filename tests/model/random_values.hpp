// Seeded random values, the same with every compiler: it uses no standard distribution, and two
// draws share an expression only where the language fixes their order, as inside braces.
#pragma once

#include <random>

#include "tests/model/model.hpp"

namespace lasthit::model {

struct Profile {
  std::uint64_t seed = 1;
  int requests = 2000;
  Int population = 30;
  Int top_hp = 6;
  Int k = 100;
};

class RandomValues {
 public:
  RandomValues(const Profile& profile, const Model& model)
      : profile_(profile), model_(&model), engine_(profile.seed) {}

  const Profile& profile() const { return profile_; }
  const Model& model() const { return *model_; }

  Int between(Int low, Int high) {
    return low + static_cast<Int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  bool chance(Int percent) { return between(0, 99) < percent; }
  Json one_of(const Json& values) { return *(values.begin() + between(0, std::ssize(values) - 1)); }

  template <typename Self>
  Json call(Json (Self::*draw)()) {
    return (static_cast<Self*>(this)->*draw)();
  }
  Json several(auto draw, Int most = 6) {
    Json values = Json::array();
    for (Int left = between(0, most); left > 0; --left) {
      values.push_back(!values.empty() && chance(5) ? values.back() : call(draw));
    }
    return values;
  }
  Json one_or_several(auto draw) { return chance(50) ? call(draw) : several(draw, 4); }
  void maybe(Int percent, Json& object, const char* name, auto draw) {
    if (chance(percent)) object[name] = call(draw);
  }

  const Monster& somebody() {
    static const Monster nobody;
    const Monsters& monsters = model_->monsters();
    if (monsters.empty()) return nobody;
    // The first few get more than their share, so that writes pile up on them in a large world.
    const Int choices = std::min<Int>(std::ssize(monsters), chance(30) ? 8 : max_id);
    return std::next(monsters.begin(), between(0, choices - 1))->second;
  }

  Json id() { return chance(85) ? somebody().id : between(0, 3 * profile_.population); }
  Json ids() { return several(&RandomValues::id, 12); }
  Json boolean() { return chance(50); }
  Json source() { return one_of({0, 1, 2, max_id}); }
  Json team() { return one_of({0, 1, 1, 2, 3, 65535}); }
  Json kind() { return one_of({"Orc", "orc", "ORC", "Imp", "monster", "Élf", "élf", "a\"b"}); }
  Json name() { return one_of({"Poison", "poison", "Regen", "burn"}); }
  Json ticks() { return one_of({1, 1, 1, 2, 2, 3, 5, 9, 70, 300}); }
  Json period() { return chance(2) ? Json(2'147'483'647) : ticks(); }
  Json respawn() { return chance(25) ? Json(0) : period(); }
  Json percent() { return chance(50) ? one_of({1, 25, 50, 100}) : Json(between(1, 100)); }
  Json count() { return chance(70) ? Json(between(1, 12)) : one_of({16, 17, 33, 100, 101}); }
  Json flag() { return one_of(flag_names); }

  /// Often close to `top`, where ratios differ by less than a double can tell.
  Int up_to(Int top) { return between(chance(50) ? std::max<Int>(1, top - 5) : 1, top); }
  Json hp() { return up_to(profile_.top_hp); }
  Json amount() {
    if (chance(15)) return one_of({0, max_amount});
    return between(1, chance(50) ? 3 : profile_.top_hp);
  }

  Json flags() {
    Json names = several(&RandomValues::flag, 2);
    if (chance(50)) return names;
    if (names.empty()) return one_of({"", "None"});
    const auto separator = one_of({" | ", ","}).get<std::string>();
    std::string text;
    for (const Json& name : names) {
      text += (text.empty() ? "" : separator) + name.get<std::string>();
    }
    return chance(50) ? lower(text) : text;
  }

  /// Mostly a lattice, for equal distances; else fractions, a far cluster or the map's very edge.
  Json position() {
    const Int shape = between(0, 9);
    Json pos = Json::array();
    for (Int axes = between(2, 3); axes > 0; --axes) {
      if (shape < 4) {
        pos.push_back(between(-6, 6));
      } else if (shape < 7) {
        pos.push_back(static_cast<double>(between(-3000, 3000)) / 10);
      } else if (shape < 9) {
        pos.push_back(between(-40, 40) + 16'777'216);
      } else {
        pos.push_back(one_of({-1e9, 1e9, 0, 1e-30, between(-1'000'000'000, 1'000'000'000)}));
      }
    }
    return pos;
  }

  Json type() { return one_of({"fire", "Fire", "ice", "a.b_3"}); }
  Json share_of() { return one_of({"max_hp", "hp", "deficit", "Max_HP"}); }
  Json share() { return one_of({0, 1, 1'000, 3'333, 5'000, 10'000}); }
  Json floor() { return chance(40) ? Json(0) : hp(); }
  Json score() { return one_of({0, 1, 1, -1, 2.5, -0.1, 1e9, -1e9, between(-50, 50)}); }
  Json home() { return chance(25) ? Json::array() : position(); }
  Json stacks() { return one_of({1, 2, 3, 1'000}); }

  Json field() {
    return one_of({"hp", "max_hp", "kind", "team", "pos", "flags", "granted", "shield", "floor",
                   "score", "armor", "speed", "effects", "data", "data.a", "data.A"});
  }

  Json armor() { return one_of({0, 1, 25, 100, 1'000'000}); }
  Json effect_armor() { return one_of({0, 30, -20, -1'000'000, 1'000'000}); }
  Json event_kinds() { return several(&RandomValues::event_kind); }
  Json event_kind() {
    return one_of({"damage", "heal", "expire", "floor", "death", "return", "reset", "arrive",
                   "emit", "script_error"});
  }
  Json data_name() { return one_of({"a", "A", "b.c", "é\""}); }
  Json data_names() { return several(&RandomValues::data_name, 3); }
  Json data() {
    Json data = Json::object();
    for (const std::string name : data_names())
      data[name] = one_of({0, 1, -2.5, max_id, true, false, "", "x", "X"});
    return data;
  }

  // Walks keep to a lattice of fractions of two, on which neither floats nor doubles round. So the
  // server must agree to the last bit. walking_test.cpp has the rest.

  Json speed() { return one_of({0, 0.25, 1, 1, 2.5, 70}); }
  Json speed_percent() { return one_of({0, -25, -50, -100, 25, 100, 1'000}); }
  Json path_name() { return one_of({"lane", "Lane", "ring"}); }
  /// Round a rectangle, with repeated points.
  Json path_points() {
    const std::array<Int, 3> sizes{between(-6, 6), between(1, 30), between(0, 20)};
    const auto [start, width, height] = sizes;
    Json points = {{start, 0}, {start + width, 0}};
    if (chance(70))
      points.insert(points.end(),
                    {{start + width, height}, {start + width, height}, {start, height}});
    return points;
  }
  Json order() {
    Json order = {{"path", path_name()}};
    if (chance(10) || (!model_->movement().paths.contains(order["path"]) && chance(97)))
      return Json::object();
    if (chance(60)) order["at"] = one_of({0, 0.5, 3, 17.25, 1'000});
    if (chance(50)) order["loop"] = boolean();
    return order;
  }

  Json resist() {
    Json resist = Json::object();
    for (const char* name : {"all", "FIRE", "ice"}) {
      if (chance(40)) resist[name] = one_of({0, 10, 30, 50, 50, 95, 100, -20, -100, -1'000});
    }
    return resist;
  }

 private:
  Profile profile_;
  const Model* model_;
  std::mt19937_64 engine_;
};

}  // namespace lasthit::model
