// A bad request gets the right error, which names its cause, and changes nothing.
#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

struct BadInput {
  std::string text;
  std::string named;  ///< What the message must mention.
};
using BadInputs = std::vector<BadInput>;

/// Monster 1 is at 10/20, and monster 2 waits.
struct Refusals : Connected {
  Refusals() {
    spawn(R"([{"hp":10,"max_hp":20},{"max_hp":1,"respawn":1}])");
    call("damage", R"({"id":2,"amount":1})");
  }

  void check_refused(const std::string& method, const BadInputs& inputs, int code = -32602) {
    const Json before = world();
    for (const BadInput& input : inputs) {
      const Json reply = peer.exchange(request(method, input.text));
      INFO(method, " ", input.text.substr(0, 200), " got ", reply);
      CHECK(code_of(reply) == code);
      CHECK(contains(message_of(reply), input.named));
      REQUIRE(world() == before);
    }
  }
};

TEST_CASE_FIXTURE(Refusals, "every method refuses a name that it does not know") {
  const std::vector<std::pair<std::string, std::string>> good_members{
      {"ping", ""},
      {"info", ""},
      {"list", ""},
      {"lowest", ""},
      {"step", ""},
      {"heap", ""},
      {"spawn", R"("monsters":[{"max_hp":1}],)"},
      {"despawn", R"("ids":[1],)"},
      {"get", R"("ids":[1],)"},
      {"damage", R"("hits":[[1,1]],)"},
      {"heal", R"("hits":[[1,1]],)"},
      {"cast", R"("count":1,"damage":1,)"},
  };
  for (const auto& [method, members] : good_members) {
    check_refused(method, {{"{" + members + R"("colour":1})", "colour"}});
  }
}

TEST_CASE_FIXTURE(Refusals, "one bad field of one monster refuses the whole spawn") {
  const std::map<std::string, std::vector<std::string>> bad_values{
      {"id", {"-1", "9007199254740992", "18446744073709551616", "1e30", "null"}},
      {"kind", {R"("")", '"' + std::string(63, 'k') + "é\"", "7", "null"}},
      {"hp", {"0", "10", "5.5", R"("5")", "true", "null"}},
      {"team", {"-1", "65536"}},
      {"pos", {"[]", "[1]", "[1,2,3,4]", "[1000000001,0]", R"([0,"1"])", "[0,0,null]", "1"}},
      {"flags", {R"(["Shiny"])", R"("Elite | Shiny")", "[1]", "3", "null"}},
      {"respawn", {"-1", "2147483648"}},
      {"colour", {"1"}},
  };
  for (const auto& [field, values] : bad_values) {
    const std::string lead = R"({"monsters":[{"max_hp":9},{"max_hp":9,")" + field + "\":";
    for (const std::string& value : values) {
      check_refused("spawn",
                    {{lead + value + "}]}", field}, {lead + value + "}]}", "monsters[1]"}});
    }
  }
  check_refused("spawn", {{"{}", "monsters"},
                          {R"({"monsters":{}})", "monsters"},
                          {R"({"monsters":[7]})", "monsters[0]"},
                          {R"({"monsters":[{}]})", "max_hp"},
                          {R"({"monsters":[{"max_hp":0}]})", "max_hp"},
                          {R"({"monsters":[{"max_hp":10000000001}]})", "max_hp"},
                          {R"({"monsters":[{"max_hp":1,"max_hp":2}]})", "max_hp"}});
  CHECK(spawn(R"([{"max_hp":1}])") == "[3]"_json);
}

TEST_CASE_FIXTURE(Refusals, "an id that is living, waiting or named twice is a conflict") {
  check_refused("spawn",
                {{R"({"monsters":[{"max_hp":1},{"id":1,"max_hp":1}]})", "monsters[1]"},
                 {R"({"monsters":[{"id":2,"max_hp":1}]})", "monsters[0]"},
                 {R"({"monsters":[{"id":8,"max_hp":1},{"id":8,"max_hp":1}]})", "monsters[1]"},
                 {R"({"monsters":[{"max_hp":1},{"id":3,"max_hp":1}]})", "monsters[1]"}},
                -32003);
  CHECK(spawn(R"([{"max_hp":1}])") == "[3]"_json);
}

TEST_CASE_FIXTURE(Refusals, "get and despawn want an array of ids") {
  for (const char* method : {"get", "despawn"}) {
    check_refused(method, {{"{}", "ids"},
                           {R"({"ids":1})", "ids"},
                           {R"({"ids":null})", "ids"},
                           {R"({"ids":[1,-1]})", "ids[1]"},
                           {R"({"ids":[1,"2"]})", "ids[1]"},
                           {R"({"ids":[1,9007199254740992]})", "ids[1]"}});
  }
}

