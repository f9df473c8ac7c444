#include <doctest/doctest.h>

#include <lasthit/client/address.hpp>
#include <stdexcept>

using namespace lasthit;

TEST_CASE("an address is a host and a port") {
  CHECK(parse_address("localhost:80") == Address{"localhost", 80});
  CHECK(parse_address("[::1]:65535") == Address{"::1", 65535});
}

TEST_CASE("the half of an address that is left out has a default") {
  CHECK(to_string(parse_address("localhost")) == "localhost:7410");
  CHECK(to_string(parse_address(":9")) == "127.0.0.1:9");
  CHECK(to_string(parse_address("[::1]")) == "[::1]:7410");
  CHECK(to_string(parse_address("::1")) == "[::1]:7410");
}

TEST_CASE("a malformed address is refused") {
  for (const std::string text :
       {"", "a:", "a:0", "a:65536", "a:-1", "a:80x", "[::1", "[]:1", "[::1]80", "tcp://a:1"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_address(text), std::invalid_argument);
  }
}
