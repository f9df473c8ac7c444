// The JSON-RPC envelopes of what the server sends.
#pragma once

#include <lasthit/proto/error.hpp>

#include "proto/codec/json_writer.hpp"

namespace lasthit {

/// The caller goes on with the result, and then a closing brace.
[[gnu::flatten]] inline void open_result(Bytes& out, std::string_view id) {
  JsonWriter json(out);
  json.raw(R"({"jsonrpc":"2.0","id":)");
  json.raw(id);
  json.raw(R"(,"result":)");
}

inline void write_error(Bytes& out, std::string_view id, const RpcError& error) {
  JsonWriter json(out);
  json.raw(R"({"jsonrpc":"2.0","id":)");
  json.raw(id);
  json.raw(R"(,"error":{)");
  json("code", static_cast<int32>(error.code()));
  json("message", std::string_view(error.what()));
  json.raw(R"("data":{)");
  json("reason", name_of(error.reason()));
  if (!error.path().IsEmpty()) {
    json.raw(R"("path":[)");
    for (const auto& step : error.path()) {
      std::visit([&json](const auto& place) { json.value(place); }, step);
      json.raw(",");
    }
    json.close(']');
    json.raw(",");
  }
  json("limit", error.limit());
  json("last", error.last());
  json("traceback", error.traceback());
  json.close('}');
  json.raw("}}");
}

}  // namespace lasthit
