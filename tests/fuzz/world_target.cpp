#include "server/store/world_maker.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace lasthit::fuzz {
namespace {

const Endowment small_endowment{"fuzz", 1, {limits::mebibyte}};

/// With the right checksums, unless it is a whole file.
std::string file_for(std::string_view input) {
  if (input.starts_with("LASTHIT")) return std::string(input);
  return world_file(
      [&](const RecordSink& sink) {
        while (!input.empty()) sink(take_until(input, "\n--\n"));
      },
      7);
}

}  // namespace

bool world(std::string_view input) try {
  const std::string file = file_for(input);
  const MadeWorld made = import_world(image_in_file(file), small_endowment);
  Engine& engine = made.world->engine;
  const RecordSource image =
      copied([&](const RecordSink& sink) { save_image(engine, nullptr, sink); });
  require(import_world(image, small_endowment).world->engine.execute(Digest{}).digest ==
              engine.execute(Digest{}).digest,
          "an imported world can be exported again");
  for (int tick = 0; tick < 3; ++tick) engine.tick();
  // The limit on a replay's work is far more than a fuzzer has time for.
  const std::optional<History>& history = made.world->history;
  if (!history || history->span.last_tick - history->span.first_tick > 300) return true;
  const MadeWorld replay = open_replay(image_in_file(file), {}, small_endowment);
  replay.world->replay->play_to(history->span.last_tick);
  return true;
} catch (const RpcError&) {
  return false;
}

}  // namespace lasthit::fuzz
