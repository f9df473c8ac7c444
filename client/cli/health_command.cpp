// health, for a probe or a script: whether the server can take writes, and if not, why.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "client/cli/command.hpp"
#include "client/cli/json_views.hpp"

namespace lasthit::cli {
namespace {

Json unhealthy(const char* cause, const std::string& message) {
  return {{"healthy", false}, {"cause", cause}, {"message", message}};
}

/// Connecting, the token and the call share one time-out.
InfoResult ask_info(const Console& console, std::chrono::milliseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  Client client(console.server(), {.timeout = timeout, .token = console.options().token});
  client.set_timeout(ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now()));
  return with_user_input([&] { return client.call(Info{}, console.guards()); });
}

Json examine(const Console& console, double seconds) try {
  const auto timeout = ceil<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
  const InfoResult info = ask_info(console, timeout);
  const std::string storage(info.storage);
  Json health = storage == "none" || storage == "ok"
                    ? Json{{"healthy", true}}
                    : unhealthy("storage", "the server cannot take writes: storage " + storage);
  if (info.replay) health = unhealthy("replay", "the server cannot take writes: it shows a replay");
  health["tick"] = info.tick;
  health["storage"] = storage;
  return health;
} catch (const TimeoutError&) {
  const std::string server = to_string(console.server());
  return unhealthy("timeout", fmt::format("no answer from {} within {} s", server, seconds));
} catch (const ConnectionError& error) {
  return unhealthy("unreachable", error.what());
} catch (const RpcError& error) {
  Json health =
      unhealthy(error.code() == ErrorCode::BadToken ? "bad_token" : "refused", error.what());
  health["reason"] = name_of(error.reason());
  return health;
}

void run_health(const Arguments& arguments, Console& console) {
  double seconds = 3;
  arguments.read("--timeout", seconds, 0.001, 3'600.0);
  const Json health = examine(console, seconds);
  if (console.json()) print_report(health);
  if (health.contains("message")) {
    throw std::runtime_error("unhealthy: " + health["message"].get<std::string>());
  }
  if (console.json()) return;
  print_summary(health["tick"].get<Tick>(),
                "healthy, storage " + health["storage"].get<std::string>());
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
