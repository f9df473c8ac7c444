// What an error tells a program: its reason, the parameter at fault, and the limit.
#include <fstream>
#include <lasthit/proto/error.hpp>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

struct Case {
  std::string method;
  std::string params;
  Json data;
};

TEST_CASE_FIXTURE(Connected, "an error names its reason, its parameter and its limit") {
  spawn(R"([{"max_hp":9}])");
  const std::vector<Case> cases{
      {"nope", "{}", R"({"reason":"no_such_method"})"_json},
      {"ping", "5", R"({"reason":"not_a_request"})"_json},
      {"ping", R"({"colour":1})", R"({"reason":"unknown_parameter","path":["colour"]})"_json},
      {"get", "{}", R"({"reason":"missing_parameter","path":["ids"]})"_json},
      {"get", R"({"ids":[1,"2"]})", R"({"reason":"wrong_type","path":["ids",1]})"_json},
      {"list", R"({"count":1,"count":1})",
       R"({"reason":"repeated_parameter","path":["count"]})"_json},
      {"list", R"({"count":10001})",
       R"({"reason":"out_of_range","path":["count"],"limit":10000})"_json},
      {"damage", R"({"hits":[[1,1],[1,-5]]})",
       R"({"reason":"out_of_range","path":["hits",1,1],"limit":0})"_json},
      {"damage", R"({"id":1,"amount":-5})",
       R"({"reason":"out_of_range","path":["amount"],"limit":0})"_json},
      {"damage", R"({"id":1,"amount":1,"pure":true,"type":"fire"})",
       R"({"reason":"conflicting_parameters","path":["type"]})"_json},
      {"spawn", R"({"monsters":[{"max_hp":1},{"max_hp":1,"hp":0}]})",
       R"({"reason":"out_of_range","path":["monsters",1,"hp"],"limit":1})"_json},
      {"spawn", R"({"monsters":[{"max_hp":1,"flags":["Boss","Wet"]}]})",
       R"({"reason":"unknown_flag","path":["monsters",0,"flags",1]})"_json},
      {"spawn", R"({"monsters":[{"id":1,"max_hp":1}]})",
       R"({"reason":"id_taken","path":["monsters",0,"id"]})"_json},
      {"lowest", R"({"where":{"near":{"pos":[0,0],"radius":-1}}})",
       R"({"reason":"out_of_range","path":["where","near","radius"],"limit":0})"_json},
      {"despawn", R"({"ids":)" + array_of(100'001, "7") + "}",
       R"({"reason":"list_too_long","path":["ids"],"limit":100000})"_json},
      {"step", R"({"epoch":"another"})", R"({"reason":"wrong_epoch","path":["epoch"]})"_json},
      {"deaths", R"({"after":1})", R"({"reason":"no_such_death","path":["after"]})"_json},
      {"save", "{}", R"({"reason":"no_data_folder"})"_json},
  };
  for (const Case& it : cases) {
    INFO(it.method, " ", it.params.substr(0, 100));
    CHECK(peer.exchange(request(it.method, it.params)).at("error").at("data") == it.data);
  }
  CHECK(peer.exchange("{").at("error").at("data").at("reason") == "not_json");
}

TEST_CASE("the manual lists every reason") {
  std::ostringstream manual;
  manual << std::ifstream(LASTHIT_SOURCE_DIR "/docs/protocol.md").rdbuf();
  for (const ReasonEntry& entry : reasons) {
    CHECK_MESSAGE(contains(manual.str(), "`" + std::string(entry.name) + "`"), entry.name);
  }
}

}  // namespace
}  // namespace lasthit::test
