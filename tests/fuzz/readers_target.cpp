#include <simdjson.h>

#include "proto/codec/json_writer.hpp"
#include "proto/codec/request_reader.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace lasthit::fuzz {
namespace {

std::string text_for(std::string_view id, std::size_t method, RequestPointer request,
                     const Guards& guards) {
  Bytes text;
  JsonWriter json(text);
  json("id", id);
  json("method", uint64{method});
  json("form", uint64{request.index()});
  json("guards", guards);
  std::visit([&](const auto* typed) { json.value(*typed); }, request);
  return std::string(text_of(text));
}

std::string read_strictly(std::string_view line) try {
  static RequestReader reader;
  reader.parse_strictly(line);
  RequestEnvelope envelope;
  reader.open_next(envelope);
  require(!reader.is_batch() && !reader.token() && envelope.row < methods.size(),
          "the quick reader takes only plain requests", line);
  Guards guards;
  Requests::Any storage;
  const RequestPointer request = reader.decode(envelope.row, {}, guards, storage);
  return text_for(envelope.is_notification ? "" : envelope.id, envelope.row, request, guards);
} catch (const RpcError& error) {
  return error.what();
}

}  // namespace

bool readers(std::string_view input) {
  static QuickReader reader;
  bool has_taken_all = true;
  while (!input.empty()) {
    const simdjson::padded_string line(take_until(input, "\n"));
    const QuickRequest* const quick = reader.read(line);
    has_taken_all &= quick != nullptr;
    if (quick == nullptr) continue;
    require(
        text_for(quick->id, quick->method, quick->request, quick->guards) == read_strictly(line),
        "the two readers agree", line);
  }
  return has_taken_all;
}

}  // namespace lasthit::fuzz
