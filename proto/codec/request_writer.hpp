// Writes a request as one line of JSON-RPC.
#pragma once

#include "proto/codec/json_writer.hpp"
#include "proto/schema/method_table.hpp"

namespace lasthit {

/// All of a request but its method's own parameters.
struct RequestHead {
  uint64 id = 0;
  std::string_view method;
  std::optional<Once> once;
  std::optional<FString> epoch;
};

namespace detail {

void write_request(Bytes& out, const RequestHead& head, auto write_params) {
  JsonWriter json(out);
  json.raw(R"({"jsonrpc":"2.0",)");
  json("id", head.id);
  json("method", head.method);
  json.raw(R"("params":)");
  write_params(json);
  json.raw("}\n");
}

}  // namespace detail

bool is_utf8(std::string_view text);

/// Throws std::invalid_argument unless `text` is one JSON text.
void check_json(std::string_view name, const std::string& text);

/// Whether `params` has a `once` of its own. Throws as write_request does.
bool names_once(std::string_view params);

inline constexpr uint64 greeting_id = 0;
/// Appends the request that leads a connection: `info` for a writer, and otherwise `ping`. It
/// carries the token, unless that is empty.
void write_greeting(Bytes& out, std::string_view token, std::string_view writer = {});

/// Appends the line to `out`.
template <typename Request>
  requires requires { typename Request::Result; }
void write_request(Bytes& out, const RequestHead& head, const Request& request) {
  detail::write_request(out, head, [&](JsonWriter& json) {
    json.raw("{");
    describe(request, json);
    json("once", head.once);
    json("epoch", head.epoch);
    json.close('}');
  });
}

/// The same for any method. `params` is one JSON text, which may span lines, or is empty for none.
/// If it is neither, throws std::invalid_argument and appends nothing. A `once` or `epoch` in it
/// wins over the head's.
void write_request(Bytes& out, const RequestHead& head, std::string_view params);

/// The `use` that goes before a greeting, for a client that has a world of its own.
inline constexpr uint64 entry_id = limits::id;
void write_entry(Bytes& out, std::string_view token, std::string_view world);

}  // namespace lasthit
