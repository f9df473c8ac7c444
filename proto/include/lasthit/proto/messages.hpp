// One struct for each method's parameters, and one for its result. A request names its `method`
// and its `Result`. docs/protocol.md gives the ranges and the rules.
#pragma once

#include <algorithm>
#include <lasthit/proto/event.hpp>
#include <lasthit/proto/monster.hpp>
#include <lasthit/proto/query.hpp>
#include <lasthit/proto/worlds.hpp>
#include <string_view>
#include <variant>

namespace lasthit {

struct TickResult {
  Tick tick = 0;
};

/// Any write may carry this. Sent again, it then gets its first result and changes nothing. `n`
/// rises with each of a writer's requests.
struct Once {
  FString writer;
  uint64 n = 0;
};

/// Conditions on one request.
struct Guards {
  std::optional<Once> once;      ///< For a write; it replaces the client's own stamp.
  std::optional<FString> epoch;  ///< The request gets Conflict in any other epoch.
};

// The server.

struct PingResult {
  Tick tick = 0;
  FString epoch;
};
struct Ping {
  static constexpr std::string_view method = "ping";
  using Result = PingResult;
};

/// A point in a world's history.
struct Moment {
  Tick tick = 0;
  uint64 last_death = 0;
};
/// Where one epoch of a world began.
struct Start {
  FString epoch;
  Tick tick = 0;
  uint64 last_death = 0;
};
/// counts[i] is how many took more than bounds_ms[i - 1] and at most bounds_ms[i]. The last count
/// is of those above every bound.
struct Histogram {
  TArray<double> bounds_ms;
  TArray<uint64> counts;
  double sum_ms = 0;
};
/// Counts since the server started.
struct RunningFigures {
  double uptime_seconds = 0;
  uint64 requests = 0;
  uint64 errors = 0;
  uint64 hits = 0;
  uint64 heap_refills = 0;
  uint64 dropped_ticks = 0;
  uint64 tick_overruns = 0;  ///< Ticks that took longer than a tick.
  Histogram tick_time;
  Histogram tick_lateness;  ///< From when a tick was due until it began.
};
struct InfoResult {
  Tick tick = 0;
  FString version;
  int32 protocol = 0;
  FString epoch;
  Moment started_at;
  uint64 last_death = 0;
  double tick_rate = 0;
  int32 k = 0;
  int32 monsters = 0;
  int32 waiting = 0;
  FlagNames flags;
  int32 connections = 0;
  RunningFigures figures;
  FString storage;       ///< "none", "ok", "stalled" or "failed".
  TArray<Start> starts;  ///< Oldest first, so the last is this epoch's.
  /// With `writer`: the highest number that it has had applied, or 0.
  std::optional<uint64> last_write;
  bool replay = false;  ///< The world is recorded history, and takes no writes.
};
struct Info {
  static constexpr std::string_view method = "info";
  using Result = InfoResult;
  std::optional<FString> writer;
};

struct Step {
  static constexpr std::string_view method = "step";
  using Result = TickResult;
  int32 ticks = 1;
};

struct DigestResult {
  Tick tick = 0;
  FString digest;
};
struct Digest {
  static constexpr std::string_view method = "digest";
  using Result = DigestResult;
};

struct SaveResult {
  Tick tick = 0;
  Tick saved_tick = 0;  ///< The tick that the snapshot holds.
};
struct Save {
  static constexpr std::string_view method = "save";
  using Result = SaveResult;
};

/// The OpenRPC document. Read it with Client::call_json.
struct DiscoverResult {};
struct Discover {
  static constexpr std::string_view method = "rpc.discover";
  using Result = DiscoverResult;
};

// Monsters.

struct SpawnResult {
  Tick tick = 0;
  TArray<Id> ids;
};
struct Spawn {
  static constexpr std::string_view method = "spawn";
  using Result = SpawnResult;
  TArray<NewMonster> monsters;
};

struct RemoveResult {
  Tick tick = 0;
  int32 removed = 0;
  TArray<Id> missing;
};
struct Despawn {
  static constexpr std::string_view method = "despawn";
  using Result = RemoveResult;
  TArray<Id> ids;
};

struct GetResult {
  Tick tick = 0;
  TArray<Monster> monsters;
  TArray<Id> missing;
};
struct Get {
  static constexpr std::string_view method = "get";
  using Result = GetResult;
  TArray<Id> ids;
};

struct ListResult {
  Tick tick = 0;
  TArray<Monster> monsters;
  uint64 last_death = 0;
  bool cut_short = false;  ///< More follow, but they would have made the page too long.
};
struct List {
  static constexpr std::string_view method = "list";
  using Result = ListResult;
  std::optional<Id> after;
  int32 count = 1'000;
  bool waiting = false;
};

struct UpdateResult {
  Tick tick = 0;
  int32 updated = 0;
  TArray<Id> missing;
};
struct Update {
  static constexpr std::string_view method = "update";
  using Result = UpdateResult;
  TArray<MonsterUpdate> monsters;
};

struct MoveResult {
  Tick tick = 0;
  int32 moved = 0;
  TArray<Id> missing;
};
struct Move {
  static constexpr std::string_view method = "move";
  using Result = MoveResult;
  TArray<Placement> moves;
};

// Combat.

struct DamageResult {
  Tick tick = 0;
  Hp dealt = 0;
  TArray<Id> killed;
  TArray<Id> missing;
  TArray<Id> immune;
  std::optional<TArray<Target>> targets;  ///< With `detail`.
  Hp absorbed = 0;
  TArray<Id> floored;
};
struct Damage {
  static constexpr std::string_view method = "damage";
  using Result = DamageResult;
  TArray<Hit> hits;
  Source source;  ///< For hits without their own.
  bool detail = false;
  std::optional<FString> type;
  std::optional<ShareOf> of;
  bool pure = false;  ///< Ignores resistances, armour and shields. It takes no `type`.
};

struct HealResult {
  Tick tick = 0;
  Hp healed = 0;
  TArray<Id> missing;
  std::optional<TArray<Target>> targets;  ///< With `detail`.
};
struct Heal {
  static constexpr std::string_view method = "heal";
  using Result = HealResult;
  TArray<Hit> hits;
  Source source;
  bool detail = false;
  std::optional<ShareOf> of;
};

struct CastResult {
  Tick tick = 0;
  TArray<CastTarget> targets;
  std::optional<Hp> dealt;           ///< With `damage`.
  std::optional<TArray<Id>> killed;  ///< With `damage`.
  std::optional<Hp> healed;          ///< With `heal`.
  Hp absorbed = 0;
  TArray<Id> floored;
};
/// Set exactly one of `damage`, `heal` and `effect`.
struct Cast {
  static constexpr std::string_view method = "cast";
  using Result = CastResult;
  Query query;
  std::optional<Hp> damage;
  std::optional<Hp> heal;
  std::optional<Effect> effect;
  Source source;
  std::optional<FString> type;  ///< With `damage`.
  std::optional<ShareOf> of;    ///< With `damage` or `heal`.
  bool pure = false;            ///< With `damage`, and no `type`.
  std::optional<RowFields> fields;
};

struct DeathsResult {
  Tick tick = 0;
  TArray<Death> deaths;
  uint64 missed = 0;  ///< Those after `after` that are no longer kept.
  FString epoch;
};
struct Deaths {
  static constexpr std::string_view method = "deaths";
  using Result = DeathsResult;
  uint64 after = 0;
  int32 count = 1'000;
};

// Effects.

struct AddEffectResult {
  Tick tick = 0;
  int32 applied = 0;
  TArray<Id> missing;
};
struct AddEffect {
  static constexpr std::string_view method = "effect.add";
  using Result = AddEffectResult;
  TArray<Id> ids;
  Effect effect;
  Source source;
};

struct RemoveEffect {
  static constexpr std::string_view method = "effect.remove";
  using Result = RemoveResult;
  TArray<Id> ids;
  FString name;
  Source source;  ///< Ends the effect from every source, if absent.
};

struct ListEffectsResult {
  Tick tick = 0;
  TArray<ActiveEffect> effects;
};
struct ListEffects {
  static constexpr std::string_view method = "effect.list";
  using Result = ListEffectsResult;
  Id id = 0;
};

// Paths.

struct SetPath {
  static constexpr std::string_view method = "path.set";
  using Result = TickResult;
  std::string name;
  TArray<Position> points;
};

struct RemovePathResult {
  Tick tick = 0;
  int32 removed = 0;
};
struct RemovePath {
  static constexpr std::string_view method = "path.remove";
  using Result = RemovePathResult;
  std::string name;
};

struct ListPathsResult {
  Tick tick = 0;
  TArray<Path> paths;
};
struct ListPaths {
  static constexpr std::string_view method = "path.list";
  using Result = ListPathsResult;
};

// The world's own data.

struct SetData {
  static constexpr std::string_view method = "data.set";
  using Result = TickResult;
  Data data;
  DataNames unset;  ///< Taken out first.
};

struct GetDataResult {
  Tick tick = 0;
  Data data;
};
struct GetData {
  static constexpr std::string_view method = "data.get";
  using Result = GetDataResult;
  std::optional<DataNames> names;  ///< All, if absent.
};

// The script.

struct SetScriptResult {
  Tick tick = 0;
  TArray<std::string> functions;
};
struct SetScript {
  static constexpr std::string_view method = "script.set";
  using Result = SetScriptResult;
  std::string source;  ///< Empty takes the script away.
};

struct GetScriptResult {
  Tick tick = 0;
  std::string source;
};
struct GetScript {
  static constexpr std::string_view method = "script.get";
  using Result = GetScriptResult;
};

struct CallScriptResult {
  Tick tick = 0;
  std::optional<RawJson> value;  ///< Absent for nil.
};
struct CallScript {
  static constexpr std::string_view method = "call";
  using Result = CallScriptResult;
  std::string name;
  std::optional<RawJson> args;
};

// The ranking.

struct LowestResult {
  Tick tick = 0;
  TArray<ViewRow> monsters;
};
struct Lowest {
  static constexpr std::string_view method = "lowest";
  using Result = LowestResult;
  Query query;
  std::optional<RowFields> fields;  ///< HP and max HP, if absent.

