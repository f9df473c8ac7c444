// Refuses what JSON cannot carry: a number that is not finite, or text that is not UTF-8. The
// server could not read such a line's id, and so its error would end the connection.
#pragma once

#include <cmath>
#include <stdexcept>

#include "proto/codec/request_writer.hpp"

namespace lasthit {

/// Throws std::invalid_argument, which names the member at fault.
template <typename T>
void check_writable(std::string_view name, const T& value) {
  if constexpr (Is<T, RawJson>) {
    check_json(name, value.text());
  } else if constexpr (Text<T> || Is<T, std::string_view>) {
    if (!is_utf8(value)) throw std::invalid_argument(std::string(name) + " is not UTF-8");
  } else if constexpr (std::floating_point<T>) {
    if (!std::isfinite(value)) throw std::invalid_argument(std::string(name) + " is not finite");
  } else if constexpr (Optional<T>) {
    if (value) check_writable(name, *value);
  } else if constexpr (Variant<T>) {
    std::visit([&](const auto& held) { check_writable(name, held); }, value);
  } else if constexpr (Array<T>) {
    for (const auto& item : value) check_writable(name, item);
  } else if constexpr (Message<T>) {
    describe(value, [&](Key key, const auto& member, const Rule&, const char*) {
      check_writable(Is<T, Position, Placement, Once, Datum> ? name : key.name, member);
    });
  }
}

}  // namespace lasthit
