// `lasthit load`: its flags, the order of its steps, and its exit code.
#include <unistd.h>

#include "client/cli/load/command.hpp"
#include "client/cli/load/report.hpp"
#include "client/cli/load/scratch.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"
#include "proto/schema/bad_member.hpp"

namespace lasthit::cli::load {
namespace {

constexpr const char* wipe_line = "\r\x1B[K";
constexpr int32 most_connections = 1'000;
constexpr int32 most_players = 10'000;

Plan read_plan(const Arguments& arguments, const Console& console) {
  Plan plan{.server = console.server(),
            .token = console.options().token,
            .epoch = console.guards().epoch};
  if (const std::string world = console.options().world; !world.empty()) plan.worlds = {world};
  arguments.read("--pattern", plan.pattern);
  if (arguments.has("--rate")) {
    arguments.read<int64>("--rate", plan.hits_per_second.emplace(), 1, 1'000'000'000);
  }
  const bool casts = plan.pattern == Pattern::Area || plan.pattern == Pattern::Execute;
  arguments.read("--batch", plan.batch, 1, casts ? limits::count : limits::list_items);
  arguments.read("--connections", plan.connections, 1, most_connections);
  arguments.read("--subscribers", plan.subscribers, 0, most_connections);
  arguments.read("--duration", plan.duration_seconds, 0.001, 86'400.0);
  arguments.read("--seed", plan.seed);
  arguments.read("--players", plan.players, 1, most_players);
  if (plan.pattern != Pattern::Zone && arguments.has("--players"))
    throw UsageError("--players needs --pattern zone");
  const bool is_horde = plan.pattern == Pattern::Horde;
  for (const std::string option : {"--batch", "--connections", "--subscribers", "--rate"}) {
    if (arguments.has(option) &&
        (is_horde || (plan.pattern == Pattern::Zone && option != "--rate")))
      throw UsageError(option + " does not apply to --pattern " + (is_horde ? "horde" : "zone"));
  }
  return plan;
}

void refuse_stored_world(Console& console) {
  if (console.call(Info{}).storage == "none") return;
  throw std::runtime_error(
      "the server keeps its world in a data folder, and a load run would damage its monsters for "
      "good; nothing was changed. Add --worlds 1 for a scratch world, or else --force");
}

/// The console goes into the first, of which the report tells the ticks.
void make_scratch_worlds(const Arguments& arguments, ScratchWorlds& scratch, Plan& plan,
                         Console& console) {
  const bool is_horde = plan.pattern == Pattern::Horde;
  int32 count = 1;
  arguments.read("--worlds", count, 1, plan.pattern == Pattern::Zone ? 1 : most_connections);
  int32 monsters = is_horde ? 2'000 : std::max(10'000 / count, 100);
  arguments.read("--monsters", monsters, 1, 10'000'000);
  if (!plan.worlds.IsEmpty() || plan.epoch)
    throw UsageError("scratch worlds cannot go with a world of yours, or with --epoch");
  on_interrupt(OnInterrupt::Note);
  CreateWorld settings{.seed = plan.seed % limits::id, .record = arguments.has("--record")};
  if (is_horde) settings.tick_rate = 0;
  scratch.make(count, settings, [&](Client& client) {
    is_horde ? set_up_match(client, monsters) : populate(client, monsters, plan.seed);
  });
  plan.worlds = scratch.names();
  plan.connections = std::max(plan.connections, plan.worlds.Num());
  console.enter(plan.worlds[0]);
}

void show_progress(const Plan& plan, const Tally& tally) {
  Console::write(wipe_line + progress_line(plan, tally));
}

/// Whatever goes wrong here, the run is still worth its report.
void ask_server(Report& report, const RunningFigures& before, Console& console,
                std::optional<Zone>& zone) {
  try {
    report.server = ticks_between({{before, console.call(Info{}).figures}});
    if (report.verification && !report.tally.interrupted) {
      report.verification = zone ? zone->verify() : verify(console);
    }
    if (zone) zone->finish();
  } catch (const std::runtime_error& error) {
    report.tally.failure = error.what();
  }
}

void throw_if_failed(const Report& report) {
  const Tally& tally = report.tally;
  if (!tally.failure.empty()) throw std::runtime_error("the report is partial: " + tally.failure);
  if (report.verification && report.verification->verdict == Verdict::Differs) {
    throw std::runtime_error("--verify found a difference: " + report.verification->detail);
  }
  if (tally.errors > 0) {
    throw std::runtime_error("the server refused " + counted(tally.errors, "request") +
                             ", the first with: " + tally.first_error);
  }
}

void send_traffic(Report& report, Console& console, OnProgress on_progress, bool has_scratch) {
  Population population = list_population(console);
  const RunningFigures before = console.call(Info{}).figures;
  std::optional<Zone> zone;
  if (report.plan.pattern == Pattern::Zone) {
    on_interrupt(OnInterrupt::Note);
    report.tally = zone.emplace(report.plan, std::move(population), console).run(on_progress);
    report.zone = zone->tally();
  } else {
    const auto connections = connect_all(report.plan);
    on_interrupt(OnInterrupt::Note);
    report.tally = run(report.plan, std::move(population), *connections, on_progress);
  }
  // A check that was cut short must not pass, but scratch worlds must not be left behind.
  if (!has_scratch) on_interrupt(OnInterrupt::Die);
  if (on_progress != nullptr) Console::write(wipe_line);
  if (report.tally.failure.empty()) ask_server(report, before, console, zone);
}

void watch_horde(Report& report, const Console& console, OnProgress on_progress) {
  HordeTally& horde = report.horde.emplace();
  report.tally = run_matches(report.plan, console.options(), horde, on_progress);
  if (on_progress != nullptr) Console::write(wipe_line);
  if (!report.tally.failure.empty()) return;
  report.server = ticks_between(horde.figures);
  if (report.verification && !report.tally.interrupted)
    report.verification = verify_match(report.plan, console.options());
}

void run_load(const Arguments& arguments, Console& console) {
  Report report{.plan = read_plan(arguments, console)};
  if (arguments.has("--verify")) {
    report.verification = Verification{.detail = "the run was cut short"};
  }
  on_interrupt(OnInterrupt::Exit);  // Until the run starts, there is nothing to report.
  const bool is_horde = report.plan.pattern == Pattern::Horde;
  const bool has_scratch = is_horde || arguments.has("--worlds");
  ScratchWorlds scratch(console.server(), console.options());
  if (has_scratch) {
    make_scratch_worlds(arguments, scratch, report.plan, console);
    if (interrupted()) return;
  } else if (arguments.has("--monsters") || arguments.has("--record")) {
    throw UsageError("--monsters and --record need --worlds");
  } else if (!arguments.has("--force")) {
    refuse_stored_world(console);
  }

  const bool live = !console.json() && isatty(STDOUT_FILENO) == 1 && environment("TERM") != "dumb";
  const OnProgress on_progress = live ? show_progress : nullptr;
  is_horde ? watch_horde(report, console, on_progress)
           : send_traffic(report, console, on_progress, has_scratch);

  if (console.json()) {
    print_as_json(report);
  } else {
    Console::write(as_text(report));
  }
  for (const std::string& warning : warnings(report)) Console::warn(warning);
  throw_if_failed(report);
}

}  // namespace

Command load_command() {
  return {
      "load",
      "Put the server under load, and report rate, latency and tick times",
      {"load --duration 5", "load --pattern mixed --rate 100000 --subscribers 10 --verify",
       "load --pattern zone --players 1000", "load --pattern horde --worlds 50"},
      {{"--pattern", "NAME", one_of(pattern_names) + " (default uniform)"},
       {"--rate", "N", "Hits a second (default: as fast as the server answers)"},
       {"--batch", "N", "Hits in a request (default 100)"},
       {"--connections", "N", "Connections that send the hits (default 4)"},
       {"--duration", "SECONDS", "Default: 10"},
       {"--seed", "N", "With --rate, the same seed gives the same hits (default 1)"},
       {"--subscribers", "N", "More connections, each watching the lowest 100 (default 0)"},
       {"--players", "N", "For zone: players that walk, hit and hold a view (default 100)"},
       {"--worlds", "N", "Make so many scratch worlds, load those, and drop them afterwards"},
       {"--monsters", "N", "In each of those (default: 10000 in all, or 2000 each for horde)"},
       {"--record", "", "Have those keep their history"},
       {"--verify", "", "Afterwards, check `lowest` against a sort, or against the players' views"},
       {"--force", "", "Run even if the server has a data folder, whose monsters it will damage"}},
      run_load};
}

}  // namespace lasthit::cli::load
