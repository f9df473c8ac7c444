#include "server/status/routes.hpp"

#include <doctest/doctest.h>

#include "server/rpc/service.hpp"
#include "tests/server/fake_runtime.hpp"
#include "tests/support/text.hpp"

namespace lasthit::test {
namespace {

TEST_CASE("/healthz fails while the world's thread takes no job, and /metrics still answers") {
  const FakeRuntime clock;
  Engine engine;
  Service service(clock, engine, {});
  bool stuck = false;
  std::vector<std::function<void()>> queued;
  const Post post = [&](std::function<void()> job) { stuck ? queued.push_back(job) : job(); };
  constexpr std::chrono::milliseconds patience(1);
  const HttpServer::Answer answer =
      routes_of({.metrics = {post, [&] { return service.metrics(); }, patience},
                 .page_data = {post, [&] { return page_data_of(service); }, patience}});
  const auto get = [&](const std::string& path) {
    return answer("GET " + path + " HTTP/1.1\r\n\r\n");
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

}  // namespace
}  // namespace lasthit::test
