#include "tests/simulation/simulation.hpp"

#include <filesystem>
#include <fstream>

#include "server/store/recovery.hpp"
#include "tests/server/session_driver.hpp"
#include "tests/simulation/client.hpp"
#include "tests/simulation/faulty_disk.hpp"
#include "tests/simulation/keeper.hpp"

namespace lasthit::simulation {
namespace {

using namespace std::chrono_literals;
using Duration = TimePoint::duration;

constexpr int rounds = 700;
/// Enough for the grid to be used, and for the heap's reserve to be trimmed and to run dry.
constexpr int large_world = 1'200;
constexpr Duration slowest_job = 30ms;
/// What "about a second" may come to: a timer, and two syncs that each start and report late.
constexpr Duration sync_allowance = 1'300ms + (4 * slowest_job);
constexpr int ticks_to_be_served = 30;
/// A reply to `rpc.discover` has at least so many.
constexpr std::size_t discover_bytes = 40'000;

/// Release 0.1 wrote this folder, for the requests in the file beside it.
test::Image format_1_folder(Oracle& oracle) {
  const std::filesystem::path path = LASTHIT_SIMULATION_FOLDER "/format-1";
  std::ifstream requests(path.string() + ".jsonl");
  for (std::string line; std::getline(requests, line);) {
    const Json request = Json::parse(line);
    oracle.assume({request.at("method"), request.at("params")});
  }
  return test::image_of_folder(path);
}

class Simulation {
 public:
  Simulation(uint64 seed, Tally& tally)
      : tally_(&tally),
        dice_(seed),
        upgrades_(dice_.one_in(5)),
        disk_(upgrades_ ? format_1_folder(oracle_) : test::Image(), dice_),
        traffic_({.seed = seed,
                  .population = seed % 8 == 0 ? large_world : dice_.one_of({5, 30}),
                  .top_hp = dice_.one_of({6, 60})},
                 oracle_.model()) {
    settings_.k = dice_.one_of({1, 4, 100});
    settings_.threads = dice_.one_of({1, 3});
    settings_.flags = {"Stunned", "onFire"};
    settings_.store = {dice_.one_of({Fsync::Second, Fsync::Always}),
                       dice_.one_of<uint64>({2'000, 1 << 20})};
    settings_.service = {.tick_rate = dice_.one_of({0.0, 20.0, 60.0}), .max_buffers_mib = 1};
    settings_.service.before_request = [this](std::string_view id) { before_request(id); };
    for (std::size_t left = 2 + dice_.below(3); left > 0; --left) {
      clients_.emplace_back("client " + std::to_string(left), oracle_, dice_);
    }
    tally.upgrades += upgrades_ ? 1 : 0;
  }

  std::size_t run() {
    start(false, {});
    for (int round = 0; round < rounds; ++round) {
      try {
        if (dice_.one_in(25)) bring_fault();
        move_clients();
        run_server(dice_.one_in(150) ? Duration(2s) : Duration(dice_.below(8'000) * 1us));
        if (server_->service.default_one()->worker().storage_failed() && dice_.one_in(15))
          restart();
      } catch (const ProcessDies&) {
        die_and_start();
      }
    }
    end_faults();
    check_all_are_served();
    check_other_worlds();
    check_all_is_freed();
    check_other_worlds();
    tally_->moves += keeper_.moves();
    tally_->resends += oracle_.resends();
    std::size_t heard = 0;
    for (const Client& client : clients_) heard = (heard * 31) + client.heard();
    return heard;
  }

 private:
  /// How much of the history must be there at the next start.
  struct Promised {
    std::size_t after_kill = 0;
    std::size_t after_power_cut = 0;
  };

  TimePoint now() const { return server_->runtime.now(); }

  // The server.

  void before_request(std::string_view id) {
    if (id == "0") {
      hog_replies_ += server_->service.default_one()->worker().storage_failed() ? 0U : 1U;
    } else if (id != R"("keeper")") {
      ++tally_->requests;
      oracle_.before_request(std::stoll(std::string(id)), server_->service);
    }
  }

  void run_server(Duration time) {
    const TimePoint end = now() + time;
    while (server_->runtime.run_one(end)) {
      oracle_.follow_clock(server_->engine);
      check_memory();
    }
    server_->runtime.run_for(std::max(end - now(), Duration()));
    oracle_.follow_clock(server_->engine);
  }

  void check_memory() {
    const int64 counted = server_->service.usage()->buffer_bytes;
    require(counted >= 0 && counted <= limits::mebibyte, "buffers stay within their limit",
            counted);
    // When the faults end, the hog resets its connection, and its replies are made but not kept.
    if (!hog_ || hog_->is_closed() || !has_faults_) return;
    const std::size_t made = hog_replies_ * discover_bytes;
    require(made <= hog_->bytes_written() + limits::mebibyte,
            "replies that nobody reads stay within the limit", made);
  }

  /// A clean stop or a death, and then a start.
  void restart() {
    const bool stops = dice_.one_in(3);
    if (stops) require(server_->stop(), "a stop ends");
    die_and_start(stops && server_->store->is_idle() &&
                  !server_->service.default_one()->worker().storage_failed());
  }

  void die_and_start(bool has_synced_all = false) {
    oracle_.follow_clock(server_->engine);
    const TimePoint healthy_until = std::min(now(), trouble_began_);
    tally_->storage_failures += server_->service.default_one()->worker().storage_failed() ? 1 : 0;
    tally_->snapshots += static_cast<int>(server_->store->metrics().snapshots);
    tally_->large_worlds += server_->engine.progress().living >= 512 ? 1 : 0;
    tally_->heap_refills += static_cast<int>(server_->engine.heap_refills());
    tally_->evictions += evictions(server_->service) > 0 ? 1 : 0;
    server_.reset();
    // What was already on its way still arrives.
    for (Client& client : clients_) client.receive(SIZE_MAX, true);

    Promised promised{oracle_.seen(), oracle_.seen()};
    if (settings_.store.fsync == Fsync::Second) {
      promised.after_power_cut = oracle_.saved();
      for (const auto& [time, seen] : seen_by_time_) {
        if (time + sync_allowance <= healthy_until)
          promised.after_power_cut = std::max(promised.after_power_cut, seen);
      }
    }
    if (has_synced_all) promised = {oracle_.position(), oracle_.position()};
    start(true, promised);
  }

  void start(bool has_died, Promised promised) {
    bool lost_power = false;
    bool may_have_hole = false;
    for (bool dead = has_died; !server_; dead = true) {
      if (dead && dice_.one_in(2)) {
        may_have_hole |= disk_.folder().has_hole();
        disk_.cut_power();
        lost_power = true;
        ++tally_->power_cuts;
      } else if (dead) {
        ++tally_->kills;
      }
      if (dice_.one_in(2)) disk_.mend();
      if (has_faults_ && dice_.one_in(4)) dice_.one_in(3) ? disk_.fail_soon() : disk_.die_soon();
      try_to_start(may_have_hole);
    }
    const std::size_t kept = oracle_.rewind_to(server_->engine);
    const std::size_t owed = lost_power ? promised.after_power_cut : promised.after_kill;
    require(kept >= owed, "nothing that a client saw is lost",
            {{"kept", kept},
             {"seen", promised.after_kill},
             {"synced", promised.after_power_cut},
             {"power cut", lost_power}});
    check_world();
    check_starts(owed > 0);
    keeper_.after_start(lost_power && settings_.store.fsync == Fsync::Second);
    seen_by_time_.clear();
    trouble_began_ = disk_.is_faulty() ? now() : TimePoint::max();
    hog_.reset();
    server_->runtime.background_delay = [this] { return job_delay(); };
    server_->runtime.between_pieces = [this](const ByteSink&) { overlap_snapshot(); };
  }

  /// Only a failed sync and then a power cut can leave a hole before sound records. That takes
  /// --repair.
  void try_to_start(bool may_have_hole) try {
    if (may_have_hole) repair_if_damaged();
    settings_.seed = dice_.any();
    server_ = std::make_unique<test::FakeServer>(settings_, &disk_.folder());
  } catch (const ProcessDies&) {
    ++tally_->deaths_in_recovery;
  } catch (const StorageError& error) {
    require(disk_.is_faulty(), "a server starts on a sound disk", error.what());
    require(scan_folder(disk_.folder()).damage.IsEmpty() || may_have_hole, "no fault leaves damage",
            error.what());
  }

  void repair_if_damaged() {
    const FolderScan scan = scan_folder(disk_.folder());
    if (!scan.damage.IsEmpty()) set_aside_the_rest(disk_.folder(), scan);
  }

  /// The whole world, as a client would read it, equals the model's.
  void check_world() {
    Service service(server_->runtime, server_->engine, {});
    test::SessionDriver reader(server_->runtime, service);
    model::Model model = oracle_.model();
    std::vector<model::Request> reads{{"list", {{"count", 10'000}, {"waiting", true}}},
                                      {"deaths", {{"count", 10'000}}},
                                      {"path.list", Json::object()},
                                      {"data.get", Json::object()},
                                      {"script.get", Json::object()},
                                      {"info", Json::object()}};
    for (const auto& [id, monster] : model.monsters())
      reads.push_back({"effect.list", {{"id", id}}});
    for (const auto& [method, params] : reads) {
      const Json request = {{"jsonrpc", "2.0"}, {"id", 1}, {"method", method}, {"params", params}};
      require_covers(Json::parse(reader.send(request.dump() + "\n")), model.answer(method, params),
                     "a start gives a world that once was, with no write applied twice", request);
    }
  }

  /// A client must be able to tell that this is the world whose writes it saw.
  void check_starts(bool owes_last_epoch) {
    const Engine& engine = server_->engine;
    const Start& newest = engine.starts().Last();
    const model::Model& model = oracle_.model();
    require(newest.epoch == engine.epoch() && std::cmp_equal(newest.tick, model.tick()) &&
                std::cmp_equal(newest.last_death, model.last_death()),
            "the newest start is this one");
    const FString last = std::exchange(epoch_, engine.epoch());
    const auto is_last = [&](const Start& start) { return start.epoch == last; };
    require(!owes_last_epoch || engine.starts().ContainsByPredicate(is_last),
            "a world lists each epoch whose writes it has", *last);
  }

  // Faults.

  Duration job_delay() {
    if (!has_faults_) return 1ms;
    if (std::exchange(stalls_next_, false)) {
      ++tally_->stalls;
      note_trouble();
      return 7s;
    }
    return dice_.one_in(10) ? slowest_job : Duration(dice_.below(3'000) * 1us);
  }

  /// A snapshot is written on another thread, so the rest goes on between its pieces.
  void overlap_snapshot() {
    if (!has_faults_ || !dice_.one_in(3)) return;
    if (dice_.one_in(20)) disk_.fill_up();
    oracle_.follow_clock(server_->engine);  // During a stop, run_server has not done so.
    move_clients();
    run_server(Duration(dice_.below(4'000) * 1us));
  }

  /// From now on a sync may fail or hang, so "about a second" promises no more.
  void note_trouble() { trouble_began_ = std::min(trouble_began_, now()); }

  void bring_fault() {
    Client& client = clients_[dice_.below(clients_.size())];
    switch (dice_.below(14)) {
      case 0:
        note_trouble();
        return disk_.fail_soon();
      case 1:
        return disk_.fill_up();
      case 2:
        return disk_.mend();
      case 3:
        return disk_.die_soon();
      case 4:
        return restart();
      case 5:
        stalls_next_ = true;
        return;
      case 6:  // The machine is overloaded, or is so no longer.
        server_->runtime.reading_takes = dice_.one_of<Duration>({0ms, 0ms, 4ms});
        return;
      case 7:
        return start_hog();
      case 8:
      case 9:
        stalled_ = stalled_ == &client ? nullptr : &client;
        return;
      case 10:
      case 11:
        return client.half_close();
      default:
        return dice_.one_in(4) ? keeper_.hang_up() : client.hang_up(dice_.one_in(2));
    }
  }

  /// A client that asks for far more than the buffers hold, and reads none of it.
  void start_hog() {
    if (hog_) return;
    hog_ = server_->connect();
    hog_replies_ = 0;
    for (std::size_t bytes = 0; bytes < 2 * limits::mebibyte; bytes += discover_bytes) {
      hog_->send(R"({"jsonrpc":"2.0","id":0,"method":"rpc.discover"})"
                 "\n");
    }
  }

  // Clients.

  model::Request next_request() {
    if (dice_.one_in(40)) return {dice_.one_of({"save", "ping"}), Json::object()};
    model::Request request = traffic_.next();
    const bool may_step = settings_.service.tick_rate == 0;
    return request.method == "step" && !may_step ? next_request() : request;
  }

  void move_clients() {
    for (Client& client : clients_) {
      if (!client.is_connected() && dice_.one_in(4)) client.connect(*server_);
      if (client.can_ask() && dice_.one_in(2 * clients_.size())) {
        std::vector<model::Request> requests(dice_.one_in(6) ? 2 + dice_.below(3) : 1);
        for (model::Request& request : requests) request = next_request();
        client.ask(std::move(requests));
      }
      client.transmit(dice_.one_in(3) ? dice_.below(80) : SIZE_MAX);
      if (&client != stalled_) client.receive(dice_.one_in(3) ? dice_.below(200) : SIZE_MAX);
    }
    keeper_.act(*server_, true);
    if (seen_by_time_.empty() || seen_by_time_.back().second != oracle_.seen())
      seen_by_time_.emplace_back(now(), oracle_.seen());
  }

  // The end.

  void end_faults() {
    has_faults_ = false;
    disk_.mend();
    server_->runtime.reading_takes = {};
    if (hog_) hog_->reset();
    run_server(15s);
    if (server_->service.default_one()->worker().storage_failed()) die_and_start();
  }

  /// Lets the clients and the server talk at full speed, until the condition holds for each client.
  void serve_until(const char* promise, auto condition) {
    const double rate = settings_.service.tick_rate;
    const TimePoint limit =
        now() + (ticks_to_be_served * 1'000ms / static_cast<int>(rate == 0 ? 60 : rate));
    while (!std::ranges::all_of(clients_, condition)) {
      require(now() < limit, promise);
      for (Client& client : clients_) {
        if (!client.is_connected()) client.connect(*server_);
        client.transmit(SIZE_MAX);
        client.receive(SIZE_MAX);
      }
      run_server(5us);
    }
  }

  void check_all_are_served() {
    const char* const served = "once the faults stop, every client is served";
    serve_until(served, &Client::is_served);
    const Int before = oracle_.model().tick();
    for (Client& client : clients_)
      client.ask({{settings_.service.tick_rate == 0 ? "step" : "ping", Json::object()}});
    serve_until(served, [&](const Client& it) {
      return it.is_served() && oracle_.model().tick() > before;
    });
    const Int tick = oracle_.model().tick();
    const Int last_death = oracle_.model().last_death();
    serve_until("every subscriber is brought up to date",
                [&](const Client& it) { return it.is_up_to(tick, last_death); });
  }

  void check_other_worlds() {
    for (int round = 0; !keeper_.is_done(); ++round) {
      require(round < 2'000, "once the faults stop, every request about worlds is answered");
      keeper_.act(*server_, false);
      run_server(2ms);
    }
    keeper_.hang_up();
  }

  void check_all_is_freed() {
    for (Client& client : clients_) client.hang_up(dice_.one_in(2));
    run_server(11s);
    const Metrics metrics = server_->service.metrics();
    require(
        metrics.info.connections == 0 && metrics.subscriptions == 0 && metrics.buffer_bytes == 0,
        "clients that have gone hold nothing",
        {metrics.info.connections, metrics.subscriptions, metrics.buffer_bytes});
    require(server_->stop(), "a stop ends");
    die_and_start(true);
  }

  Tally* tally_;
  Dice dice_;
  Oracle oracle_;
  bool upgrades_;
  FaultyDisk disk_;
  model::Traffic traffic_;
  test::FakeServerSettings settings_;
  std::deque<Client> clients_;
  Keeper keeper_{dice_};
  std::unique_ptr<test::FakeServer> server_;

  FString epoch_;
  bool has_faults_ = true;
  bool stalls_next_ = false;
  const Client* stalled_ = nullptr;
  std::shared_ptr<test::FakeLink> hog_;
  std::size_t hog_replies_ = 0;
  TimePoint trouble_began_ = TimePoint::max();
  std::vector<std::pair<TimePoint, std::size_t>> seen_by_time_;
};

}  // namespace

Outcome simulate(std::uint64_t seed, Tally& tally) try {
  log::start("off");
  return {.heard = Simulation(seed, tally).run()};
} catch (const BrokenPromise& broken) {
  return {broken.message};
} catch (const std::exception& error) {
  return {std::string("an exception escaped: ") + error.what()};
}

}  // namespace lasthit::simulation
