// The protocol in its plainest form: no index, no schedule, and no code of the server's.
// It expects parameters of the right shape.
#pragma once

#include <deque>
#include <span>

#include "tests/model/movement.hpp"

namespace lasthit::model {

/// Whether these parameters of `subscribe` are those of a query, or of data.
inline bool is_view(const Json& params) {
  return !params.contains("deaths") && !params.contains("events");
}

/// The member that holds such a subscription's answer.
inline const char* answer_name(const Json& params) {
  return params.contains("data") ? "data" : "monsters";
}

/// Whether a list that may be left out lets this value through.
inline bool allows(const Json& list, const Json& value) {
  return list.is_null() || std::find(list.begin(), list.end(), value) != list.end();
}

struct Request {
  std::string method;
  Json params;
};

class Model {
 public:
  /// The members that the reply must have: `result` or `error`.
  Json answer(const std::string& method, const Json& params) {
    const Json& once = member(params, "once");
    if (is_stale(once)) return answer_again(method, params);
    if (const char* reason = conflict(method, params)) return error(-32003, {{"reason", reason}});
    if (method == "call" && params["args"].contains("fails"))
      return error(-32007, {{"reason", "script_failed"}});
    Json result = run(method, params);
    run_hooks();
    result["tick"] = tick_;
    if (!once.is_null()) writers_[once[0]][once[1]] = {{method, params}, result};
    return {{"result", result}};
  }

  /// Whether this is a `once` whose number is not above its writer's highest.
  bool is_stale(const Json& once) const {
    return !once.is_null() && writers_.contains(once[0]) && once[1] <= highest_of(once[0]);
  }
  /// The request that had this `once` and was applied, or null.
  const Request* applied_as(const Json& once) const {
    if (!is_stale(once) || !writers_.at(once[0]).contains(once[1])) return nullptr;
    return &writers_.at(once[0]).at(once[1]).request;
  }

  const Monsters& monsters() const { return monsters_; }
  Int tick() const { return tick_; }
  const Movement& movement() const { return movement_; }
  Int last_death() const { return std::ssize(deaths_); }

  Json rows(const Json& query) {
    if (query.contains("data")) return members_named(data_, query["data"]);
    const bool full = query.value("full", false);
    Json rows = Json::array();
    for (const Monster* m : rank(monsters_, query)) {
      const bool has_fields = query.contains("fields");
      rows.push_back(has_fields ? m->with_fields(query.at("fields")) : m->row());
      if (full) rows.back() = m->whole();
    }
    return rows;
  }

  Json deaths(Int after, Int count) const {
    const auto first = deaths_.begin() + after;
    return Json::array_t(first, first + std::min(count, last_death() - after));
  }

  /// The combat log since the start.
  const Json::array_t& events() const { return events_; }
  /// Those from `first` on that the subscription asks for.
  Json::array_t events_for(const Json& subscription, std::size_t first) const {
    Json::array_t wanted;
    for (const Json& event : std::span(events_).subspan(first)) {
      const bool is_for_all = !event.contains("id") && subscription.contains("events");
      if ((is_for_all || allows(member(subscription, "ids"), member(event, "id"))) &&
          allows(member(subscription, "kinds"), event.at("event")))
        wanted.push_back(event);
    }
    return wanted;
  }

 private:
  struct AppliedWrite {
    Request request;
    Json result;
  };

  static Json error(int code, const Json& data) {
    return {{"error", {{"code", code}, {"data", data}}}};
  }

  Int highest_of(const Json& writer) const { return writers_.at(writer).rbegin()->first; }

  /// It keeps every result, so it stands for the server only up to 1,024 writes a writer.
  Json answer_again(const std::string& method, const Json& params) const {
    const Json& once = params.at("once");
    const Request* first = applied_as(once);
    if (first != nullptr && first->method == method && first->params == params)
      return {{"result", writers_.at(once[0]).at(once[1]).result}};
    const char* reason = first != nullptr ? "number_reused" : "not_applied";
    return error(-32004, {{"reason", reason}, {"last", highest_of(once[0])}});
  }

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
    if (method.starts_with("path.")) return run_on_paths(method, params);
    if (method.starts_with("data.")) return run_on_data(method, params);
    if (method.starts_with("script.") || method == "call") return run_on_script(method, params);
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

  Json run_on_paths(const std::string& method, const Json& params) {
    if (method == "path.remove") return {{"removed", movement_.paths.erase(params["name"])}};
    if (method == "path.set") {
      movement_.paths[params["name"]] = read_points(params["points"]);
      return Json::object();
    }
    Json result = lists({"paths"});
    for (const auto& [name, points] : movement_.paths)
      result["paths"].push_back(
          {{"name", name}, {"points", points}, {"length", length_of(exactly(points[0]), points)}});
    return result;
  }

