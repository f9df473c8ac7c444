// docs/recipes.md and proto/openrpc.json, held against the real server.
#include <algorithm>
#include <fstream>
#include <set>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

using Names = std::set<std::string>;

std::ifstream open_source(const std::string& path) {
  std::ifstream file(std::filesystem::path(LASTHIT_SOURCE_DIR) / path);
  if (!file) throw std::runtime_error("cannot read " + path);
  return file;
}

// Recipes.

struct Recipe {
  std::string script;  ///< What its `lua` fence holds.
  std::vector<std::string> lines;
};

/// What is inside code fences, under each heading.
std::map<std::string, Recipe> read_recipes() {
  std::map<std::string, Recipe> recipes;
  std::ifstream page = open_source("docs/recipes.md");
  std::string heading;
  std::string fence;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) {
      fence = fence.empty() ? line : "";
    } else if (fence == "```lua") {
      recipes[heading].script += line + "\n";
    } else if (!fence.empty()) {
      recipes[heading].lines.push_back(line);
    } else if (line.starts_with("## ")) {
      heading = line.substr(3);
    }
  }
  return recipes;
}

std::string with_epoch(std::string line, const std::string& epoch) {
  constexpr std::string_view placeholder = "<epoch>";
  const std::size_t at = line.find(placeholder);
  return at == std::string::npos ? line : line.replace(at, placeholder.size(), epoch);
}

/// The page leaves out JSON-RPC's envelope. A line is a method and its parameters, or a result.
Json message_in(const std::string& text) {
  if (text.starts_with('{')) return {{"jsonrpc", "2.0"}, {"id", 1}, {"result", Json::parse(text)}};
  const std::size_t space = text.find(' ');
  const Json params = Json::parse(text.substr(space));
  return {{"jsonrpc", "2.0"}, {"method", text.substr(0, space)}, {"params", params}};
}

void run_recipe(const Recipe& recipe) {
  const Server server(empty_world());
  Peer peer(server.address());
  const std::string epoch = peer.call("ping").at("epoch");
  if (!recipe.script.empty()) peer.call("script.set", {{"source", recipe.script}});
  for (const std::string& line : recipe.lines) {
    INFO(line);
    if (line.starts_with("> ")) {
      Json call = message_in(with_epoch(line.substr(2), epoch));
      call["id"] = 1;
      peer.send_line(call.dump());
    } else if (line.starts_with("< ")) {
      CHECK(peer.read() == message_in(with_epoch(line.substr(2), epoch)));
    } else {
      REQUIRE(line == "(the reply is lost; reconnect)");
      peer.read_line();
      peer = Peer(server.address());
    }
  }
  INFO("the server sent a line that the page leaves out");
  CHECK(peer.exchange(request("ping", "{}", R"("end")")).value("id", Json()) == Json("end"));
}

// The OpenRPC document.

const Json& document() {
  static const Json parsed = Json::parse(open_source("proto/openrpc.json"));
  return parsed;
}

const Json& resolve(const Json& value) {
  if (!value.contains("$ref")) return value;
  return document().at(Json::json_pointer(value.at("$ref").get<std::string>().substr(1)));
}

const Json& entry(const char* section, std::string_view name) {
  for (const Json& method : document().at(section)) {
    if (method.at("name").get<std::string>() == name) return method;
  }
  throw std::runtime_error(std::string(name) + " is not among the document's " + section);
}

/// The descriptors of a method's parameters, as the schema of one object.
Json params_schema(const Json& method) {
  Json schema = {{"type", "object"}, {"properties", Json::object()}};
  for (const Json& reference : method.at("params")) {
    const Json& param = resolve(reference);
    const std::string name = param.at("name");
    schema["properties"][name] = param.at("schema");
    if (param.value("required", false)) schema["required"].push_back(name);
  }
  return schema;
}

const Json& result_schema(const Json& method) { return method.at("result").at("schema"); }

