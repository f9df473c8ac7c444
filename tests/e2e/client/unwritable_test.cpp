// Requests that JSON cannot carry: numbers that are not finite, and text that is not UTF-8.
#include <lasthit/client/zones.hpp>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinite = std::numeric_limits<float>::infinity();
constexpr const char* latin1 = "Dr\xE4gon";

void check_each_is_refused(Client& client) {
  const auto refused = [&](const auto& request, const char* named, const Guards& guards = {}) {
    CHECK_THROWS_WITH_AS(static_cast<void>(client.send(request, guards)), named,
                         std::invalid_argument);
  };
  refused(Spawn{{{.max_hp = 1, .pos = {0, 0, not_a_number}}}}, "pos is not finite");
  refused(Spawn{{{.kind = latin1, .max_hp = 1}}}, "kind is not UTF-8");
  refused(Spawn{{{.max_hp = 1, .flags = {"Boss", "\xED\xA0\x80"}}}}, "flags is not UTF-8");
  refused(Update{{{.id = 1, .pos = Position{-infinite, 0, 0}}}}, "pos is not finite");
  refused(Move{{{1, {0, infinite, 0}}}}, "moves is not finite");
  refused(Cast{.query = {.where = {.near = Near{Position{}, infinite}}}}, "radius is not finite");
  refused(AddEffect{.effect = {.name = latin1}}, "name is not UTF-8");
  refused(Step{}, "once is not UTF-8", {.once = Once{latin1, 1}});
  refused(Step{}, "epoch is not UTF-8", {.once = Once{"w", 99}, .epoch = latin1});
  CHECK_THROWS_AS(client.call_json(latin1), std::invalid_argument);
  CHECK_THROWS_AS(client.call_json("step", "{oops"), std::invalid_argument);
  CHECK_THROWS_AS(client.call_json("step", "{\"x\":\"\xFF\"}"), std::invalid_argument);
}

TEST_CASE_FIXTURE(Connected, "an unwritable request sends nothing, and spends no number") {
  Client client(server.address().text(), {.timeout = patience, .writer = "w"});
  client.call(Step{});
  const InfoResult before = client.call(Info{"w"});
  check_each_is_refused(client);
  client.call(Step{});
  const InfoResult after = client.call(Info{"w"});
  CHECK(after.figures.requests == before.figures.requests + 2);
  CHECK(after.last_write == before.last_write.value() + 1);
}

TEST_CASE("the client goes on after an unwritable request, and keeps its tickets") {
  const Server server;
  Client client(server.address().text(), {.timeout = patience});
  const auto earlier = client.send(Step{});
  check_each_is_refused(client);
  CHECK(client.call(Step{}).tick == 2);
  CHECK(client.receive(earlier).tick == 1);
}

TEST_CASE("an unwritable token, writer or query of zones is refused before connecting") {
  const Listener deaf;
  const std::string address = deaf.address().text();
  CHECK_THROWS_AS(Client(address, {.token = latin1}), std::invalid_argument);
  CHECK_THROWS_AS(Client(address, {.writer = latin1}), std::invalid_argument);
  CHECK_THROWS_AS(Zones(address, {.token = latin1}), std::invalid_argument);
  const Query query{.where = {.near = Near{Position{not_a_number, 0, 0}}}};
  CHECK_THROWS_AS(Zones(address).lowest(query), std::invalid_argument);
}

}  // namespace
}  // namespace lasthit::test
