// What the fuzzers run. Each target takes any bytes, throws if the server breaks a promise, and
// returns whether the server accepted all of the input.
#pragma once

#include <string_view>

namespace lasthit::fuzz {

/// The bytes of one connection to a small world on the manual clock.
bool request(std::string_view input);

/// Lines that the quick reader must decline, or read as the strict one does.
bool readers(std::string_view input);

/// Lines of JSON, each of which goes into Lua and back, and to every method of `world`.
bool values(std::string_view input);

/// A handshake, and then frames, which reach a server even if the handshake is refused.
bool websocket(std::string_view input);

// No fuzzer guesses a checksum. So these three take a whole file only if it starts with "LASTHIT".
// Any other input is payloads with "\n--\n" between them, which are framed as a server would.

/// The journal that follows the second snapshot of tests/fixtures/format-1.
bool journal(std::string_view input);
bool snapshot(std::string_view input);
/// A world's file, which is imported and then opened as a replay.
bool world(std::string_view input);

}  // namespace lasthit::fuzz
