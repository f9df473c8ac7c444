#include "server/net/http_message.hpp"

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>

namespace lasthit {
namespace {

namespace http = boost::beast::http;

std::string_view view_of(boost::beast::string_view text) { return {text.data(), text.size()}; }

}  // namespace

std::optional<HttpRequest> parse_http_request(std::string_view head) {
  http::request_parser<http::empty_body> parser;
  parser.header_limit(longest_http_head);
  parser.body_limit(std::numeric_limits<uint64>::max());  // No body is read.
  boost::beast::error_code error;
  parser.put(boost::asio::const_buffer(head.data(), head.size()), error);
  const auto& parsed = parser.get();
  if (error || !parser.is_header_done() || parsed.method() == http::verb::unknown) return {};

  const std::string_view target = view_of(parsed.target());
  HttpRequest request{std::string(view_of(parsed.method_string())),
                      std::string(target.substr(0, target.find_first_of("?#")))};
  for (const auto& field : parsed) {
    const FString name = view_of(field.name_string());
    if (!request.headers.Contains(name)) request.headers.Add(name, FString(view_of(field.value())));
  }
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
  head.set(http::field::cache_control, "no-store");
  head.set("X-Content-Type-Options", "nosniff");
  for (const auto& [name, value] : response.headers) head.set(*name, value);
  std::ostringstream text;
  text << head.base();
  if (with_body) text << response.body;
  return MoveTemp(text).str();
}

}  // namespace lasthit
