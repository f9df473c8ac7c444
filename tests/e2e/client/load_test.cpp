// `lasthit load`, against the real server and through a proxy that changes its answers.
#include <csignal>
#include <functional>
#include <future>

#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

using namespace std::chrono_literals;

Launch generated(const char* monsters, const char* tick_rate) {
  return {{"--monsters", monsters, "--tick-rate", tick_rate}};
}

Launch load_of(const Endpoint& server, const std::string& flags) {
  Launch launch{{"--server", server.text(), "load"}};
  std::istringstream words(flags);
  for (std::string word; words >> word;) launch.arguments.push_back(word);
  return launch;
}

Json report_of(const Outcome& outcome, int exit_code = 0) {
  REQUIRE_MESSAGE(outcome.exit_code == exit_code, outcome.err);
  return Json::parse(outcome.out);
}

struct Load : Connected {
  explicit Load(Launch launch = generated("2000", "0")) : Connected(std::move(launch)) {}

  Process start(const std::string& flags) const {
    return {LASTHIT_CLI_PATH, load_of(server.address(), flags)};
  }
  Json report(const std::string& flags) const { return report_of(start(flags + " --json").wait()); }
  Json figure(const char* name) { return call("info").at("figures").at(name); }
  void await_hits() {
    REQUIRE(wait_until([&] { return figure("hits") > 1'000; }));
  }
};

using Tamper = std::function<void(Json& result)>;

void relay(Socket client, const Endpoint& address, const std::string& method,
           const Tamper& tamper) {
  Peer server(address);
  while (!client.at_end()) {
    const std::string line = client.read_line();
    Json reply = server.exchange(line);
    if (Json::parse(line).at("method") == method) tamper(reply.at("result"));
    client.send_line(reply.dump());
  }
}

/// A short run with --verify, in which `tamper` sees each result of `method`.
Outcome verify_through_proxy(const Load& load, const std::string& method, const Tamper& tamper) {
  Listener proxy;
  proxy.listen();
  Process tester(
      LASTHIT_CLI_PATH,
      load_of(proxy.address(), "--duration 0.01 --rate 1000 --connections 1 --verify --json"));
  const Endpoint& server = load.server.address();
  auto control = std::async(std::launch::async, relay, proxy.accept(), server, method, tamper);
  relay(proxy.accept(), server, method, tamper);
  control.get();
  return tester.wait();
}

TEST_CASE_FIXTURE(Load, "the report counts requests, and the hits that the server counted") {
  const Json result = report("--duration 0.2 --rate 1000 --batch 10");
  check_members(result, R"({"planned":20,"answered":20,"errors":0,"unanswered":0,"hits":200})");
  CHECK(figure("hits") == 200);
  CHECK(result.at("hits_per_second") > 0);
  CHECK(result.at("hits_per_second") <= 1000.001);
  const Json& latency = result.at("latency_ms");
  CHECK(latency.at("p50") > 0);
  CHECK(latency.at("p50") <= latency.at("p99"));
  CHECK(latency.at("p99") <= latency.at("p999"));
  CHECK(latency.at("p999") <= latency.at("max"));
}

TEST_CASE("each pattern changes the world at full speed, and keeps finding the living") {
  for (const std::string pattern : {"uniform", "focus", "area", "execute", "mixed"}) {
    INFO(pattern);
    Load load;
    const Json before = load.call("digest");
    const Json result = load.report("--duration 0.3 --verify --pattern " + pattern);
    check_members(result, R"({"errors":0,"unanswered":0,"missed_share":0,"verify":"agrees"})");
    CHECK(load.call("digest") != before);
    CHECK(result.at("kills") == load.call("info").at("last_death"));
    if (pattern == "execute") CHECK(result.at("kills") > 0);
  }
}

TEST_CASE("focus gives most hits to a few targets, whatever their ids") {
  Load load(empty_world());
  Json monsters = Json::array();
  for (long i = 1; i <= 200; ++i) monsters.push_back({{"id", i << 40}, {"max_hp", 1'000'000}});
  load.spawn(monsters.dump());
  load.report("--pattern focus --connections 1 --rate 50000 --duration 0.1");
  const auto lost = [&](const char* query) {
    long sum = 0;
    for (const long hp : column(load.call("lowest", query).at("monsters"), "hp")) {
      sum += 1'000'000 - hp;
    }
    return sum;
  };
  CHECK(2 * lost(R"({"count":5})") > lost(R"({"count":200})"));
}

TEST_CASE_FIXTURE(Load, "mixed also heals, poisons and spawns") {
  CHECK(report("--pattern mixed --connections 1 --rate 20000 --duration 0.1").at("heals") > 0);
  CHECK(call("info").at("monsters") == 2001);
  const Json before = world().at("monsters");
  call("step", R"({"ticks":10})");
  CHECK(world().at("monsters") != before);
}

TEST_CASE("a seed gives the same world, and another seed another") {
  const auto digest = [](const std::string& seed) {
    Load load;
    load.report("--rate 50000 --duration 0.1 --seed " + seed);
    return load.call("digest");
  };
  CHECK(digest("5") == digest("5"));
  CHECK(digest("5") != digest("6"));
}

TEST_CASE("hits that find nobody are reported") {
  Load load(generated("2", "0"));
  const Outcome outcome =
      load.start("--pattern area --batch 8 --rate 8 --duration 0.01 --json").wait();
  CHECK(report_of(outcome).at("missed_share") == 0.75);
  CHECK(contains(outcome.err, "75% of the hits found no living monster"));
}

TEST_CASE("bad flags and an empty world are clear errors") {
  const Load load(empty_world());
  for (const std::string flag : {"--rate", "--pattern", "--batch", "--connections", "--duration"}) {
    const Outcome outcome = load.start(flag + " 0").wait();
    CHECK(outcome.exit_code == 2);
    CHECK(contains(outcome.err, flag));
  }
  const Outcome outcome = load.start("").wait();
  CHECK(outcome.exit_code == 1);
  CHECK(contains(outcome.err, "no living monsters"));
}

TEST_CASE("a world in a data folder is left alone, unless --force is given") {
  const DataFolder data;
  Load load({{"--data-dir", data.path(), "--monsters", "50", "--tick-rate", "0"}});
  const Json before = load.call("digest");
  for (const std::string pattern : {"uniform", "zone"}) {
    const Outcome outcome = load.start("--duration 0.1 --pattern " + pattern).wait();
    CHECK(outcome.exit_code == 1);
    CHECK(contains(outcome.err, "--force"));
    CHECK(load.call("digest") == before);
  }
  CHECK(load.report("--duration 0.1 --rate 1000 --force").at("hits") > 0);
  CHECK(load.call("digest") != before);
}

TEST_CASE("tick figures are those of the run alone, and subscribers hear of its hits") {
  Load load(generated("200", "200"));
  const auto tick = [&] { return load.call("ping").at("tick").get<int>(); };
  REQUIRE(wait_until([&] { return tick() > 40; }));
  const int before = tick();
  const Json result = load.report("--rate 20000 --duration 0.5 --subscribers 3");
  CHECK(result.at("server").at("ticks") > 0);
  CHECK(result.at("server").at("ticks") <= tick() - before);
  CHECK(result.at("notifications") >= 3);
}

TEST_CASE("a terminal shows progress, then the histogram and tick times") {
  const Load load(generated("100", "60"));
  Launch launch = load_of(load.server.address(), "--rate 5000 --duration 0.5");
  launch.terminal = true;
  launch.environment["TERM"] = "xterm";
  const std::string out = Process(LASTHIT_CLI_PATH, launch).wait().out;
  for (const char* part : {"of 0.5 s", "p99", "UP TO", "█", "overruns"}) CHECK(contains(out, part));
  CHECK(!contains(load.start("--rate 5000 --duration 0.2").wait().out, "\x1B"));
}

TEST_CASE_FIXTURE(Load, "a real freeze of the server shows in p99") {
  Process tester = start("--rate 20000 --duration 3 --json");
  await_hits();
  server.process().signal(SIGSTOP);
  std::this_thread::sleep_for(1s);
  server.process().signal(SIGCONT);
  CHECK(report_of(tester.wait()).at("latency_ms").at("p99") > 800);
}

TEST_CASE_FIXTURE(Load, "Ctrl-C still reports") {
  Process tester = start("--duration 600 --json");
  await_hits();
  tester.signal(SIGINT);
  const Json result = report_of(tester.wait());
  check_members(result, R"({"interrupted":true,"unanswered":0})");
  CHECK(result.at("hits") == figure("hits"));
}

TEST_CASE_FIXTURE(Load, "a server that dies gives a partial report and exit 1") {
  Process tester = start("--rate 20000 --duration 600 --json");
  await_hits();
  server.stop(SIGKILL);
  const Outcome outcome = tester.wait();
  const Json result = report_of(outcome, 1);
  CHECK(result.at("answered") > 0);
  CHECK(result.at("unanswered") > 0);
  CHECK(contains(outcome.err, "partial"));
}

TEST_CASE("--verify raises no alarm over three pages of poison, deaths and returns") {
  Load load(generated("25000", "60"));
  Json ids = Json::array();
  Json updates = Json::array();
  for (int id = 1; id <= 25'000; id += 25) {
    ids.push_back(id);
    updates.push_back({{"id", id}, {"hp", 1 + (id % 199)}, {"respawn", 2}});
  }
  load.peer.call("update", {{"monsters", updates}});
  load.peer.call("effect.add",
                 {{"ids", ids}, {"effect", {{"name", "rot"}, {"damage", 1}, {"every", 1}}}});
  CHECK(load.report("--pattern mixed --rate 50000 --duration 0.3 --verify").at("verify") ==
        "agrees");
}

TEST_CASE_FIXTURE(Load, "--verify catches a wrong ranking") {
  const std::vector<Tamper> lies{
      [](Json& result) { result["monsters"].erase(40); },
      [](Json& result) { result["monsters"].erase(99); },
      [](Json& result) { result["monsters"][0]["hp"] = 0; },
      [](Json& result) { result["monsters"][99]["id"] = 777'777; },
      [](Json& result) { std::swap(result["monsters"][3], result["monsters"][4]); }};
  for (const Tamper& lie : lies) {
    const Outcome outcome = verify_through_proxy(*this, "lowest", lie);
    CHECK(report_of(outcome, 1).at("verify") == "differs");
    CHECK(contains(outcome.err, "a sort of `list` has"));
  }
  CHECK(report_of(verify_through_proxy(*this, "lowest", [](Json&) {})).at("verify") == "agrees");
}

TEST_CASE("--verify says so when another writer keeps it from deciding") {
  Load load(generated("5", "0"));
  const Outcome outcome =
      verify_through_proxy(load, "lowest", [&](Json&) { load.spawn(R"([{"max_hp":1}])"); });
  CHECK(report_of(outcome).at("verify") == "undecided");
  CHECK(contains(outcome.err, "could not decide"));
}

}  // namespace
}  // namespace lasthit::test
