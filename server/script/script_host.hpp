// Runs a world's script: its calls, and the hooks that follow each write and each tick. Every write
// to a world that may have a script goes through here. A call or a hook is one transaction, and a
// cause and all of its hooks are one group of records.
#pragma once

#include <map>

#include "server/engine/transactions.hpp"
#include "server/script/shared_scripts.hpp"

namespace lasthit {

inline constexpr int64 usual_script_budget = 10'000'000;
inline constexpr int64 most_script_budget = 10'000'000'000;

/// Since the start.
struct FunctionFigures {
  uint64 calls = 0;
  uint64 failures = 0;
  uint64 units = 0;
};
/// By name, for the scripts of any number of worlds. The empty name is for functions that a script
/// lacks, and for all that come after the first few thousand names.
using ScriptFigures = std::map<std::string, FunctionFigures, std::less<>>;

/// What the hosts of one thread have in common.
struct ScriptCommons {
  ScriptFigures figures;
  SharedScripts scripts;
};

class ScriptHost {
 public:
  /// It is told of each hook that fails.
  using OnFailure = std::function<void(const std::string& function, const RpcError& error)>;

  ScriptHost(Engine& engine, int64 budget, ScriptCommons& commons, OnFailure on_failure = {})
      : engine_(&engine), budget_(budget), on_failure_(MoveTemp(on_failure)), commons_(&commons) {}

  /// Loads the script that the world has stored, if it has one.
  void start();
  /// Where there are no tickets, calls can be given a player all the same.
  void set_own_player(std::optional<Id> player) { own_player_ = player; }
  /// Whether a write can cause any.
  bool has_hooks() const { return causes_ != nullptr; }
  bool has_tick_hook() const { return on_tick_ != INDEX_NONE; }

  /// As Engine::execute, and then the hooks.
  template <typename Request>
  typename Request::Result execute(Request&& request, const Terms& terms = {}) {
    if (about<Request>.access != Access::Write || !causes_)
      return engine_->execute(std::forward<Request>(request), terms);
    const RecordGroup group(*engine_);
    const HeldLogs held(*engine_);
    auto result = engine_->execute(std::forward<Request>(request), terms);
    run_hooks({});
    return result;
  }
  SetScriptResult execute(SetScript&& request, const Terms& terms = {});
  CallScriptResult execute(CallScript&& request, const Terms& terms = {});
  TickResult execute(Step&& request, const Terms& terms = {});
  /// One tick of the running clock.
  void tick();
  /// Notes that the player has no connection left, and runs `on_leave`.
  void let_leave(Id player);

 private:
  /// What is left for the hooks that hooks have caused, in one request or tick.
  using SharedBudget = int64;

  void install(std::shared_ptr<Script> script);
  void run_tick();
  /// Until the line is empty.
  void run_hooks(std::span<const ScriptPulse> pulses, bool ends_tick = false);
  /// False if there were none. `shared` is null for those that no hook has caused.
  bool run_those_in_line(std::span<const ScriptPulse> pulses, SharedBudget* shared);
  void run_pulse(const ScriptPulse& pulse);
  ScriptOutcome run_hook(int32 function, ScriptArguments arguments, SharedBudget* shared);
  ScriptOutcome run(int32 function, ScriptArguments arguments, int64 budget,
                    int64 most_bytes = limits::reply_bytes);
  void report(const std::string& function, const RpcError& error);

  Engine* engine_;
  int64 budget_;
  OnFailure on_failure_;
  std::optional<Id> own_player_;
  std::shared_ptr<Script> script_;
  std::array<int32, event_names.size()> hooks_{};  ///< By kind of event, the function's place.
  int32 on_tick_ = INDEX_NONE;
  std::unique_ptr<EventReader> causes_;  ///< Null if no event has a hook.
  ScriptCommons* commons_;
  TArray<FunctionFigures*> figures_by_place_;
};

}  // namespace lasthit
