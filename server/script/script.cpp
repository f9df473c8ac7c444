#include "server/script/script.hpp"

#include "server/script/freeze.hpp"
#include "server/script/library.hpp"
#include "server/script/table_writer.hpp"
#include "server/script/world_library.hpp"

namespace lasthit {
namespace {

constexpr std::size_t longest_message = 1'000;

/// Where a script is, innermost first.
struct Trace {
  int line = 0;
  std::string calls;
};

Trace trace_of(lua_State* lua) {
  constexpr int most_frames = 20;
  Trace trace;
  lua_Debug frame;
  for (int level = 0; level < most_frames && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sln", &frame);
    if (std::string_view(frame.source) != "=script" || frame.currentline <= 0) continue;
    if (trace.line == 0) trace.line = frame.currentline;
    const std::string function =
        frame.name != nullptr    ? lua::readable(frame.name, limits::name_bytes)
        : frame.linedefined == 0 ? "the top level"
                                 : "the function from line " + std::to_string(frame.linedefined);
    trace.calls += (trace.calls.empty() ? "script:" : "\nscript:") +
                   std::to_string(frame.currentline) + ": in " + function;
  }
  return trace;
}

/// The error on top of the stack. It runs none of the script's code.
std::string error_text(lua_State* lua) {
  if (lua_istable(lua, -1)) {
    lua::push_contents(lua, -1);
    lua_pushliteral(lua, "message");
    if (lua_rawget(lua, -2) != LUA_TSTRING) return "a table with no message was raised";
  }
  if (lua_isstring(lua, -1) == 0)
    return std::string("a ") + luaL_typename(lua, -1) + " value was raised";
  return lua::readable(lua::text_at(lua, -1), longest_message);
}

/// Puts the line in front, in place of any that the libraries have put there.
std::string at_line(std::string message, int line) {
  if (message.starts_with("library:")) message.erase(0, message.find(' ') + 1);
  return message.starts_with("script:") || line == 0
             ? message
             : "script:" + std::to_string(line) + ": " + message;
}

void push_arguments(lua_State* lua, const ScriptArguments& arguments) {
  const lua::TableWriter writer(lua);
  std::visit(
      [&]<typename T>(T given) {
        if constexpr (Is<T, const ScriptPulse*>) {
          writer.push(given->id);
          writer.push(given->source);
        } else if constexpr (Is<T, const CallArguments*>) {
          writer.push(given->args);
          if (given->player) writer.push(*given->player);
        } else if constexpr (Is<T, Tick>) {
          writer.push(given);
        } else {
          writer.push(*given);
        }
      },
      arguments);
}

std::optional<int32> delay_at(lua_State* lua, int index) {
  const double ticks = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : 0;
  if (!(ticks >= 1) || ticks != std::floor(ticks)) return std::nullopt;
  return static_cast<int32>(std::min<double>(ticks, limits::period_ticks));
}

}  // namespace

struct Script::State {
  struct Function {
    int reference = LUA_NOREF;
    int line = 0;
  };

  explicit State(int64 budget) : meter(budget) {}

  /// Runs work() under the budget, and notes how that went. `line` is for an error that has none.
  template <typename Work>
  void protect(int64 budget, int line, ScriptOutcome& outcome, Work work) {
    lua_State* const lua = meter.lua();
    const lua_CFunction run = [](lua_State* inner) {
      Work& its_work = *static_cast<Work*>(lua_touserdata(inner, 1));
      lua_pop(inner, 1);
      its_work();
      return 0;
    };
    lua_pushcfunction(lua, run);
    lua_pushlightuserdata(lua, &work);
    meter.start(budget);
    const int status = lua_pcall(lua, 1, 0, 1);
    if (status != LUA_OK || meter.why_spent() != nullptr) outcome.failure = failure(status, line);
    lua_settop(lua, 1);
    outcome.units = meter.stop();
    if (access.fatal) std::rethrow_exception(access.fatal);
  }

  /// Lua calls it where an error is raised. Its upvalue is the state.
  static int note_error(lua_State* lua) {
    State& self = *static_cast<State*>(lua_touserdata(lua, lua_upvalueindex(1)));
    self.trace = trace_of(lua);
    self.message = error_text(lua);
    return 1;
  }

