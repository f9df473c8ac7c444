// A lobby's side of the other worlds. It makes, copies, plays, replays, moves and drops them, one
// request at a time, and resends each until it is answered. Each world has a model of its own.
#pragma once

#include <deque>

#include "tests/server/fake_server.hpp"
#include "tests/simulation/support.hpp"

namespace lasthit::simulation {

class Keeper {
 public:
  explicit Keeper(Dice& dice) : dice_(&dice) {}

  int moves() const { return moves_; }
  bool is_done() const { return steps_.empty(); }

  /// It starts something new only if `may_start`.
  void act(test::FakeServer& server, bool may_start) {
    if (link_) receive();
    if (steps_.empty() && may_start) plan();
    if (steps_.empty() || is_asking_) return;
    if (!link_) link_ = server.connect();
    Step& step = steps_.front();
    if (step.request.method == "worlds.import") step.request.params.update(file_);
    const auto member = [](const std::string& method, const Json& params) {
      return Json{{"jsonrpc", "2.0"}, {"id", "keeper"}, {"method", method}, {"params", params}};
    };
    link_->send(Json{member("use", {{"world", step.world}}),
                     member(step.request.method, step.request.params)}
                    .dump() +
                "\n");
    ++step.tries;
    is_asking_ = true;
  }

  void hang_up() {
    if (link_) std::exchange(link_, nullptr)->reset();
    received_.clear();
    is_asking_ = false;
  }
  /// The server has started again, with all that it had acknowledged unless `may_have_lost`.
  void after_start(bool may_have_lost) {
    hang_up();
    if (may_have_lost) {
      steps_.clear();
      worlds_.clear();
    }
    for (const auto& [name, world] : worlds_) check(name, world);
  }

 private:
  struct Step {
    std::string world;
    model::Request request;
    Json expected = {{"result", Json::object()}};
    int tries = 0;
  };

  void plan() {
    const std::string fresh = "w" + std::to_string(++last_number_);
    if (worlds_.size() < 2)
      return create({{"name", fresh}, {"tick_rate", 0}, {"record", true}}, {});
    const auto chosen =
        std::next(worlds_.begin(), static_cast<std::ptrdiff_t>(dice_->below(worlds_.size())));
    const std::string name = chosen->first;
    switch (dice_->below(worlds_.size() < 4 ? 14 : 13)) {
      case 0:
        return drop(name);
      case 1:
        return move(name, fresh);
      case 2:
        return replay(name, fresh);
      case 13:
        return create({{"name", fresh}, {"from", name}}, chosen->second);
      default:
        return play(name, chosen->second);
    }
  }

  void write(const std::string& world, model::Request request) {
    request.params["once"] = {"keeper", ++last_number_};
    steps_.push_back({world, std::move(request)});
  }
  void check(const std::string& name, model::Model world) {
    for (const model::Request& read :
         {model::Request{"list", {{"count", 10'000}, {"waiting", true}}},
          model::Request{"data.get", Json::object()}})
      steps_.push_back({name, read, world.answer(read.method, read.params)});
  }
  void create(const Json& params, const model::Model& original) {
    write("default", {"worlds.create", params});
    check(params["name"], worlds_[params["name"]] = original);
  }
  void drop(const std::string& name) {
    write("default", {"worlds.drop", {{"name", name}}});
    steps_.push_back({name, {"lowest", Json::object()}, {{"error", {{"code", -32003}}}}});
    worlds_.erase(name);
  }
  void play(const std::string& name, model::Model& world) {
    model::Traffic traffic({.seed = dice_->any(), .population = 8}, world);
    model::Request request;
    while (!takes_once((request = traffic.next()).method)) {
    }
    request.params.erase("once");
    write(name, request);
    steps_.back().expected = world.answer(request.method, request.params);
  }
  void copy_by_file(const std::string& name, const Json& import) {
    steps_.push_back({"default", {"worlds.export", {{"name", name}}}});
    steps_.push_back({"default", {"worlds.import", import}});
    check(import["name"], worlds_.at(name));
  }
  /// By the steps of `lasthit world move`.
  void move(const std::string& name, const std::string& fresh) {
    write("default", {"worlds.lock", {{"name", name}}});
    steps_.push_back({name, {"step", Json::object()}, {{"error", {{"code", -32006}}}}});
    copy_by_file(name, {{"name", fresh}, {"locked", true}});
    worlds_[fresh] = worlds_.at(name);
    drop(name);
    write("default", {"worlds.lock", {{"name", fresh}, {"unlock", true}}});
    ++moves_;
  }
  void replay(const std::string& name, const std::string& fresh) {
    copy_by_file(name, {{"name", fresh}, {"replay", true}, {"at", worlds_.at(name).tick()}});
    drop(fresh);
  }

  void receive() {
    received_ += link_->receive();
    if (!received_.ends_with('\n')) return link_->is_at_end() ? hang_up() : void();
    const Json batch = Json::parse(std::exchange(received_, ""));
    is_asking_ = false;
    // It has been evicted, or the disk has failed.
    if (!batch.is_array() || contains_code(batch, -32005)) return hang_up();
    const Step& step = steps_.front();
    const Json& reply = batch.at(1);
    const bool was_made_before =
        step.tries > 1 && step.request.method == "worlds.import" &&
        reply.value("/error/data/reason"_json_pointer, "") == "world_exists";
    if (!was_made_before)
      require_covers(reply, step.expected, "another world answers as its model does",
                     {step.world, step.request.method, step.request.params});
    if (step.request.method == "worlds.export")
      file_ = {{"size", reply["result"]["size"]}, {"bytes", reply["result"]["bytes"]}};
    steps_.pop_front();
  }

  static bool contains_code(const Json& batch, int code) {
    return std::ranges::any_of(batch, [code](const Json& reply) {
      return reply.value("/error/code"_json_pointer, 0) == code;
    });
  }

  Dice* dice_;
  std::map<std::string, model::Model> worlds_;  ///< As they will be once every step is done.
  std::deque<Step> steps_;
  Json file_;
  Int last_number_ = 0;
  int moves_ = 0;
  std::shared_ptr<test::FakeLink> link_;
  std::string received_;
  bool is_asking_ = false;
};

}  // namespace lasthit::simulation
