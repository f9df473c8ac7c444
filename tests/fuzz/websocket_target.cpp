#include "server/net/websocket_framing.hpp"
#include "server/net/websocket_handshake.hpp"
#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/server/fake_server.hpp"

namespace lasthit::fuzz {
namespace {

struct Frame {
  uint8 first_byte = 0;
  std::string_view payload;
};

/// Shares no code with the server.
Frame take_frame(std::string_view& rest) {
  require(rest.size() >= 2 && static_cast<uint8>(rest[1]) < 128,
          "a frame has a header, and no mask");
  std::size_t length = static_cast<uint8>(rest[1]);
  std::size_t header = 2;
  if (length >= 126) {
    header += length == 126 ? 2 : 8;
    length = 0;
    for (const char byte : rest.substr(2, header - 2))
      length = (length * 256) + static_cast<uint8>(byte);
  }
  require(header + length <= rest.size(), "a frame is whole");
  const Frame frame{static_cast<uint8>(rest[0]), rest.substr(header, length)};
  rest.remove_prefix(header + length);
  return frame;
}

/// All that the server sends, if the bytes arrive in pieces of this size.
std::string answer_to(std::string_view frames, std::size_t piece) {
  test::FakeServer server;
  const auto link = server.connect(std::size_t{1} << 30, websocket_framing());
  for (std::size_t at = 0; at < frames.size(); at += piece) {
    link->send(frames.substr(at, piece));
    server.runtime.run_for({});
  }
  link->half_close();
  require(server.runtime.run_until([&] { return link->is_closed(); }), "the server hangs up");
  require(server.service.usage()->buffer_bytes == 0, "a closed connection holds nothing");
  return link->receive();
}

bool upgrades(std::string_view head) try {
  return switches_protocols(http_response_text(answer_handshake(parse_http_request(head), {})));
} catch (const BadHttpRequest&) {
  return false;
}

}  // namespace

bool websocket(std::string_view input) {
  const bool is_upgraded = upgrades(input);
  take_until(input, "\r\n\r\n");

  const std::string output = answer_to(input, input.size() % 2 == 0 ? 7 : input.size());
  for (std::string_view rest = output;;) {
    const auto [first_byte, payload] = take_frame(rest);
    if (first_byte == 0x88) {
      require(payload.size() == 2 && rest.empty(), "the close frame has a code, and comes last");
      return is_upgraded && payload == "\x03\xE8";
    }
    require(first_byte == 0x8A || (first_byte == 0x81 && is_json_rpc(payload)),
            "each frame is a pong or JSON-RPC", payload);
  }
}

}  // namespace lasthit::fuzz
