#include "server/status/routes.hpp"

#include <doctest/doctest.h>

#include "server/host/service.hpp"
#include "tests/server/fake_server.hpp"
#include "tests/server/store/fake_folder.hpp"
#include "tests/support/text.hpp"

namespace lasthit::test {
namespace {

TEST_CASE("/healthz fails while the world's thread takes no job, and /metrics still answers") {
  FakeRuntime clock;
  Engine engine;
  Service service(clock, engine, {});
  bool stuck = false;
  std::vector<std::function<void()>> queued;
  const Post post = [&](std::function<void()> job) { stuck ? queued.push_back(job) : job(); };
  constexpr std::chrono::milliseconds patience(1);
  const HttpServer::Answer answer =
      routes_of({.metrics = {post, [&] { return service.metrics(); }, {}, patience}});
  const auto get = [&](const std::string& path) {
    return answer("GET " + path + " HTTP/1.0\r\n\r\n");
  };

  CHECK(get("/healthz").starts_with("HTTP/1.1 200"));
  stuck = true;
  CHECK(get("/healthz").starts_with("HTTP/1.1 503"));
  CHECK(contains(get("/metrics"), "\nlasthit_tick_stuck 1\n"));

  REQUIRE(queued.size() == 1);
  queued.front()();
  stuck = false;
  CHECK(get("/healthz").starts_with("HTTP/1.1 200"));
}

TEST_CASE("/healthz fails while a sync has stalled") {
  FakeFolder folder;
  FakeServer server({}, &folder);
  const Post post = [](const Job& job) { job(); };
  const HttpServer::Answer answer =
      routes_of({.metrics = {post, [&] { return server.service.metrics(); }}});
  server.runtime.run_for(std::chrono::seconds(1));
  server.runtime.background_delay = [] { return std::chrono::seconds(10); };
  server.engine.execute(Step{});
  server.service.default_one()->write_journal();
  server.runtime.run_for(std::chrono::seconds(7));
  const std::string response = answer("GET /healthz HTTP/1.0\r\n\r\n");
  CHECK(response.starts_with("HTTP/1.1 503"));
  CHECK(contains(response, "stalled"));
  server.runtime.run_for(std::chrono::seconds(5));
  CHECK(answer("GET /healthz HTTP/1.0\r\n\r\n").starts_with("HTTP/1.1 200"));
}

}  // namespace
}  // namespace lasthit::test
