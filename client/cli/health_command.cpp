// health, for a probe or a script: whether the server can take writes, and if not, why.
#include <fmt/format.h>

#include "client/cli/command.hpp"
#include "client/cli/views.hpp"
#include "proto/codec/json_writer.hpp"

namespace lasthit::cli {
namespace {

struct Health {
  bool healthy = false;
  std::optional<FString> cause;
  std::optional<FString> message;
  std::optional<Tick> tick;
  std::optional<FString> storage;
};

void describe(const Health& health, auto&& field) {
  field("healthy", health.healthy);
  field("cause", health.cause);
  field("message", health.message);
  field("tick", health.tick);
  field("storage", health.storage);
}

/// Connecting, the token and the call share one time-out.
InfoResult ask_info(const Console& console, std::chrono::milliseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  Client client(console.server(), {.timeout = timeout, .token = console.options().token});
  client.set_timeout(ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now()));
  return client.call(Info{}, console.guards());
}

Health judge(const InfoResult& info) {
  const std::string storage = storage_text(info);
  Health health{.healthy = info.storage.IsEmpty() || storage == "none" || storage == "ok",
                .tick = info.tick,
                .storage = FString(storage)};
  if (!health.healthy) {
    health.cause = FString("storage");
    health.message = FString("the server cannot take writes: storage " + storage);
  }
  return health;
}

Health examine(const Console& console, double seconds) try {
  const auto timeout = ceil<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
  return judge(ask_info(console, timeout));
} catch (const TimeoutError&) {
  const std::string server = to_string(console.server());
  return {.cause = "timeout",
          .message = FString(fmt::format("no answer from {} within {} s", server, seconds))};
} catch (const ConnectionError& error) {
  return {.cause = "unreachable", .message = error.what()};
} catch (const RpcError& error) {
  return {.cause = error.code() == ErrorCode::BadToken ? "bad_token" : "refused",
          .message = error.what()};
}

void run_health(const Arguments& arguments, Console& console) {
  double seconds = 3;
  arguments.read("--timeout", seconds, 0.001, 3'600.0);
  const Health health = examine(console, seconds);
  if (console.json()) {
    Bytes text;
    JsonWriter(text).value(health);
    Console::print_json(text_of(text));
  } else if (health.healthy) {
    print_summary(health.tick.value_or(0), "healthy, storage " + health.storage.value_or(""));
  }
  if (health.message) throw std::runtime_error("unhealthy: " + std::string(*health.message));
}

}  // namespace

Command health_command() {
  return {"health",
          "Exit 0 if the server can take writes, and otherwise 1 with the cause",
          {"health", "health --json --timeout 1"},
          {{"--timeout", "SECONDS", "The longest that it waits in all (default 3)"}},
          run_health};
}

}  // namespace lasthit::cli
