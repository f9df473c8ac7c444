// Seeded random requests.
#pragma once

#include <rules_lua.hpp>

#include "tests/model/random_values.hpp"

namespace lasthit::model {

class Traffic : public RandomValues {
 public:
  using RandomValues::RandomValues;

  Request next() {
    if (std::ssize(model().monsters()) < profile().population && chance(30))
      return numbered(spawn());
    if (chance(40)) return read();
    return numbered(write());
  }

 private:
  using Draw = Json (Traffic::*)();

  Json near() {
    Json near = sphere();
    if (chance(30)) {
      near.erase("pos");
      near["id"] = id();
    }
    if (chance(25)) {
      near["facing"] = one_of({{1, 0}, {1, 1}, {0, -2, 0}, {0.3, -0.4, 5}, {-1e9, 1e-9}});
      near["angle"] = one_of({0, 45.5, 90, 180, 270, 360});
    }
    return near;
  }

  Json sphere() {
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
    if (chance(15)) query["by"] = one_of({"score", "Score", "remaining", "remaining"});
    Json& where = query["where"] = Json::object();
    maybe(query["by"] == "distance" ? 100 : 35, where, "near", &Traffic::near);
    if (chance(15)) where["kind"] = one_or_several(&Traffic::kind);
    if (chance(20)) where["team"] = one_or_several(&Traffic::team);
    maybe(8, where, "ids", &Traffic::ids);
    maybe(15, where, "not_ids", &Traffic::ids);
    maybe(12, where, "flags", &Traffic::flags);
    maybe(20, where, "not_flags", &Traffic::flags);
    maybe(15, where, "injured", &Traffic::boolean);
    maybe(10, where, "going", &Traffic::boolean);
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
    if (chance(60)) {
      maybe(percent / 2, fields, "resist", &Traffic::resist);
      maybe(percent / 3, fields, "floor", &Traffic::floor);
      maybe(percent, fields, "score", &Traffic::score);
      maybe(percent, fields, "home", &Traffic::home);
      if (chance(percent)) fields["ledger"] = chance(80);
    }
    maybe(percent / 4, fields, "armor", &Traffic::armor);
    maybe(percent / 2, fields, "data", &Traffic::data);
    maybe(percent, fields, "speed", &Traffic::speed);
    maybe(35, fields, "go", &Traffic::order);
    return fields;
  }

  Json newcomer() {
    Json monster = fields(85);
    const Int max_hp = up_to(profile().top_hp);
    monster["max_hp"] = max_hp;
    if (chance(60)) monster["hp"] = up_to(max_hp);
    return monster;
  }

  Json change() {
    Json change = fields(25);
    change["id"] = id();
    for (const char* name : {"hp", "max_hp"}) maybe(30, change, name, &Traffic::hp);
    for (const char* name : {"add_flags", "remove_flags"}) maybe(25, change, name, &Traffic::flags);
    if (chance(15)) change["reset"] = chance(85);
    maybe(15, change, "unset", &Traffic::data_names);
    return change;
  }

  Json move() {
    Json move = position();
    move.insert(move.begin(), id());
    if (move.size() == 4 && chance(40)) move.push_back(score());
    return move;
  }

  Json hit() { return chance(50) ? Json{id(), amount()} : Json{id(), amount(), source()}; }

  Json effect() {
    Json effect = {{"name", name()}, {"every", period()}};
    maybe(100, effect, chance(60) ? "damage" : "heal", &Traffic::amount);
    if (chance(12)) effect = {{"name", name()}, {"every", period()}, {"on_pulse", "drip"}};
    maybe(70, effect, "times", &Traffic::period);
    maybe(40, effect, "restart", &Traffic::boolean);
    if (chance(60)) add_modifiers(effect);
    if (chance(12)) {
      for (const char* name : {"lasts", "times", "absorb", "type"}) effect.erase(name);
      effect["permanent"] = true;
    }
    return effect;
  }

  /// Mostly the last one again, on the same monsters, with another duration or strength.
  Json dose() {
    if (dosing_.is_null() || !chance(50))
      return dosing_ = sourced({{"ids", ids()}, {"effect", effect()}});
    Json& effect = dosing_["effect"];
    for (const char* name : {"lasts", "times", "permanent"}) effect.erase(name);
    maybe(70, effect, "lasts", &Traffic::period);
    if (effect.contains("every")) maybe(70, effect, "times", &Traffic::period);
    if (effect.contains("every")) maybe(20, effect, "every", &Traffic::period);
    if (effect.contains("absorb")) maybe(100, effect, "absorb", &Traffic::hp);
    return dosing_;
  }

  void add_modifiers(Json& effect) {
    if (chance(50)) {
      effect = {{"name", name()}};
      maybe(100, effect, "flags", &Traffic::flags);
    }
    maybe(45, effect, "absorb", &Traffic::hp);
    maybe(30, effect, "resist", &Traffic::resist);
    maybe(20, effect, "flags", &Traffic::flags);
    maybe(25, effect, "armor", &Traffic::effect_armor);
    maybe(40, effect, "speed_percent", &Traffic::speed_percent);
    maybe(60, effect, "lasts", &Traffic::period);
    maybe(50, effect, "max_stacks", &Traffic::stacks);
    if (effect.contains("absorb")) maybe(40, effect, "type", &Traffic::type);
    add_type_and_share(effect);
  }

  /// For a cast or an effect.
  void add_type_and_share(Json& holder) {
    if (holder.contains("damage")) maybe(50, holder, "type", &Traffic::type);
    for (const char* name : {"damage", "heal"}) {
      if (holder.contains(name) && chance(25)) holder.update({{name, share()}, {"of", share_of()}});
    }
  }

