#include "server/http/routes.hpp"

#include <doctest/doctest.h>

#include "server/service/service.hpp"
#include "tests/support/text.hpp"

namespace lasthit::test {
namespace {

TEST_CASE("/healthz fails while the world's thread takes no job, and /metrics still answers") {
  World world(100);
  Service service(world, {});
  bool stuck = false;
  std::vector<std::function<void()>> queued;
  const Post post = [&](std::function<void()> job) { stuck ? queued.push_back(job) : job(); };
  constexpr std::chrono::milliseconds patience(1);
  const HttpServer::Answer answer =
      routes_of({.figures = {post, [&] { return service.all_figures(); }, patience},
                 .scene = {post, [&] { return scene_of(service); }, patience}});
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
