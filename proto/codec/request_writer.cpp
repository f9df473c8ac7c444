#include "proto/codec/request_writer.hpp"

#include <simdjson.h>

#include <stdexcept>

namespace lasthit {
namespace {

namespace dom = simdjson::dom;

dom::element parse_params(dom::parser& parser, const std::string& text,
                          std::string_view name = "params") {
  dom::element params;
  if (const auto error = parser.parse(text).get(params); error != simdjson::SUCCESS) {
    throw std::invalid_argument(std::string(name) +
                                " is not JSON: " + simdjson::error_message(error));
  }
  return params;
}

/// The text between the braces of the object that `params` stands for. Nothing if it stands for
/// none, which the server will refuse.
std::optional<std::string_view> members_of(dom::element params, std::string_view text) {
  dom::array array;
  const bool is_array = params.get(array) == simdjson::SUCCESS;
  if (params.is_null() || (is_array && array.size() == 0)) return "";
  if (!params.is_object() && !(is_array && array.size() == 1 && array.at(0).is_object())) {
    return std::nullopt;
  }
  const std::size_t first = text.find('{') + 1;
  return text.substr(first, text.rfind('}') - first);
}

bool has_member(dom::element params, const std::string& name) {
  return params.at_pointer((params.is_array() ? "/0/" : "/") + name).error() == simdjson::SUCCESS;
}

}  // namespace

bool is_utf8(std::string_view text) { return text.empty() || simdjson::validate_utf8(text); }

void check_json(std::string_view name, const std::string& text) {
  dom::parser parser;
  parse_params(parser, text, name);
}

bool names_once(std::string_view params) {
  dom::parser parser;
  return !params.empty() && has_member(parse_params(parser, std::string(params)), "once");
}

void write_entry(Bytes& out, std::string_view token, std::string_view world) {
  detail::write_request(out, {.id = entry_id, .method = UseWorld::method}, [&](JsonWriter& json) {
    json.raw("{");
    if (!token.empty()) json("token", token);
    json("world", world);
    json.close('}');
  });
}

void write_greeting(Bytes& out, std::string_view token, std::string_view writer) {
  const std::string_view method = writer.empty() ? Ping::method : Info::method;
  detail::write_request(out, {.id = greeting_id, .method = method}, [&](JsonWriter& json) {
    json.raw("{");
    if (!token.empty()) json("token", token);
    if (!writer.empty()) json("writer", writer);
    json.close('}');
  });
}

void write_request(Bytes& out, const RequestHead& head, std::string_view params) {
  std::string text(params.empty() ? "{}" : params);
  dom::parser parser;
  const dom::element parsed = parse_params(parser, text);
  // In valid JSON a line break can only be white space.
  std::ranges::replace(text, '\n', ' ');
  const auto members = head.once || head.epoch ? members_of(parsed, text) : std::nullopt;
  detail::write_request(out, head, [&](JsonWriter& json) {
    if (!members) {
      json.raw(text);
      return;
    }
    json.raw("{");
    if (!has_member(parsed, "once")) json("once", head.once);
    if (!has_member(parsed, "epoch")) json("epoch", head.epoch);
    if (members->find('"') != std::string_view::npos) json.raw(*members);
    json.close('}');
  });
}

}  // namespace lasthit
