// The messages are those of release 0.1, byte for byte.
#include "proto/codec/request_reader.hpp"

#include <doctest/doctest.h>

#include "proto/schema/method_table.hpp"
#include "tests/support/text.hpp"

namespace lasthit::test {
namespace {

struct Reading {
  void parse(const std::string& text) {
    const std::string padded = text + std::string(64, ' ');
    reader.parse(std::string_view(padded).substr(0, text.size()));
  }
  RequestEnvelope open(const std::string& text) {
    parse(text);
    RequestEnvelope envelope;
    reader.open_next(envelope);
    return envelope;
  }
  Requests::Any decode(const std::string& method, const std::string& params) {
    open(R"({"jsonrpc":"2.0","id":1,"method":")" + method + R"(","params":)" + params + "}");
    guards = {};
    Requests::Any storage;
    return std::visit([](auto* request) { return Requests::Any(*request); },
                      reader.decode(find_method(method), {"Elite", "Boss"}, guards, storage));
  }
  template <typename Request>
  Request read(const std::string& params) {
    return std::get<Request>(decode(std::string(Request::method), params));
  }

  void refuses(const std::string& method, const std::string& params, const std::string& message) {
    INFO(method, " ", params);
    try {
      decode(method, params);
      FAIL_CHECK("it was accepted");
    } catch (const RpcError& error) {
      CHECK(error.code() == ErrorCode::BadParameter);
      CHECK(error.what() == message);
    }
  }

