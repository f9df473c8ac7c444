// Where a server listens.
#pragma once

#include <lasthit/proto/limits.hpp>
#include <string>
#include <string_view>

namespace lasthit {

struct Address {
  std::string host = "127.0.0.1";  ///< A name, or an IP address with no brackets.
  uint16 port = default_port;

  friend bool operator==(const Address&, const Address&) = default;
};

/// Reads `HOST:PORT` or `[IPV6]:PORT`, in which either half may be left out.
/// Throws std::invalid_argument.
Address parse_address(std::string_view text);

std::string to_string(const Address& address);

}  // namespace lasthit
