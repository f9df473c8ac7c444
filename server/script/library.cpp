#include "server/script/library.hpp"

#include <algorithm>
#include <array>
#include <prelude_lua.hpp>

#include "server/script/patterns.hpp"
#include "server/script/rewrite.hpp"

namespace lasthit::lua {
namespace {

/// What a function must pay before it runs.
using Cost = double (*)(lua_State*);

double length_at(lua_State* lua, int index) {
  constexpr double longest_number = 32;
  return is_text(lua, index) ? static_cast<double>(lua_rawlen(lua, index)) : longest_number;
}

/// For one whose work is no more than its arguments' and its results' number, and its new text.
double no_more(lua_State* /*lua*/) { return 0; }

double all_text(lua_State* lua) {
  double bytes = 0;
  for (int at = 1; at <= lua_gettop(lua); ++at) bytes += length_at(lua, at);
  return bytes / 4;
}

double repetitions(lua_State* lua) {
  const double each = length_at(lua, 1) + (lua_isnoneornil(lua, 3) ? 0 : length_at(lua, 3));
  return std::max(lua_tonumber(lua, 2), 0.0) * (1 + (each / Meter::bytes_a_unit));
}

double worst_match(lua_State* lua) {
  const std::string_view pattern = is_text(lua, 2) ? text_at(lua, 2) : "";
  return all_text(lua) + worst_search(lua, pattern, length_at(lua, 1));
}

/// Each match reads the replacement, whose captures may add no text to pay for.
double worst_gsub(lua_State* lua) {
  const auto captures = is_text(lua, 3) ? std::ranges::count(text_at(lua, 3), '%') : 0;
  return worst_match(lua) + ((length_at(lua, 1) + 1) * static_cast<double>(captures));
}

double worst_find(lua_State* lua) {
  const bool is_plain = lua_toboolean(lua, 4) != 0;
  return is_plain ? length_at(lua, 1) * (1 + (length_at(lua, 2) / 64)) : worst_match(lua);
}

struct Allowed {
  const char* library;
  const char* name;
  Cost cost;
};

constexpr auto metered_functions = std::to_array<Allowed>({
    {"_G", "assert", no_more},         {"_G", "select", no_more},
    {"_G", "tonumber", all_text},      {"_G", "tostring", all_text},
    {"math", "max", no_more},          {"math", "min", no_more},
    {"string", "byte", no_more},       {"string", "char", no_more},
    {"string", "find", worst_find},    {"string", "format", all_text},
    {"string", "gmatch", worst_match}, {"string", "gsub", worst_gsub},
    {"string", "lower", all_text},     {"string", "match", worst_match},
    {"string", "rep", repetitions},    {"string", "reverse", all_text},
    {"string", "sub", no_more},        {"string", "upper", all_text},
    {"table", "concat", no_more},      {"table", "pack", no_more},
    {"table", "unpack", no_more},      {"utf8", "char", no_more},
    {"utf8", "codepoint", no_more},    {"utf8", "len", all_text},
    {"utf8", "offset", all_text},
});

/// Its upvalues are one of Lua's own functions, and that one's place in the list.
int run_metered(lua_State* lua) {
  constexpr double beyond_any_budget = 1e15;
  Meter& meter = Meter::of(lua);
  const Cost cost =
      metered_functions.at(static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2)))).cost;
  const double units = 8 + lua_gettop(lua) + cost(lua);
  meter.charge(static_cast<int64>(units < beyond_any_budget ? units : beyond_any_budget));
  const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
  meter.charge_values(results);
  if (results > 0 && is_text(lua, -results)) meter.see_text(text_at(lua, -results));
  return results;
}

int spread(lua_State* lua) {
  Meter::of(lua).charge(4 + lua_gettop(lua));
  return lua_gettop(lua);
}

/// An error is a C++ exception, which costs far more than an instruction.
int protected_call(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushboolean(lua, 1);
  lua_insert(lua, 1);
  const bool has_failed = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0) != LUA_OK;
  Meter::of(lua).charge(has_failed ? 1'000 : 8 + lua_gettop(lua));
  if (!has_failed) return lua_gettop(lua);
  lua_pushboolean(lua, 0);
  lua_replace(lua, 1);
  return 2;
}

/// Returns a C function that calls its argument. A tail call of one leaves the caller on the stack,
/// where an error finds its line.
int with_line(lua_State* lua) {
  const lua_CFunction call = [](lua_State* inner) {
    lua_pushvalue(inner, lua_upvalueindex(1));
    lua_insert(inner, 1);
    lua_call(inner, lua_gettop(inner) - 1, LUA_MULTRET);
    return lua_gettop(inner);
  };
  lua_pushcclosure(lua, call, 1);
  return 1;
}

void meter_functions(lua_State* lua) {
  for (lua_Integer place = 0; const Allowed& function : metered_functions) {
    lua_getglobal(lua, function.library);
    lua_getfield(lua, -1, function.name);
    lua_pushinteger(lua, place++);
    lua_pushcclosure(lua, run_metered, 2);
    lua_setfield(lua, -2, function.name);
    lua_pop(lua, 1);
  }
}

}  // namespace

void open_libraries(lua_State* lua) {
  const int host = lua_gettop(lua);
  constexpr auto libraries = std::to_array<luaL_Reg>({{"_G", luaopen_base},
                                                      {"math", luaopen_math},
                                                      {"string", luaopen_string},
                                                      {"table", luaopen_table},
                                                      {"utf8", luaopen_utf8}});
  for (const luaL_Reg& library : libraries) luaL_requiref(lua, library.name, library.func, 1);
  lua_settop(lua, host);
  keep_matcher(lua);
  meter_functions(lua);
  add_table_functions(lua);
  lua_pushcfunction(lua, protected_call);
  lua_setfield(lua, host, "pcall");
  lua_pushcfunction(lua, with_line);
  lua_setfield(lua, host, "with_line");

  // What rewrite() has promised, first to the prelude. That hands both on to the script.
  lua_register(lua, "LASTHIT_SPREAD", spread);
  lua_newtable(lua);
  lua_newtable(lua);
  lua_getfield(lua, host, "length");
  lua_setfield(lua, -2, "__pow");
  lua_setmetatable(lua, -2);
  lua_setglobal(lua, "LASTHIT_LENGTH");

  load_chunk(lua, embedded::prelude_lua, "library");
  lua_insert(lua, host);
  lua_call(lua, 1, 1);
  for (const char* const name : {"LASTHIT_LENGTH", "LASTHIT_SPREAD"}) {
    lua_getglobal(lua, name);
    lua_setfield(lua, -2, name);
  }
  lua_getfield(lua, -1, "string");
  lua_setfield(lua, LUA_REGISTRYINDEX, "string");
  lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

void load_chunk(lua_State* lua, std::string_view source, const std::string& name) {
  const Rewritten rewritten = rewrite(source);
  if (rewritten.has_reserved_name) raise(lua, "names that start with LASTHIT_ are reserved");
  if (rewritten.has_nul) Meter::of(lua).see_text({"\0", 1});
  if (luaL_loadbufferx(lua, rewritten.chunk.data(), rewritten.chunk.size(), ("=" + name).c_str(),
                       "t") != LUA_OK)
    lua_error(lua);
}

}  // namespace lasthit::lua
