// Health and metrics, from the real server.
#include "tests/support/http.hpp"

#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

/// Each of `first_headers` ends in CRLF.
std::string handshake(const std::string& first_headers = "", const std::string& version = "1.1") {
  return "GET /rpc HTTP/" + version + "\r\n" + first_headers +
         "Host: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
         "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
}

TEST_CASE_FIXTURE(Watched, "the metrics tell what clients have just done") {
  spawn(R"([{"max_hp":5,"respawn":9},{"max_hp":5},{"max_hp":5}])");
  call("damage", R"({"hits":[[1,5],[2,1]]})");
  call("subscribe");
  CHECK(code("damage") == -32602);
  CHECK(code("made_up") == -32601);
  CHECK(code_of(peer.exchange("{")) == -32700);

  const std::map<std::string, double> expected{{"monsters", 2},
                                               {"waiting_monsters", 1},
                                               {"deaths_total", 1},
                                               {"hits_total", 2},
                                               {"connections", 1},
                                               {"subscriptions", 1},
                                               {"tick_stuck", 0},
                                               {R"(requests_total{method="damage"})", 2},
                                               {R"(errors_total{method="damage"})", 1},
                                               {R"(errors_total{method="spawn"})", 0},
                                               {R"(errors_total{method="unknown"})", 2}};
  for (const auto& series : expected) {
    CHECK_MESSAGE(metric(series.first) == series.second, series.first);
  }
  CHECK_FALSE(contains(http_get(http, "/metrics").body, "made_up"));
}

