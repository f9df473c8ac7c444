// Refuses what JSON cannot carry: a number that is not finite, or text that is not UTF-8. The
// server could not read such a line's id, and so its error would end the connection.
#pragma once

#include <cmath>
#include <stdexcept>

#include "proto/codec/request_writer.hpp"

namespace lasthit {

/// RequestCheck()(name, value) throws std::invalid_argument, which names the member at fault.
struct RequestCheck {
  void operator()(std::string_view name, std::string_view text) const {
    if (!is_utf8(text)) throw std::invalid_argument(std::string(name) + " is not UTF-8");
  }
  void operator()(std::string_view name, std::floating_point auto number) const {
    if (!std::isfinite(number)) throw std::invalid_argument(std::string(name) + " is not finite");
  }
  void operator()(std::string_view /*name*/, std::integral auto /*number*/) const {}
  void operator()(std::string_view /*name*/, const Hit& /*integers*/) const {}

  void operator()(std::string_view name, const FString& text) const {
    (*this)(name, std::string_view(text));
  }
  void operator()(std::string_view name, const Position& pos) const {
    for (const auto coordinate : {pos.x, pos.y, pos.z}) (*this)(name, coordinate);
  }
  void operator()(std::string_view name, const Placement& move) const { (*this)(name, move.pos); }
  void operator()(std::string_view name, const Once& once) const { (*this)(name, once.writer); }

  template <typename T>
  void operator()(std::string_view name, const std::optional<T>& member) const {
    if (member) (*this)(name, *member);
  }
  template <typename T>
  void operator()(std::string_view name, const TArray<T>& items) const {
    for (const T& item : items) (*this)(name, item);
  }
  template <typename Message>
    requires requires(const Message& message, const RequestCheck& check) { fields(message, check); }
  void operator()(std::string_view /*name*/, const Message& message) const {
    fields(message, *this);
  }
};

}  // namespace lasthit
