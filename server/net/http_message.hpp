// HTTP's text, to and from plain structs. It keeps Boost.Beast's headers out of every other file.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/containers/string.hpp>
#include <stdexcept>
#include <string>

namespace lasthit {

/// The most bytes of a request's line and headers together.
inline constexpr uint32 longest_http_head = 16 * 1'024;

inline constexpr uint32 switching_protocols = 101;

struct HttpRequest {
  std::string method;
  bool is_known_method = true;
  std::string path;  ///< Without the query, and not percent-decoded.
  /// Names ignore case. The lines of a repeated one are joined with commas. If the target was an
  /// absolute URL, Host is that URL's. A request of HTTP/1.0 has no Upgrade, and may have no Host.
  TMap<FString, FString> headers;
};

struct HttpResponse {
  uint32 status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  TMap<FString, std::string> headers;
};

/// Its message is for the client, and quotes nothing of the request.
struct BadHttpRequest : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws BadHttpRequest unless `head` starts with a whole request line and headers, as RFC 9112
/// has them.
HttpRequest parse_http_request(std::string_view head);

/// Unless it switches protocols, it says that the connection closes. The answer to HEAD goes
/// without its body.
std::string http_response_text(HttpResponse response, bool with_body = true);

inline bool switches_protocols(std::string_view response_text) {
  return response_text.starts_with("HTTP/1.1 101 ");
}

}  // namespace lasthit
