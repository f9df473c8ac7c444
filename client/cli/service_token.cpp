#include "client/cli/service_token.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <lasthit/containers/array.hpp>
#include <set>
#include <sstream>

#include "proto/codec/token.hpp"

namespace lasthit::cli {
namespace {

/// The users whose sockets may take a connection to this port of 127.0.0.1.
std::set<uid_t> users_listening_on(uint16 port) {
  // The kernel prints an address as 32-bit words, each in the machine's byte order.
  const TArray<std::string> addresses{
      fmt::format("{:08X}:{:04X}", htonl(INADDR_LOOPBACK), port),
      fmt::format("{:08X}:{:04X}", 0, port),
      fmt::format("{:024X}{:08X}:{:04X}", htonl(0xFFFF), htonl(INADDR_LOOPBACK), port),
      fmt::format("{:032X}:{:04X}", 0, port)};
  constexpr std::string_view listening = "0A";
  std::set<uid_t> users;
  for (const char* path : {"/proc/net/tcp", "/proc/net/tcp6"}) {
    std::ifstream table(path);
    for (std::string line; std::getline(table, line);) {
      std::string skipped;
      std::string address;
      std::string state;
      uid_t user = 0;
      std::istringstream row(line);
      if (!(row >> skipped >> address >> skipped >> state >> skipped >> skipped >> skipped >> user))
        continue;
      if (state != listening) break;  // Those that listen come first.
      if (addresses.Contains(address)) users.insert(user);
    }
  }
  return users;
}

}  // namespace

bool is_service(const Address& server, const std::string& token_file) {
  struct stat file{};
  return server.host == "127.0.0.1" && ::stat(token_file.c_str(), &file) == 0 &&
         users_listening_on(server.port) == std::set{file.st_uid};
}

std::string service_token(const Address& server, const std::string& token_file) {
  const bool may_use = ::access(token_file.c_str(), R_OK) == 0 && is_service(server, token_file);
  return may_use ? read_token(token_file) : "";
}

}  // namespace lasthit::cli
