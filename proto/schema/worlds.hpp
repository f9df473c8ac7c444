// The description of each request about worlds and tickets.
#pragma once

#include "proto/schema/about.hpp"

namespace lasthit {

inline constexpr Rule world_name_range{
    .least = 1, .most = limits::name_bytes, .form = Form::WorldName};
inline constexpr Rule tick_rate_range{0, 1'000};
inline constexpr Rule file_range{0, 2'000'000'000};
inline constexpr Rule page_range{0, 2 * limits::page_bytes};

constexpr void describe_world(auto& m, auto& field) {
  field("name", m.name, required(world_name_range), "The world's name");
}

inline constexpr Rule new_flags_range{
    .most = 1'024, .most_items = limits::flags, .form = Form::OneOrMany};

template <>
inline constexpr About about<UseWorld>{Access::Directory, "Put this connection in another world"};
constexpr void describe(Is<UseWorld> auto& m, auto&& field) {
  field("world", m.world, required(world_name_range), "The world's name");
}

template <>
inline constexpr About about<CreateWorld>{Access::DirectoryWrite,
                                          "Make a world, empty or as a copy"};
constexpr void describe(Is<CreateWorld> auto& m, auto&& field) {
  describe_world(m, field);
  field("tick_rate", m.tick_rate, tick_rate_range, "Ticks a second, or 0; by default the server's");
  field("k", m.k, count_range, "The size of the heap; by default the server's");
  field("flags", m.flags, new_flags_range, "The game's own flags; by default the server's");
  field("seed", m.seed, id_range, "Of its random numbers; by default a random one");
  field("record", m.record, {}, "Keep its whole history, for a replay");
  field("from", m.from, world_name_range, "A world to copy, with its settings");
  field("replay", m.replay, if_set(), "Open the history of that world, in place of a copy");
}

template <>
inline constexpr About about<DropWorld>{Access::DirectoryWrite, "Delete a world for good"};
constexpr void describe(Is<DropWorld> auto& m, auto&& field) { describe_world(m, field); }

template <>
inline constexpr About about<SetWorld>{Access::DirectoryWrite, "Change a world's tick rate"};
constexpr void describe(Is<SetWorld> auto& m, auto&& field) {
  describe_world(m, field);
  field("tick_rate", m.tick_rate, required(tick_rate_range), "Ticks a second; 0 pauses it");
}

template <>
inline constexpr About about<LockWorld>{Access::DirectoryWrite,
                                        "Hold a world still, with no ticks or writes"};
constexpr void describe(Is<LockWorld> auto& m, auto&& field) {
  describe_world(m, field);
  field("unlock", m.unlock, {}, "Let it go on");
}

template <>
inline constexpr About about<SeekWorld>{Access::DirectoryWrite,
                                        "Open a replay afresh at any of its ticks"};
constexpr void describe(Is<SeekWorld> auto& m, auto&& field) {
  describe_world(m, field);
  field("tick", m.tick, required(id_range), "The tick");
}

template <>
inline constexpr About about<ListWorlds>{Access::Directory, "Show the server's worlds, by name"};
constexpr void describe(Is<ListWorlds> auto& m, auto&& field) {
  field("after", m.after, {0, limits::name_bytes}, "Start above this name");
  field("count", m.count, count_range, "At most so many");
  field("name", m.name, world_name_range, "Only this one");
}
constexpr void describe(Is<HistorySpan> auto& m, auto&& field) {
  field("first_tick", m.first_tick, {}, "Where it starts");
  field("last_tick", m.last_tick, {}, "Where it ends so far");
  field("full", m.full, if_set(), "The recording has stopped for lack of memory");
}
constexpr void describe(Is<WorldSummary> auto& m, auto&& field) {
  describe_world(m, field);
  field("tick", m.tick, {}, "Its tick");
  field("tick_rate", m.tick_rate, {}, "Ticks a second, or 0");
  field("monsters", m.monsters, {}, "How many live");
  field("connections", m.connections, {}, "How many are in it");
  field("thread", m.thread, {}, "The one that runs it, from 0");
  field("bytes", m.bytes, {}, "What it counts against --world-memory");
  field("locked", m.locked, if_set(), "It takes no ticks or writes");
  field("replay", m.replay, if_set(), "It plays its history");
  field("history", m.history, {}, "If it is recorded, or a replay");
}
constexpr void describe(Is<ListWorldsResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("worlds", m.worlds, {}, "By name");
  field("all_worlds", m.all_worlds, {}, "How many the server has");
  field("all_monsters", m.all_monsters, {}, "How many all of those hold, living or waiting");
}

template <>
inline constexpr About about<ExportWorld>{Access::Directory, "Read a page of a world's file"};
constexpr void describe(Is<ExportWorld> auto& m, auto&& field) {
  describe_world(m, field);
  field("offset", m.offset, file_range, "Where in the file; 0 makes the file afresh");
}
constexpr void describe(Is<ExportWorldResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("size", m.size, {}, "Of the whole file");
  field("bytes", m.bytes, {}, "Up to 1 MiB of it, in Base64");
}

template <>
inline constexpr About about<ImportWorld>{
    Access::Directory, "Send a page of a world's file; the last makes the world"};
constexpr void describe(Is<ImportWorld> auto& m, auto&& field) {
  describe_world(m, field);
  field("size", m.size, required(file_range), "Of the whole file");
  field("offset", m.offset, file_range, "How much has been sent before");
  field("bytes", m.bytes, required(page_range), "The next part, in Base64");
  field("replay", m.replay, {}, "Open its recorded history, paused");
  field("at", m.at, id_range, "The tick at which a replay opens; by default its first");
  field("locked", m.locked, {}, "Make it locked");
}
constexpr void describe(Is<ImportWorldResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("received", m.received, {}, "How much of the file has come");
}

inline constexpr Rule ticket_calls_range{1, limits::name_bytes, 64};
inline constexpr Rule ticket_subscriptions_range{0, 1'024, limits::ticket_subscriptions};

template <>
inline constexpr About about<IssueTicket>{Access::Directory,
                                          "Make a token for one player's own client"};
constexpr void describe(Is<IssueTicket> auto& m, auto&& field) {
  field("player", m.player, required(id_range), "What the script's functions are told");
  field("calls", m.calls, ticket_calls_range, "The functions that it may call");
  field("subscriptions", m.subscriptions, ticket_subscriptions_range,
        "The parameters with which it may subscribe, to views or data");
  field("ttl_seconds", m.ttl_seconds, {1, std::numeric_limits<int32>::max()}, "How long it lasts");
}
constexpr void describe(Is<IssueTicketResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("token", m.token, {}, "For the player to give as its token");
}

template <>
inline constexpr About about<RevokeTickets>{Access::Directory,
                                            "End a player's tickets, and close their connections"};
constexpr void describe(Is<RevokeTickets> auto& m, auto&& field) {
  field("player", m.player, required(id_range), "The player");
}
constexpr void describe(Is<RevokeTicketsResult> auto& m, auto&& field) {
  describe_tick(m, field);
  field("removed", m.removed, {}, "How many tickets");
}

constexpr void describe(Is<ClockNotice> auto& m, auto&& field) {
  describe_tick(m, field);
  field("tick_rate", m.tick_rate, {}, "Ticks a second from now on, or 0");
  field("dropped", m.dropped, if_set(), "The world is gone, and so are its subscriptions");
}

}  // namespace lasthit