  friend bool operator==(const Lowest&, const Lowest&) = default;
};

struct LowestFullResult {
  Tick tick = 0;
  TArray<Monster> monsters;
};
/// `lowest` with `full: true`.
struct LowestFull {
  static constexpr std::string_view method = "lowest";
  using Result = LowestFullResult;
  Query query;
};

struct HeapResult {
  Tick tick = 0;
  TArray<Row> heap;
};
struct Heap {
  static constexpr std::string_view method = "heap";
  using Result = HeapResult;
};

// Subscriptions.

struct SubscribeResult {
  Tick tick = 0;
  uint64 subscription = 0;
  FString epoch;
  uint64 last_death = 0;
  std::optional<TArray<ViewRow>> monsters;  ///< For a query.
  std::optional<Data> data;                 ///< For the world's data.
};
/// Give it to a LiveView.
struct Subscribe {
  static constexpr std::string_view method = "subscribe";
  using Result = SubscribeResult;
  Query query;
  std::optional<RowFields> fields;  ///< HP and max HP, if absent.
  bool delta = false;               ///< Only the rows that differ are sent, in no set order.
  int32 every_ticks = 1;            ///< The least time between two notices.
  std::optional<EventKinds> kinds;  ///< With `delta`: these events of its monsters come too.
};
/// `subscribe` with `deaths: true`. Give it to a DeathStream.
struct SubscribeDeaths {
  static constexpr std::string_view method = "subscribe";
  using Result = SubscribeResult;
  std::optional<uint64> after;  ///< The newest, if absent.
};

/// `subscribe` with `events: true`. Give it to an EventStream.
struct SubscribeEvents {
  static constexpr std::string_view method = "subscribe";
  using Result = SubscribeResult;
  std::optional<TArray<Id>> ids;    ///< Every monster's events, if absent.
  std::optional<EventKinds> kinds;  ///< Every kind, if absent.
};

/// `subscribe` with `data`. Give it to a LiveData.
struct SubscribeData {
  static constexpr std::string_view method = "subscribe";
  using Result = SubscribeResult;
  DataNames names;
};

struct Unsubscribe {
  static constexpr std::string_view method = "unsubscribe";
  using Result = TickResult;
  uint64 subscription = 0;
};

/// A query's whole answer, sent when it has changed.
struct WindowNotice {
  static constexpr std::string_view method = "window";
  uint64 subscription = 0;
  Tick tick = 0;
  TArray<ViewRow> monsters;
};

/// How a query's answer differs from the one that was sent last.
struct ChangesNotice {
  static constexpr std::string_view method = "changes";
  uint64 subscription = 0;
  Tick tick = 0;
  TArray<ViewRow> set;
  TArray<Id> gone;
  TArray<Event> events;  ///< With `kinds`.
  uint64 missed = 0;
};

/// Those of the names that are set, sent when any has changed.
struct DataNotice {
  static constexpr std::string_view method = "data";
  uint64 subscription = 0;
  Tick tick = 0;
  Data data;
};

struct EventsNotice {
  static constexpr std::string_view method = "events";
  uint64 subscription = 0;
  Tick tick = 0;
  uint64 missed = 0;  ///< Those that were dropped unread.
  TArray<Event> events;
};

struct DeathsNotice {
  static constexpr std::string_view method = "deaths";
  uint64 subscription = 0;
  Tick tick = 0;
  TArray<Death> deaths;
  uint64 missed = 0;
};

namespace detail {

template <typename... Each>
struct RequestList {
  using Any = std::variant<Each...>;
  using Pointer = std::variant<const Each*...>;
  using ResultPointer = std::variant<typename Each::Result*...>;

  /// Several requests may share a type of result, so this takes the first.
  template <typename Result>
  static ResultPointer pointer_to(Result& result) {
    constexpr std::array same{std::is_same_v<Result, typename Each::Result>...};
    return ResultPointer(
        std::in_place_index<std::find(same.begin(), same.end(), true) - same.begin()>, &result);
  }
  /// Calls visit.operator()<Request>() for each.
  static constexpr void for_each(auto visit) { (visit.template operator()<Each>(), ...); }
};

/// Every request. The server searches from the front, so the busiest come first.
using Requests =
    RequestList<Damage, Heal, CallScript, Lowest, LowestFull, Cast, Move, Get, Spawn, Despawn,
                Update, List, AddEffect, RemoveEffect, ListEffects, SetData, GetData, SetPath,
                RemovePath, ListPaths, Deaths, Heap, Subscribe, SubscribeDeaths, SubscribeEvents,
                SubscribeData, Unsubscribe, Step, SetScript, GetScript, Digest, Save, Ping, Info,
                Discover, UseWorld, CreateWorld, DropWorld, SetWorld, LockWorld, SeekWorld,
                ListWorlds, ExportWorld, ImportWorld, IssueTicket, RevokeTickets>;

}  // namespace detail
}  // namespace lasthit
