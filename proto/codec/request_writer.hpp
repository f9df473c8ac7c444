// Writes a request as one line of JSON-RPC.
#pragma once

#include "proto/codec/json_writer.hpp"

namespace lasthit {
namespace detail {

void write_request(Bytes& out, uint64 id, std::string_view method, auto write_params) {
  JsonWriter json(out);
  json.raw(R"({"jsonrpc":"2.0",)");
  json("id", id);
  json("method", method);
  json.raw(R"("params":)");
  write_params(json);
  json.raw("}\n");
}

}  // namespace detail

/// Throws std::invalid_argument unless `text` is one JSON text.
void check_params(const std::string& text);

/// Appends the line to `out`.
template <typename Request>
void write_request(Bytes& out, uint64 id, const Request& request) {
  detail::write_request(out, id, Request::method, [&](JsonWriter& json) { json.value(request); });
}

/// The same for any method. `params` is one JSON text, which may span lines, or is empty for none.
/// If it is neither, throws std::invalid_argument and appends nothing.
void write_request(Bytes& out, uint64 id, std::string_view method, std::string_view params);

}  // namespace lasthit