  RpcError failure(int status, int line) {
    const Trace where = std::exchange(trace, {});
    const char* const spent = meter.why_spent() != nullptr ? meter.why_spent()
                              : status != LUA_ERRRUN       ? lua::Meter::too_much_memory
                                                           : nullptr;
    return {spent != nullptr ? Reason::ScriptBudget : Reason::ScriptFailed,
            at_line(spent != nullptr ? spent : message, where.line != 0 ? where.line : line),
            {.traceback = where.calls.empty() ? std::nullopt : std::optional(where.calls)}};
  }

  /// Notes the functions of the table on top of the stack.
  TArray<std::string> list_functions() {
    lua_State* const lua = meter.lua();
    if (!lua_istable(lua, -1)) lua::raise(lua, "the script must return a table of functions");
    TArray<std::string> names;
    lua::for_each_pair(lua, -1, [&] {
      if (lua::is_text(lua, -2) && lua_isfunction(lua, -1)) names.Emplace(lua::text_at(lua, -2));
    });
    if (names.Num() > limits::script_functions)
      lua::raise(lua, "a script may return up to 1024 functions");
    names.Sort();
    for (const std::string& name : names) {
      if (name.empty() || name.size() > limits::name_bytes || !lua::is_utf8(name))
        lua::raise(lua, "a function's name must be 1 to 64 bytes of UTF-8");
      lua::push_text(lua, name);
      lua_rawget(lua, -2);
      lua_pushvalue(lua, -1);
      lua_Debug about;
      lua_getinfo(lua, ">S", &about);
      functions.Add({luaL_ref(lua, LUA_REGISTRYINDEX), std::max(about.linedefined, 0)});
    }
    return names;
  }

  lua::WorldAccess access;
  lua::Meter meter;
  lua::TopLevel top_level;
  TArray<Function> functions;
  Trace trace;  ///< These two are of the last error.
  std::string message;
};

Script::Script(std::string_view source, int64 budget, int64 first_budget)
    : state_(std::make_unique<State>(budget)) {
  State& state = *state_;
  lua_State* const lua = state.meter.lua();
  // The handler of errors stays at the bottom of the stack. Making it takes memory.
  lua_pushcfunction(lua, [](lua_State* inner) {
    lua_pushcclosure(inner, State::note_error, 1);
    return 1;
  });
  lua_pushlightuserdata(lua, &state);
  if (lua_pcall(lua, 1, 1, 0) != LUA_OK) throw std::bad_alloc();

  ScriptOutcome outcome;
  state.protect(first_budget, 0, outcome, [&] {
    lua::push_world_library(lua, state.access);
    lua::open_libraries(lua);
    state.meter.see_text(source);
    lua::load_chunk(lua, source, "script");
    const uint64 first_serial = lua::Meter::serial_of(lua, -1);
    lua_call(lua, 0, 1);
    functions_ = state.list_functions();
    state.top_level.freeze(lua, lua_gettop(lua), first_serial);
    state.meter.keep_strings();
  });
  if (outcome.failure) throw RpcError(*outcome.failure);
  lua_gc(lua, LUA_GCCOLLECT);
  lua_gc(lua, LUA_GCGEN, 0, 0);  // Nothing that a call makes outlives it.
}

Script::~Script() = default;

int32 Script::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(functions_, name);
  return found != functions_.end() && *found == name
             ? static_cast<int32>(found - functions_.begin())
             : INDEX_NONE;
}

TArray<std::string> Script::take_prints() { return std::exchange(state_->access.early_prints, {}); }

ScriptOutcome Script::run(int32 function, ScriptArguments arguments, Engine& engine, int64 budget) {
  constexpr int64 units_a_call = 100;
  State& state = *state_;
  lua_State* const lua = state.meter.lua();
  state.access.engine = &engine;
  ScriptOutcome outcome;
  state.protect(budget, state.functions[function].line, outcome, [&] {
    state.meter.charge(units_a_call + (2 * int64{state.top_level.variable_count()}));
    lua_rawgeti(lua, LUA_REGISTRYINDEX, state.functions[function].reference);
    push_arguments(lua, arguments);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    if (std::holds_alternative<const ScriptPulse*>(arguments)) outcome.delay = delay_at(lua, 1);
    if (std::holds_alternative<const CallArguments*>(arguments) && !lua_isnil(lua, 1))
      outcome.value = lua::json_of(lua, 1);
  });
  state.top_level.restore_variables(lua);
  return outcome;
}

}  // namespace lasthit