TEST_CASE_FIXTURE(Watched, "the metrics count a script's calls, failures and budget by function") {
  peer.call("script.set", {{"source", R"(return {['a"b'] = assert, on_tick = function() end})"}});
  call("call", R"({"name":"a\"b","args":true})");
  CHECK(code("call", R"({"name":"a\"b"})") == -32007);
  call("step", R"({"ticks":3})");
  CHECK(metric(R"(script_calls_total{function="a\"b"})") == 2);
  CHECK(metric(R"(script_failures_total{function="a\"b"})") == 1);
  CHECK(metric(R"(script_calls_total{function="on_tick"})") == 3);
  CHECK(metric(R"(script_budget_used_total{function="on_tick"})") > 0);
}

TEST_CASE("a running clock fills the histograms, and a save shows") {
  const DataFolder data;
  Watched game({{"--data-dir", data.path()}});
  CHECK(wait_until([&] { return game.metric("tick_duration_seconds_count") >= 3; }));
  CHECK(game.metric(R"(tick_lateness_seconds_bucket{le="+Inf"})") >= 3);
  const double snapshots = game.metric("snapshots_total");
  game.call("save");
  CHECK(game.metric("snapshots_total") == snapshots + 1);
  CHECK(game.metric("snapshot_size_bytes") == data.read(data.newest(".bin")).size());
}

TEST_CASE("/healthz fails once storage has") {
  const DataFolder data;
  Watched game(data.launch());
  CHECK(http_get(game.http, "/healthz").status == 200);
  CHECK(game.call("info").at("storage") == "ok");
  CHECK(Connected().call("info").at("storage") == "none");
  const rlimit limit{8'192, 8'192};
  checked(::prlimit(game.server.process().id(), RLIMIT_FSIZE, &limit, nullptr), "prlimit");
  game.peer.send_line(
      request("spawn", R"({"monsters":)" + array_of(5'000, R"({"max_hp":1})") + "}"));
  game.peer.read_rest();

  const HttpReply health = http_get(game.http, "/healthz");
  CHECK(health.status == 503);
  CHECK(contains(health.body, "storage"));
  CHECK(game.metric("storage_failed") == 1);
  CHECK(Peer(game.server.address()).call("info").at("storage") == "failed");
  crash(game.server);
}

TEST_CASE("after a restart every counter starts again at 0") {
  const DataFolder data;
  {
    Watched game(data.launch());
    game.spawn(R"([{"max_hp":1}])");
    game.call("damage", R"({"id":1,"amount":1})");
    game.call("step", R"({"ticks":40})");
    CHECK(game.metric("ticks_total") == 40);
    crash(game.server);
  }
  const Watched game(data.launch());
  CHECK(game.metric("tick") == 40);
  CHECK(game.metric("last_death") == 1);
  CHECK(game.metric("ticks_total") == 0);
  CHECK(game.metric("deaths_total") == 0);
}

TEST_CASE("save tells the tick that its snapshot holds, while the clock runs on") {
  const DataFolder data;
  Connected game({{"--data-dir", data.path(), "--tick-rate", "1000", "--monsters", "50000"}});
  REQUIRE(wait_until([&] { return game.call("ping").at("tick") > 0; }));
  const Json saved = game.call("save");
  CHECK(saved.at("saved_tick") <= saved.at("tick"));
  const DataFolder backup;
  backup.write(data.newest(".bin"), data.read(data.newest(".bin")));
  REQUIRE(backup.run({"--repair"}).exit_code == 0);
  CHECK(Connected(backup.launch()).call("ping").at("tick") == saved.at("saved_tick"));
}

TEST_CASE_FIXTURE(Watched, "a head of up to 16 KiB is served, whatever it holds") {
  CHECK(http_get(http, "/metrics", "X: " + std::string(16'000, 'x') + "\r\n").status == 200);
  CHECK(http_get(http, "/metrics", "Cookie: " + std::string(5'000, '%') + "\r\n").status == 200);
  CHECK(http_get(http, "/metrics?" + std::string(9'000, 'q')).status == 200);
}

TEST_CASE_FIXTURE(Watched, "the port is read-only, and answers a bad request briefly") {
  const std::string step = request("step");
  const std::string rest =
      " / HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + std::to_string(step.size()) +
      "\r\n\r\n" + step;
  CHECK(http_exchange(http, "POST" + rest).status == 405);
  CHECK(http_exchange(http, "BREW" + rest).status == 501);
  CHECK(call("ping").at("tick") == 0);
  CHECK(http_get(http, "/../etc/passwd").status == 404);
  CHECK(http_exchange(http, "nonsense\r\n\r\n").status == 400);
  CHECK(http_get(http, "/healthz", "X: " + std::string(20'000, 'x') + "\r\n").status == 431);
  CHECK(http_exchange(http, "HEAD /healthz HTTP/1.0\r\n\r\n").body.empty());
}

TEST_CASE("a long Range is passed over, even on a small stack") {
  const Watched game({.arguments = empty_world().arguments, .limits = {{RLIMIT_STACK, 1 << 20}}});
  const std::string range = "range: bytes=" + std::string(8'000, '1') + "-\r\n";
  CHECK(http_get(game.http, "/healthz", range).body == "ok\n");
}

TEST_CASE("clients that never finish a request do not starve the health check") {
  const Watched game({.arguments = empty_world().arguments, .limits = {{RLIMIT_NOFILE, 64}}});
  std::vector<Socket> slow;
  slow.reserve(800);
  for (int i = 0; i < 800; ++i) slow.emplace_back(game.http).send("GET /hea");
  CHECK(http_get(game.http, "/healthz").status == 200);
}

TEST_CASE("500 clients that connect before any of them speaks all get their WebSocket") {
  Launch launch = empty_world();
  SUBCASE("with room for them all") {}
  SUBCASE("with descriptors for 64 handshakes at a time") { launch.limits[RLIMIT_NOFILE] = 1'200; }
  const Watched game(launch);
  std::vector<Socket> crowd;
  crowd.reserve(500);
  for (int i = 0; i < 500; ++i) crowd.emplace_back(game.http);
  for (Socket& client : crowd) client.send(handshake());
  for (Socket& client : crowd) REQUIRE(client.read_line().starts_with("HTTP/1.1 101 "));
  CHECK(wait_until([&] { return game.metric("connections") == 501; }));
}

TEST_CASE_FIXTURE(Watched, "a request of HTTP/1.1 needs exactly one valid Host") {
  const auto status = [&](const std::string& version, const std::string& headers) {
    return http_exchange(http, "GET /healthz HTTP/" + version + "\r\n" + headers + "\r\n").status;
  };
  CHECK(status("1.1", "") == 400);
  CHECK(status("1.0", "") == 200);
  CHECK(status("1.1", "Host: a\r\nhost: a\r\n") == 400);
  CHECK(status("1.0", "Host: a\r\nHost: b\r\n") == 400);
  for (const std::string host : {"a b", "a/b", "user@a", "a:http", "::1", "[::1", "[::1]x", "[]"}) {
    CHECK_MESSAGE(status("1.1", "Host: " + host + "\r\n") == 400, host);
  }
  for (const std::string host : {"", "a_b.example", "a:", "10.0.0.1:80", "[::1]", "[::1]:80"}) {
    CHECK_MESSAGE(status("1.1", "Host: " + host + "\r\n") == 200, host);
  }
}

TEST_CASE_FIXTURE(Watched, "the target may be an absolute URL, whose host outranks Host") {
  const auto get = [&](const std::string& target, const std::string& host = "localhost") {
    return http_exchange(http, "GET " + target + " HTTP/1.1\r\nHost: " + host + "\r\n\r\n");
  };
  CHECK(get("http://" + http.text() + "/healthz?a=/b").body == "ok\n");
  CHECK(get("HTTPS://localhost?a=/b").body.starts_with("<!doctype html>"));
  CHECK(get("http://localhost/metrics", "evil.example").status == 200);
  CHECK(get("http://evil.example/metrics").status == 403);
  for (const char* bad : {"healthz", "ftp://localhost/", "http:///", "http://a@localhost/"}) {
    CHECK_MESSAGE(get(bad).status == 400, bad);
  }
}

TEST_CASE_FIXTURE(Watched, "an empty line may lead a request, and a response has its date") {
  const HttpReply reply = http_exchange(http, "\r\nGET /healthz HTTP/1.0\r\n\r\n");
  CHECK(reply.status == 200);
  CHECK(contains(reply.head, "\r\nDate: "));
}

TEST_CASE_FIXTURE(Watched, "a handshake's repeated header is one list, and it needs HTTP/1.1") {
  const auto status = [&](const std::string& text) {
    Socket client(http);
    client.send(text);
    return client.read_line().substr(9, 3);
  };
  CHECK(status(handshake("Connection: keep-alive\r\n")) == "101");
  CHECK(status(handshake("Upgrade: h2c\r\n")) == "101");
  CHECK(status(handshake("Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n")) == "400");
  CHECK(status(handshake("Origin: http://localhost\r\nOrigin: http://evil.example\r\n")) == "403");
  CHECK(status(handshake("", "1.0")) == "426");
}

TEST_CASE_FIXTURE(Watched, "without a token, all but /healthz refuses a foreign Host") {
  const auto status = [&](const std::string& path, const std::string& host) {
    return http_exchange(http, "GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n\r\n").status;
  };
  for (const char* path : {"/", "/scene-default", "/metrics"}) {
    for (const char* own : {"LocalHost", "localhost:7411", "127.0.0.1:80", "[::1]:7411"}) {
      CHECK_MESSAGE(status(path, own) == 200, own);
    }
    for (const char* foreign :
         {"evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80"}) {
      CHECK_MESSAGE(status(path, foreign) == 403, foreign);
    }
  }
  CHECK(status("/healthz", "evil.example") == 200);
}

TEST_CASE("an HTTP port in use gets one plain line and exit code 1") {
  Listener taken;
  taken.listen();
  const Outcome outcome =
      run_server({{"--port", "0", "--http-port", std::to_string(taken.address().port)}});
  CHECK(outcome.exit_code == 1);
  CHECK(lines_of(outcome.err).size() == 1);
  CHECK(contains(outcome.err, taken.address().text()));
}

}  // namespace
}  // namespace lasthit::test
