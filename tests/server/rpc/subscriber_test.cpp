#include "server/rpc/subscriber.hpp"

#include <doctest/doctest.h>

#include <deque>

#include "tests/server/fake_runtime.hpp"
#include "tests/support/text.hpp"

namespace lasthit::test {
namespace {

/// A subscriber and its outbox.
struct Reader {
  explicit Reader(Publisher& publisher)
      : subscriber(publisher, outbox, [this] { ++wakes; }, Rights::Write) {}

  std::string read() {
    std::string text;
    for (std::string_view bytes; !(bytes = outbox.sending()).empty();) {
      text += bytes;
      outbox.mark_sent(bytes.size());
    }
    return text;
  }
  /// Returns the result's text.
  std::string apply(const auto& request) {
    Bytes text;
    JsonWriter json(text);
    subscriber.apply(request, json, limits::reply_bytes);
    return std::string(text_of(text));
  }
  /// Leaves so much unsent that it counts as slow.
  void fall_behind() {
    outbox.filling().AddUninitialized(2 * limits::mebibyte);
    outbox.end_message();
  }

  int wakes = 0;
  Outbox outbox{[](Bytes& out, int32 /*start*/) { out.Add('\n'); }};
  Subscriber subscriber;
};

/// The notice of a window that holds one monster.
std::string window(int subscription, int tick, int id, int hp) {
  return R"({"jsonrpc":"2.0","method":"window","params":{"subscription":)" +
         std::to_string(subscription) + R"(,"tick":)" + std::to_string(tick) +
         R"(,"monsters":[{"id":)" + std::to_string(id) + R"(,"hp":)" + std::to_string(hp) +
         R"(,"max_hp":100}]}})" + "\n";
}

std::size_t count_of(const std::string& text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

struct Published {
  Published() {
    engine.execute(Spawn{{{.hp = 10, .max_hp = 100}, {.hp = 20, .max_hp = 100}, {.max_hp = 100}}});
  }

  void hit(Id id, Hp amount) { engine.execute(Damage{{{id, amount}}}); }
  void tick(TimePoint deadline = TimePoint::max(), const Subscriber* stepper = nullptr) {
    engine.tick();
    publisher.publish(TimeSlice(runtime, deadline), stepper);
  }

  FakeRuntime runtime;
  Engine engine;
  Usage usage;
  RowCache rows;
  Publisher publisher{engine, 0, usage, rows};
  Reader reader{publisher};
  Subscriber& subscriber = reader.subscriber;
  const Subscribe weakest{{1}};
};

TEST_CASE_FIXTURE(Published, "a window is sent at the end of a tick in which its answer changed") {
  reader.apply(weakest);
  hit(1, 1);
  hit(2, 15);
  CHECK(reader.read().empty());
  tick();
  CHECK(reader.read() == window(1, 1, 2, 5));
  CHECK(reader.wakes == 1);
}

TEST_CASE_FIXTURE(Published, "a change outside a window, or one that is undone, sends nothing") {
  reader.apply(weakest);
  hit(3, 1);
  tick();
  hit(1, 4);
  engine.execute(Heal{{{1, 4}}});
  tick();
  CHECK(reader.read().empty());
  CHECK(reader.wakes == 0);
}

TEST_CASE_FIXTURE(Published, "subscribers of one query are each told of what is new to them") {
  Reader later(publisher);
  reader.apply(weakest);
  hit(1, 1);
  later.apply(weakest);
  tick();
  CHECK(reader.read() == window(1, 1, 1, 9));
  CHECK(later.read().empty());

  reader.apply(Unsubscribe{1});
  hit(1, 1);
  tick();
  CHECK(reader.read().empty());
  CHECK(later.read() == window(2, 2, 1, 8));
}

TEST_CASE_FIXTURE(Published, "queries that differ in one member do not share a window") {
  reader.apply(weakest);
  reader.apply(Subscribe{{.count = 1, .reverse = true}});
  reader.apply(Subscribe{{.count = 1, .where = {.not_ids = TArray<Id>{1}}}});
  reader.apply(Subscribe{{.count = 1, .where = {.ids = TArray<Id>{}}}});
  for (const Id id : {1U, 2U, 3U}) hit(id, 1);
  tick();
  CHECK(reader.read() == window(1, 1, 1, 9) + window(2, 1, 3, 99) + window(3, 1, 2, 19));
}

TEST_CASE_FIXTURE(Published, "deaths are sent once, from the newest or from a given number") {
  Reader from_start(publisher);
  hit(1, 10);
  CHECK(contains(reader.apply(SubscribeDeaths{}), R"("last_death":1)"));
  from_start.apply(SubscribeDeaths{0});
  hit(2, 23);
  tick();
  tick();
  CHECK(reader.read() ==
        R"({"jsonrpc":"2.0","method":"deaths","params":{"subscription":1,"tick":1,"deaths":[)"
        R"({"seq":2,"tick":0,"id":2,"kind":"Monster","team":0,"pos":[0,0,0],"source":null,)"
        R"("overkill":3}],"missed":0}})"
        "\n");
  CHECK(count_of(from_start.read(), R"("seq")") == 2);
}

TEST_CASE_FIXTURE(Published, "a slow reader later gets the newest window, and every death") {
  reader.apply(weakest);
  reader.apply(SubscribeDeaths{});
  reader.fall_behind();
  const int64 unsent = reader.outbox.unsent_bytes();
  for (const Id id : {1U, 2U, 3U}) {
    hit(id, 50);
    tick();
  }
  CHECK(reader.outbox.unsent_bytes() == unsent);
  CHECK(!subscriber.can_catch_up());

  reader.read();
  REQUIRE(subscriber.can_catch_up());
  subscriber.catch_up({runtime, TimePoint::max()});
  const std::string notices = reader.read();
  CHECK(notices.starts_with(window(1, 3, 3, 50)));
  CHECK(lines_of(notices).size() == 2);
  CHECK(count_of(notices, R"("seq")") == 2);
  CHECK(!subscriber.can_catch_up());
}

TEST_CASE_FIXTURE(Published, "the one who steps the clock is told even when it is slow") {
  reader.apply(weakest);
  reader.fall_behind();
  hit(1, 1);
  tick(TimePoint::max(), &subscriber);
  CHECK(reader.read().ends_with(window(1, 1, 1, 9)));
}

TEST_CASE_FIXTURE(Published, "notices wait behind a reply, and end with their subscription") {
  reader.apply(weakest);
  reader.apply(weakest);
  subscriber.hold();
  hit(1, 1);
  tick();
  CHECK(reader.read().empty());
  reader.apply(Unsubscribe{1});
  subscriber.release();
  CHECK(reader.read() == window(2, 1, 1, 9));
}

TEST_CASE_FIXTURE(Published, "windows that a tick has no time for go first in the next") {
  reader.apply(weakest);
  reader.apply(Subscribe{{.count = 1, .reverse = true}});
  const auto tick_in_haste = [&] {
    hit(1, 1);
    hit(3, 1);
    tick(runtime.now());
    return reader.read();
  };
  CHECK(tick_in_haste() == window(1, 1, 1, 9));
  CHECK(tick_in_haste() == window(2, 2, 3, 98));
  CHECK(tick_in_haste() == window(1, 3, 1, 7));
}

TEST_CASE_FIXTURE(Published, "one connection's costly windows do not make another's late") {
  runtime.reading_takes = std::chrono::milliseconds(1);
  for (int32 count = 2; count < 100; ++count) reader.apply(Subscribe{{count}});
  Reader modest(publisher);
  modest.apply(weakest);
  const int number = 99;
  for (int now = 1; now <= 5; ++now) {
    engine.execute(Damage{{{1, 1}}});
    tick(runtime.now() + std::chrono::milliseconds(8));
    CHECK(modest.read() == window(number, now, 1, 10 - now));
    CHECK(count_of(reader.read(), "\n") < 10);
  }
}

TEST_CASE_FIXTURE(Published, "nothing is queued behind a notice that the socket will not take") {
  reader.apply(weakest);
  for (int hits = 0; hits < 4; ++hits) {
    engine.execute(Damage{{{1, 1}}});
    tick();
    reader.outbox.mark_sent(0);
  }
  CHECK(reader.read() == window(1, 1, 1, 9));
  REQUIRE(subscriber.can_catch_up());
  subscriber.catch_up({runtime, TimePoint::max()});
  CHECK(reader.read() == window(1, 4, 1, 6));
}

TEST_CASE_FIXTURE(Published,
                  "events are kept only for their readers, who are told what they missed") {
  const EventLog& log = engine.world().events();
  engine.execute(Update{{{.id = 1, .hp = limits::hp, .max_hp = limits::hp}}});
  reader.apply(SubscribeEvents{TArray<Id>{2}});
  hit(1, 1);
  CHECK(log.end() == 0);

  Reader flooded(publisher);
  flooded.apply(SubscribeEvents{TArray<Id>{1}});
  hit(2, 1);
  hit(2, 2);
  Damage flood;
  flood.hits.Init({1, 1}, limits::list_items);
  for (int32 sent = 0; sent < limits::kept_events; sent += limits::list_items)
    engine.execute(flood);
  hit(1, 1);
  hit(2, 3);
  tick();
  CHECK(contains(
      reader.read(),
      R"("missed":2,"events":[{"event":"damage","tick":0,"id":2,"source":null,"amount":3,"hp":14}]})"));
  CHECK(contains(flooded.read(), R"("missed":2,)"));
  flooded.apply(Unsubscribe{2});
  tick();
  CHECK(log.begin() == log.end());
  reader.apply(Unsubscribe{1});
  CHECK(!log.wants(EventKind::Damage));
}

TEST_CASE_FIXTURE(Published, "the views of a stalled reader rest, and then give one delta") {
  runtime.reading_takes = std::chrono::milliseconds(1);
  for (int made = 0; made < 50; ++made) reader.apply(Subscribe{.delta = true});
  CHECK(subscriber.held_bytes() >= 50 * 3 * 20);
  reader.fall_behind();
  const TimePoint start = runtime.now();
  for (int hits = 0; hits < 3; ++hits) {
    hit(1, 1);
    tick();
  }
  CHECK(runtime.now() - start < std::chrono::milliseconds(10));  // Each refresh reads the clock.
  reader.read();
  subscriber.catch_up({runtime, TimePoint::max()});
  CHECK(count_of(reader.read(), R"("tick":3,"set":[{"id":1,"hp":7,"max_hp":100}],"gone":[])") ==
        50);
}

TEST_CASE_FIXTURE(Published, "a view that has missed the end of a tick waits for the next") {
  reader.apply(Subscribe{.delta = true});
  reader.fall_behind();
  hit(1, 1);
  tick();
  hit(1, 1);
  reader.read();
  subscriber.catch_up({runtime, TimePoint::max()});
  CHECK(reader.read().empty());
  tick();
  CHECK(contains(reader.read(), R"("tick":2,"set":[{"id":1,"hp":8,)"));
}

TEST_CASE_FIXTURE(Published, "views that a step has no time for are owed before the next request") {
  for (int32 count = 1; count <= 3; ++count) reader.apply(Subscribe{{count}});
  hit(1, 1);
  tick(runtime.now(), &subscriber);
  CHECK(count_of(reader.read(), "\n") == 1);
  while (subscriber.owes_step()) subscriber.catch_up({runtime, runtime.now()});
  CHECK(count_of(reader.read(), "\n") == 2);
}

TEST_CASE_FIXTURE(Published, "kinds that nobody asks for are neither logged nor missed") {
  const EventLog& log = engine.world().events();
  reader.apply(SubscribeEvents{.kinds = {{EventKind::Heal}}});
  hit(1, 1);
  CHECK(log.end() == 0);
  engine.execute(Heal{{{1, 1}}});
  CHECK(log.end() == 1);

  Reader viewer(publisher);
  viewer.apply(Subscribe{
      .query = {1}, .fields = RowFields(), .delta = true, .kinds = {{EventKind::Damage}}});
  engine.execute(Spawn{{{.max_hp = limits::hp}}});
  hit(1, 1);
  Damage flood;
  flood.hits.Init({4, 1}, limits::list_items);
  for (int32 sent = 0; sent < limits::kept_events; sent += limits::list_items)
    engine.execute(flood);
  hit(1, 2);
  tick();
  CHECK(contains(reader.read(), R"("missed":1,"events":[]})"));
  CHECK(contains(
      viewer.read(),
      R"("events":[{"event":"damage","tick":0,"id":1,"source":null,"amount":2,"hp":7}],"missed":2})"));
}

TEST_CASE_FIXTURE(Published, "a subscription whose reply does not fit is not made") {
  Bytes text;
  JsonWriter json(text);
  CHECK_THROWS_AS(subscriber.apply(Subscribe{}, json, 300), RpcError);
  CHECK(publisher.subscription_count() == 0);
}

TEST_CASE_FIXTURE(Published, "a notice depends on the revision that it tells of") {
  reader.apply(weakest);
  hit(1, 1);
  tick();
  REQUIRE(!reader.outbox.sending().empty());
  CHECK(reader.outbox.sending_revision() == engine.revision());
}

TEST_CASE_FIXTURE(Published, "another's subscription and a future death are conflicts") {
  reader.apply(weakest);
  const Reader other(publisher);
  CHECK(!subscriber.admit(Unsubscribe{1}));
  CHECK(other.subscriber.admit(Unsubscribe{1}).value().code() == ErrorCode::Conflict);
  CHECK(subscriber.admit(SubscribeDeaths{1}).value().code() == ErrorCode::Conflict);
}

}  // namespace
}  // namespace lasthit::test
