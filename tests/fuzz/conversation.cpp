#include "tests/fuzz/conversation.hpp"

#include <simdjson.h>

#include "tests/fuzz/support.hpp"

namespace lasthit::fuzz {
namespace {

using Json = simdjson::simdjson_result<simdjson::dom::element>;

bool is_there(const Json& json) { return json.error() == simdjson::SUCCESS; }

bool has_version(const Json& message) {
  std::string_view version;
  return message["jsonrpc"].get(version) == simdjson::SUCCESS && version == "2.0";
}

bool is_reply(const Json& message) {
  const Json id = message["id"];
  const Json error = message["error"];
  if (!has_version(message) || !(id.is_null() || id.is_number() || id.is_string())) return false;
  if (!is_there(error)) return message["result"].is_object();
  return !is_there(message["result"]) && error["code"].is_int64() && error["message"].is_string();
}

bool is_notification(const Json& message) {
  return has_version(message) && !is_there(message["id"]) && message["method"].is_string() &&
         message["params"].is_object();
}

}  // namespace

bool is_json_rpc(std::string_view line) {
  static simdjson::dom::parser parser;
  const Json json = parser.parse(line.data(), line.size());
  simdjson::dom::array batch;
  if (json.get(batch) != simdjson::SUCCESS) return is_reply(json) || is_notification(json);
  for (simdjson::dom::element member : batch) {
    if (!is_reply(MoveTemp(member))) return false;
  }
  return batch.size() > 0;
}

void Conversation::send(std::string_view bytes) {
  const std::string output = driver_.send(bytes, TimePoint::min());
  require(output.empty() || output.ends_with('\n'), "the outbox holds whole lines", output);
  for (std::string_view rest = output; !rest.empty();) {
    const std::string_view line = take_until(rest, "\n");
    require(is_json_rpc(line), "each line is JSON-RPC", line);
  }
}

}  // namespace lasthit::fuzz
