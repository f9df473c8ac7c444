// Which of a variant's types a parsed JSON value stands for.
#pragma once

#include <simdjson.h>

#include "proto/schema/member.hpp"

namespace lasthit {

/// Calls read(value) on a new value of that type. False if it stands for none.
bool read_variant(simdjson::dom::element json, Variant auto& out, auto read) {
  const auto fits = [json]<typename T>(std::size_t /*index*/) {
    if constexpr (Is<T, bool>) return json.is_bool();
    if constexpr (Text<T>) return json.is_string();
    return std::is_arithmetic_v<T> ? json.is_number() : json.is_object();
  };
  return fill_variant(out, fits, read);
}

}  // namespace lasthit
