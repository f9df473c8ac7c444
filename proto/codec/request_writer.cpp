#include "proto/codec/request_writer.hpp"

#include <simdjson.h>

#include <stdexcept>

namespace lasthit {

void check_params(const std::string& text) {
  simdjson::dom::parser parser;
  if (const auto error = parser.parse(text).error(); error != simdjson::SUCCESS) {
    throw std::invalid_argument(std::string("params is not JSON: ") +
                                simdjson::error_message(error));
  }
}

void write_request(Bytes& out, uint64 id, std::string_view method, std::string_view params) {
  std::string text(params.empty() ? "{}" : params);
  check_params(text);
  // In valid JSON a line break can only be white space.
  std::ranges::replace(text, '\n', ' ');
  detail::write_request(out, id, method, [&](JsonWriter& json) { json.raw(text); });
}

}  // namespace lasthit
