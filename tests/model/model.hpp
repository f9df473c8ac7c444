// The protocol in its plainest form: no index, no schedule, and no code of the server's.
// It expects parameters of the right shape.
#pragma once

#include <optional>

#include "tests/model/query.hpp"

namespace lasthit::model {

class Model {
 public:
  /// The members that the reply must have: `result` or `error`.
  Json answer(const std::string& method, const Json& params) {
    const Json& once = member(params, "once");
    if (!once.is_null() && writers_.contains(once[0]) && once[1] <= writers_.at(once[0])) {
      return {{"error", {{"code", -32004}, {"data", {{"last", writers_.at(once[0])}}}}}};
    }
    if (conflicts(method, params)) return {{"error", {{"code", -32003}}}};
    if (!once.is_null()) writers_[once[0]] = once[1];
    Json result = run(method, params);
    result["tick"] = tick_;
    return {{"result", result}};
  }

  const Monsters& monsters() const { return monsters_; }
  Int tick() const { return tick_; }
  Int last_death() const { return std::ssize(deaths_); }

  Json rows(const Json& query) {
    const bool full = query.value("full", false);
    Json rows = Json::array();
    for (const Monster* m : rank(monsters_, query)) rows.push_back(full ? m->whole() : m->row());
    return rows;
  }

  Json deaths(Int after, Int count) const {
    const auto first = deaths_.begin() + after;
    return Json::array_t(first, first + std::min(count, last_death() - after));
  }

 private:
  struct Blow {
    bool heals = false;
    Int amount = 0;
    Json source;
  };

  struct Effect {
    Int id = 0;
    std::string name;
    Blow blow;
    Int every = 0;
    std::optional<Int> times;  ///< 0 once it has ended.
    Int next = 0;

    bool is(Int monster, const Json& wanted) const {
      return id == monster && lower(name) == lower(wanted.get<std::string>());
    }
  };

  Json run(const std::string& method, const Json& params) {
    if (method == "spawn") return spawn(params);
    if (method == "despawn") return despawn(params);
    if (method == "update") return update(params);
    if (method == "move") return move(params);
    if (method == "damage" || method == "heal") return hit(params, method == "heal");
    if (method == "cast") return cast(params);
    if (method == "effect.add") return add_effects(params);
    if (method == "effect.remove") return remove_effects(params);
    if (method == "effect.list") return list_effects(params.at("id").get<Int>());
    if (method == "step") return step(params.value("ticks", 1));
    if (method == "get") return get(params);
    if (method == "list") return list(params);
    if (method == "lowest") return {{"monsters", rows(params)}};
    if (method == "info") return info();
    if (method == "subscribe") return subscribe(params);
    if (method != "deaths") return Json::object();
    return {{"deaths", deaths(params.value("after", 0), params.value("count", 1000))},
            {"missed", 0}};
  }

  bool conflicts(const std::string& method, const Json& params) const {
    if (method == "deaths" || method == "subscribe") return params.value("after", 0) > last_death();
    if (method != "spawn") return false;
    std::set<Int> named;
    return std::ranges::any_of(ids_for(params.at("monsters")), [&](Int id) {
      return monsters_.contains(id) || !named.insert(id).second;
    });
  }

  std::vector<Int> ids_for(const Json& entries) const {
    std::vector<Int> ids;
    Int highest = highest_id_;
    for (const Json& entry : entries) {
      ids.push_back(entry.value("id", highest + 1));
      highest = std::max(highest, ids.back());
    }
    return ids;
  }

  static Json lists(std::initializer_list<const char*> names) {
    Json result;
    for (const char* name : names) result[name] = Json::array();
    return result;
  }

  static void add(Json& total, Int amount) { total = total.get<Int>() + amount; }

  enum class Among : std::uint8_t { living, all };

  /// Notes in `result` an id that is missing.
  Monster* find(const Json& id, Among among, Json& result) {
    const auto found = monsters_.find(id.get<Int>());
    if (found != monsters_.end() && (among == Among::all || found->second.hp > 0)) {
      return &found->second;
    }
    result["missing"].push_back(id);
    return nullptr;
  }

