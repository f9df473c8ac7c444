#include "proto/codec/request_reader.hpp"

#include <doctest/doctest.h>

#include "proto/schema/method_table.hpp"
#include "tests/support/cause.hpp"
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

  void refuses(const std::string& method, const std::string& params, const std::string& cause) {
    INFO(method, " ", params);
    try {
      decode(method, params);
      FAIL_CHECK("it was accepted");
    } catch (const RpcError& error) {
      CHECK(error.code() == ErrorCode::BadParameter);
      CHECK(cause_of(error) == cause);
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

TEST_CASE_FIXTURE(Reading, "what is no request is refused as that") {
  for (const char* text :
       {"[]", "7", R"({"id":[]})", R"({"jsonrpc":2,"method":"a"})",
        R"({"jsonrpc":"2.0","method":1})", R"({"jsonrpc":"2.0","method":"ping","params":1})"})
    CHECK(cause_of([&] { open(text); }) == "not_a_request");
  refuses("ping", "[1]", "wrong_type");
}

TEST_CASE_FIXTURE(Reading, "members that are left out keep their defaults") {
  CHECK(read<Lowest>("null").query == Query{});
  const NewMonster monster =
      read<Spawn>(R"({"monsters":[{"max_hp":5e1,"pos":[1,2]}]})").monsters[0];
  CHECK((!monster.id && !monster.hp && monster.kind == "Monster" && monster.max_hp == 50));
  CHECK(monster.pos == Position{1, 2, 0});
}

TEST_CASE_FIXTURE(Reading, "a value of the wrong type, or null, is refused with its place") {
  refuses("step", R"({"ticks":"5"})", "wrong_type/ticks");
  refuses("step", R"({"ticks":1.5})", "wrong_type/ticks");
  refuses("step", R"({"ticks":null})", "wrong_type/ticks");
  refuses("list", R"({"waiting":1})", "wrong_type/waiting");
  refuses("get", R"({"ids":1})", "wrong_type/ids");
  refuses("get", R"({"ids":[1,null]})", "wrong_type/ids/1");
  refuses("spawn", R"({"monsters":[[]]})", "wrong_type/monsters/0");
  refuses("update", R"({"monsters":[{"id":1,"kind":2}]})", "wrong_type/monsters/0/kind");
  refuses("lowest", R"({"where":{"near":{"pos":[0,0],"radius":"x"}}})",
          "wrong_type/where/near/radius");
  refuses("lowest", R"({"by":"age"})", "bad_value/by");
}

TEST_CASE_FIXTURE(Reading, "a value out of range is refused with the bound that it passed") {
  refuses("deaths", R"({"count":0})", "out_of_range/count 1");
  refuses("step", R"({"ticks":1e400})", "out_of_range/ticks 10000");
  refuses("effect.list", R"({"id":9007199254740992})", "out_of_range/id 9007199254740991");
  refuses("heal", R"({"hits":[[1,2],[1,-5]]})", "out_of_range/hits/1/1 0");
  refuses("lowest", R"({"where":{"team":65536}})", "out_of_range/where/team 65535");
  refuses("lowest", R"({"where":{"team":[1,-1]}})", "out_of_range/where/team/1 0");
  refuses("lowest", R"({"where":{"near":{"pos":[0,0],"radius":-1}}})",
          "out_of_range/where/near/radius 0");
  refuses("update", R"({"monsters":[{"id":1,"pos":[0,0,-2e9]}]})",
          "out_of_range/monsters/0/pos/2 -1000000000");
  refuses("effect.remove", R"({"ids":[],"name":""})", "out_of_range/name 1");
}

TEST_CASE_FIXTURE(Reading, "a name that is missing, unknown or repeated is refused") {
  refuses("move", "{}", "missing_parameter/moves");
  refuses("cast", R"({"damage":1})", "missing_parameter/count");
  refuses("spawn", R"({"monsters":[{}]})", "missing_parameter/monsters/0/max_hp");
  refuses("get", R"({"idz":[1]})", "unknown_parameter/idz");
  refuses("spawn", R"({"monsters":[{"maxhp":1}]})", "unknown_parameter/monsters/0/maxhp");
  refuses("lowest", R"({"where":{"near":{"token":"t"}}})", "unknown_parameter/where/near/token");
  refuses("step", R"({"ticks":1,"ticks":1})", "repeated_parameter/ticks");
  refuses("lowest", R"({"where":{"team":1,"team":1}})", "repeated_parameter/where/team");
}

TEST_CASE_FIXTURE(Reading, "a long unknown name is cut between characters") {
  const std::string start(63, 'n');
  refuses("ping", "{\"" + start + "é\":1}", "unknown_parameter/" + start);
}

TEST_CASE_FIXTURE(Reading, "a tuple of the wrong shape is refused") {
  refuses("damage", R"({"hits":[[1]]})", "wrong_type/hits/0");
  refuses("move", R"({"moves":[[1,2,3,4,5,6]]})", "wrong_type/moves/0");
  refuses("lowest", R"({"where":{"near":{"pos":null}}})", "wrong_type/where/near/pos");
}

TEST_CASE_FIXTURE(Reading, "members that contradict each other are refused") {
  refuses("spawn", R"({"monsters":[{"hp":2,"max_hp":1}]})", "conflicting_parameters/monsters/0/hp");
  refuses("effect.add", R"({"ids":[],"effect":{"name":"a","damage":1,"heal":1,"every":1}})",
          "conflicting_parameters/effect");
}

TEST_CASE_FIXTURE(Reading, "hits come as a list, or as one id and amount") {
  const Damage single = read<Damage>(R"({"amount":2,"id":1})");
  REQUIRE(single.hits.Num() == 1);
  CHECK((single.hits[0].id == 1 && single.hits[0].amount == 2));
  CHECK(read<Heal>(R"({"hits":[]})").hits.IsEmpty());
  refuses("damage", "{}", "missing_parameter/hits");
  refuses("damage", R"({"id":1})", "missing_parameter/amount");
  refuses("damage", R"({"amount":1})", "missing_parameter/id");
  refuses("heal", R"({"hits":[],"id":1})", "conflicting_parameters/hits");
  refuses("heal", R"({"id":1,"id":1,"amount":1})", "repeated_parameter/id");
}

TEST_CASE_FIXTURE(Reading, "flags come as a list or one string, and take their declared spelling") {
  const auto flags = [&](const std::string& json) {
    const Lowest lowest = read<Lowest>(R"({"where":{"flags":)" + json + "}}");
    return std::string(*FString::Join(lowest.query.where.flags.value(), " "));
  };
  CHECK(flags(R"("boss | ELITE,Boss")") == "Boss Elite");
  CHECK(flags(R"(["elite","None"])") == "Elite");
  CHECK(flags(R"(" ")").empty());
  refuses("lowest", R"({"where":{"flags":"Boss|Wet"}})", "unknown_flag/where/flags");
  refuses("lowest", R"({"where":{"not_flags":["Boss",1]}})", "wrong_type/where/not_flags/1");
}

TEST_CASE_FIXTURE(Reading, "a long list is checked to its end, and kept just past its limit") {
  const std::string many = array_of(2'000, "1");
  CHECK(read<Lowest>(R"({"where":{"ids":)" + many + "}}").query.where.ids.value().Num() == 1'025);
  CHECK(read<Lowest>(R"({"where":{"flags":)" + array_of(2'000, R"("None")") + "}}")
            .query.where.flags.value()
            .Num() == 1'025);
  refuses("lowest", R"({"where":{"ids":)" + many.substr(0, many.size() - 1) + ",-1]}}",
          "out_of_range/where/ids/2000 0");
}

TEST_CASE_FIXTURE(Reading, "full picks the form of lowest") {
  CHECK(read<LowestFull>(R"({"count":3,"full":true})").query.count == 3);
  CHECK(read<Lowest>(R"({"count":3,"full":false})").query.count == 3);
  refuses("lowest", R"({"full":1})", "wrong_type/full");
  refuses("lowest", R"({"full":true,"full":true})", "repeated_parameter/full");
  refuses("lowest", R"({"full":false,"full":false})", "repeated_parameter/full");
  refuses("lowest", R"({"full":false,"full":true})", "repeated_parameter/full");
}

TEST_CASE_FIXTURE(Reading, "deaths picks the form of subscribe") {
  CHECK(read<SubscribeDeaths>(R"({"after":4,"deaths":true})").after == 4U);
  CHECK(read<Subscribe>(R"({"deaths":false,"count":3})").query.count == 3);
  refuses("subscribe", R"({"deaths":true,"count":3})", "conflicting_parameters/count");
  refuses("subscribe", R"({"after":4})", "conflicting_parameters/after");
  refuses("subscribe", R"({"after":4,"deaths":null})", "wrong_type/deaths");
  refuses("subscribe", R"({"deaths":false,"deaths":false})", "repeated_parameter/deaths");
}

TEST_CASE_FIXTURE(Reading, "every method takes epoch and token, and only a write takes once") {
  read<Step>(R"({"once":["ann",7],"epoch":"e","token":"t"})");
  CHECK((guards.once.value().writer == "ann" && guards.once->n == 7 && guards.epoch == "e"));
  refuses("ping", R"({"once":["ann",7]})", "unknown_parameter/once");
  refuses("step", R"({"once":["ann"]})", "wrong_type/once");
  refuses("step", R"({"once":["",1]})", "out_of_range/once/0 1");
  refuses("step", R"({"once":["a",1],"once":["a",1]})", "repeated_parameter/once");
  refuses("ping", R"({"epoch":1})", "wrong_type/epoch");
  refuses("ping", R"({"token":null})", "wrong_type/token");
}

}  // namespace
}  // namespace lasthit::test
