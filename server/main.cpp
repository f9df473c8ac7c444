#include <fmt/core.h>

#include <csignal>

#include "server/log.hpp"
#include "server/net/server.hpp"
#include "server/options.hpp"
#include "server/world/generator.hpp"

namespace lasthit {
namespace {

void populate(World& world, const Options& options) {
  const int32 most = options.service.max_monsters;
  const int32 count = options.monsters.value_or(std::min(10'000, most));
  if (count > most) {
    throw UsageError(fmt::format("--monsters {} is above --max-monsters {}", count, most));
  }
  if (count == 0) return;
  generate_monsters(world, count, options.seed);
  log::info(fmt::format("generated {} monsters from seed {}; --monsters 0 starts empty", count,
                        options.seed));
}

void serve(const Options& options) {
  log::start(options.log_level);
  Server server(options.bind, options.port);
  World world(options.k);
  for (const FString& name : options.flags) world.declare_flag(name);
  populate(world, options);
  Service service(world, options.service);
  log::always("listening on " + server.address());
  server.run(service);
  log::info(fmt::format("stopped at tick {}", world.tick()));
}

int fail(const char* message, int exit_code) {
  std::fprintf(stderr, "lasthit-server: %s\n", message);
  return exit_code;
}

}  // namespace
}  // namespace lasthit

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed log must not end the world.
  try {
    if (const auto options = lasthit::read_options(argc, argv)) lasthit::serve(*options);
    return 0;
  } catch (const lasthit::UsageError& error) {
    return lasthit::fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return lasthit::fail("out of memory", 1);
  } catch (const std::exception& error) {
    return lasthit::fail(error.what(), 1);
  }
}
