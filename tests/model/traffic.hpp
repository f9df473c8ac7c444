// Seeded random requests, the same with every compiler: it uses no standard distribution, and two
// draws share an expression only where the language fixes their order, as inside braces.
#pragma once

#include <cmath>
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

struct Request {
  std::string method;
  Json params;
};

class Traffic {
 public:
  Traffic(const Profile& profile, const Model& model)
      : profile_(profile), model_(model), engine_(profile.seed) {}

  Request next() {
    if (std::ssize(model_.monsters()) < profile_.population && chance(30)) return numbered(spawn());
    if (chance(40)) return read();
    return numbered(write());
  }

 private:
  using Draw = Json (Traffic::*)();

  Int between(Int low, Int high) {
    return low + static_cast<Int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  bool chance(Int percent) { return between(0, 99) < percent; }
  Json one_of(const Json& values) { return *(values.begin() + between(0, std::ssize(values) - 1)); }

  Json several(Draw draw, Int most = 6) {
    Json values = Json::array();
    for (Int left = between(0, most); left > 0; --left) {
      values.push_back(!values.empty() && chance(5) ? values.back() : (this->*draw)());
    }
    return values;
  }
  Json one_or_several(Draw draw) { return chance(50) ? (this->*draw)() : several(draw, 4); }
  void maybe(Int percent, Json& object, const char* name, Draw draw) {
    if (chance(percent)) object[name] = (this->*draw)();
  }

  const Monster& somebody() {
    static const Monster nobody;
    const Monsters& monsters = model_.monsters();
    if (monsters.empty()) return nobody;
    // The first few get more than their share, so that writes pile up on them in a large world.
    const Int choices = std::min<Int>(std::ssize(monsters), chance(30) ? 8 : max_id);
    return std::next(monsters.begin(), between(0, choices - 1))->second;
  }

  Json id() { return chance(85) ? somebody().id : between(0, 3 * profile_.population); }
  Json ids() { return several(&Traffic::id, 12); }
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
    Json names = several(&Traffic::flag, 2);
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

  Json near() {
    const Json pos = chance(50) ? Json(somebody().pos) : position();
    if (chance(15)) return {{"pos", pos}};
    const double edge = std::sqrt(squared_distance(read_position(pos), somebody().pos));
    return {{"pos", pos}, {"radius", one_of({0, 1, 3, 5, 12.5, 30, 150, 1e9, 4e9, edge, edge})}};
  }

  Json query() {
    Json query = Json::object();
    maybe(85, query, "count", &Traffic::count);
    if (chance(20)) return query;
    maybe(50, query, "reverse", &Traffic::boolean);
    query["by"] = one_of({"hp", "percent", "deficit", "distance"});
    Json& where = query["where"] = Json::object();
    maybe(query["by"] == "distance" ? 100 : 35, where, "near", &Traffic::near);
    if (chance(15)) where["kind"] = one_or_several(&Traffic::kind);
    if (chance(20)) where["team"] = one_or_several(&Traffic::team);
    maybe(8, where, "ids", &Traffic::ids);
    maybe(15, where, "not_ids", &Traffic::ids);
    maybe(12, where, "flags", &Traffic::flags);
    maybe(20, where, "not_flags", &Traffic::flags);
    maybe(15, where, "injured", &Traffic::boolean);
    maybe(15, where, "below_percent", &Traffic::percent);
    return query;
  }

  Json fields(Int percent) {
    Json fields = Json::object();
    maybe(percent, fields, "kind", &Traffic::kind);
    maybe(percent, fields, "team", &Traffic::team);
    maybe(percent, fields, "pos", &Traffic::position);
    maybe(percent, fields, "flags", &Traffic::flags);
    maybe(percent, fields, "respawn", &Traffic::respawn);
    return fields;
  }

  Json newcomer() {
    Json monster = fields(85);
    const Int max_hp = up_to(profile_.top_hp);
    monster["max_hp"] = max_hp;
    if (chance(60)) monster["hp"] = up_to(max_hp);
    return monster;
  }

  Json change() {
    Json change = fields(25);
    change["id"] = id();
    for (const char* name : {"hp", "max_hp"}) maybe(30, change, name, &Traffic::hp);
    for (const char* name : {"add_flags", "remove_flags"}) maybe(25, change, name, &Traffic::flags);
    return change;
  }

  Json move() {
    Json move = position();
    move.insert(move.begin(), id());
    return move;
  }

  Json hit() { return chance(50) ? Json{id(), amount()} : Json{id(), amount(), source()}; }

  Json effect() {
    Json effect = {{"name", name()}, {"every", period()}};
    maybe(100, effect, chance(60) ? "damage" : "heal", &Traffic::amount);
    maybe(70, effect, "times", &Traffic::period);
    maybe(40, effect, "restart", &Traffic::boolean);
    return effect;
  }

  Json sourced(Json params) {
    maybe(50, params, "source", &Traffic::source);
    return params;
  }

  Json hits() {
    Json params = {{"hits", several(&Traffic::hit)}};
    if (chance(25)) params = {{"id", id()}, {"amount", amount()}};
    maybe(70, params, "detail", &Traffic::boolean);
    return sourced(params);
  }

  Json cast() {
    Json params = query();
    params["count"] = chance(90) ? Json(between(1, 5)) : count();
    if (chance(30)) {
      params["effect"] = effect();
    } else {
      maybe(100, params, chance(55) ? "damage" : "heal", &Traffic::amount);
    }
    return sourced(params);
  }

  Request spawn() {
    Json monsters = several(&Traffic::newcomer, 4 + profile_.population / 12);
    for (Json& monster : monsters) {
      if (between(0, std::ssize(monsters)) != 0) continue;
      monster["id"] = chance(2) ? between(0, max_id / 2) : between(0, 3 * profile_.population);
    }
    return {"spawn", {{"monsters", monsters}}};
  }

  Request write() {
    switch (between(0, 13)) {
      case 0:
        return {"despawn", {{"ids", several(&Traffic::id, 4)}}};
      case 1:
      case 2:
        return {"update", {{"monsters", several(&Traffic::change)}}};
      case 3:
        return {"move", {{"moves", several(&Traffic::move, 6 + profile_.population / 20)}}};
      case 4:
        return {"damage", hits()};
      case 5:
        return {"heal", hits()};
      case 6:
      case 7:
      case 8:
        return {"cast", cast()};
      case 9:
      case 10:
        return {"effect.add", sourced({{"ids", ids()}, {"effect", effect()}})};
      case 11:
        return {"effect.remove", sourced({{"ids", ids()}, {"name", name()}})};
      default:
        return {"step", chance(80) ? Json::object() : Json{{"ticks", ticks()}}};
    }
  }

  /// Gives some writes a number, which is often stale.
  Request numbered(Request request) {
    if (chance(15)) {
      ++numbered_;
      request.params["once"] = Json::array({one_of({"a", "A"}), numbered_ / 2 + between(0, 2)});
    }
    return request;
  }

  /// Now and then beyond the newest death.
  Json seq() { return std::max<Int>(0, model_.last_death() + between(-20, 2)); }

  Json page(Draw after) {
    Json params = Json::object();
    maybe(80, params, "after", after);
    maybe(95, params, "count", &Traffic::count);
    return params;
  }

  Request with(Request request, const char* name, Draw draw) {
    maybe(50, request.params, name, draw);
    return request;
  }

  Request read() {
    switch (between(0, 19)) {
      case 0:
        return {"get", {{"ids", ids()}}};
      case 1:
        return with({"list", page(&Traffic::id)}, "waiting", &Traffic::boolean);
      case 2:
        return {"deaths", page(&Traffic::seq)};
      case 3:
      case 4:
        return {"effect.list", {{"id", id()}}};
      case 5:
      case 6:
        return {"heap", Json::object()};
      case 7:
        return {"info", Json::object()};
      case 8:
        if (chance(25)) return with({"subscribe", {{"deaths", true}}}, "after", &Traffic::seq);
        return {"subscribe", watched_};
      case 9:
        return {"subscribe", watched_ = query()};
      default:
        return with({"lowest", query()}, "full", &Traffic::boolean);
    }
  }

  Profile profile_;
  const Model& model_;
  std::mt19937_64 engine_;
  Int numbered_ = 0;
  Json watched_ = Json::object();  ///< The last window's query, so that some are shared.
};

}  // namespace lasthit::model