  RequestReader reader;
  Guards guards;
};

TEST_CASE_FIXTURE(Reading, "a batch's envelopes are read in order") {
  const RequestEnvelope first = open(R"([{"method":"a","id":"x","jsonrpc":"2.0"},)"
                                     R"({"jsonrpc":"2.0","method":"b","params":{"token":"t"}}])");
  CHECK(reader.is_batch());
  CHECK((first.id == R"("x")" && first.method == "a" && !first.is_notification));
  CHECK(!reader.token());
  RequestEnvelope second;
  reader.open_next(second);
  CHECK((second.method == "b" && second.is_notification && reader.token() == "t"));
  CHECK(reader.members_left() == 0);
}

TEST_CASE_FIXTURE(Reading, "what is no request is refused with what it lacks") {
  CHECK_THROWS_WITH(open("[]"), "a batch must not be empty");
  CHECK_THROWS_WITH(open("7"), "a request must be an object");
  CHECK_THROWS_WITH(open(R"({"id":[]})"), "id must be a string, a number or null");
  CHECK_THROWS_WITH(open(R"({"jsonrpc":2,"method":"a"})"), R"(jsonrpc must be "2.0")");
  CHECK_THROWS_WITH(open(R"({"jsonrpc":"2.0","method":1})"), "method must be a string");
  CHECK_THROWS_WITH(decode("ping", "1"), "params must be an object");
  refuses("ping", "[1]", "params must be an object");
}

TEST_CASE_FIXTURE(Reading, "members that are left out keep their defaults") {
  CHECK(read<Lowest>("null").query == Query{});
  const NewMonster monster =
      read<Spawn>(R"({"monsters":[{"max_hp":5e1,"pos":[1,2]}]})").monsters[0];
  CHECK((!monster.id && !monster.hp && monster.kind == "Monster" && monster.max_hp == 50));
  CHECK(monster.pos == Position{1, 2, 0});
}

TEST_CASE_FIXTURE(Reading, "a value of the wrong type, or null, is refused with its place") {
  refuses("step", R"({"ticks":"5"})", "ticks must be an integer");
  refuses("step", R"({"ticks":1.5})", "ticks must be an integer");
  refuses("step", R"({"ticks":null})", "ticks must be an integer, not null");
  refuses("list", R"({"waiting":1})", "waiting must be true or false");
  refuses("get", R"({"ids":1})", "ids must be an array");
  refuses("get", R"({"ids":[1,null]})", "ids[1] must be an integer, not null");
  refuses("spawn", R"({"monsters":[[]]})", "monsters[0] must be an object");
  refuses("update", R"({"monsters":[{"id":1,"kind":2}]})", "monsters[0]: kind must be a string");
  refuses("lowest", R"({"where":{"near":{"pos":[0,0],"radius":"x"}}})",
          "where.near: radius must be a number");
  refuses("lowest", R"({"by":"age"})",
          R"(by must be "hp", "percent", "deficit", "distance" or "score")");
}

TEST_CASE_FIXTURE(Reading, "a value out of range is refused with the bound that it passed") {
  refuses("deaths", R"({"count":0})", "count must be 1 or more");
  refuses("step", R"({"ticks":1e400})", "ticks must be 10000 or less");
  refuses("effect.list", R"({"id":9007199254740992})", "id must be 9007199254740991 or less");
  refuses("heal", R"({"hits":[[1,2],[1,-5]]})", "hits[1]: amount must be 0 or more");
  refuses("lowest", R"({"where":{"team":65536}})", "where: team must be 65535 or less");
  refuses("lowest", R"({"where":{"team":[1,-1]}})", "where.team[1] must be 0 or more");
  refuses("lowest", R"({"where":{"near":{"pos":[0,0],"radius":-1}}})",
          "where.near: radius must be 0 or more");
  refuses("update", R"({"monsters":[{"id":1,"pos":[0,0,-2e9]}]})",
          "monsters[0].pos: z must be between -1e9 and 1e9");
  refuses("effect.remove", R"({"ids":[],"name":""})", "name must be 1 to 64 bytes long");
}

TEST_CASE_FIXTURE(Reading, "a name that is missing, unknown or repeated is refused") {
  refuses("move", "{}", "moves is required");
  refuses("cast", R"({"damage":1})", "count is required");
  refuses("spawn", R"({"monsters":[{}]})", "monsters[0]: max_hp is required");
  refuses("get", R"({"idz":[1]})", R"(params: unknown name "idz")");
  refuses("spawn", R"({"monsters":[{"maxhp":1}]})", R"(monsters[0]: unknown name "maxhp")");
  refuses("lowest", R"({"where":{"near":{"token":"t"}}})", R"(where.near: unknown name "token")");
  refuses("step", R"({"ticks":1,"ticks":1})", "ticks is given twice");
  refuses("lowest", R"({"where":{"team":1,"team":1}})", "where: team is given twice");
}

TEST_CASE_FIXTURE(Reading, "a long unknown name is cut between characters") {
  const std::string start(63, 'n');
  CHECK_THROWS_WITH(decode("ping", "{\"" + start + "é\":1}"),
                    ("params: unknown name \"" + start + "...\"").c_str());
}

TEST_CASE_FIXTURE(Reading, "a tuple of the wrong shape is refused with its shapes") {
  refuses("damage", R"({"hits":[[1]]})", "hits[0] must be [id, amount] or [id, amount, source]");
  refuses("move", R"({"moves":[[1,2,3,4,5,6]]})",
          "moves[0] must be [id, x, y] or [id, x, y, z] or [id, x, y, z, score]");
  refuses("lowest", R"({"where":{"near":{"pos":null}}})",
          "where.near: pos must be [x, y] or [x, y, z], not null");
}

TEST_CASE_FIXTURE(Reading, "members that contradict each other are refused") {
  refuses("spawn", R"({"monsters":[{"hp":2,"max_hp":1}]})",
          "monsters[0]: hp must not be above max_hp");
  refuses("effect.add", R"({"ids":[],"effect":{"name":"a","damage":1,"heal":1,"every":1}})",
          "effect must have exactly one of damage and heal");
}

TEST_CASE_FIXTURE(Reading, "hits come as a list, or as one id and amount") {
  const Damage single = read<Damage>(R"({"amount":2,"id":1})");
  REQUIRE(single.hits.Num() == 1);
  CHECK((single.hits[0].id == 1 && single.hits[0].amount == 2));
  CHECK(read<Heal>(R"({"hits":[]})").hits.IsEmpty());
  refuses("damage", "{}", "hits is required, or else id and amount");
  refuses("damage", R"({"id":1})", "amount is required");
  refuses("damage", R"({"amount":1})", "id is required");
  refuses("heal", R"({"hits":[],"id":1})", "hits cannot go with id or amount");
  refuses("heal", R"({"id":1,"id":1,"amount":1})", "id is given twice");
}

TEST_CASE_FIXTURE(Reading, "flags come as a list or one string, and take their declared spelling") {
  const auto flags = [&](const std::string& json) {
    const Lowest lowest = read<Lowest>(R"({"where":{"flags":)" + json + "}}");
    return std::string(*FString::Join(lowest.query.where.flags.value(), " "));
  };
  CHECK(flags(R"("boss | ELITE,Boss")") == "Boss Elite");
  CHECK(flags(R"(["elite","None"])") == "Elite");
  CHECK(flags(R"(" ")").empty());
  refuses("lowest", R"({"where":{"flags":"Boss|Wet"}})",
          R"(where: flags has the unknown flag "Wet"; the flags are Elite, Boss)");
  refuses("lowest", R"({"where":{"not_flags":["Boss",1]}})", "where.not_flags[1] must be a string");
}

TEST_CASE_FIXTURE(Reading, "a long list is checked to its end, and kept just past its limit") {
  const std::string many = array_of(2'000, "1");
  CHECK(read<Lowest>(R"({"where":{"ids":)" + many + "}}").query.where.ids.value().Num() == 1'025);
  CHECK(read<Lowest>(R"({"where":{"flags":)" + array_of(2'000, R"("None")") + "}}")
            .query.where.flags.value()
            .Num() == 1'025);
  refuses("lowest", R"({"where":{"ids":)" + many.substr(0, many.size() - 1) + ",-1]}}",
          "where.ids[2000] must be 0 or more");
}

TEST_CASE_FIXTURE(Reading, "full picks the form of lowest") {
  CHECK(read<LowestFull>(R"({"count":3,"full":true})").query.count == 3);
  CHECK(read<Lowest>(R"({"count":3,"full":false})").query.count == 3);
  refuses("lowest", R"({"full":1})", "full must be true or false");
  refuses("lowest", R"({"full":true,"full":true})", "full is given twice");
  refuses("lowest", R"({"full":false,"full":false})", "full is given twice");
  refuses("lowest", R"({"full":false,"full":true})", "full is given twice");
}

TEST_CASE_FIXTURE(Reading, "deaths picks the form of subscribe") {
  CHECK(read<SubscribeDeaths>(R"({"after":4,"deaths":true})").after == 4U);
  CHECK(read<Subscribe>(R"({"deaths":false,"count":3})").query.count == 3);
  refuses("subscribe", R"({"deaths":true,"count":3})", "count cannot go with deaths");
  refuses("subscribe", R"({"after":4})", "after needs deaths: true");
  refuses("subscribe", R"({"after":4,"deaths":null})", "deaths must be true or false, not null");
  refuses("subscribe", R"({"deaths":false,"deaths":false})", "deaths is given twice");
}

TEST_CASE_FIXTURE(Reading, "every method takes epoch and token, and only a write takes once") {
  read<Step>(R"({"once":["ann",7],"epoch":"e","token":"t"})");
  CHECK((guards.once.value().writer == "ann" && guards.once->n == 7 && guards.epoch == "e"));
  refuses("ping", R"({"once":["ann",7]})", R"(params: unknown name "once")");
  refuses("step", R"({"once":["ann"]})", "once must be [writer, n]");
  refuses("step", R"({"once":["",1]})", "once: writer must be 1 to 64 bytes long");
  refuses("step", R"({"once":["a",1],"once":["a",1]})", "once is given twice");
  refuses("ping", R"({"epoch":1})", "epoch must be a string");
  refuses("ping", R"({"token":null})", "token must be a string, not null");
}

}  // namespace
}  // namespace lasthit::test
