// Why a request was refused.
#pragma once

#include <array>
#include <lasthit/containers/string.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>

namespace lasthit {

/// In order of precedence: where several apply, the server answers with the first.
enum class ErrorCode : int16 {
  NotJson = -32700,
  NotARequest = -32600,
  BadToken = -32001,
  NoSuchMethod = -32601,
  ReadOnly = -32006,
  BadParameter = -32602,
  StaleNumber = -32004,
  Conflict = -32003,
  PastLimit = -32002,
  StorageFailed = -32005,
  ScriptFailed = -32007,
};

/// An error's cause, which is finer than its code. docs/protocol.md explains each.
enum class Reason : uint8 {
  NotJson,
  NotARequest,
  WrongFraming,
  TokenMissing,
  TokenWrong,
  TokenLate,
  TicketEnded,
  NoSuchMethod,
  ReadOnly,
  Replay,
  Locked,
  NotInTicket,
  MissingParameter,
  UnknownParameter,
  RepeatedParameter,
  ConflictingParameters,
  WrongType,
  OutOfRange,
  BadValue,
  UnknownFlag,
  BadFile,
  NotApplied,
  NumberReused,
  Forgotten,
  IdTaken,
  WrongEpoch,
  NoSuchDeath,
  NoSuchSubscription,
  ClockRunning,
  NoDataFolder,
  EndOfReplay,
  NoSuchPath,
  PathInUse,
  NoSuchFunction,
  WorldExists,
  NoSuchWorld,
  DefaultWorld,
  NoHistory,
  NoTransfer,
  NoServerToken,
  LineTooLong,
  NestingTooDeep,
  BatchTooLong,
  ListTooLong,
  ReplyTooLong,
  StepTooLong,
  TooManyMonsters,
  TooManyKinds,
  TooManyResists,
  TooManyEffects,
  TooManyPaths,
  TooMuchData,
  TooManyWriters,
  WorldFull,
  TooManyWorlds,
  TooManyTickets,
  TooManyRequests,
  TooManySubscriptions,
  TooManyConnections,
  BuffersFull,
  OutOfMemory,
  StorageFailed,
  SnapshotFailed,
  ScriptFailed,
  ScriptBudget,
  Unknown,  ///< One that a later server has added.
};

struct ReasonEntry {
  Reason reason;
  std::string_view name;  ///< As in `data.reason`.
  ErrorCode code;
};

/// Every reason that this release sends, by value.
inline constexpr auto reasons = std::to_array<ReasonEntry>({
    {Reason::NotJson, "not_json", ErrorCode::NotJson},
    {Reason::NotARequest, "not_a_request", ErrorCode::NotARequest},
    {Reason::WrongFraming, "wrong_framing", ErrorCode::NotARequest},
    {Reason::TokenMissing, "token_missing", ErrorCode::BadToken},
    {Reason::TokenWrong, "token_wrong", ErrorCode::BadToken},
    {Reason::TokenLate, "token_late", ErrorCode::BadToken},
    {Reason::TicketEnded, "ticket_ended", ErrorCode::BadToken},
    {Reason::NoSuchMethod, "no_such_method", ErrorCode::NoSuchMethod},
    {Reason::ReadOnly, "read_only", ErrorCode::ReadOnly},
    {Reason::Replay, "replay", ErrorCode::ReadOnly},
    {Reason::Locked, "locked", ErrorCode::ReadOnly},
    {Reason::NotInTicket, "not_in_ticket", ErrorCode::ReadOnly},
    {Reason::MissingParameter, "missing_parameter", ErrorCode::BadParameter},
    {Reason::UnknownParameter, "unknown_parameter", ErrorCode::BadParameter},
    {Reason::RepeatedParameter, "repeated_parameter", ErrorCode::BadParameter},
    {Reason::ConflictingParameters, "conflicting_parameters", ErrorCode::BadParameter},
    {Reason::WrongType, "wrong_type", ErrorCode::BadParameter},
    {Reason::OutOfRange, "out_of_range", ErrorCode::BadParameter},
    {Reason::BadValue, "bad_value", ErrorCode::BadParameter},
    {Reason::UnknownFlag, "unknown_flag", ErrorCode::BadParameter},
    {Reason::BadFile, "bad_file", ErrorCode::BadParameter},
    {Reason::NotApplied, "not_applied", ErrorCode::StaleNumber},
    {Reason::NumberReused, "number_reused", ErrorCode::StaleNumber},
    {Reason::Forgotten, "forgotten", ErrorCode::StaleNumber},
    {Reason::IdTaken, "id_taken", ErrorCode::Conflict},
    {Reason::WrongEpoch, "wrong_epoch", ErrorCode::Conflict},
    {Reason::NoSuchDeath, "no_such_death", ErrorCode::Conflict},
    {Reason::NoSuchSubscription, "no_such_subscription", ErrorCode::Conflict},
    {Reason::ClockRunning, "clock_running", ErrorCode::Conflict},
    {Reason::NoDataFolder, "no_data_folder", ErrorCode::Conflict},
    {Reason::EndOfReplay, "end_of_replay", ErrorCode::Conflict},
    {Reason::NoSuchPath, "no_such_path", ErrorCode::Conflict},
    {Reason::PathInUse, "path_in_use", ErrorCode::Conflict},
    {Reason::NoSuchFunction, "no_such_function", ErrorCode::Conflict},
    {Reason::WorldExists, "world_exists", ErrorCode::Conflict},
    {Reason::NoSuchWorld, "no_such_world", ErrorCode::Conflict},
    {Reason::DefaultWorld, "default_world", ErrorCode::Conflict},
    {Reason::NoHistory, "no_history", ErrorCode::Conflict},
    {Reason::NoTransfer, "no_transfer", ErrorCode::Conflict},
    {Reason::NoServerToken, "no_server_token", ErrorCode::Conflict},
    {Reason::LineTooLong, "line_too_long", ErrorCode::PastLimit},
    {Reason::NestingTooDeep, "nesting_too_deep", ErrorCode::PastLimit},
    {Reason::BatchTooLong, "batch_too_long", ErrorCode::PastLimit},
    {Reason::ListTooLong, "list_too_long", ErrorCode::PastLimit},
    {Reason::ReplyTooLong, "reply_too_long", ErrorCode::PastLimit},
    {Reason::StepTooLong, "step_too_long", ErrorCode::PastLimit},
    {Reason::TooManyMonsters, "too_many_monsters", ErrorCode::PastLimit},
    {Reason::TooManyKinds, "too_many_kinds", ErrorCode::PastLimit},
    {Reason::TooManyResists, "too_many_resists", ErrorCode::PastLimit},
    {Reason::TooManyEffects, "too_many_effects", ErrorCode::PastLimit},
    {Reason::TooManyPaths, "too_many_paths", ErrorCode::PastLimit},
    {Reason::TooMuchData, "too_much_data", ErrorCode::PastLimit},
    {Reason::TooManyWriters, "too_many_writers", ErrorCode::PastLimit},
    {Reason::WorldFull, "world_full", ErrorCode::PastLimit},
    {Reason::TooManyWorlds, "too_many_worlds", ErrorCode::PastLimit},
    {Reason::TooManyTickets, "too_many_tickets", ErrorCode::PastLimit},
    {Reason::TooManyRequests, "too_many_requests", ErrorCode::PastLimit},
    {Reason::TooManySubscriptions, "too_many_subscriptions", ErrorCode::PastLimit},
    {Reason::TooManyConnections, "too_many_connections", ErrorCode::PastLimit},
    {Reason::BuffersFull, "buffers_full", ErrorCode::PastLimit},
    {Reason::OutOfMemory, "out_of_memory", ErrorCode::PastLimit},
    {Reason::StorageFailed, "storage_failed", ErrorCode::StorageFailed},
    {Reason::SnapshotFailed, "snapshot_failed", ErrorCode::StorageFailed},
    {Reason::ScriptFailed, "script_failed", ErrorCode::ScriptFailed},
    {Reason::ScriptBudget, "script_budget", ErrorCode::ScriptFailed},
});
static_assert(
    [] {
      uint8 value = 0;
      for (const ReasonEntry& entry : reasons) {
        if (entry.reason != Reason{value++}) return false;
      }
      return Reason{value} == Reason::Unknown;
    }(),
    "each reason needs its entry, in order");

constexpr std::string_view name_of(Reason reason) {
  return reason < Reason::Unknown ? reasons[static_cast<std::size_t>(reason)].name : "unknown";
}

/// The way from `params` to one parameter, in members' names and items' indexes.
using ErrorPath = TArray<std::variant<FString, int32>>;

/// What an error tells beside its reason, where that applies.
struct ErrorData {
  ErrorPath path;
  std::optional<int64> limit;
  std::optional<uint64> last;
  std::optional<std::string> traceback;
};

/// A JSON-RPC error. The request that got it changed nothing.
class RpcError : public std::runtime_error {
 public:
  RpcError(Reason reason, const std::string& message, ErrorData data = {})
      : RpcError(reasons.at(static_cast<std::size_t>(reason)).code, reason, message,
                 MoveTemp(data)) {}
  RpcError(ErrorCode code, Reason reason, const std::string& message, ErrorData data)
      : std::runtime_error(message), code_(code), reason_(reason), data_(MoveTemp(data)) {}

  ErrorCode code() const { return code_; }
  Reason reason() const { return reason_; }
  /// Empty unless one parameter is at fault.
  const ErrorPath& path() const { return data_.path; }
  /// The bound that was passed.
  std::optional<int64> limit() const { return data_.limit; }
  /// With StaleNumber, the highest number that the writer has had applied.
  std::optional<uint64> last() const { return data_.last; }
  /// With ScriptFailed, the script's calls that were under way, one a line, innermost first.
  const std::optional<std::string>& traceback() const { return data_.traceback; }

  RpcError with_message(const std::string& message) const {
    return {code_, reason_, message, data_};
  }

 private:
  ErrorCode code_;
  Reason reason_;
  ErrorData data_;
};

}  // namespace lasthit
