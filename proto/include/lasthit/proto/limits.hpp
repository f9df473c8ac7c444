// The fixed numbers of protocol 1. docs/protocol.md says what happens past each.
#pragma once

#include <lasthit/containers/core.hpp>

namespace lasthit {

inline constexpr int32 protocol_version = 1;
inline constexpr uint16 default_port = 7410;

namespace limits {

inline constexpr int32 mebibyte = 1 << 20;

inline constexpr uint64 id = (uint64{1} << 53) - 1;
inline constexpr int64 hp = 10'000'000'000;
inline constexpr int32 team = 65'535;
inline constexpr double coordinate = 1e9;
inline constexpr int32 period_ticks = 2'147'483'647;
inline constexpr int32 name_bytes = 64;
inline constexpr int32 flag_name_bytes = 32;
inline constexpr int32 flags = 32;
inline constexpr int32 count = 10'000;
inline constexpr int32 step_ticks = 10'000;
inline constexpr int32 type_bytes = 32;
inline constexpr int32 resist_members = 16;
inline constexpr int32 least_resistance = -1'000;
inline constexpr int32 full_resistance = 100;
inline constexpr int64 whole_share = 10'000;
inline constexpr int32 stacks = 1'000;
inline constexpr int32 credit_sources = 256;
inline constexpr int64 credit_hp = (int64{1} << 53) - 1;
inline constexpr int32 armor = 1'000'000;
inline constexpr int32 speed = 1'000'000;
inline constexpr int32 least_speed_percent = -100;
inline constexpr int32 most_speed_percent = 1'000;
inline constexpr int32 data_text_bytes = 256;

inline constexpr int32 line_bytes = 16 * mebibyte;
inline constexpr int32 line_bytes_before_token = 64 * 1'024;
inline constexpr int32 seconds_before_token = 10;
inline constexpr int32 token_bytes = 4'096;
inline constexpr int32 nesting = 32;
inline constexpr int32 batch_members = 1'000;
inline constexpr int32 list_items = 100'000;
inline constexpr int32 reply_bytes = 64 * mebibyte;
inline constexpr int32 unsent_bytes = 16 * mebibyte;
inline constexpr int32 kinds = 65'535;
inline constexpr int32 where_items = 1'024;
inline constexpr int32 effects_on_a_monster = 1'024;
inline constexpr int32 effects = 1'000'000;
inline constexpr int64 step_pulses = 100'000'000;
inline constexpr int32 waypoints = 1'024;
inline constexpr int32 path_points = 4'096;
inline constexpr int32 paths = 10'000;
inline constexpr int32 all_path_points = 1'000'000;
inline constexpr int32 monster_data = 32;
inline constexpr int32 world_data = 4'096;
inline constexpr int32 script_bytes = mebibyte;
inline constexpr int32 script_functions = 1'024;
inline constexpr int32 event_text_bytes = 64 * 1'024;
inline constexpr int32 kept_event_bytes = 64 * mebibyte;
inline constexpr int32 page_bytes = mebibyte;  ///< Of a world's file, in one request or result.
inline constexpr int32 tickets = 100'000;
inline constexpr int32 ticket_line_bytes = 16 * 1'024;
inline constexpr int32 ticket_connections = 8;
inline constexpr int32 ticket_subscriptions = 16;  ///< On each of those.
inline constexpr int32 ticket_requests_a_second = 120;
inline constexpr int32 ticket_writers = 8;
inline constexpr int32 subscriptions_a_connection = 16'384;
inline constexpr int32 subscriptions = 65'536;
inline constexpr int32 events_a_change = 100'000;
inline constexpr int32 kept_events = 1'000'000;
inline constexpr int32 kept_deaths = 262'144;
inline constexpr int32 kept_starts = 64;
inline constexpr int32 writers = 262'144;
inline constexpr int32 writer_minutes = 10;
inline constexpr int32 results_a_writer = 1'024;
inline constexpr int32 result_bytes = 64 * 1'024;
inline constexpr int32 all_results_bytes = 128 * mebibyte;
inline constexpr int32 resist_objects = 65'535;
inline constexpr int32 named_credit = 4'000'000;
inline constexpr int32 kept_bulk = 4'000'000;
inline constexpr int32 bulk_a_page = 400'000;
inline constexpr int32 bulk_a_reply = 4'000'000;

}  // namespace limits
}  // namespace lasthit
