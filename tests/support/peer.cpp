#include "tests/support/peer.hpp"

#include <stdexcept>

namespace lasthit::test {

std::string request(const std::string& method, const std::string& params, const std::string& id) {
  return R"({"jsonrpc":"2.0","id":)" + id + R"(,"method":")" + method + R"(","params":)" + params +
         "}";
}

int code_of(const Json& reply) {
  const bool well_formed = reply.is_object() && reply.value("jsonrpc", "") == "2.0" &&
                           reply.contains("id") &&
                           reply.contains("result") != reply.contains("error");
  if (!well_formed) throw std::runtime_error("not a reply: " + reply.dump().substr(0, 200));
  return reply.contains("error") ? reply.at("error").at("code").get<int>() : 0;
}

std::string message_of(const Json& reply) {
  return code_of(reply) == 0 ? "" : reply.at("error").at("message").get<std::string>();
}

Json Peer::read() { return Json::parse(read_line()); }

Json Peer::exchange(const std::string& line) {
  send_line(line);
  return read();
}

Json Peer::call(const std::string& method, const Json& params) {
  Json reply = exchange(request(method, params.dump()));
  if (code_of(reply) != 0) throw std::runtime_error(method + ": " + message_of(reply));
  return std::move(reply.at("result"));
}

}  // namespace lasthit::test
