#include "server/script/meter.hpp"

#include <algorithm>
#include <lasthit/proto/limits.hpp>
#include <new>

namespace lasthit::lua {
namespace {

constexpr int instructions_a_count = 100;
constexpr int64 units_an_object = 8;
constexpr int64 weighed_bytes_a_unit = 32;
/// Lua shares strings of up to 40 bytes, and this is more than such a one takes.
constexpr int64 shared_string_bytes = 80;

}  // namespace

Meter::Meter(int64 budget)
    : most_bytes_(std::max<int64>(3 * budget, 32 * limits::mebibyte)),
      lua_(lua_newstate(allocate, this)) {
  if (lua_ == nullptr) throw std::bad_alloc();
  *static_cast<Meter**>(lua_getextraspace(lua_)) = this;
}

/// Each block has its serial in front of it, and the pointer of a table or a Lua function is its
/// block.
uint64 Meter::serial_of(lua_State* lua, int index) {
  return static_cast<const uint64*>(lua_topointer(lua, index))[-1];
}

void* Meter::allocate(void* meter, void* block, std::size_t old_size, std::size_t size) {
  Meter& self = *static_cast<Meter*>(meter);
  uint64* const start = block != nullptr ? static_cast<uint64*>(block) - 1 : nullptr;
  const int64 growth =
      static_cast<int64>(size) - static_cast<int64>(block != nullptr ? old_size : 0);
  if (size == 0) {
    self.bytes_ += growth;
    if (start != nullptr) self.pool_.give_back(start, old_size + sizeof(uint64));
    return nullptr;
  }
  // For a new block, Lua gives the type of its object in place of the old size.
  if (growth > 0 && self.is_running_ &&
      !self.admits(block == nullptr ? static_cast<int>(old_size) : LUA_TNIL, growth))
    return nullptr;
  auto* const grown =
      static_cast<uint64*>(block != nullptr ? BlockPool::resize(start, size + sizeof(uint64))
                                            : self.pool_.take(size + sizeof(uint64)));
  if (grown == nullptr) return nullptr;
  self.bytes_ += growth;
  *grown = ++self.serial_;
  return grown + 1;
}

/// Short of a hard limit it lets the block through, since the next instruction's error has a line.
bool Meter::admits(int type, int64 growth) {
  if (type == LUA_TTABLE || type == LUA_TFUNCTION) left_ -= units_an_object;
  if (type == LUA_TSTRING && growth > shared_string_bytes) {
    strings_.longest = std::max(strings_.longest, growth);
    if ((left_ -= growth / bytes_a_unit) < 0) spend(too_much_memory);
  }
  if (bytes_ + growth <= 5 * most_bytes_) return true;
  spend(too_much_memory);
  return false;
}

void Meter::count_instructions(lua_State* lua, lua_Debug* /*frame*/) {
  Meter& self = of(lua);
  if (self.why_spent_ != nullptr) self.run_out();
  self.steps_ += instructions_a_count;
  // It is weighed at set points of the budget, so that no verdict depends on when Lua collects.
  const bool is_due = self.left_ <= self.next_weighing_;
  if (is_due) self.next_weighing_ = self.left_ - (self.most_bytes_ / weighed_bytes_a_unit);
  if (self.bytes_ > (is_due ? 1 : 3) * self.most_bytes_) {
    lua_gc(lua, LUA_GCCOLLECT);
    if (self.bytes_ > (is_due ? 1 : 2) * self.most_bytes_) self.run_out(too_much_memory);
  }
  int64 units =
      instructions_a_count * (1 + (self.strings_.longest / (self.strings_.has_nul ? 16 : 2'048)));
  // A return can copy as many values as there are calls under way.
  lua_Debug deep;
  for (int depth = 256; lua_getstack(lua, depth, &deep) != 0; depth *= 2) units += depth / 2;
  self.charge(units);
}

/// Lua keeps the slots of removed keys, and tells nobody how many. Whoever filled and emptied them
/// has paid for one walk, and the top level's tables have none.
void Meter::charge_walk(int table) {
  constexpr int64 steps_a_unit = 2'000;
  if (steps_ < 2 * steps_a_unit || serial_of(lua_, table) < first_serial_) return;
  bool is_again = false;
  walked_.Add(serial_of(lua_, table), &is_again);
  if (is_again) charge(steps_ / steps_a_unit);
}

void Meter::start(int64 units) {
  budget_ = left_ = units;
  next_weighing_ = units - (most_bytes_ / weighed_bytes_a_unit);
  steps_ = 0;
  first_serial_ = serial_;
  why_spent_ = nullptr;
  strings_ = kept_;
  is_running_ = true;
  lua_sethook(lua_, count_instructions, LUA_MASKCOUNT, instructions_a_count);
}

int64 Meter::stop() {
  is_running_ = false;
  if (!walked_.IsEmpty()) walked_.Empty();
  const int64 used = why_spent_ != nullptr ? budget_ : std::min(budget_ - left_, budget_);
  // Lua collects only as it allocates, and the next call may be far off.
  if (bytes_ > 4 * limits::mebibyte && 16 * used > bytes_) lua_gc(lua_, LUA_GCCOLLECT);
  return used;
}

void Meter::spend(const char* why) {
  if (why_spent_ == nullptr) why_spent_ = why;
  lua_sethook(lua_, count_instructions, LUA_MASKCOUNT, 1);
}

void Meter::run_out(const char* why) {
  spend(why);
  raise(lua_, why_spent_);
}

}  // namespace lasthit::lua
