// IP addresses as text.
#pragma once

#include <arpa/inet.h>

#include <optional>
#include <string>

namespace lasthit {

/// Nothing if the text is neither an IP address nor "localhost".
inline std::optional<bool> is_loopback(const std::string& address) {
  if (address == "localhost") return true;
  if (in_addr v4{}; inet_pton(AF_INET, address.c_str(), &v4) == 1) {
    return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  }
  const std::string unscoped = address.substr(0, address.find('%'));
  if (in6_addr v6{}; inet_pton(AF_INET6, unscoped.c_str(), &v6) == 1) {
    return IN6_IS_ADDR_LOOPBACK(&v6);
  }
  return std::nullopt;
}

}  // namespace lasthit
