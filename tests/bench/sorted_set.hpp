// The peer: a sorted set in Valkey or Redis, and its ways of taking hits.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "tests/bench/world_model.hpp"

namespace lasthit::bench {

using Words = std::vector<std::string>;

inline std::string resp_command(const Words& words) {
  std::string bytes = fmt::format("*{}\r\n", words.size());
  for (const std::string& word : words) bytes += fmt::format("${}\r\n{}\r\n", word.size(), word);
  return bytes;
}

/// Padded, so that ties go to the lower id, as in lasthit.
inline std::string member_of(const Hit& hit) { return fmt::format("{:06}", hit.id); }

inline void encode_zincrby(Burst& burst, Hits hits) {
  for (const Hit& hit : hits) {
    burst.add(resp_command({"ZINCRBY", "hp", std::to_string(-hit.amount), member_of(hit)}), 2);
  }
}

inline void encode_lua(Burst& burst, Hits hits) {
  Words words{"FCALL", "damage", "1", "hp"};
  for (const Hit& hit : hits) {
    words.insert(words.end(), {std::to_string(-hit.amount), member_of(hit)});
  }
  burst.add(resp_command(words));
}

/// The client does the subtraction, which only a sole writer could.
inline void encode_zadd(Burst& burst, Hits hits) {
  Words words{"ZADD", "hp"};
  for (const Hit& hit : hits) {
    words.insert(words.end(), {std::to_string(hit.hp_left), member_of(hit)});
  }
  burst.add(resp_command(words));
}

/// The path of valkey-server, or else of redis-server.
inline std::string find_peer() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here changes the environment.
  const char* path = std::getenv("PATH");
  for (const char* name : {"valkey-server", "redis-server"}) {
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
      const std::string program = std::filesystem::path(folder) / name;
      if (::access(program.c_str(), X_OK) == 0) return program;
    }
  }
  throw std::runtime_error("neither valkey-server nor redis-server is on the PATH");
}

inline std::string peer_version() {
  const std::string text = test::Process(find_peer(), {.arguments = {"--version"}}).wait().out;
  return text.substr(0, text.find(" sha="));
}

inline constexpr const char* damage_loop = R"(#!lua name=bench
    redis.register_function('damage', function(keys, args)
      local call, key = redis.call, keys[1]
      for i = 1, #args, 2 do call('ZINCRBY', key, args[i], args[i + 1]) end
      return #args / 2
    end))";

/// On a free loopback port, with a library of Lua functions. It stores nothing unless `more` says
/// so.
class SortedSetServer {
 public:
  explicit SortedSetServer(const char* library = damage_loop, const test::Arguments& more = {})
      : process_(find_peer(), {.arguments = arguments(more)}) {
    const auto ready = [&] { return process_.out().find("Ready to accept") != std::string::npos; };
    if (!test::wait_until([&] { return ready() || !process_.running(); }) || !ready()) {
      throw std::runtime_error("the peer did not start: " + process_.out() + process_.err());
    }
    const std::string reply =
        BulkConnection(port_).ask({resp_command({"FUNCTION", "LOAD", library}), 1});
    if (reply.starts_with('-'))
      throw std::runtime_error("the peer refused the Lua library: " + reply);
  }

  std::uint16_t port() const { return port_; }
  const test::Process& process() const { return process_; }

 private:
  test::Arguments arguments(test::Arguments more) const {
    more.insert(more.end(), {"--bind", "127.0.0.1", "--port", std::to_string(port_), "--save", "",
                             "--dir", folder_.path()});
    return more;
  }

  test::TempFolder folder_;
  std::uint16_t port_ = test::Listener().address().port;
  test::Process process_;
};

}  // namespace lasthit::bench
