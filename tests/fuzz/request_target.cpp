#include <random>

#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/sound_world.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace lasthit::fuzz {
namespace {

/// Long steps are lawful but slow, so an input is cut short after this much work.
constexpr uint64 most_work = 8'000;

struct Game {
  Game() {
    for (const char* flag : {"Stunned", "Burning", "Wet"}) engine.declare_flag(flag);
    engine.generate(20, 1);
  }

  Engine engine{{heap_size}};
  Conversation client{engine};
};

/// Returns the part of the input that was sent.
std::string_view send_by_line(Game& game, std::string_view input) {
  std::string_view rest = input;
  std::string state = state_of(game.engine);
  while (!rest.empty() && game.engine.world().work() < most_work) {
    const std::string_view line = take_until(rest, "\n");
    const uint64 requests = game.client.requests();
    const uint64 errors = game.client.errors();
    game.client.send(std::string(line) + '\n');
    const bool all_failed = game.client.errors() - errors >= game.client.requests() - requests;
    const std::string before = std::exchange(state, state_of(game.engine));
    require(!all_failed || state == before, "an error changes nothing", line);
    if (state != before) require_sound(game.engine);
  }
  game.client.hang_up();
  return input.substr(0, input.size() - rest.size());
}

void send_in_pieces(Game& game, std::string_view input) {
  std::minstd_rand random(input.size());
  while (!input.empty()) {
    const std::string_view piece = input.substr(0, 1 + (random() % 200));
    game.client.send(piece);
    input.remove_prefix(piece.size());
  }
  game.client.hang_up();
}

}  // namespace

bool request(std::string_view input) {
  Game by_line;
  Game in_pieces;
  send_in_pieces(in_pieces, send_by_line(by_line, input));
  require_sound(in_pieces.engine);
  require(state_of(in_pieces.engine) == state_of(by_line.engine) &&
              in_pieces.client.requests() == by_line.client.requests() &&
              in_pieces.client.errors() == by_line.client.errors(),
          "it makes no difference where the stream is split");
  return by_line.client.errors() == 0;
}

}  // namespace lasthit::fuzz