  /// Visits the monster that each entry names. `visit` says how much to add to `total`.
  Json for_each(const Json& entries, Among among, const char* total,
                const std::function<Int(Monster&, const Json&)>& visit) {
    Json result = lists({"missing"});
    result[total] = 0;
    for (const Json& entry : entries) {
      const Json& id = entry.is_object() ? entry.at("id") : entry.front();
      if (Monster* monster = find(id, among, result)) add(result[total], visit(*monster, entry));
    }
    return result;
  }

  Json spawn(const Json& params) {
    const std::vector<Int> ids = ids_for(params.at("monsters"));
    auto id = ids.begin();
    for (const Json& entry : params.at("monsters")) {
      Monster& monster = monsters_[*id];
      monster.id = *id++;
      monster.assign(entry);
      monster.hp = entry.value("hp", monster.max_hp);
      highest_id_ = std::max(highest_id_, monster.id);
    }
    return {{"ids", ids}};
  }

  Json despawn(const Json& params) {
    return for_each(params.at("ids"), Among::all, "removed", [&](Monster& m, const Json& id) {
      end_effects(m);
      monsters_.erase(id.get<Int>());
      return 1;
    });
  }

  Json update(const Json& params) {
    return for_each(params.at("monsters"), Among::all, "updated", [](Monster& m, const Json& to) {
      m.assign(to);
      if (m.hp > 0) m.hp = std::min(to.value("hp", m.hp), m.max_hp);
      return 1;
    });
  }

  Json move(const Json& params) {
    return for_each(params.at("moves"), Among::living, "moved", [](Monster& m, const Json& to) {
      m.pos = read_position(to, 1);
      return 1;
    });
  }

  /// The target's row afterwards, with `amount`. The monster may be gone by then.
  Json strike(Monster& monster, const Blow& blow) {
    const Int exposed = monster.invulnerable() ? 0 : monster.hp;
    const Int amount = std::min(blow.amount, blow.heals ? monster.max_hp - monster.hp : exposed);
    monster.hp += blow.heals ? amount : -amount;
    Json target = monster.row();
    target["amount"] = amount;
    if (monster.hp == 0) die(monster, blow.source, blow.amount - amount);
    return target;
  }

  void die(Monster& monster, const Json& source, Int overkill) {
    const Int id = monster.id;
    deaths_.push_back({{"seq", last_death() + 1},
                       {"tick", tick_},
                       {"id", id},
                       {"kind", monster.kind},
                       {"team", monster.team},
                       {"pos", monster.pos},
                       {"source", source},
                       {"overkill", overkill}});
    end_effects(monster);
    monster.returns_at = tick_ + monster.respawn;
    if (monster.respawn == 0) monsters_.erase(id);
  }

  /// Adds to `result` what its `targets` come to.
  static void sum_up(Json& result, bool heals) {
    Int total = 0;
    if (!heals) result["killed"] = Json::array();
    for (const Json& target : result["targets"]) {
      total += target.at("amount").get<Int>();
      if (target.at("hp") == 0) result["killed"].push_back(target.at("id"));
    }
    result[heals ? "healed" : "dealt"] = total;
  }

  Json hit(const Json& params, bool heals) {
    Json result = lists({"missing", "targets"});
    if (!heals) result["immune"] = Json::array();
    const Json single = Json::array({{member(params, "id"), member(params, "amount")}});
    for (const Json& hit : params.value("hits", single)) {
      Monster* monster = find(hit[0], Among::living, result);
      if (monster == nullptr) continue;
      if (!heals && monster->invulnerable()) result["immune"].push_back(hit[0]);
      const Json& source = hit.size() == 3 ? hit[2] : member(params, "source");
      result["targets"].push_back(strike(*monster, {heals, hit[1].get<Int>(), source}));
    }
    sum_up(result, heals);
    if (!params.value("detail", false)) result.erase("targets");
    return result;
  }

  static Blow read_blow(const Json& holder, const Json& source) {
    const bool heals = holder.contains("heal");
    return {heals, holder.value(heals ? "heal" : "damage", Int{0}), source};
  }

  Json cast(const Json& params) {
    const bool lasting = params.contains("effect");
    const Blow blow = read_blow(params, member(params, "source"));
    Json result = lists({"targets"});
    for (Monster* monster : rank(monsters_, params)) {
      if (lasting) add_effect(monster->id, params);
      result["targets"].push_back(strike(*monster, blow));
    }
    if (!lasting) sum_up(result, blow.heals);
    return result;
  }

