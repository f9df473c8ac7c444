// The usual start of an end-to-end test.
#pragma once

#include <doctest/doctest.h>

#include "tests/support/peer.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/text.hpp"

/// doctest would otherwise print a JSON value by one of its implicit conversions.
template <>
struct doctest::StringMaker<nlohmann::json> {
  static String convert(const nlohmann::json& value) { return value.dump().substr(0, 500).c_str(); }
};

namespace lasthit::test {

/// A server and one connection to it.
struct Connected {
  explicit Connected(Launch launch = empty_world()) : server(std::move(launch)) {}

  /// The result of a call whose parameters are JSON text.
  Json call(const std::string& method, const std::string& params = "{}") {
    return peer.call(method, Json::parse(params));
  }
  Json spawn(const std::string& monsters) {
    return call("spawn", R"({"monsters":)" + monsters + "}").at("ids");
  }
  /// The error code that a call gets, or 0.
  int code(const std::string& method, const std::string& params = "{}") {
    return code_of(peer.exchange(request(method, params)));
  }
  /// One living monster, whole.
  Json monster(std::uint64_t id) {
    return call("get", R"({"ids":[)" + std::to_string(id) + "]}").at("monsters").at(0);
  }
  /// Equal before and after a request that changed nothing.
  Json world() { return call("list", R"({"count":10000,"waiting":true})"); }

  Server server;
  Peer peer{server.address()};
};

/// One member of each object in an array.
inline Json column(const Json& objects, const std::string& name) {
  Json values = Json::array();
  for (const Json& object : objects) values.push_back(object.at(name));
  return values;
}

/// Checks the members that the JSON text `expected` names, since a result may carry more.
inline void check_members(const Json& actual, const std::string& expected) {
  INFO("expected ", expected, " in ", actual);
  const Json members = Json::parse(expected);
  for (const auto& member : members.items()) CHECK(actual.at(member.key()) == member.value());
}

}  // namespace lasthit::test
