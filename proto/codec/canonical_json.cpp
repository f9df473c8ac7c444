#include "proto/codec/canonical_json.hpp"

#include <cmath>

#include "proto/codec/json_writer.hpp"
#include "proto/schema/bad_member.hpp"

namespace lasthit {
namespace {

void write_canonical(simdjson::dom::element json, JsonWriter& out);

void write_sorted(simdjson::dom::object object, JsonWriter& out) {
  TArray<std::pair<std::string_view, simdjson::dom::element>, TInlineAllocator<8>> members;
  for (const auto member : object) members.Add({member.key, member.value});
  members.Sort([](const auto& a, const auto& b) { return a.first < b.first; });
  out.raw("{");
  for (int32 at = 0; at < members.Num(); ++at) {
    const auto& [name, value] = members[at];
    if (at > 0 && members[at - 1].first == name)
      throw BadMember(Reason::RepeatedParameter, "has " + lasthit::quoted(name) + " twice");
    out.value(name);
    out.raw(":");
    write_canonical(value, out);
    out.raw(",");
  }
  out.close('}');
}

void write_canonical(simdjson::dom::element json, JsonWriter& out) {
  if (json.is_object()) return write_sorted(json.get_object().value_unsafe(), out);
  if (json.is_string()) return out.value(json.get_string().value_unsafe());
  if (json.is_bool()) return out.value(json.get_bool().value_unsafe());
  if (json.is_null()) return out.value(nullptr);
  if (json.is_int64()) return out.value(json.get_int64().value_unsafe());
  if (json.is_number()) {
    const double number = json.get_double().value_unsafe();
    const bool is_whole = number == std::floor(number) && std::abs(number) < 0x1p63;
    return is_whole ? out.value(static_cast<int64>(number)) : out.value(number);
  }
  const simdjson::dom::array items = json.get_array().value_unsafe();
  out.raw("[");
  for (const simdjson::dom::element item : items) {
    write_canonical(item, out);
    out.raw(",");
  }
  out.close(']');
}

}  // namespace

RawJson canonical_json(simdjson::dom::element json) {
  Bytes text;
  text.Reserve(64);
  JsonWriter out(text);
  write_canonical(json, out);
  return RawJson(text_of(text));
}

}  // namespace lasthit
