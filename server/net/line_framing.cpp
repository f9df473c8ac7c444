#include "server/net/line_framing.hpp"

#include <lasthit/containers/string.hpp>
#include <lasthit/proto/error.hpp>
#include <lasthit/proto/limits.hpp>

namespace lasthit {
namespace {

/// Such as `POST / HTTP/1.1`.
bool is_http_request_line(std::string_view line) {
  const std::size_t method_end =
      line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_");
  const std::size_t version = line.rfind(" HTTP/");
  return method_end > 0 && version != std::string_view::npos && version > method_end &&
         line[method_end] == ' ' && line.size() > version + 6 &&
         line.find_first_not_of("0123456789. ", version + 6) == std::string_view::npos;
}

void refuse_other_framing(std::string_view line) {
  if (is_http_request_line(line)) {
    throw RpcError(Reason::WrongFraming, "this port speaks JSON-RPC, one line a request, not HTTP");
  }
  if (FString(line.substr(0, 15)) == "Content-Length:") {
    throw RpcError(Reason::WrongFraming,
                   "this port takes one request a line, with no Content-Length framing");
  }
}

}  // namespace

std::optional<std::string_view> next_message(LineBuffer& input, const LineLimit& limit) {
  while (true) {
    std::optional<std::string_view> line = input.next();
    if ((line ? std::ssize(*line) : input.unfinished_bytes()) > limit.bytes)
      throw limit.refusal("line");
    if (!line || line->starts_with('{')) return line;
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (line->starts_with(byte_order_mark)) line->remove_prefix(byte_order_mark.size());
    if (line->find_first_not_of(" \t\r") == std::string_view::npos) continue;
    if (!line->starts_with('[')) refuse_other_framing(*line);
    return line;
  }
}

}  // namespace lasthit
