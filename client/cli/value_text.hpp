// A monster's fields as people read them.
#pragma once

#include <fmt/format.h>

#include "client/cli/table.hpp"
#include "proto/codec/json_writer.hpp"

namespace lasthit::cli {

/// A message as the protocol writes it.
std::string json_text(const auto& message) {
  Bytes text;
  JsonWriter(text).value(message);
  return std::string(text_of(text));
}

/// `10,-4,0`.
std::string position_text(const Position& pos);
/// `0,0,0 10,0,0`. Past a few it only counts.
std::string points_text(const TArray<Position>& points);
/// Such as `path lane at 12.5`.
std::string order_text(const Go& go);
/// `Poison x2 until 90, Ward`.
std::string effects_text(const TArray<EffectSummary>& effects);
/// `Elite | Flying | +Stunned`, where the last is granted by an effect.
std::string flags_text(FlagNames flags, const FlagNames& granted = {});
/// `all=10,fire=50`.
std::string resist_text(const Resistances& resist, std::string_view between = ",");
/// `, shields absorbed 30`, or nothing for 0.
std::string absorbed_text(Hp absorbed);
/// `7: 60, others: 40`. Past `most` entries it only counts.
std::string credit_text(const TArray<Credit>& credit, int32 most = limits::credit_sources + 1);

/// Any field, by its type.
template <typename T>
std::string value_text(const T& value) {
  if constexpr (Optional<T>) {
    return value ? value_text(*value) : "";
  } else if constexpr (Is<T, Position>) {
    return position_text(value);
  } else if constexpr (Is<T, FlagNames>) {
    return flags_text(value);
  } else if constexpr (Is<T, Resistances>) {
    return resist_text(value);
  } else if constexpr (Is<T, TArray<Credit>>) {
    return credit_text(value, 5);
  } else if constexpr (Is<T, Go>) {
    return order_text(value);
  } else if constexpr (Is<T, TArray<EffectSummary>>) {
    return effects_text(value);
  } else if constexpr (Is<T, Data, Motion>) {
    return json_text(value);
  } else if constexpr (Is<T, FString>) {
    return std::string(value);
  } else {
    return fmt::to_string(value);
  }
}

/// These two add a column, and a cell, for each field of a T but those in `shown_already`. A column
/// is hidden while its field is nowhere set.
template <typename T>
TArray<TableColumn> field_columns(TArray<TableColumn> columns,
                                  const FlagNames& shown_already = {}) {
  const T any;
  describe(any, [&]<typename V>(Key key, const V& /*member*/, const Rule&, const char* /*help*/) {
    if (shown_already.Contains(key.name)) return;
    const FString title = key.name == "pos" ? "position" : FString(key.name).Replace("_", " ");
    const bool is_number = std::is_constructible_v<std::optional<double>, V>;
    columns.Add(if_used(std::string(title.ToUpper()), is_number ? Align::Right : Align::Left));
  });
  return columns;
}
Line field_cells(Line cells, const auto& monster, const FlagNames& shown_already = {}) {
  describe(monster, [&](Key key, const auto& member, const Rule& rule, const char* /*help*/) {
    const bool is_unset = rule.presence == Presence::IfSet && is_zero(member);
    if (!shown_already.Contains(key.name)) cells.Add({is_unset ? "" : value_text(member)});
  });
  return cells;
}

}  // namespace lasthit::cli
