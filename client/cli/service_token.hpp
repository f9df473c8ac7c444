// The token of the Debian package's service, which must reach no other server: not one on another
// host, not a tunnel to one, and not a program that took the port while the service was down.
#pragma once

#include <lasthit/client/address.hpp>

namespace lasthit::cli {

inline constexpr const char* service_token_file = "/etc/lasthit/token";

/// Whether `server` is 127.0.0.1, and the owner of the token's file listens on its port just now.
bool is_service(const Address& server, const std::string& token_file = service_token_file);

/// Empty unless `server` is the service and this user may read the file. Throws as read_token does.
std::string service_token(const Address& server,
                          const std::string& token_file = service_token_file);

}  // namespace lasthit::cli