/// The document lets later servers add members. This server may send only those that it lists.
void forbid_unlisted_members(Json& schema) {
  if (!schema.is_structured()) return;
  for (Json& part : schema) forbid_unlisted_members(part);
  if (schema.contains("properties")) schema["additionalProperties"] = false;
}

/// What is wrong with `value`, or nothing.
std::string faults(const Json& value, Json schema) {
  using Adapter = valijson::adapters::NlohmannJsonAdapter;
  schema["components"]["schemas"] = document().at("components").at("schemas");
  forbid_unlisted_members(schema);
  valijson::Schema parsed;
  valijson::SchemaParser().populateSchema(Adapter(schema), parsed);
  valijson::ValidationResults results;
  if (valijson::Validator().validate(parsed, Adapter(value), &results)) return "";
  std::string text = value.dump() + " does not fit:";
  for (const auto& error : results) text += " " + error.description;
  return text;
}

bool documents_error(const std::string& method, int code) {
  return std::ranges::any_of(entry("methods", method).at("errors"),
                             [&](const Json& error) { return resolve(error).at("code") == code; });
}

/// A connection that checks all its traffic against the document, and notes what it has not seen.
class Audit {
 public:
  Audit() {
    for (const Json& method : document().at("methods")) {
      const std::string name = method.at("name");
      expect(name + " parameter ", params_schema(method));
      expect(name + " result ", result_schema(method));
    }
    for (const Json& notice : document().at("x-notifications")) {
      expect(notice.at("name").get<std::string>() + " notification ", params_schema(notice));
    }
  }

  /// Adds `epoch` and `token`, and `once` wherever it is documented.
  Json call(const std::string& name, const std::string& text = "{}") {
    INFO(name, " ", text);
    const Json& method = entry("methods", name);
    const Json schema = params_schema(method);
    Json params = Json::parse(text);
    params.update({{"epoch", epoch_}, {"token", "main"}});
    if (schema.at("properties").contains("once")) params["once"] = {"audit", ++writes_};
    check(name + " parameter ", params, schema);
    Json result = game_.peer.call(name, params);
    check(name + " result ", result, result_schema(method));
    return result;
  }

  void read_notification() {
    const Json notice = game_.peer.read();
    const std::string name = notice.at("method");
    check(name + " notification ", notice.at("params"),
          params_schema(entry("x-notifications", name)));
  }

  const Names& unseen() const { return unseen_; }

 private:
  void expect(const std::string& place, const Json& schema) {
    const Json members = schema.value("properties", Json::object());
    for (const auto& member : members.items()) unseen_.insert(place + member.key());
  }

  void check(const std::string& place, const Json& value, const Json& schema) {
    CHECK(faults(value, schema) == "");
    for (const auto& member : value.items()) unseen_.erase(place + member.key());
  }

  TempFolder data_;
  Connected game_{
      {empty_world({"--data-dir", data_.path()}).arguments, {{"LASTHIT_TOKEN", "main"}}}};
  Json epoch_ = game_.call("ping", R"({"token":"main"})").at("epoch");
  int writes_ = 0;
  Names unseen_;
};

constexpr std::string_view every_query_member =
    R"("count":5,"by":"distance","reverse":true,"where":{"kind":["orc"],"team":2,"ids":[1],
    "not_ids":[2],"flags":"Elite","not_flags":["Boss"],"near":{"pos":[0,0],"radius":99.5},
    "injured":true,"below_percent":100,"going":false})";

std::string query_and(const std::string& more) {
  return "{" + std::string(every_query_member) + more + "}";
}

