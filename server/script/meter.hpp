// Owns a Lua state, and counts what a call in it does. A unit is about one of Lua's instructions.
//
// Nothing is timed, and no count depends on what an earlier call has left behind. So strings that
// Lua shares, its stack and its tables' growth are not charged by the byte; a limit on all that the
// state holds bounds those. Once a budget is spent, every instruction raises an error, so no pcall
// can go on.
#pragma once

#include <lasthit/containers/set.hpp>

#include "server/script/block_pool.hpp"
#include "server/script/lua.hpp"

namespace lasthit::lua {

class Meter {
 public:
  static constexpr int64 bytes_a_unit = 8;

  /// `budget` sets the limit on memory. Throws std::bad_alloc.
  explicit Meter(int64 budget);
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { lua_close(lua_); }

  static Meter& of(lua_State* lua) { return **static_cast<Meter**>(lua_getextraspace(lua)); }
  /// Rises with each table or Lua function that is made.
  static uint64 serial_of(lua_State* lua, int index);

  lua_State* lua() const { return lua_; }

  void start(int64 units);
  /// Returns the units that were used.
  int64 stop();
  /// What the top level has made is there in every call.
  void keep_strings() { kept_ = strings_; }

  /// These raise an error once the budget is spent.
  void charge(int64 units) {
    if ((left_ -= units) < 0) [[unlikely]]
      run_out();
  }
  void charge_bytes(std::size_t bytes) { charge(static_cast<int64>(bytes) / bytes_a_unit); }
  /// For values that a library has returned, any of which could go into a table.
  void charge_values(int count) {
    steps_ += count;
    charge(count);
  }
  /// For the empty slots that a walk of this table may pass.
  void charge_walk(int table);
  [[noreturn]] void run_out(const char* why = too_much_work);
  /// Null while some is left.
  const char* why_spent() const { return why_spent_; }

  /// Call it for each string that enters the state from outside.
  void see_text(std::string_view text) {
    strings_.has_nul |= text.find('\0') != std::string_view::npos;
  }

  static constexpr const char* too_much_work = "the script has used up its budget";
  static constexpr const char* too_much_memory = "the script has used up its budget of memory";

 private:
  /// One instruction can compare two strings, so the longest makes every instruction dearer.
  struct Strings {
    int64 longest = 0;
    bool has_nul = false;  ///< Lua's `<` takes far longer over those.
  };

  static void* allocate(void* meter, void* block, std::size_t old_size, std::size_t size);
  static void count_instructions(lua_State* lua, lua_Debug* frame);
  bool admits(int type, int64 growth);
  void spend(const char* why);

  int64 most_bytes_;
  int64 bytes_ = 0;
  uint64 serial_ = 0;
  int64 budget_ = 0;
  int64 left_ = 0;
  int64 next_weighing_ = 0;  ///< When so many units are left.
  int64 steps_ = 0;  ///< This call's instructions and values, which bound its tables' sizes.
  uint64 first_serial_ = 0;  ///< Of this call.
  TSet<uint64> walked_;
  bool is_running_ = false;
  const char* why_spent_ = nullptr;
  Strings strings_;
  Strings kept_;
  BlockPool pool_;
  lua_State* lua_;
};

/// Calls visit() for each pair of the table, in no set order, with the key at -2 and the value at
/// -1.
void for_each_pair(lua_State* lua, int table, auto visit) {
  table = lua_absindex(lua, table);
  Meter::of(lua).charge_walk(table);
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) visit();
}

inline void push_text(lua_State* lua, std::string_view text) {
  Meter::of(lua).see_text(text);
  lua_pushlstring(lua, text.data(), text.size());
}

}  // namespace lasthit::lua
