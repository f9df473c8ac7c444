#include <nlohmann/json.hpp>

#include "proto/codec/canonical_json.hpp"
#include "proto/schema/bad_member.hpp"
#include "server/script/script_host.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace lasthit::fuzz {
namespace {

/// `offer` gives the value to every method, and then takes back what they did.
constexpr const char* value_rules = R"(
  local function offer(methods, value)
    for _, method in pairs(methods) do
      if type(method) == "table" then offer(method, value) else pcall(method, value) end
    end
  end
  return {echo = function(value) return value end,
          offer = function(value) offer(world, value) error("undo") end})";

/// What Lua cannot keep: null in an object or at an array's end, and an empty object.
nlohmann::json as_lua_keeps(const nlohmann::json& value) {
  if (!value.is_structured()) return value;
  nlohmann::json kept = nlohmann::json::array();
  for (const auto& item : value.items()) {
    if (value.is_array()) {
      kept.push_back(as_lua_keeps(item.value()));
    } else if (!item.value().is_null()) {
      if (kept.empty()) kept = nlohmann::json::object();
      kept[item.key()] = as_lua_keeps(item.value());
    }
  }
  while (kept.is_array() && !kept.empty() && kept.back().is_null()) kept.erase(kept.size() - 1);
  return kept;
}

std::optional<RawJson> read_value(std::string_view line) try {
  simdjson::dom::parser parser;
  simdjson::dom::element value;
  if (parser.allocate(line.size(), limits::nesting) != simdjson::SUCCESS ||
      parser.parse(line.data(), line.size()).get(value) != simdjson::SUCCESS)
    return std::nullopt;
  return canonical_json(value);
} catch (const BadMember&) {
  return std::nullopt;
}

}  // namespace

bool values(std::string_view input) {
  Engine engine;
  engine.generate(20, 1);
  ScriptCommons commons;
  ScriptHost host(engine, usual_script_budget, commons);
  host.execute(SetScript{value_rules});
  const FString digest = engine.execute(Digest{}).digest;
  while (!input.empty()) {
    const std::optional<RawJson> value = read_value(take_until(input, "\n"));
    if (!value) return false;
    const RawJson echo = host.execute(CallScript{"echo", value}).value.value_or(RawJson());
    require(
        nlohmann::json::parse(echo.text()) == as_lua_keeps(nlohmann::json::parse(value->text())),
        "a value comes back from Lua as it went in", echo.text());
    try {
      host.execute(CallScript{"offer", value});
    } catch (const RpcError& error) {
      require(error.code() == ErrorCode::ScriptFailed, "a script fails as a script", error.what());
    }
    require(engine.execute(Digest{}).digest == digest, "a call that fails changes nothing",
            value->text());
  }
  return true;
}

}  // namespace lasthit::fuzz