void populate(Audit& audit) {
  audit.call("spawn", R"({"monsters":[{"id":1,"kind":"Orc","hp":500,"max_hp":10000000000,"team":2,
      "pos":[1.5,2,3],"flags":"Elite | Flying"},{"max_hp":9,"respawn":50},{"max_hp":9},
      {"max_hp":9,"flags":["Invulnerable"]},{"id":9007199254740991,"max_hp":1}]})");
  audit.call("update", R"({"monsters":[{"id":1,"add_flags":"Undead","remove_flags":["Flying"]},
      {"id":77,"hp":1}]})");
  audit.call("move", R"({"moves":[[2,4,-5.5],[3,1,2,3],[77,0,0]]})");
  audit.call("despawn", R"({"ids":[9007199254740991,77]})");
}

void fight(Audit& audit) {
  audit.call("damage", R"({"hits":[[2,10],[4,1,8],[77,1]],"source":7,"detail":true})");
  audit.call("damage", R"({"id":3,"amount":9})");
  audit.call("heal", R"({"hits":[[1,1],[77,1,8]],"source":7,"detail":true})");
  audit.call("heal", R"({"id":1,"amount":1})");
  audit.call("cast", query_and(R"(,"damage":5,"source":7)"));
  audit.call("cast", query_and(R"(,"heal":1)"));
  audit.call("cast", query_and(R"(,"effect":{"name":"Regrowth","heal":1,"every":9})"));
  audit.call("effect.add", R"({"ids":[1,77],"source":7,
      "effect":{"name":"Poison","damage":2,"every":1,"times":3,"restart":true}})");
  CHECK(audit.call("effect.list", R"({"id":1})").at("effects").size() == 2);
  audit.call("effect.remove", R"({"ids":[1,77],"name":"poison","source":7})");
}

void fight_by_the_rules(Audit& audit) {
  audit.call("spawn", R"({"monsters":[{"id":10,"max_hp":90,"resist":{"ice":-5},"floor":80,
      "score":1.5,"home":[1,2],"ledger":true},{"id":11,"max_hp":90,"floor":80,"home":[]}]})");
  audit.call("move", R"({"moves":[[11,1,2,3,-4.5]]})");
  audit.call("effect.add", R"({"ids":[10,11],"effect":{"name":"Ward","absorb":5}})");
  audit.call("damage", R"({"hits":[[10,5000]],"type":"fire","of":"hp","detail":true})");
  audit.call("cast", R"({"count":1,"by":"score","damage":5000,"type":"fire","of":"max_hp",
      "where":{"near":{"id":11,"facing":[1,0],"angle":0.5}}})");
  audit.call("damage", R"({"id":10,"amount":0,"pure":true})");
  audit.call("cast", R"({"count":1,"damage":0,"pure":true})");
  audit.call("heal", R"({"id":10,"amount":1,"of":"deficit"})");
  audit.call("effect.add", R"({"ids":[10],"effect":{"name":"All","damage":1,"of":"hp","every":99,
      "type":"ice","absorb":5,"resist":{"all":5},"flags":"Boss","lasts":99,"max_stacks":2}})");
  audit.call("effect.add", R"({"ids":[10],"effect":{"name":"Mark","flags":[]}})");
  audit.call("effect.list", R"({"id":10})");
  audit.call("update", R"({"monsters":[{"id":11,"reset":true,"home":[],"ledger":false}]})");
}

void walk(Audit& audit) {
  audit.call("path.set", R"({"name":"lane","points":[[0,0],[9,0]]})");
  audit.call("path.list");
  audit.call("path.remove", R"({"name":"none"})");
  audit.call(
      "spawn",
      R"({"monsters":[{"id":20,"max_hp":90,"speed":1,"armor":3,"data":{"a":1,"b":true,"c":""},
      "go":{"path":"lane","at":1,"loop":true}},{"id":21,"max_hp":90,"speed":1,"go":{"chase":{"team":2,"flags":"Elite"},
      "stop_distance":1,"every":2,"offset":[1,1]}},{"id":22,"max_hp":90,"speed":9,"go":{"to":[[1,1]]}}]})");
  audit.call(
      "effect.add",
      R"({"ids":[20],"effect":{"name":"Slow","armor":-1,"speed_percent":-5,"permanent":true}})");
  audit.call("effect.list", R"({"id":20})");
  audit.call(
      "cast",
      R"({"count":1,"damage":1,"where":{"ids":[20]},"fields":["motion","effects","data.a","speed","armor"]})");
  audit.call("data.set", R"({"data":{"lives":3},"unset":["gold"]})");
  audit.call("data.get", R"({"names":["lives"]})");
}

