// A second dose of an effect, the caster, and pure damage.
#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

struct Doses : Connected {
  Doses() { spawn(R"([{"max_hp":10000}])"); }

  /// Adds both under one name, and returns the effect that they come to.
  Json add(const Json& first, const Json& second) {
    for (Json dose : {first, second}) {
      dose["name"] = "Dose";
      peer.call("effect.add", {{"ids", {1}}, {"effect", dose}});
    }
    return call("effect.list", R"({"id":1})").at("effects").at(0);
  }
};

TEST_CASE_FIXTURE(Doses, "a short immunity over a long guard is short") {
  add(R"({"resist":{"all":10},"lasts":600})"_json, R"({"resist":{"all":100},"lasts":3})"_json);
  call("step", R"({"ticks":4})");
  CHECK(call("damage", R"({"id":1,"amount":100})").at("dealt") == 100);
}

TEST_CASE_FIXTURE(Doses, "a strong, short poison over a weak, long one is short") {
  add(R"({"damage":5,"every":1,"lasts":100})"_json, R"({"damage":50,"every":1,"lasts":2})"_json);
  call("step", R"({"ticks":200})");
  CHECK(monster(1).at("hp") == 9'900);
}

TEST_CASE_FIXTURE(Doses, "a refresh does not end an aura that had no end") {
  CHECK(
      !add(R"({"flags":"Flying"})"_json, R"({"flags":"Flying","lasts":5})"_json).contains("ends"));
}

TEST_CASE_FIXTURE(Doses, "a refresh keeps the later end and the more pulses, and stacks") {
  check_members(add(R"({"heal":1,"every":1,"lasts":90,"times":2})"_json,
                    R"({"heal":1,"every":1,"lasts":5,"times":7,"max_stacks":3})"_json),
                R"({"ends":90,"times":7,"stacks":2})");
}

TEST_CASE_FIXTURE(Doses, "a smaller shield leaves a larger one as it is") {
  check_members(add(R"({"absorb":90,"lasts":5,"max_stacks":3})"_json,
                    R"({"absorb":10,"lasts":600,"max_stacks":3})"_json),
                R"({"absorb":90,"ends":5,"stacks":1})");
}

TEST_CASE_FIXTURE(Connected,
                  "a caster heals but never strikes itself, and finds nobody when dead") {
  spawn(R"([{"hp":5,"max_hp":9,"respawn":50},{"hp":50,"max_hp":99}])");
  const auto targets = [&](const std::string& what, int source = 1) {
    Json params = Json::parse(R"({"count":1,"where":{"near":{"id":1,"radius":5}},)" + what + "}");
    params["source"] = source;
    return column(peer.call("cast", params).at("targets"), "id");
  };
  CHECK(targets(R"("damage":9)") == "[2]"_json);
  CHECK(targets(R"("heal":1)") == "[1]"_json);
  CHECK(targets(R"("damage":9)", 7) == "[1]"_json);
  for (const char* what : {R"("damage":1)", R"("heal":1)", R"("effect":{"name":"a","absorb":1})"})
    CHECK(targets(what).empty());
  CHECK(targets(R"("damage":1)", 7) == "[2]"_json);
}

TEST_CASE_FIXTURE(Connected, "pure damage passes resistances and shields, but no floor or flag") {
  spawn(R"([{"max_hp":99,"resist":{"all":100}},{"max_hp":99,"floor":9},
            {"max_hp":99,"flags":"Invulnerable"},{"max_hp":99,"resist":{"all":-500}}])");
  call("effect.add", R"({"ids":[1,2],"effect":{"name":"Ward","absorb":500}})");
  check_members(call("damage", R"({"hits":[[2,999],[3,999],[4,10]],"pure":true})"),
                R"({"dealt":100,"floored":[2],"immune":[3]})");
  check_members(monster(2), R"({"shield":500})");
  check_members(call("cast", R"({"count":9,"damage":99,"pure":true})"), R"({"killed":[4,1]})");
  CHECK(code("cast", R"({"count":1,"heal":1,"pure":true})") == -32602);
}

}  // namespace
}  // namespace lasthit::test
