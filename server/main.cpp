#include <fmt/core.h>

#include <csignal>

#include "server/inspect.hpp"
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

void replay(World& world, const Options& options) {
  const auto folder = open_disk_folder(options.data_dir, FolderUse::Read);
  const Survey survey = survey_folder(*folder);
  refuse_damage(survey);
  if (survey.snapshots.IsEmpty())
    throw StorageError(options.data_dir + ": the folder holds no world");
  load_world(*folder, survey, world, options.replay_to);
  log::info(fmt::format("replayed to tick {}; changes from here on are not kept", world.tick()));
}

void serve(const Options& options) {
  log::start(options.log_level);
  const bool durable = !options.data_dir.empty() && !options.replay_to;
  const auto folder = durable ? open_disk_folder(options.data_dir, FolderUse::Serve) : nullptr;
  Server server(options.bind, options.port);

  World world(options.k);
  std::optional<Store> store;
  if (durable) {
    const Fsync fsync = options.fsync == "always" ? Fsync::Always : Fsync::Second;
    store.emplace(*folder, world, StoreSettings{fsync, options.flags},
                  [&] { populate(world, options); });
  } else {
    if (options.replay_to) replay(world, options);
    for (const FString& name : options.flags) {
      if (!world.declare_flag(name))
        throw UsageError(fmt::format("--flags: no room for {}", *name));
    }
    if (!options.replay_to) populate(world, options);
  }

  Service service(world, options.service, store ? &*store : nullptr);
  log::always("listening on " + server.address());
  server.run(service);
  if (store) store->close();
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
  std::signal(SIGXFSZ, SIG_IGN);  // A file past its limit is a full disk, and no more.
  std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, a snapshot's outcome would be lost.
  try {
    const auto options = lasthit::read_options(argc, argv);
    if (options && (options->check || options->repair)) {
      return lasthit::inspect_folder(options->data_dir, options->repair) ? 0 : 1;
    }
    if (options) lasthit::serve(*options);
    return 0;
  } catch (const lasthit::UsageError& error) {
    return lasthit::fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return lasthit::fail("out of memory", 1);
  } catch (const std::exception& error) {
    return lasthit::fail(error.what(), 1);
  }
}