void run_scripts(Audit& audit) {
  audit.call("script.set",
             R"({"source":"return {f = function(a) world.emit('e', a) return a end}"})");
  audit.call("script.get");
  audit.call("call", R"({"name":"f","args":[null,{"a":1}]})");
  audit.call("effect.add", R"({"ids":[20],"effect":{"name":"Beat","on_pulse":"f","every":99}})");
  audit.call("effect.list", R"({"id":20})");
}

void keep_worlds(Audit& audit) {
  audit.call("use", R"({"world":"default"})");
  audit.call(
      "worlds.create",
      R"({"name":"a","tick_rate":0,"k":5,"flags":["Wet"],"seed":1,"record":true,"from":"default"})");
  audit.call("worlds.create", R"({"name":"again","from":"a","replay":true})");
  audit.call("worlds.lock", R"({"name":"a","unlock":false})");
  Json file = audit.call("worlds.export", R"({"name":"a","offset":0})");
  file.erase("tick");
  file.update(R"({"name":"b","offset":0,"replay":true,"at":0,"locked":false})"_json);
  audit.call("worlds.import", file.dump());
  audit.call("worlds.seek", R"({"name":"b","tick":0})");
  audit.call("worlds.list", R"({"after":"","count":5})");
  audit.call("worlds.list", R"({"name":"a"})");
  audit.call("worlds.drop", R"({"name":"a"})");
  audit.call("ticket.issue", R"({"player":1,"calls":["f"],"subscriptions":[{}],"ttl_seconds":9})");
  audit.call("ticket.revoke", R"({"player":1})");
}

void inspect(Audit& audit) {
  audit.call("get", R"({"ids":[1,77]})");
  audit.call("list", R"({"after":0,"count":20,"waiting":true})");
  audit.call("lowest");
  audit.call(
      "lowest",
      R"({"fields":["hp","max_hp","kind","team","pos","flags","granted","shield","floor","score"]})");
  CHECK(audit.call("lowest", query_and(R"(,"full":true)")).at("monsters").size() == 1);
  CHECK(audit.call("deaths", R"({"after":0,"count":10})").at("deaths").size() == 2);
  audit.call("info", R"({"writer":"audit"})");
  for (const char* name : {"ping", "heap", "digest", "save", "rpc.discover"}) {
    audit.call(name);
  }
}

void watch(Audit& audit) {
  const Json window = audit.call("subscribe", query_and("")).at("subscription");
  audit.call("subscribe", R"({"deaths":true,"after":0})");
  audit.call("subscribe", R"({"events":true,"ids":[1,11,22],"kinds":["damage","arrive"]})");
  audit.call("subscribe", R"({"fields":["hp","kind"],"every":2})");
  audit.call("subscribe", R"({"delta":true,"kinds":["damage"]})");
  audit.call("subscribe", R"({"data":["lives"]})");
  audit.call("data.set", R"({"data":{"lives":2}})");
  audit.call("damage", R"({"hits":[[1,1],[11,99]],"type":"fire"})");
  audit.call("step", R"({"ticks":2})");
  for (int left = 6; left > 0; --left) audit.read_notification();
  audit.call("unsubscribe", Json{{"subscription", window}}.dump());
  audit.call("worlds.set", R"({"name":"default","tick_rate":0.001})");
  audit.read_notification();
}

TEST_CASE("every recipe gets the replies that its page prints") {
  const auto recipes = read_recipes();
  CHECK(recipes.size() == 18);
  for (const auto& recipe : recipes) {
    INFO(recipe.first);
    run_recipe(recipe.second);
  }
}

