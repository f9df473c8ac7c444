// The C functions. Each checks its pointers, and turns whatever is thrown into an error.
#include <fmt/format.h>
#include <lasthit.h>

#include "server/library/classic_locale.hpp"
#include "server/library/local_world.hpp"

struct lasthit_world {
  lasthit::LocalWorld local;
  bool is_broken = false;  ///< Memory ran out in the middle of a change.
};

namespace lasthit {
namespace {

/// The last one on this thread. Keeping it needs no memory.
struct Failure {
  int code = 0;
  std::array<char, 2'048> message{};
  std::array<char, 256> reply{};
};
thread_local Failure failure;

void fail(Reason reason, const char* message) {
  failure.code = static_cast<int>(reasons.at(static_cast<std::size_t>(reason)).code);
  *fmt::format_to_n(failure.message.data(), failure.message.size() - 1, "{}", message).out = 0;
  // Only errors with short, plain messages of the library's own are sent this way.
  *fmt::format_to_n(
       failure.reply.data(), failure.reply.size() - 1,
       R"({{"jsonrpc":"2.0","id":null,"error":{{"code":{},"message":"{}","data":{{"reason":"{}"}}}}}})",
       failure.code, message, name_of(reason))
       .out = 0;
}

void require_pointer(bool holds, const char* what) {
  if (!holds) throw RpcError(Reason::MissingParameter, std::string(what) + " is NULL");
}

/// False if work() has thrown. `world` is null for one that is being opened.
bool attempt(lasthit_world* world, auto work) noexcept {
  constexpr const char* broken = "memory ran out in the middle of a change; close this world";
  [[maybe_unused]] const ClassicLocale locale;
  if (world != nullptr && world->is_broken) {
    fail(Reason::OutOfMemory, broken);
    return false;
  }
  try {
    work();
    return true;
  } catch (const RpcError& error) {
    fail(error.reason(), error.what());
  } catch (const std::bad_alloc&) {
    if (world != nullptr) world->local.end_session();
    fail(Reason::OutOfMemory, "there is not enough memory, and any subscriptions have ended");
  } catch (...) {
    if (world != nullptr) world->is_broken = true;
    fail(Reason::OutOfMemory, world != nullptr ? broken : "there is not enough memory");
  }
  return false;
}

/// get(world) gives the text. On a failure there is none.
std::optional<lasthit_bytes> bytes_from(lasthit_world* world, auto get) {
  std::optional<lasthit_bytes> bytes;
  attempt(world, [&] {
    require_pointer(world != nullptr, "the world");
    const std::string& text = get(world->local);
    bytes = {text.c_str(), text.size()};
  });
  return bytes;
}

constexpr lasthit_bytes no_bytes{"", 0};

}  // namespace
}  // namespace lasthit

using namespace lasthit;  // NOLINT(google-build-using-namespace)

lasthit_world* lasthit_open(const char* options, const void* saved, size_t saved_size) {
  lasthit_world* world = nullptr;
  attempt(nullptr, [&] {
    require_pointer(saved != nullptr || saved_size == 0, "the saved world");
    const std::string_view file(static_cast<const char*>(saved), saved_size);
    world = new lasthit_world{{read_open_options(options != nullptr ? options : "{}"), file}};
  });
  return world;
}

void lasthit_close(lasthit_world* world) { delete world; }

const char* lasthit_error() { return failure.message.data(); }

lasthit_bytes lasthit_call(lasthit_world* world, const char* request, size_t size) {
  const auto reply = bytes_from(world, [&](LocalWorld& local) -> const std::string& {
    require_pointer(request != nullptr || size == 0, "the request");
    return local.call({request, size});
  });
  return reply ? *reply : lasthit_bytes{failure.reply.data(), std::strlen(failure.reply.data())};
}

lasthit_bytes lasthit_poll(lasthit_world* world) {
  return bytes_from(world, std::mem_fn(&LocalWorld::next_notification)).value_or(no_bytes);
}

lasthit_bytes lasthit_save(lasthit_world* world) {
  return bytes_from(world, std::mem_fn(&LocalWorld::save)).value_or(no_bytes);
}

int lasthit_damage(lasthit_world* world, const uint64_t* ids, const int64_t* amounts, size_t count,
                   uint64_t source, lasthit_outcome* outcome) {
  if (outcome != nullptr) *outcome = {};
  const bool is_done = attempt(world, [&] {
    require_pointer(world != nullptr, "the world");
    require_pointer(count == 0 || (ids != nullptr && amounts != nullptr), "an array");
    if (count > limits::list_items) {
      throw RpcError(Reason::ListTooLong,
                     "there are more than " + std::to_string(limits::list_items) + " hits");
    }
    Damage& request = world->local.next_damage();
    request.source = source != LASTHIT_NO_SOURCE ? Source(source) : Source();
    request.hits.SetNum(static_cast<int32>(count));
    for (std::size_t at = 0; Hit & hit : request.hits) {
      hit.id = ids[at];
      hit.amount = amounts[at++];
    }
    const DamageResult& result = world->local.damage();
    if (outcome != nullptr)
      *outcome = {result.dealt, result.killed.GetData(), result.killed.size(),
                  result.missing.size()};
  });
  return is_done ? 0 : failure.code;
}

int64_t lasthit_read(lasthit_world* world, uint64_t* ids, int64_t* hp, int64_t* max_hp, float* xyz,
                     size_t room) {
  int64_t living = -1;
  attempt(world, [&] {
    require_pointer(world != nullptr, "the world");
    const Engine& engine = world->local.engine();
    living = engine.progress().living;
    const auto count = static_cast<int32>(std::min(room, static_cast<std::size_t>(living)));
    engine.copy_living({ids, hp, max_hp, xyz, count});
  });
  return living;
}
