// One script, loaded in a Lua state of its own. It keeps nothing from one call to the next.
#pragma once

#include <memory>
#include <variant>

#include "server/engine/engine.hpp"

namespace lasthit {

struct CallArguments {
  const std::optional<RawJson>& args;
  std::optional<Id> player;  ///< If the holder of a ticket calls.
};

/// What a function is given: those of a call, an event, a death, a tick or a player, or a pulse.
using ScriptArguments =
    std::variant<const CallArguments*, const Event*, const Death*, Tick, const ScriptPulse*>;

struct ScriptOutcome {
  Refusal failure;
  int64 units = 0;               ///< Of its budget, that it has used.
  std::optional<RawJson> value;  ///< What a call has returned.
  std::optional<int32> delay;    ///< What a pulse has, if that is a number of ticks.
};

class Script {
 public:
  /// Runs its top level, which may use `first_budget`. `budget` sets its memory. Throws RpcError.
  Script(std::string_view source, int64 budget, int64 first_budget);
  ~Script();

  /// In the order of their bytes.
  const TArray<std::string>& functions() const { return functions_; }
  /// Its place among those, or INDEX_NONE.
  int32 find(std::string_view name) const;
  /// What the top level has printed, once.
  TArray<std::string> take_prints();

  /// The caller must take back what a call that fails has done to the world.
  ScriptOutcome run(int32 function, ScriptArguments arguments, Engine& engine, int64 budget);

 private:
  struct State;

  std::unique_ptr<State> state_;
  TArray<std::string> functions_;
};

}  // namespace lasthit
