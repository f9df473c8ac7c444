// The plain values of which messages are made.
#pragma once

#include <lasthit/containers/array.hpp>
#include <lasthit/containers/string.hpp>
#include <optional>
#include <string>
#include <variant>

namespace lasthit {

using Id = uint64;
using Hp = int64;
using Tick = uint64;
using Team = uint16;
/// Who struck or healed. It need not be a monster.
using Source = std::optional<uint64>;
/// One name an item, in any letter case. Results use the declared order and spelling.
using FlagNames = TArray<FString>;

struct Position {
  float x = 0;
  float y = 0;
  float z = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

using DataValue = std::variant<double, bool, std::string>;

/// One of the game's own values. Letter case matters in its name.
struct Datum {
  std::string name;
  DataValue value;

  friend bool operator==(const Datum&, const Datum&) = default;
};
/// Results have the names in the order of their bytes.
using Data = TArray<Datum>;
using DataNames = TArray<std::string>;

/// Any JSON value, as its text.
class RawJson {
 public:
  RawJson() = default;
  explicit RawJson(std::string_view text) : text_(text) {}

  const std::string& text() const { return text_; }
  operator std::string_view() const { return text_; }  // NOLINT(google-explicit-constructor)

  friend bool operator==(const RawJson&, const RawJson&) = default;

 private:
  std::string text_ = "null";
};

}  // namespace lasthit
