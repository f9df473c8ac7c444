// Scripts, across kills.
#include "tests/support/data_folder.hpp"
#include "tests/support/scripted.hpp"

namespace lasthit::test {
namespace {

constexpr const char* gambling_rules = R"(
  function game.roll() return math.random(1 << 40) end
  function game.beat(id) world.damage{id = id, amount = math.random(3)} return math.random(4) end
  function game.on_death() world.data.set{data = {luck = math.random(1 << 40)}} end)";

void gamble(Scripted& game) {
  game.spawn(R"([{"max_hp":4},{"max_hp":900}])");
  game.value_of("roll");
  game.call("effect.add", R"({"ids":[1],"effect":{"name":"a","on_pulse":"beat","every":1}})");
  game.call("effect.add", R"({"ids":[2],"effect":{"name":"a","on_pulse":"beat","every":1}})");
  game.call("step", R"({"ticks":20})");
}

TEST_CASE("after a kill, the script, its pulses and its random numbers go on as they would have") {
  const DataFolder folder;
  Scripted unbroken;
  unbroken.load(gambling_rules);
  for (int life = 0; life < 4; ++life) {
    Scripted game(folder.launch());
    if (life == 0) game.load(gambling_rules);
    CHECK(game.call("digest") == unbroken.call("digest"));
    for (Scripted* each : {&game, &unbroken}) gamble(*each);
    CHECK(game.data().contains("luck"));
    CHECK(game.value_of("roll") == unbroken.value_of("roll"));
    if (life == 1) game.call("save");
    crash(game.server);
  }
}

TEST_CASE("recovery and replay run no Lua") {
  const DataFolder folder;
  Scripted game(folder.launch({"--script-budget", "50000000"}));
  game.load(
      "function game.on_tick(tick) for _ = 1, 12000000 do end world.data.set{data = {a = tick}} "
      "end");
  game.call("step", R"({"ticks":2})");
  crash(game.server);
  Scripted replay(folder.launch({"--replay-to", "1"}));
  CHECK(replay.data() == R"({"a":1})"_json);
  replay.call("step");
  CHECK(replay.data() == R"({"a":2})"_json);
  replay.server.stop(SIGTERM);
  CHECK(Scripted(folder.launch()).data() == R"({"a":2})"_json);
}

}  // namespace
}  // namespace lasthit::test
