// The C library when memory runs out, at each of its allocations in turn.
#include <doctest/doctest.h>
#include <lasthit.h>

#include <array>
#include <cstdlib>
#include <string_view>
#include <utility>

// NOLINTBEGIN: these are the C library's names.
extern "C" {
void* __libc_malloc(size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);
}

namespace {

/// Once it is 0, every allocation fails. Below that, none does.
long allocations_left = -1;

bool may_allocate() {
  if (allocations_left == 0) return false;
  --allocations_left;
  return true;
}

}  // namespace

extern "C" {
void* malloc(size_t size) { return may_allocate() ? __libc_malloc(size) : nullptr; }
void* realloc(void* old, size_t size) {
  return may_allocate() ? __libc_realloc(old, size) : nullptr;
}
void* aligned_alloc(size_t alignment, size_t size) {
  return may_allocate() ? __libc_memalign(alignment, size) : nullptr;
}
}
// NOLINTEND

namespace {

constexpr std::array<std::string_view, 7> session{
    R"({"jsonrpc":"2.0","id":1,"method":"script.set","params":{"source":"return {on_death = function(d) world.spawn{monsters = {{max_hp = 9, kind = 'k' .. d.id}}} end}"}})",
    R"({"jsonrpc":"2.0","id":1,"method":"spawn","params":{"monsters":[{"max_hp":5},{"max_hp":7,"speed":1,"go":{"chase":1}}]}})",
    R"({"jsonrpc":"2.0","id":1,"method":"subscribe","params":{"delta":true,"kinds":["death"]}})",
    R"({"jsonrpc":"2.0","id":1,"method":"effect.add","params":{"ids":[2],"effect":{"name":"a","damage":4,"every":1,"times":3}}})",
    R"({"jsonrpc":"2.0","id":1,"method":"cast","params":{"count":1,"damage":5,"once":["w",1]}})",
    R"({"jsonrpc":"2.0","id":1,"method":"step","params":{"ticks":3}})",
    R"({"jsonrpc":"2.0","id":1,"method":"list"})"};

/// Returns whether every call has worked. It allocates nothing itself.
bool play(lasthit_world* world) {
  bool is_whole = true;
  for (const std::string_view request : session) {
    const std::string_view reply = lasthit_call(world, request.data(), request.size()).data;
    is_whole &= reply.find(R"("result")") != std::string_view::npos;
    while (lasthit_poll(world).size > 0) continue;
  }
  const uint64_t id = 3;
  const int64_t amount = 9;
  is_whole &= lasthit_damage(world, &id, &amount, 1, 0, nullptr) == 0;
  const lasthit_bytes file = lasthit_save(world);
  lasthit_world* copy = lasthit_open(nullptr, file.data, file.size);
  is_whole &= file.size > 0 && copy != nullptr;
  lasthit_close(copy);
  return is_whole;
}

TEST_CASE("without memory, calls fail and the world saves whole or not at all") {
  long failures = 0;
  for (long allowed = 0;; ++allowed) {
    allocations_left = allowed;
    lasthit_world* world = lasthit_open(R"({"record":true})", nullptr, 0);
    const bool is_whole = world != nullptr && play(world);
    const bool has_starved = std::exchange(allocations_left, -1) == 0;

    CAPTURE(allowed);
    const lasthit_bytes file = lasthit_save(world);
    const bool is_broken = std::string_view(lasthit_error()).ends_with("close this world");
    lasthit_world* copy = lasthit_open(R"({"replay":true})", file.data, file.size);
    CHECK((file.size > 0 ? copy != nullptr : world == nullptr || is_broken));
    lasthit_close(copy);
    allocations_left = 0;
    lasthit_close(world);
    allocations_left = -1;

    failures += is_whole ? 0 : 1;
    if (has_starved) continue;
    CHECK(is_whole);
    break;
  }
  CHECK(failures > 100);
}

}  // namespace