  Json run_on_data(const std::string& method, const Json& params) {
    if (method == "data.get")
      return {{"data", params.contains("names") ? members_named(data_, params["names"]) : data_}};
    change_data(data_, params);
    return Json::object();
  }

  // The only script is rules.lua. These three functions are its twin.

  Json run_on_script(const std::string& method, const Json& params) {
    if (method == "script.set") script_ = params["source"];
    if (method != "call")
      return method == "script.get" ? Json{{"source", script_}} : Json::object();
    const Json& hero = params["args"]["hero"];
    const Int dealt =
        cast({{"count", 1}, {"damage", params["args"]["damage"]}, {"source", hero}})["dealt"];
    hit({{"id", hero}, {"amount", dealt / 5}}, true);
    return {{"value", dealt}};
  }

  void run_hooks() {
    for (; !line_.empty(); line_.pop_front()) {
      const Json& cause = line_.front();
      if (cause.contains("age")) run_pulse(cause);
      if (script_.empty() || !cause.contains("event")) continue;
      if (cause["event"] == "floor")
        log("emit", cause["id"], {{"name", "floor"}, {"data", cause["hp"]}});
      if (cause["event"] == "reset") log_failure("on_reset");
      if (cause["event"] != "death") continue;
      data_["coins"] = data_.value("coins", 0) + 1;
      if (cause["seq"].get<Int>() % 3 == 0) cast({{"count", 2}, {"damage", 2}});
    }
  }

  void run_pulse(const Json& pulse) {
    const Int id = pulse["id"];
    if (!monsters_.contains(id) || monsters_.at(id).hp == 0) return;
    if (pulse["is_last"] == false && effect_of(id, pulse["age"]) == nullptr) return;
    if (script_.empty()) return log_failure("drip");
    hit({{"id", id}, {"amount", 1}, {"source", pulse["source"]}}, false);
    Effect* const effect = effect_of(id, pulse["age"]);
    if (effect != nullptr && monsters_.at(id).hp > 0 && tick_ % 3 > 0)
      effect->next = tick_ + (tick_ % 3);
  }

  void log_failure(const char* function) {
    events_.push_back({{"event", "script_error"}, {"tick", tick_}, {"function", function}});
  }

  /// The reason, or null.
  const char* conflict(const std::string& method, const Json& params) const {
    if (method == "deaths" || method == "subscribe")
      return params.value("after", 0) > last_death() ? "no_such_death" : nullptr;
    if (method == "call") return script_.empty() ? "no_such_function" : nullptr;
    if (method == "path.set" || method == "path.remove") {
      const auto is_on_it = [&](const auto& it) {
        return it.second.walk && member(it.second.walk->order, "path") == params["name"];
      };
      return std::ranges::any_of(monsters_, is_on_it) ? "path_in_use" : nullptr;
    }
    std::set<Int> named;
    for (const Int id : ids_for(method == "spawn" ? params.at("monsters") : Json())) {
      if (monsters_.contains(id) || !named.insert(id).second) return "id_taken";
    }
    for (const Json& entry : member(params, "monsters")) {
      const Json& path = member(member(entry, "go"), "path");
      if (!path.is_null() && !movement_.paths.contains(path)) return "no_such_path";
    }
    return nullptr;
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

  static void add(Json& total, Int amount) {
    total = (total.is_null() ? 0 : total.get<Int>()) + amount;
  }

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
      movement_.give(monster, member(entry, "go"));
    }
    movement_.set_out(monsters_, ids, tick_);
    return {{"ids", ids}};
  }

  Json despawn(const Json& params) {
    return for_each(params.at("ids"), Among::all, "removed", [&](Monster&, const Json& id) {
      monsters_.erase(id.get<Int>());
      return 1;
    });
  }

  Json update(const Json& params) {
    return for_each(params.at("monsters"), Among::all, "updated",
                    [this](Monster& m, const Json& to) {
                      m.assign(to);
                      if (m.hp > 0) m.hp = std::min(to.value("hp", m.hp), m.max_hp);
                      if (m.hp > 0 && to.value("reset", false)) {
                        m.strip_effects();
                        m.walk.reset();
                        m.credit.clear();
                        if (!to.contains("hp")) m.hp = m.max_hp;
                        if (!to.contains("pos")) m.pos = m.home.value_or(m.pos);
                        log("reset", m.id, {{"hp", m.hp}});
                      }
                      if (to.contains("go")) {
                        movement_.give(m, to["go"]);
                        movement_.set_out(monsters_, m, tick_);
                      } else if (to.contains("pos")) {
                        movement_.follow_move(monsters_, m, tick_);
                      }
                      log_arrivals();
                      return 1;
                    });
  }