  Json sourced(Json params) {
    maybe(50, params, "source", &Traffic::source);
    return params;
  }

  Json hits(bool heals) {
    Json params = {{"hits", several(&Traffic::hit)}};
    if (chance(25)) params = {{"id", id()}, {"amount", amount()}};
    maybe(70, params, "detail", &Traffic::boolean);
    if (!heals && chance(50)) params["type"] = type();
    if (!heals && !params.contains("type") && chance(30)) params["pure"] = chance(90);
    if (params.contains("hits") && chance(25)) {
      params["of"] = share_of();
      for (Json& hit : params["hits"]) hit[1] = share();
    }
    return sourced(params);
  }

  Json cast() {
    Json params = with_fields(query());
    params["count"] = chance(90) ? Json(between(1, 5)) : count();
    if (chance(30)) {
      params["effect"] = effect();
    } else {
      maybe(100, params, chance(55) ? "damage" : "heal", &Traffic::amount);
      if (chance(80)) add_type_and_share(params);
      if (params.contains("damage") && !params.contains("type") && chance(30))
        params["pure"] = true;
    }
    const Json centre = member(member(member(params, "where"), "near"), "id");
    if (centre.is_null() || chance(30)) return sourced(params);
    params["source"] = centre;
    return params;
  }

  Json recast() { return chance(90) ? casting_ : casting_ = cast(); }

  Request spawn() {
    Json monsters = several(&Traffic::newcomer, 4 + profile().population / 12);
    for (Json& monster : monsters) {
      if (between(0, std::ssize(monsters)) != 0) continue;
      monster["id"] = chance(2) ? between(0, max_id / 2) : between(0, 3 * profile().population);
    }
    return {"spawn", {{"monsters", monsters}}};
  }

  Request drain() {
    Json args = {{"hero", id()}, {"damage", amount()}};
    if (chance(30)) args["fails"] = true;
    return {"call", {{"name", "drain"}, {"args", args}}};
  }

  Request write() {
    switch (between(0, 18)) {
      case 14:
        if (chance(70)) return drain();
        return {"script.set", {{"source", chance(85) ? embedded::rules_lua : ""}}};
      case 15:
        return drain();
      case 12:
        if (chance(15)) return {"path.remove", {{"name", path_name()}}};
        return {"path.set", {{"name", path_name()}, {"points", path_points()}}};
      case 13:
        return with(with({"data.set", Json::object()}, "data", &Traffic::data), "unset",
                    &Traffic::data_names);
      case 0:
        return {"despawn", {{"ids", several(&Traffic::id, 4)}}};
      case 1:
      case 2:
        return {"update", {{"monsters", several(&Traffic::change)}}};
      case 3:
        return {"move", {{"moves", several(&Traffic::move, 6 + profile().population / 20)}}};
      case 4:
        return {"damage", hits(false)};
      case 5:
        return {"heal", hits(true)};
      case 6:
      case 7:
      case 8:
        return {"cast", chance(35) ? recast() : cast()};
      case 9:
      case 10:
        return {"effect.add", dose()};
      case 11:
        return {"effect.remove", sourced({{"ids", ids()}, {"name", name()}})};
      default:
        return {"step", chance(80) ? Json::object() : Json{{"ticks", ticks()}}};
    }
  }

  /// Gives some writes a number, which is often stale. One that the same method has used is resent.
  Request numbered(Request request) {
    if (!chance(15)) return request;
    ++numbered_;
    request.params["once"] = Json::array({one_of({"a", "A"}), numbered_ / 2 + between(0, 2)});
    const Request* first = model().applied_as(request.params["once"]);
    return first != nullptr && (first->method == request.method || chance(50)) ? *first : request;
  }

  /// Now and then beyond the newest death.
  Json seq() { return std::max<Int>(0, model().last_death() + between(-20, 2)); }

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

  Json with_fields(Json query) {
    if (chance(50)) query["fields"] = several(&Traffic::field);
    return query;
  }

  Json view() {
    Json view = with_fields(query());
    if (!view.contains("count")) view["count"] = 100;
    if (chance(50)) view["delta"] = chance(90);
    if (view.value("delta", false)) maybe(60, view, "kinds", &Traffic::event_kinds);
    if (chance(20)) view["every"] = ticks();
    return view;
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
        if (chance(50)) return with({"data.get", Json::object()}, "names", &Traffic::data_names);
        return {one_of({"info", "path.list", "script.get"}), Json::object()};
      case 8:
        if (chance(25)) return with({"subscribe", {{"deaths", true}}}, "after", &Traffic::seq);
        if (chance(20)) return {"subscribe", {{"data", data_names()}}};
        if (chance(40))
          return with(with({"subscribe", {{"events", true}}}, "ids", &Traffic::ids), "kinds",
                      &Traffic::event_kinds);
        return {"subscribe", watched_};
      case 9:
        return {"subscribe", watched_ = view()};
      default:
        if (chance(25)) return {"lowest", chance(85) ? asked_ : asked_ = with_fields(query())};
        return with({"lowest", query()}, "full", &Traffic::boolean);
    }
  }

  Int numbered_ = 0;
  Json watched_ = Json::object();  ///< The last window's query, so that some are shared.
  Json dosing_;
  Json asked_ = Json::object();  ///< These two come again and again, as a game's would.
  Json casting_ = {{"count", 2}, {"by", "percent"}, {"damage", 1}};
};

}  // namespace lasthit::model
