// A server whose world runs pieces of Lua.
#pragma once

#include "tests/support/fixture.hpp"

namespace lasthit::test {

struct Scripted : Connected {
  using Connected::Connected;

  /// Sets a script whose functions are members of `game`. Its text starts on the first line.
  void load(const std::string& functions) {
    peer.call("script.set", {{"source", "local game = {} " + functions + "\nreturn game"}});
  }
  Json reply_of(const std::string& name, const Json& args = {}) {
    return peer.exchange(request("call", Json{{"name", name}, {"args", args}}.dump()));
  }
  Json value_of(const std::string& name, const Json& args = {}) {
    return peer.call("call", {{"name", name}, {"args", args}}).value("value", Json());
  }
  /// What a function with this body returns.
  Json evaluate(const std::string& body, const Json& args = {}) {
    load("function game.run(args) " + body + " end");
    return value_of("run", args);
  }
  /// The reason with which such a function fails, or null.
  Json reason_of(const std::string& body) {
    load("function game.run() " + body + " end");
    return reply_of("run").value("/error/data/reason"_json_pointer, Json());
  }
  Json data() { return call("data.get").at("data"); }

  /// The events up to the end of the next tick. It needs a subscription to them.
  Json step_for_events() {
    call("step");
    Json events = Json::array();
    for (Json line = peer.exchange(request("ping")); line.contains("method"); line = peer.read()) {
      for (const Json& event : line["params"]["events"]) events.push_back(event);
    }
    return events;
  }
};

}  // namespace lasthit::test