  Json move(const Json& params) {
    return for_each(params.at("moves"), Among::living, "moved", [this](Monster& m, const Json& to) {
      m.pos = read_position(to, 1);
      if (to.size() == 5) m.score = to[4].get<float>();
      movement_.follow_move(monsters_, m, tick_);
      log_arrivals();
      return 1;
    });
  }

  /// Adds to `result` what one blow comes to. The monster may be gone afterwards.
  void strike(Monster& m, const Blow& blow, Json& result) {
    Int amount = amount_on(m, blow);
    Int absorbed = 0;
    Int moved = 0;
    std::vector<Effect> used_up;
    if (blow.heals) {
      moved = std::min(amount, m.max_hp - m.hp);
      m.hp += moved;
    } else if (const Int resisted = resistance(m, blow); resisted == 100) {
      result["immune"].push_back(m.id);
    } else {
      absorbed = amount = round_down_to_at_least_one(amount * (100 - resisted),
                                                     100 + (blow.pure ? 0 : m.all_armor()));
      if (!blow.pure) used_up = spend_shields(m, blow.type, amount);
      absorbed -= amount;
      moved = std::min(amount, m.hp - m.floor);
      m.hp -= moved;
      add_credit(m, blow.source, moved);
      if (m.hp == m.floor) result[m.hp > 0 ? "floored" : "killed"].push_back(m.id);
    }
    Json target = m.row();
    target["amount"] = moved;
    add(result[blow.heals ? "healed" : "dealt"], moved);
    if (absorbed > 0) add(result["absorbed"], target["absorbed"] = absorbed);
    result["targets"].push_back(target);
    if (moved + absorbed > 0) log_blow(m, blow, moved, absorbed);
    for (const Effect& shield : used_up)
      log("expire", m.id, {{"effect", shield.name}, {"source", shield.source}});
    if (!blow.heals && moved > 0 && m.hp == m.floor && m.hp > 0) log("floor", m.id, {{"hp", m.hp}});
    if (m.hp == 0) die(m, blow.source, amount - moved);
  }

  void log(const char* kind, Int id, Json event) {
    event.update({{"event", kind}, {"tick", tick_}, {"id", id}});
    line_.push_back(event);
    events_.push_back(std::move(event));
  }

  void log_arrivals() {
    for (const Int id : std::exchange(movement_.arrivals, {}))
      log("arrive", id, {{"pos", monsters_.at(id).pos}});
  }

  void log_blow(const Monster& m, const Blow& blow, Int moved, Int absorbed) {
    Json event = {{"source", blow.source}, {"amount", moved}, {"hp", m.hp}};
    if (absorbed > 0) event["absorbed"] = absorbed;
    if (!blow.heals && !blow.type.empty()) event["type"] = blow.type;
    if (!blow.effect.empty()) event["effect"] = blow.effect;
    log(blow.heals ? "heal" : "damage", m.id, event);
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
    if (monster.ledger) deaths_.back()["credit"] = monster.credit_list();
    const Json whole = monster.whole();
    for (const char* name : {"score", "data", "go"}) {
      if (whole.contains(name)) deaths_.back()[name] = whole[name];
    }
    log("death", id, {{"seq", last_death()}});
    monster.credit.clear();
    monster.strip_effects();
    monster.walk.reset();
    monster.returns_at = tick_ + monster.respawn;
    for (Effect& effect : monster.effects) {
      if (effect.next != 0) effect.next = monster.returns_at + effect.given.at("every").get<Int>();
    }
    if (monster.respawn == 0) monsters_.erase(id);
  }

  static Json before_any_blow(bool heals) {
    Json result = heals ? lists({"targets"}) : lists({"targets", "killed"});
    result[heals ? "healed" : "dealt"] = 0;
    return result;
  }

  Json hit(const Json& params, bool heals) {
    Json result = before_any_blow(heals);
    result.update(heals ? lists({"missing"}) : lists({"missing", "immune"}));
    Blow blow = read_blow(params, {});
    blow.heals = heals;
    const Json single = Json::array({{member(params, "id"), member(params, "amount")}});
    for (const Json& hit : params.value("hits", single)) {
      blow.amount = hit[1].get<Int>();
      blow.source = hit.size() == 3 ? hit[2] : member(params, "source");
      if (Monster* monster = find(hit[0], Among::living, result)) strike(*monster, blow, result);
    }
    if (!params.value("detail", false)) result.erase("targets");
    return result;
  }

