#include "server/net/http_message.hpp"

#include <fmt/chrono.h>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>

namespace lasthit {
namespace {

namespace http = boost::beast::http;

std::string_view view_of(boost::beast::string_view text) { return {text.data(), text.size()}; }

/// HOST or HOST:PORT, where the host is a name, an IPv4 address, or an IPv6 address in brackets.
bool is_authority(std::string_view text) {
  const auto consists_of = [](std::string_view part, std::string_view marks) {
    return std::ranges::all_of(part, [marks](char byte) {
      return std::isalnum(static_cast<uint8>(byte)) != 0 || marks.find(byte) != marks.npos;
    });
  };
  const std::size_t colon = text.find_last_not_of("0123456789");
  if (colon != text.npos && text[colon] == ':') text = text.substr(0, colon);
  if (text.size() > 2 && text.starts_with('[') && text.ends_with(']')) {
    return consists_of(text.substr(1, text.size() - 2), ":.%-_~");
  }
  return consists_of(text, "-._~%!$&'()*+,;=");
}

void check_host(const http::request<http::empty_body>& request) {
  const std::size_t lines = request.count(http::field::host);
  if (lines == 0 && request.version() > 10) throw BadHttpRequest("the request has no Host");
  if (lines > 1) throw BadHttpRequest("the request has more than one Host");
  if (!is_authority(view_of(request[http::field::host]))) {
    throw BadHttpRequest("Host must be HOST or HOST:PORT");
  }
}

void read_target(std::string_view target, HttpRequest& request) {
  target = target.substr(0, target.find_first_of("?#"));
  request.path = target;
  if (target.starts_with('/') || request.method == "OPTIONS" || request.method == "CONNECT") return;

  FString scheme;
  FString rest;
  if (!FString(target).Split("://", &scheme, &rest) || (scheme != "http" && scheme != "https")) {
    throw BadHttpRequest("the target must be a path, or an http or https URL");
  }
  const std::string_view after_scheme = rest;
  const std::string_view authority = after_scheme.substr(0, after_scheme.find('/'));
  if (authority.empty() || authority.starts_with(':') || !is_authority(authority)) {
    throw BadHttpRequest("the URL must have HOST or HOST:PORT after its scheme");
  }
  request.headers.Add("Host", FString(authority));
  request.path = authority == after_scheme ? "/" : after_scheme.substr(authority.size());
}

/// Such as `Sun, 06 Nov 1994 08:49:37 GMT`.
std::string http_date_now() {
  return fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(std::time(nullptr)));
}

}  // namespace

HttpRequest parse_http_request(std::string_view head) {
  if (head.starts_with("\r\n")) head.remove_prefix(2);
  http::request_parser<http::empty_body> parser;
  parser.header_limit(longest_http_head);
  parser.body_limit(std::numeric_limits<uint64>::max());  // No body is read.
  boost::beast::error_code error;
  parser.put(boost::asio::const_buffer(head.data(), head.size()), error);
  if (error || !parser.is_header_done()) throw BadHttpRequest("this is not an HTTP request");
  auto& parsed = parser.get();
  check_host(parsed);
  if (parsed.version() == 10) parsed.erase(http::field::upgrade);

  HttpRequest request{.method = std::string(view_of(parsed.method_string())),
                      .is_known_method = parsed.method() != http::verb::unknown};
  for (const auto& field : parsed) {
    FString& value = request.headers.FindOrAdd(FString(view_of(field.name_string())));
    if (!value.IsEmpty()) value += ", ";
    value += view_of(field.value());
  }
  read_target(view_of(parsed.target()), request);
  return request;
}

std::string http_response_text(HttpResponse response, bool with_body) {
  http::response<http::empty_body> head;
  head.result(response.status);
  if (response.status != switching_protocols) {
    head.keep_alive(false);
    head.content_length(response.body.size());
    head.set(http::field::content_type, response.content_type);
  }
  head.set(http::field::date, http_date_now());
  head.set(http::field::cache_control, "no-store");
  head.set("X-Content-Type-Options", "nosniff");
  for (const auto& [name, value] : response.headers) head.set(*name, value);
  std::ostringstream text;
  text << head.base();
  if (with_body) text << response.body;
  return MoveTemp(text).str();
}

}  // namespace lasthit