TEST_CASE("the OpenRPC file is what the descriptions give, and rpc.discover returns it") {
  const Json described = Json::parse(Process(LASTHIT_PRINT_OPENRPC_PATH, {}).wait().out);
  CHECK(Json::diff(document(), described) == Json::array());
  CHECK(Json::diff(Connected().call("rpc.discover"), document()) == Json::array());
}

TEST_CASE("real traffic fits the document, and shows every method, parameter and result in it") {
  Audit audit;
  populate(audit);
  fight(audit);
  fight_by_the_rules(audit);
  walk(audit);
  run_scripts(audit);
  keep_worlds(audit);
  inspect(audit);
  watch(audit);
  // These take 1,000,000 events, the drop of a world, --replay-to, and 400,000 entries of credit.
  CHECK(audit.unseen() == Names{"changes notification missed", "clock notification dropped",
                                "info result replay", "list result cut_short"});
}

TEST_CASE("a result with an unlisted, absent or mistyped member does not fit") {
  const Json& schema = result_schema(entry("methods", "heap"));
  CHECK(faults(Json::parse(R"({"tick":0,"heap":[{"id":1,"hp":1,"max_hp":1}]})"), schema) == "");
  for (const char* result : {R"({"tick":0,"heap":[],"more":1})", R"({"tick":0})",
                             R"({"tick":0,"heap":[{"id":1,"hp":1,"max_hp":1,"more":1}]})",
                             R"({"tick":"0","heap":[]})"}) {
    CHECK_MESSAGE(faults(Json::parse(result), schema) != "", std::string(result));
  }
}

TEST_CASE("the document and the server refuse the same parameters") {
  const std::vector<std::pair<std::string, std::string>> refused = {
      {"spawn", R"({"monsters":[{"max_hp":10000000001}]})"},
      {"spawn", R"({"monsters":[{"max_hp":1,"team":65536}]})"},
      {"update", R"({"monsters":[{"id":1,"respawn":2147483648}]})"},
      {"move", R"({"moves":[[1,0,2e9]]})"},
      {"get", R"({"ids":[9007199254740992]})"},
      {"get", R"({"ids":[],"once":["reader",1]})"},
      {"damage", R"({"hits":[[1,-1]]})"},
      {"heal", R"({"hits":[],"once":["",1]})"},
      {"lowest", R"({"count":10001})"},
      {"lowest", R"({"by":"age"})"},
      {"lowest", R"({"where":{"below_percent":101}})"},
      {"subscribe", R"({"where":{"near":{"pos":[0,0],"radius":-1}}})"},
      {"cast", R"({"damage":1})"},
      {"effect.add", R"({"ids":[],"effect":{"name":"a","damage":1,"every":0}})"},
      {"effect.add", R"({"ids":[],"effect":{"name":"a","damage":1,"heal":1,"every":1}})"},
      {"effect.add", R"({"ids":[],"effect":{"name":"a"}})"},
      {"spawn", R"({"monsters":[{"max_hp":1,"resist":{"fire":101}}]})"},
      {"damage", R"({"hits":[],"type":"fi re"})"},
      {"spawn", R"({"monsters":[{"max_hp":1,"speed":-1}]})"},
      {"spawn", R"({"monsters":[{"max_hp":1,"go":{"chase":"orc"}}]})"},
      {"data.set", R"({"data":{"a":null}})"},
      {"lowest", R"({"fields":["data."]})"},
      {"deaths", R"({"count":0})"},
      {"step", R"({"ticks":10001})"}};
  Connected game;
  for (const auto& call : refused) {
    INFO(call.first, " ", call.second);
    CHECK(faults(Json::parse(call.second), params_schema(entry("methods", call.first))) != "");
    const int code = game.code(call.first, call.second);
    CHECK(code == -32602);
    CHECK(documents_error(call.first, code));
  }
}

}  // namespace
}  // namespace lasthit::test