  void add_effect(Int id, const Json& params) {
    const Json& given = params.at("effect");
    const Blow blow = read_blow(given, member(params, "source"));
    const Int every = given.at("every").get<Int>();
    auto effect = std::ranges::find_if(effects_, [&](const Effect& e) {
      return e.is(id, given.at("name")) && e.blow.source == blow.source && e.times != 0;
    });
    if (effect == effects_.end()) {
      effect = effects_.insert(
          effect, {id, given.at("name").get<std::string>(), blow, every, {}, tick_ + every});
    }
    effect->blow = blow;
    effect->every = every;
    effect->times.reset();
    if (given.contains("times")) effect->times = given.at("times").get<Int>();
    if (given.value("restart", false)) effect->next = tick_ + every;
  }

  void end_effects(const Monster& monster) {
    for (Effect& effect : effects_) {
      if (effect.id == monster.id) effect.times = 0;
    }
  }

  Json add_effects(const Json& params) {
    return for_each(params.at("ids"), Among::living, "applied", [&](Monster& m, const Json&) {
      add_effect(m.id, params);
      return 1;
    });
  }

  Json remove_effects(const Json& params) {
    return for_each(params.at("ids"), Among::living, "removed", [&](Monster& m, const Json&) {
      return static_cast<Int>(std::erase_if(effects_, [&](const Effect& e) {
        return e.is(m.id, params.at("name")) && e.times != 0 &&
               (!params.contains("source") || e.blow.source == params.at("source"));
      }));
    });
  }

  Json list_effects(Int id) const {
    Json result = lists({"effects"});
    for (const Effect& e : effects_) {
      if (e.id != id || e.times == 0) continue;
      result["effects"].push_back({{"name", e.name},
                                   {"source", e.blow.source},
                                   {e.blow.heals ? "heal" : "damage", e.blow.amount},
                                   {"every", e.every},
                                   {"next", e.next},
                                   {"times", e.times ? Json(*e.times) : Json()}});
    }
    return result;
  }

  Json step(Int ticks) {
    for (Int i = 0; i < ticks; ++i) {
      ++tick_;
      for (Effect& effect : effects_) {
        if (effect.next != tick_ || effect.times == 0) continue;
        effect.next += effect.every;
        if (effect.times) --*effect.times;
        strike(monsters_.at(effect.id), effect.blow);
      }
      std::erase_if(effects_, [](const Effect& effect) { return effect.times == 0; });
      for (auto& [id, monster] : monsters_) {
        if (monster.hp == 0 && monster.returns_at == tick_) monster.hp = monster.max_hp;
      }
    }
    return Json::object();
  }

  Json get(const Json& params) {
    Json result = lists({"monsters", "missing"});
    for (const Json& id : params.at("ids")) {
      if (const Monster* m = find(id, Among::living, result)) {
        result["monsters"].push_back(m->whole());
      }
    }
    return result;
  }

  Json list(const Json& params) const {
    const Int after = params.value("after", Int{-1});
    const bool waiting = params.value("waiting", false);
    const std::size_t count = params.value("count", std::size_t{1000});
    Json::array_t page;
    for (const auto& [id, m] : monsters_) {
      if (id > after && (waiting || m.hp > 0) && page.size() < count) page.push_back(m.whole());
    }
    return {{"monsters", page}, {"last_death", last_death()}};
  }

  Json info() const {
    const Int waiting =
        std::ranges::count_if(monsters_, [](const auto& entry) { return entry.second.hp == 0; });
    return {{"monsters", std::ssize(monsters_) - waiting},
            {"waiting", waiting},
            {"last_death", last_death()},
            {"flags", flag_names}};
  }

  Json subscribe(const Json& params) {
    if (params.contains("deaths")) return {{"last_death", last_death()}};
    return {{"last_death", last_death()}, {"monsters", rows(params)}};
  }

  Int tick_ = 0;
  Int highest_id_ = 0;
  Monsters monsters_;
  std::vector<Effect> effects_;  ///< In the order in which they were first added.
  Json::array_t deaths_;
  std::map<Json, Json> writers_;
};

}  // namespace lasthit::model