  Json cast(const Json& params) {
    const Blow blow = read_blow(params, member(params, "source"));
    Json result = params.contains("effect") ? lists({"targets"}) : before_any_blow(blow.heals);
    for (Monster* monster : rank(monsters_, params)) {
      Json target = monster->with_fields(member(params, "fields"));
      if (params.contains("effect")) {
        add_effect(*monster, params.at("effect"), blow.source, tick_, ++effects_added_);
        result["targets"].push_back(monster->row());
        result["targets"].back()["amount"] = 0;
      } else {
        strike(*monster, blow, result);
      }
      target.update(result["targets"].back());
      result["targets"].back() = target;
    }
    return result;
  }

  Json add_effects(const Json& params) {
    return for_each(params.at("ids"), Among::living, "applied", [&](Monster& m, const Json&) {
      add_effect(m, params.at("effect"), member(params, "source"), tick_, ++effects_added_);
      return 1;
    });
  }

  Json remove_effects(const Json& params) {
    return for_each(params.at("ids"), Among::living, "removed", [&](Monster& m, const Json&) {
      return static_cast<Int>(std::erase_if(m.effects, [&](const Effect& e) {
        return e.is_named(params.at("name")) &&
               (!params.contains("source") || e.source == params.at("source"));
      }));
    });
  }

  Json list_effects(Int id) const {
    Json result = lists({"effects"});
    if (!monsters_.contains(id) || monsters_.at(id).hp == 0) return result;
    for (const Effect& effect : monsters_.at(id).effects)
      result["effects"].push_back(effect.listed());
    return result;
  }

  /// Null once it has ended.
  Effect* effect_of(Int id, Int age) {
    if (!monsters_.contains(id)) return nullptr;
    std::vector<Effect>& effects = monsters_.at(id).effects;
    const auto found = std::ranges::find(effects, age, &Effect::age);
    return found == effects.end() ? nullptr : &*found;
  }

  /// By age, the monster of each effect whose `timer` is this tick.
  std::map<Int, Int> due_now(Int Effect::* timer) const {
    std::map<Int, Int> due;
    for (const auto& [id, monster] : monsters_) {
      for (const Effect& effect : monster.effects) {
        if (effect.*timer == tick_) due[effect.age] = id;
      }
    }
    return due;
  }

  void expire(Int id, Int age) {
    const Effect& effect = *effect_of(id, age);
    log("expire", id, {{"effect", effect.name}, {"source", effect.source}});
    std::erase_if(monsters_.at(id).effects, [age](const Effect& e) { return e.age == age; });
  }

  void pulse(Int id, Int age) {
    Effect* effect = effect_of(id, age);
    if (effect == nullptr || effect->next != tick_) return;
    Blow blow = read_blow(effect->given, effect->source);
    blow.stacks = effect->stacks;
    blow.effect = effect->name;
    Json unused;
    if (effect->given.contains("on_pulse")) {
      const bool is_last = effect->times == 1 || effect->ends == tick_;
      line_.push_back({{"id", id}, {"age", age}, {"source", effect->source}, {"is_last", is_last}});
    } else {
      strike(monsters_.at(id), blow, unused);
    }
    effect = effect_of(id, age);
    if (effect == nullptr || effect->next != tick_) return;
    effect->next += effect->given.at("every").get<Int>();
    if (effect->times && --*effect->times == 0) expire(id, age);
  }

  Json step(Int ticks) {
    for (Int i = 0; i < ticks; ++i) {
      ++tick_;
      movement_.step(monsters_);
      log_arrivals();
      movement_.aim_those_due(monsters_, tick_);
      log_arrivals();
      for (const auto& [age, id] : due_now(&Effect::next)) pulse(id, age);
      for (const auto& [age, id] : due_now(&Effect::ends)) expire(id, age);
      respawn();
      run_hooks();
      if (!script_.empty() && tick_ % 7 == 0) data_["week"] = tick_ / 7;
    }
    return Json::object();
  }

  void respawn() {
    std::vector<Int> back;
    for (auto& [id, monster] : monsters_) {
      if (monster.hp > 0 || monster.returns_at != tick_) continue;
      monster.hp = monster.max_hp;
      monster.pos = monster.home.value_or(monster.pos);
      log("return", id, {{"hp", monster.hp}});
      back.push_back(id);
    }
    movement_.set_out(monsters_, back, tick_);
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
    if (!is_view(params)) return {{"last_death", last_death()}};
    return {{"last_death", last_death()}, {answer_name(params), rows(params)}};
  }

  Int tick_ = 0;
  Int highest_id_ = 0;
  Monsters monsters_;
  Movement movement_;
  Json data_ = Json::object();
  Int effects_added_ = 0;
  Json::array_t deaths_;
  Json::array_t events_;
  std::string script_;
  std::deque<Json> line_;  ///< The events and pulses whose hooks have yet to run.
  std::map<Json, std::map<Int, AppliedWrite>> writers_;
};

}  // namespace lasthit::model
