#include "server/script/world_library.hpp"

#include "server/script/table_reader.hpp"
#include "server/script/table_writer.hpp"

namespace lasthit::lua {
namespace {

WorldAccess& access_of(lua_State* lua) {
  return *static_cast<WorldAccess*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

Engine& engine_of(lua_State* lua) {
  Engine* const engine = access_of(lua).engine;
  if (engine == nullptr) raise(lua, "the top level cannot use world or math.random");
  return *engine;
}

[[noreturn]] void raise_refusal(lua_State* lua, const RpcError& error) {
  if (error.reason() == Reason::ReplyTooLong) Meter::of(lua).run_out(Meter::too_much_memory);
  lua_settop(lua, 0);
  lua_createtable(lua, 0, 3);
  lua_pushinteger(lua, static_cast<lua_Integer>(error.code()));
  lua_setfield(lua, 1, "code");
  push_text(lua, name_of(error.reason()));
  lua_setfield(lua, 1, "reason");
  push_text(lua, error.what());
  lua_setfield(lua, 1, "message");
  lua_error(lua);
  Detail::Unreachable();
}

/// Turns what the engine throws into Lua's errors.
template <int (*function)(lua_State*, Engine&)>
int with_engine(lua_State* lua) {
  std::optional<RpcError> refusal;
  try {
    return function(lua, engine_of(lua));
  } catch (const BadMember& fault) {
    refusal = fault.error();
  } catch (const RpcError& error) {
    refusal = error;
  } catch (const std::runtime_error&) {
    access_of(lua).fatal = std::current_exception();
  } catch (const std::bad_alloc&) {
    // Nothing has changed, since the engine would have thrown the error above.
    Meter::of(lua).run_out(Meter::too_much_memory);
  }
  refusal ? raise_refusal(lua, *refusal) : Meter::of(lua).run_out(Meter::too_much_memory);
  return 0;
}

// Methods.

/// What a search may cost, whatever the indexes have ready.
int64 search_units(const Engine& engine, const Query& query) {
  const Filter& where = query.where;
  if (where.ids || (query.by == OrderBy::Health && !query.reverse && where == Filter())) return 0;
  return engine.monster_count() / (where.near && where.near->radius ? 128 : 16);
}

template <typename Request>
int run_method(lua_State* lua, Engine& engine, std::string_view other_selector) {
  constexpr int64 units_a_request = 50;
  constexpr int64 units_a_work = 10;
  Meter& meter = Meter::of(lua);
  Request request;
  TableReader(lua, engine.flag_names()).read_request(1, request, other_selector);
  if constexpr (requires { request.query; }) meter.charge(search_units(engine, request.query));
  const uint64 work = engine.script_work();
  const uint64 searches = engine.chase_searches();
  const typename Request::Result result = engine.execute(MoveTemp(request));
  meter.charge(
      units_a_request + (units_a_work * static_cast<int64>(engine.script_work() - work)) +
      (static_cast<int64>(engine.chase_searches() - searches) * (engine.monster_count() / 16)));
  TableWriter(lua).push(result);
  return 1;
}

constexpr auto method_runners = [] {
  std::array<decltype(&run_method<Get>), methods.size()> table{};
  auto* row = table.data();
  Requests::for_each([&]<typename Request>() {
    if constexpr (is_in_scripts<Request>) *row = run_method<Request>;
    ++row;
  });
  return table;
}();

/// Its second upvalue is the method's first row.
int call_method(lua_State* lua, Engine& engine) {
  if (lua_isnoneornil(lua, 1)) {
    lua_settop(lua, 0);
    lua_newtable(lua);
  }
  auto row = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2)));
  std::string_view selector;
  if (row + 1 < methods.size() && methods[row + 1].name == methods[row].name &&
      lua_istable(lua, 1)) {
    selector = methods[row + 1].params->selector;
    if (lua_getfield(lua, 1, selector.data()) != LUA_TNIL && lua_toboolean(lua, -1) != 0) ++row;
  }
  return method_runners.at(row)(lua, engine, selector);
}

// The rest.

int world_tick(lua_State* lua, Engine& engine) {
  lua_pushinteger(lua, static_cast<lua_Integer>(engine.now()));
  return 1;
}

int world_emit(lua_State* lua, Engine& engine) {
  Meter::of(lua).charge(100);
  lua_settop(lua, 3);
  const TableReader reader(lua, engine.flag_names());
  ScriptEvent event;
  within("name", [&] { reader.read(1, event.name, name_range); });
  if (!lua_isnil(lua, 2)) event.data = json_of(lua, 2);
  if (!lua_isnil(lua, 3)) within("id", [&] { reader.read(3, event.id, id_range); });
  engine.emit(event);
  return 0;
}

std::string printed_text(lua_State* lua) {
  std::string text = readable(text_at(lua, 1), limits::event_text_bytes);
  Meter::of(lua).charge(100 + (std::ssize(text) / 2));
  return text;
}

int print_in_call(lua_State* lua, Engine& engine) {
  engine.emit({.text = printed_text(lua)});
  return 0;
}

int print(lua_State* lua) {
  if (access_of(lua).engine != nullptr) return with_engine<print_in_call>(lua);
  access_of(lua).early_prints.Add(printed_text(lua));
  return 0;
}

/// It takes the arguments of Lua's own.
int random_number(lua_State* lua, Engine& engine) {
  Meter::of(lua).charge(8);
  const int count = lua_gettop(lua);
  if (count > 2) raise(lua, "wrong number of arguments");
  if (count == 0) {
    lua_pushnumber(lua, static_cast<double>(engine.draw_random() >> 11) * 0x1p-53);
    return 1;
  }
  const bool is_any = count == 1 && luaL_checkinteger(lua, 1) == 0;
  const lua_Integer least = is_any ? LUA_MININTEGER : count == 2 ? luaL_checkinteger(lua, 1) : 1;
  const lua_Integer most = is_any ? LUA_MAXINTEGER : luaL_checkinteger(lua, count);
  luaL_argcheck(lua, least <= most, count, "interval is empty");
  const uint64 span = static_cast<uint64>(most) - static_cast<uint64>(least);
  uint64 offset = 0;
  do {
    offset = engine.draw_random() >> std::countl_zero(span | 1);
  } while (offset > span);
  const uint64 drawn = static_cast<uint64>(least) + offset;
  lua_pushinteger(lua, static_cast<lua_Integer>(drawn));
  return 1;
}

}  // namespace

void push_world_library(lua_State* lua, WorldAccess& access) {
  const auto add = [&](const std::string& name, lua_CFunction function, std::size_t row = 0) {
    lua_pushlightuserdata(lua, &access);
    lua_pushinteger(lua, static_cast<lua_Integer>(row));
    lua_pushcclosure(lua, function, 2);
    lua_setfield(lua, -2, name.c_str());
  };
  lua_newtable(lua);
  add("print", print);
  add("random", with_engine<random_number>);
  luaL_getsubtable(lua, -1, "world");
  add("tick", with_engine<world_tick>);
  add("emit", with_engine<world_emit>);
  const int world = lua_gettop(lua);
  for (std::size_t row = 0; row < methods.size(); ++row) {
    const std::string name(methods[row].name);
    if (!methods[row].is_in_scripts || find_method(name) != row) continue;
    const std::size_t dot = name.find('.');
    if (dot != std::string::npos) luaL_getsubtable(lua, world, name.substr(0, dot).c_str());
    add(name.substr(dot + 1), with_engine<call_method>, row);
    lua_settop(lua, world);
  }
  lua_pop(lua, 1);
}

}  // namespace lasthit::lua