TEST_CASE_FIXTURE(Refusals, "one bad hit refuses them all, and no amount is negative") {
  for (const char* method : {"damage", "heal"}) {
    check_refused(method, {{"{}", "hits"},
                           {R"({"id":1})", "amount"},
                           {R"({"amount":1})", "id"},
                           {R"({"id":1,"amount":-5})", "amount"},
                           {R"({"id":1,"amount":10000000001})", "amount"},
                           {R"({"id":1,"amount":1,"source":-1})", "source"},
                           {R"({"id":1,"amount":1,"detail":1})", "detail"},
                           {R"({"hits":[[1,1]],"id":1,"amount":1})", "hits"},
                           {R"({"hits":[[1,1]],"amount":1})", "amount"},
                           {R"({"hits":[[1,1],[1,-5]]})", "hits[1]"},
                           {R"({"hits":[[1,1],[1,0.5]]})", "hits[1]"},
                           {R"({"hits":[[1,1],[1]]})", "hits[1]"},
                           {R"({"hits":[[1,1],[1,1,null]]})", "hits[1]"},
                           {R"({"hits":[[1,1],[1,1,1,1]]})", "hits[1]"},
                           {R"({"hits":[1,1]})", "hits[0]"}});
  }
}

TEST_CASE_FIXTURE(Refusals, "a cast needs a count and exactly one of damage and heal") {
  check_refused("cast", {{R"({"damage":1})", "count"},
                         {R"({"count":null,"damage":1})", "count"},
                         {R"({"count":10001,"damage":1})", "count"},
                         {R"({"count":1})", "damage"},
                         {R"({"count":1,"damage":1,"heal":1})", "heal"},
                         {R"({"count":1,"damage":1,"heal":null})", "heal"},
                         {R"({"count":1,"damage":-1})", "damage"},
                         {R"({"count":1,"heal":10000000001})", "heal"},
                         {R"({"count":1,"damage":1,"source":"me"})", "source"}});
}

TEST_CASE_FIXTURE(Refusals, "counts, pages and switches keep to their types and ranges") {
  for (const char* method : {"list", "lowest"}) {
    check_refused(method, {{R"({"count":0})", "count"},
                           {R"({"count":10001})", "count"},
                           {R"({"count":4294967297})", "count"},
                           {R"({"count":1,"count":1})", "count"}});
  }
  check_refused("list", {{R"({"after":-1})", "after"}, {R"({"waiting":"yes"})", "waiting"}});
  check_refused("lowest", {{R"({"full":1})", "full"}});
  check_refused("step", {{R"({"ticks":0})", "ticks"}, {R"({"ticks":10001})", "ticks"}});
}

TEST_CASE_FIXTURE(Refusals, "a list may have 100,000 items, and not one more") {
  const auto check_limit = [&](const char* method, const std::string& name, const char* item) {
    const auto params = [&](int items) {
      return "{\"" + name + "\":" + array_of(items, item) + "}";
    };
    check_refused(method, {{params(100'001), name}}, -32002);
    peer.send_line(request(method, params(100'000)));
    CHECK(contains(peer.read_line(), R"("result")"));
  };
  check_limit("get", "ids", "7");
  check_limit("despawn", "ids", "1");
  check_limit("damage", "hits", "[1,1]");
  check_limit("heal", "hits", "[1,1]");
  check_limit("spawn", "monsters", R"({"max_hp":1})");
}

TEST_CASE_FIXTURE(Connected, "65,535 spellings of kind may be in use, and a freed one makes room") {
  std::string monsters = R"([{"max_hp":1,"kind":"a"})";
  for (int i = 1; i < 65'535; ++i) {
    monsters += R"(,{"max_hp":1,"kind":")" + std::to_string(i) + R"("})";
  }
  REQUIRE(code("spawn", R"({"monsters":)" + monsters + "]}") == 0);
  const std::string newcomer = R"({"monsters":[{"max_hp":1,"kind":"A"}]})";
  CHECK(code("spawn", newcomer) == -32002);
  CHECK(code("spawn", R"({"monsters":[{"max_hp":1,"kind":"7"}]})") == 0);
  call("despawn", R"({"ids":[1]})");
  CHECK(code("spawn", newcomer) == 0);
}

TEST_CASE_FIXTURE(Refusals, "of several errors, the first in the table wins") {
  CHECK(code("nope", "5") == -32600);
  check_refused("nope", {{"[1,2]", "nope"}, {R"({"colour":null})", "nope"}}, -32601);
  check_refused("spawn", {{R"({"monsters":[{"id":1,"max_hp":1},{"max_hp":0}]})", "max_hp"},
                          {R"({"monsters":[{"id":1,"max_hp":1},{"max_hp":1,"flags":"X"}]})", "X"}});
  check_refused("get", {{R"({"ids":)" + array_of(100'001, "1") + R"(,"colour":1})", "colour"},
                        {R"({"ids":)" + array_of(100'001, "-1") + "}", "ids[0]"}});
  check_refused("spawn",
                {{R"({"monsters":)" + array_of(100'001, R"({"id":1,"max_hp":1})") + "}", "id"},
                 {R"({"monsters":[{"id":9007199254740991,"max_hp":1},{"max_hp":1},)"
                  R"({"id":1,"max_hp":1}]})",
                  "id"}},
                -32003);
}

}  // namespace
}  // namespace lasthit::test
