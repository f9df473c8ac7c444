// For tests of many worlds.
#pragma once

#include "tests/support/fixture.hpp"

namespace lasthit::test {

/// The reason of the error that a call gets, or "".
inline std::string reason_for(Peer& peer, const std::string& method,
                              const Json& params = Json::object()) {
  return peer.exchange(request(method, params.dump())).value("/error/data/reason"_json_pointer, "");
}

inline Peer peer_in(const Server& server, const std::string& world, const std::string& token = "") {
  Peer peer(server.address());
  peer.call("use", {{"world", world}, {"token", token}});
  return peer;
}

/// What `worlds.import` needs of a world whose file fits in one page.
inline Json file_of(Peer& peer, const std::string& world, Json more) {
  const Json page = peer.call("worlds.export", {{"name", world}});
  more.update({{"size", page["size"]}, {"bytes", page["bytes"]}});
  return more;
}

inline Json summary_of(Peer& peer, const std::string& world) {
  return peer.call("worlds.list", {{"name", world}})["worlds"].at(0);
}

inline Json crowd(int count, const Json& monster = {{"max_hp", 100}}) {
  return {{"monsters", Json::array_t(static_cast<std::size_t>(count), monster)}};
}

}  // namespace lasthit::test
