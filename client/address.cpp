#include <lasthit/client/address.hpp>
#include <stdexcept>

#include "proto/codec/flag_text.hpp"

namespace lasthit {
namespace {

[[noreturn]] void reject(std::string_view address, const char* why) {
  throw std::invalid_argument("bad address '" + std::string(address) + "': " + why);
}

}  // namespace

Address parse_address(std::string_view text) {
  if (text.empty()) reject(text, "expected HOST:PORT");
  if (text.find('/') != std::string_view::npos) reject(text, "expected HOST:PORT, not a URL");

  std::string_view host = text;
  std::string_view rest;
  if (text.starts_with('[')) {
    const std::size_t close = text.find(']');
    if (close == std::string_view::npos || close == 1) reject(text, "expected [IPV6]:PORT");
    host = text.substr(1, close - 1);
    rest = text.substr(close + 1);
  } else if (const std::size_t colon = text.find(':');
             colon != std::string_view::npos && colon == text.rfind(':')) {
    host = text.substr(0, colon);
    rest = text.substr(colon);
  }

  Address address;
  if (!host.empty()) address.host = host;
  if (!rest.empty()) {
    if (!rest.starts_with(':')) reject(text, "expected [IPV6]:PORT");
    if (parse_decimal(rest.substr(1), address.port) != std::errc{} || address.port == 0) {
      reject(text, "the port must be from 1 to 65535");
    }
  }
  return address;
}

std::string to_string(const Address& address) {
  const bool ipv6 = address.host.find(':') != std::string::npos;
  return (ipv6 ? '[' + address.host + ']' : address.host) + ':' + std::to_string(address.port);
}

}  // namespace lasthit
