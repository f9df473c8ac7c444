#include <fmt/format.h>
#include <malloc.h>

#include <csignal>
#include <ranges>

#include "server/base/ip_address.hpp"
#include "server/base/log.hpp"
#include "server/inspect.hpp"
#include "server/net/asio_runtime.hpp"
#include "server/net/fd_budget.hpp"
#include "server/net/line_framing.hpp"
#include "server/net/scheduler.hpp"
#include "server/net/websocket_framing.hpp"
#include "server/options.hpp"
#include "server/status/routes.hpp"
#include "server/threads.hpp"

namespace lasthit {
namespace {

constexpr int32 default_monsters = 10'000;
constexpr double default_tick_rate = 60;
constexpr int32 most_http_clients = 1'024;

void populate(Engine& engine, const Options& options) {
  const int32 most = options.service.max_monsters;
  const int32 count =
      options.monsters.value_or(options.data_dir.empty() ? std::min(default_monsters, most) : 0);
  if (count > most) {
    throw UsageError(fmt::format("--monsters {} is above --max-monsters {}", count, most));
  }
  engine.seed(options.seed);
  if (count == 0) return;
  engine.generate(count, options.seed);
  log::info(fmt::format("generated {} monsters from seed {}; --monsters 0 starts empty", count,
                        options.seed));
}

/// Adds what the flags ask for to a world that is new, or has just been loaded.
void prepare(Engine& engine, const Options& options, bool is_new) {
  const int32 stored = engine.flag_names().Num();
  for (const FString& name : options.flags) {
    if (engine.declare_flag(name)) continue;
    throw UsageError(fmt::format("--flags: no room for {}; {} already holds {} of the {}", *name,
                                 options.data_dir, stored, limits::flags));
  }
  if (is_new) populate(engine, options);
}

/// What stands behind a world. One that lives only in memory has neither.
struct Backing {
  std::unique_ptr<Store> store;
  std::unique_ptr<Replay> replay;
};

/// Fills the engine, and keeps its world in the folder if there is one.
Backing open_world(Runtime& runtime, Engine& engine, Folder* folder, const Options& options) {
  Backing backing;
  if (folder != nullptr) {
    const Fsync fsync = options.fsync == "always" ? Fsync::Always : Fsync::Second;
    backing.store = std::make_unique<Store>(runtime, *folder, engine, StoreSettings{fsync},
                                            [&](bool is_new) { prepare(engine, options, is_new); });
  } else if (options.replay_to) {
    backing.replay = std::make_unique<Replay>(*open_disk_folder(options.data_dir, FolderUse::Read),
                                              engine, *options.replay_to);
    log::info(fmt::format("replayed to tick {}; step plays on, and other writes are refused",
                          *options.replay_to));
  } else {
    prepare(engine, options, true);
    log::info("storing nothing: the world ends with this process, since there is no --data-dir");
  }
  return backing;
}

double tick_rate_for(const Engine& engine, const Options& options) {
  if (options.replay_to) return 0;
  const std::optional<double> stored = engine.tick_rate();
  const double rate = options.tick_rate.value_or(stored.value_or(default_tick_rate));
  if (stored && *stored != rate)
    log::info(
        fmt::format("--tick-rate changes this world's tick rate from {} to {}", *stored, rate));
  return rate;
}

Post poster_to(const Worker& worker) { return std::bind_front(&Runtime::post, &worker.runtime()); }

/// The directory's thread finds the world, and the world's own looks at it.
CrossThreadValue<PageData> page_data_in(Service& service, const std::string& name) {
  const auto found = std::make_shared<WorldHandle>();
  const Post post = [&service, name, found](const Job& job) {
    service.workers()[0].runtime().post([&service, name, found, job] {
      *found = service.directory().find(name);
      *found ? (*found)->worker().runtime().post(job) : job();
    });
  };
  return {post,
          [found] { return *found ? page_data_of(*std::exchange(*found, nullptr)) : PageData(); }};
}

Site site_of(Service& service, const Options& options) {
  Site site{.tokens = options.service.tokens,
            .other_origins = options.allowed_origins,
            .on_loopback = is_loopback(options.bind) == true,
            .metrics = {poster_to(service.workers()[0]), [&service] { return service.metrics(); },
                        service.metrics()},
            .page_data = std::bind_front(page_data_in, std::ref(service))};
  for (const Worker& worker : service.workers() | std::views::drop(1))
    site.other_threads.emplace_back(poster_to(worker), [&worker] { return worker.metrics(); });
  return site;
}

/// Moves each WebSocket from the HTTP thread to the first.
HttpServer::HandOver websockets_to(Scheduler& scheduler, AsioRuntime& runtime, Rights most) {
  return [&scheduler, &runtime, most](UniqueFd descriptor, std::string first_bytes) {
    runtime.post([&scheduler, &runtime, most,
                  owned = std::make_shared<UniqueFd>(MoveTemp(descriptor)),
                  first_bytes = MoveTemp(first_bytes)] {
      try {
        std::unique_ptr<Framing> framing = websocket_framing();
        framing->append(first_bytes);
        if (auto socket = runtime.socket_of(MoveTemp(*owned)))
          scheduler.adopt(MoveTemp(socket), MoveTemp(framing), most);
      } catch (const std::bad_alloc&) {
        log::debug("there was no memory for a WebSocket");
      }
    });
  };
}

/// Ends the process while another thread still waits for the disk.
[[noreturn]] void abandon_disk(const Journal& journal) {
  const bool is_synced = journal.synced() == journal.written();
  log::error(is_synced ? "gave up on the last snapshot, since the disk does not answer; the "
                         "journal has everything"
                       : "gave up on the journal's sync, since the disk does not answer");
  log::finish();
  std::_Exit(is_synced ? 0 : 1);
}

/// Until a signal stops it. HTTP ends with this call.
void run(AsioRuntime& runtime, std::deque<AsioRuntime>& others, std::unique_ptr<HttpServer> http,
         Engine& engine, const Backing& backing, const Options& options) {
  ServiceSettings settings = options.service;
  settings.tick_rate = tick_rate_for(engine, options);
  const FdBudget budget = fit_fd_budget({settings.max_clients, http ? most_http_clients : 0});
  if (std::exchange(settings.max_clients, budget.clients) > budget.clients) {
    log::warn(fmt::format("the descriptor limit allows {} connections", budget.clients));
  }
  if (!backing.replay) engine.start(settings.tick_rate);
  TArray<Runtime*> other_threads;
  for (AsioRuntime& other : others) other_threads.Add(&other);
  Service service(runtime, engine, settings, backing.store.get(), backing.replay.get(),
                  other_threads);
  Scheduler scheduler(service);
  if (http) {
    http->start(
        routes_of(site_of(service, options)),
        websockets_to(scheduler, runtime, options.http_writes ? Rights::Write : Rights::Read),
        budget.http_clients);
    log::always("HTTP is at http://" + http->address() + "/");
  }
  const Threads threads(others);
  log::always("listening on " + runtime.address());
  run_or_end_process([&] {
    runtime.run(
        [&](std::unique_ptr<Socket> socket) {
          scheduler.adopt(MoveTemp(socket), std::make_unique<LineFraming>());
        },
        [&] { scheduler.stop([&] { runtime.quit(); }); });
  });
  if (backing.store && !backing.store->is_idle()) abandon_disk(backing.store->journal());
  runtime.end_background();
  http.reset();
}

void serve(const Options& options) {
  log::start(options.log_level, options.log_format == "json");
  const bool durable = !options.data_dir.empty() && !options.replay_to;
  const auto folder = durable ? open_disk_folder(options.data_dir, FolderUse::Serve) : nullptr;
  AsioRuntime runtime(options.bind, options.port);
  std::deque<AsioRuntime> others(
      static_cast<std::size_t>(options.threads.value_or(usable_cores()) - 1));
  auto http =
      options.http_port ? std::make_unique<HttpServer>(options.bind, *options.http_port) : nullptr;

  Engine engine(
      {.k = options.k, .allowance = {options.service.max_monsters}, .epoch = random_word(runtime)});
  const Backing backing = open_world(runtime, engine, folder.get(), options);
  run(runtime, others, MoveTemp(http), engine, backing, options);
  log::info(fmt::format("stopped at tick {}", engine.now()));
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

void tune_allocator() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started.
  mallopt(M_MXFAST, 0);  // Otherwise each block of over 1 KiB has all small free ones merged first.
  // Left to rise by itself, it would let large columns grow inside the heap, and leave holes there.
  mallopt(M_MMAP_THRESHOLD, limits::mebibyte);
  mallopt(M_TRIM_THRESHOLD, 4 * limits::mebibyte);
  // Under another allocator, such as a sanitizer's, the first trim is what sets up glibc's heap.
  // Two threads that did so at once would crash.
  malloc_trim(0);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

}  // namespace
}  // namespace lasthit

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed log must not end the world.
  std::signal(SIGXFSZ, SIG_IGN);  // A file past its limit is a full disk, and no more.
  std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, a snapshot's outcome would be lost.
  lasthit::tune_allocator();
  const int exit_code = lasthit::exit_code_of(argc, argv);
  lasthit::log::finish();
  return exit_code;
}
