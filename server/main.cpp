#include <fmt/format.h>

#include <csignal>

#include "server/http/routes.hpp"
#include "server/inspect.hpp"
#include "server/ip_address.hpp"
#include "server/log.hpp"
#include "server/net/descriptors.hpp"
#include "server/net/server.hpp"
#include "server/options.hpp"
#include "server/world/generator.hpp"

namespace lasthit {
namespace {

constexpr int32 default_monsters = 10'000;
constexpr int32 most_http_clients = 64;

void populate(World& world, const Options& options) {
  const int32 most = options.service.max_monsters;
  const int32 count = options.monsters.value_or(std::min(default_monsters, most));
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
  if (survey.snapshots.IsEmpty()) {
    throw StorageError(options.data_dir + ": the folder holds no world");
  }
  load_world(*folder, survey, world, options.replay_to);
  log::info(fmt::format("replayed to tick {}; changes from here on are not kept", world.tick()));
}

/// Fills the world, and keeps it in the folder if there is one.
std::unique_ptr<Store> open_world(World& world, Folder* folder, const Options& options) {
  if (folder != nullptr) {
    const Fsync fsync = options.fsync == "always" ? Fsync::Always : Fsync::Second;
    return std::make_unique<Store>(*folder, world, StoreSettings{fsync, options.flags},
                                   [&] { populate(world, options); });
  }
  if (options.replay_to) replay(world, options);
  for (const FString& name : options.flags) {
    if (!world.declare_flag(name)) throw UsageError(fmt::format("--flags: no room for {}", *name));
  }
  if (!options.replay_to) populate(world, options);
  return nullptr;
}

Site site_of(Server& server, Service& service, const Options& options) {
  const Post post = std::bind_front(&Server::post, &server);
  return {.token = options.service.token,
          .on_loopback = is_loopback(options.bind) == true,
          .figures = {post, [&service] { return service.all_figures(); }},
          .scene = {post, [&service] { return scene_of(service); }}};
}

/// Until a signal stops it. HTTP ends with this call.
void run(Server& server, std::unique_ptr<HttpServer> http, World& world, Store* store,
         const Options& options) {
  ServiceSettings settings = options.service;
  const DescriptorBudget budget =
      fit_descriptors({settings.max_clients, http ? most_http_clients : 0});
  if (std::exchange(settings.max_clients, budget.clients) > budget.clients) {
    log::warn(fmt::format("the descriptor limit allows {} connections", budget.clients));
  }
  Service service(world, settings, store);
  if (http) {
    http->start(routes_of(site_of(server, service, options)), budget.http_clients);
    log::always("HTTP is at http://" + http->address() + "/");
  }
  log::always("listening on " + server.address());
  server.run(service);
}

void serve(const Options& options) {
  log::start(options.log_level, options.log_format == "json");
  const bool durable = !options.data_dir.empty() && !options.replay_to;
  const auto folder = durable ? open_disk_folder(options.data_dir, FolderUse::Serve) : nullptr;
  Server server(options.bind, options.port);
  auto http =
      options.http_port ? std::make_unique<HttpServer>(options.bind, *options.http_port) : nullptr;

  World world(options.k);
  const std::unique_ptr<Store> store = open_world(world, folder.get(), options);
  run(server, MoveTemp(http), world, store.get(), options);
  if (store) store->close();
  log::info(fmt::format("stopped at tick {}", world.tick()));
}

int fail(const char* message, int exit_code) {
  log::fatal(message);
  return exit_code;
}

int exit_code_of(int argc, char** argv) try {
  const auto options = read_options(argc, argv);
  if (options && (options->check || options->repair)) {
    return inspect_folder(options->data_dir, options->repair) ? 0 : 1;
  }
  if (options) serve(*options);
  return 0;
} catch (const UsageError& error) {
  return fail(error.what(), 2);
} catch (const std::bad_alloc&) {
  return fail("out of memory", 1);
} catch (const std::exception& error) {
  return fail(error.what(), 1);
}

}  // namespace
}  // namespace lasthit

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed log must not end the world.
  std::signal(SIGXFSZ, SIG_IGN);  // A file past its limit is a full disk, and no more.
  std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, a snapshot's outcome would be lost.
  const int exit_code = lasthit::exit_code_of(argc, argv);
  lasthit::log::finish();
  return exit_code;
}
