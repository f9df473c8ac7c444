// The requests about a server's worlds, and about tickets. docs/worlds.md gives their rules.
#pragma once

#include <lasthit/proto/monster.hpp>
#include <string_view>

namespace lasthit {

struct TickResult;
struct PingResult;

/// The world that every server has, and that every connection starts in.
inline constexpr std::string_view default_world = "default";

struct UseWorld {
  static constexpr std::string_view method = "use";
  using Result = PingResult;
  std::string world;
};

/// What it leaves out is as in `from`, or else as the server's flags say. The seed is then random.
struct CreateWorld {
  static constexpr std::string_view method = "worlds.create";
  using Result = TickResult;
  std::string name;
  std::optional<double> tick_rate;
  std::optional<int32> k;
  std::optional<FlagNames> flags;
  std::optional<uint64> seed;
  std::optional<bool> record;
  std::optional<std::string> from;
  /// In place of a copy of `from`, opens its history. Of the others, only `tick_rate` goes with it.
  bool replay = false;
};

struct DropWorld {
  static constexpr std::string_view method = "worlds.drop";
  using Result = TickResult;
  std::string name;
};

struct SetWorld {
  static constexpr std::string_view method = "worlds.set";
  using Result = TickResult;
  std::string name;
  double tick_rate = 0;
};

struct LockWorld {
  static constexpr std::string_view method = "worlds.lock";
  using Result = TickResult;
  std::string name;
  bool unlock = false;
};

struct SeekWorld {
  static constexpr std::string_view method = "worlds.seek";
  using Result = TickResult;
  std::string name;
  Tick tick = 0;
};

/// The ticks that a world's recorded history has.
struct HistorySpan {
  Tick first_tick = 0;
  Tick last_tick = 0;
  bool full = false;  ///< The recording has stopped.
};
struct WorldSummary {
  std::string name;
  Tick tick = 0;
  double tick_rate = 0;
  int32 monsters = 0;
  int32 connections = 0;
  int32 thread = 0;
  int64 bytes = 0;
  bool locked = false;
  bool replay = false;
  std::optional<HistorySpan> history;
};
struct ListWorldsResult {
  Tick tick = 0;
  TArray<WorldSummary> worlds;
  int32 all_worlds = 0;  ///< These two are of the whole server.
  int64 all_monsters = 0;
};
struct ListWorlds {
  static constexpr std::string_view method = "worlds.list";
  using Result = ListWorldsResult;
  std::optional<std::string> after;
  int32 count = 1'000;
  std::optional<std::string> name;
};

struct ExportWorldResult {
  Tick tick = 0;
  int64 size = 0;
  std::string bytes;  ///< In Base64.
};
struct ExportWorld {
  static constexpr std::string_view method = "worlds.export";
  using Result = ExportWorldResult;
  std::string name;
  int64 offset = 0;
};

struct ImportWorldResult {
  Tick tick = 0;
  int64 received = 0;
};
struct ImportWorld {
  static constexpr std::string_view method = "worlds.import";
  using Result = ImportWorldResult;
  std::string name;
  int64 size = 0;
  int64 offset = 0;
  std::string bytes;  ///< In Base64.
  bool replay = false;
  std::optional<Tick> at;
  bool locked = false;
};

struct IssueTicketResult {
  Tick tick = 0;
  std::string token;
};
struct IssueTicket {
  static constexpr std::string_view method = "ticket.issue";
  using Result = IssueTicketResult;
  Id player = 0;
  TArray<std::string> calls;
  TArray<RawJson> subscriptions;  ///< Each is the parameters of a `subscribe`.
  int32 ttl_seconds = 86'400;
};

struct RevokeTicketsResult {
  Tick tick = 0;
  int32 removed = 0;
};
struct RevokeTickets {
  static constexpr std::string_view method = "ticket.revoke";
  using Result = RevokeTicketsResult;
  Id player = 0;
};

struct ClockNotice {
  static constexpr std::string_view method = "clock";
  Tick tick = 0;
  double tick_rate = 0;
  bool dropped = false;  ///< The world is gone, and so are its subscriptions.
};

}  // namespace lasthit
