// The ranges of plain values, the names of enums, and the descriptions of positions and data.
#pragma once

#include <span>

#include "proto/schema/outline.hpp"

namespace lasthit {

inline constexpr Rule id_range{0, limits::id};
inline constexpr Rule hp_range{1, limits::hp};
inline constexpr Rule amount_range{0, limits::hp};
inline constexpr Rule team_range{0, limits::team};
inline constexpr Rule name_range{1, limits::name_bytes};
inline constexpr Rule count_range{1, limits::count};
inline constexpr Rule total_range{0, std::numeric_limits<int32>::max()};
inline constexpr Rule period_range{1, limits::period_ticks};
inline constexpr Rule coordinate_range{static_cast<int64>(-limits::coordinate),
                                       static_cast<int64>(limits::coordinate)};
inline constexpr Rule flag_list{.form = Form::Flags};
inline constexpr Rule type_name{.least = 1, .most = limits::type_bytes, .form = Form::DamageType};
inline constexpr Rule resistance_range{limits::least_resistance, limits::full_resistance};
inline constexpr Rule stack_range{1, limits::stacks};
inline constexpr Rule credit_list{.most_items = limits::credit_sources + 1};
inline constexpr Rule armor_range{0, limits::armor};
inline constexpr Rule effect_armor_range{-limits::armor, limits::armor};
inline constexpr Rule speed_range{0, limits::speed};
inline constexpr Rule speed_percent_range{limits::least_speed_percent, limits::most_speed_percent};
inline constexpr Rule data_text_range{0, limits::data_text_bytes};
inline constexpr Rule monster_data{.most_items = limits::monster_data};
inline constexpr Rule world_data{.most_items = limits::world_data};
inline constexpr Rule field_list{.form = Form::Field};

constexpr Rule where_list(Rule rule, Form form = Form::Plain) {
  return {rule.least, rule.most, limits::where_items, rule.presence, form};
}

/// An enum's names on the wire, by value.
constexpr std::span<const std::string_view> names_of(OrderBy /*any*/) { return order_names; }
inline constexpr auto share_names = std::to_array<std::string_view>({"max_hp", "hp", "deficit"});
constexpr std::span<const std::string_view> names_of(ShareOf /*any*/) { return share_names; }
inline constexpr auto event_names =
    std::to_array<std::string_view>({"damage", "heal", "expire", "floor", "death", "return",
                                     "reset", "arrive", "emit", "print", "script_error"});
constexpr std::span<const std::string_view> names_of(EventKind /*any*/) { return event_names; }

constexpr void describe(Is<Position> auto& m, auto&& field) {
  field({"x", 1}, m.x, required(coordinate_range), "Kept as a 32-bit float, as y and z are");
  field({"y", 2}, m.y, required(coordinate_range), "The second coordinate");
  field({"z", 3}, m.z, coordinate_range, "0 if it is left out");
}

/// On the wire, a list of these is one object.
constexpr void describe(Is<Datum> auto& m, auto&& field) {
  field({"name", 1}, m.name, name_range, "The member's name");
  field({"value", 2}, m.value, data_text_range, "A number, true or false, or text");
}

}  // namespace lasthit
