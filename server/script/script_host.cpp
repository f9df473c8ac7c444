#include "server/script/script_host.hpp"

namespace lasthit {
namespace {

constexpr std::string_view hook_prefix = "on_";
/// So a shared budget of the usual size ends a chain after 10,000 hooks at most.
constexpr int64 least_units_of_a_link = 1'000;
/// Hooks are as many as their causes, and each may write. This bounds what they pile up.
constexpr int64 most_pending_bytes = int64{512} * limits::mebibyte;

RpcError no_such_function(const std::string& why) {
  return {Reason::NoSuchFunction, why, {{"name"}}};
}

}  // namespace

void ScriptHost::start() try {
  if (engine_->script().empty()) return;
  // It has loaded before, maybe under a larger budget.
  install(commons_->scripts.share(engine_->script(), [this] {
    return std::make_shared<Script>(engine_->script(), budget_, most_script_budget);
  }));
} catch (const RpcError& error) {
  report("the top level", error);
}

void ScriptHost::install(std::shared_ptr<Script> script) {
  script_ = MoveTemp(script);
  const auto find = [this](std::string_view cause) {
    return script_ ? script_->find(std::string(hook_prefix) += cause) : INDEX_NONE;
  };
  on_tick_ = find("tick");
  EventKinds kinds;
  for (std::size_t kind = 0; static_cast<EventKind>(kind) < EventKind::Emit; ++kind) {
    if ((hooks_.at(kind) = find(event_names.at(kind))) != INDEX_NONE)
      kinds.Add(static_cast<EventKind>(kind));
  }
  causes_ = kinds.IsEmpty() ? nullptr : engine_->follow_events({.kinds = kinds});

  constexpr std::size_t most_names = 2 * limits::script_functions;
  ScriptFigures& figures = commons_->figures;
  figures_by_place_.Reset();
  for (const std::string& name : script_ ? script_->functions() : TArray<std::string>()) {
    const bool has_room = figures.size() < most_names || figures.contains(name);
    figures_by_place_.Add(&figures[has_room ? name : ""]);
  }
}

// Requests and ticks.

SetScriptResult ScriptHost::execute(SetScript&& request, const Terms& terms) {
  const auto admission = [&] {
    return Admission{engine_->refusal_of(request), 4 * limits::script_functions};
  };
  const RecordGroup group(*engine_);
  return engine_->write(request, terms, admission, [&] {
    if (request.source.empty()) {
      install(nullptr);
    } else {
      // Even one that is in use is loaded, for its prints and to hold it to the budget.
      auto script = std::make_shared<Script>(request.source, budget_, budget_);
      install(commons_->scripts.share(request.source, [&] { return script; }));
      for (const std::string& text : script->take_prints()) engine_->emit({.text = text});
    }
    SetScriptResult result = engine_->commit(request, terms.guards.once);
    if (script_) result.functions = script_->functions();
    return result;
  });
}

CallScriptResult ScriptHost::execute(CallScript&& request, const Terms& terms) {
  const int32 function = script_ ? script_->find(request.name) : INDEX_NONE;
  const auto admission = [&]() -> Admission {
    if (!script_) return {no_such_function("the world has no script")};
    if (request.name.starts_with(hook_prefix))
      return {no_such_function(
          "a function whose name starts with on_ is a hook, and cannot be called")};
    if (function == INDEX_NONE)
      return {no_such_function("the script has no function " + lasthit::quoted(request.name))};
    return {};
  };
  const RecordGroup group(*engine_);
  const HeldLogs held(*engine_);
  CallScriptResult result = engine_->write(request, terms, admission, [&] {
    const int64 most_bytes =
        std::min<int64>(terms.most_rows, limits::reply_bytes) * longest_row_bytes;
    const CallArguments arguments{request.args, terms.player ? terms.player : own_player_};
    ScriptOutcome outcome =
        run(function, &arguments, terms.player ? budget_ / 10 : budget_, most_bytes);
    if (outcome.failure && terms.player) {
      report(request.name, *outcome.failure);
      throw RpcError(outcome.failure->reason(), "the script has failed");
    }
    if (outcome.failure) throw RpcError(*outcome.failure);
    engine_->commit(terms.guards.once);
    return CallScriptResult{engine_->now(), MoveTemp(outcome.value)};
  });
  run_hooks({});
  return result;
}

TickResult ScriptHost::execute(Step&& request, const Terms& terms) {
  const auto admission = [&] { return Admission{engine_->refusal_of(request)}; };
  const RecordGroup group(*engine_);
  return engine_->write(request, terms, admission, [&] {
    for (int32 left = request.ticks; left > 0; --left) run_tick();
    engine_->commit(terms.guards.once);
    return TickResult{engine_->now()};
  });
}

void ScriptHost::tick() {
  const RecordGroup group(*engine_);
  run_tick();
}

void ScriptHost::let_leave(Id player) {
  const RecordGroup group(*engine_);
  const HeldLogs held(*engine_);
  engine_->set_present(player, false);
  const int32 function = script_ ? script_->find("on_leave") : INDEX_NONE;
  if (function == INDEX_NONE) return;
  run_hook(function, player, nullptr);
  for (SharedBudget shared = budget_; run_those_in_line({}, &shared);) {
  }
}

void ScriptHost::run_tick() {
  const HeldLogs held(*engine_);
  engine_->tick();
  run_hooks(engine_->script_pulses(), true);
}

// Hooks.

void ScriptHost::run_hooks(std::span<const ScriptPulse> pulses, bool ends_tick) try {
  SharedBudget shared = budget_;
  const auto run_the_rest = [&] {
    while (run_those_in_line({}, &shared)) {
    }
  };
  if (run_those_in_line(pulses, nullptr)) run_the_rest();
  if (!ends_tick || on_tick_ == INDEX_NONE) return;
  run_hook(on_tick_, engine_->now(), nullptr);
  run_the_rest();
} catch (const std::bad_alloc&) {
  Engine::fail_in_change();  // A cause must not be stored without its hooks.
}

bool ScriptHost::run_those_in_line(std::span<const ScriptPulse> pulses, SharedBudget* shared) {
  const EventPage line =
      causes_ ? causes_->read(causes_->log().end(), std::numeric_limits<int32>::max())
              : EventPage();
  const bool has_any = !line.numbers.IsEmpty() || !pulses.empty();
  for (const uint64 number : line.numbers) {
    for (; !pulses.empty() && pulses[0].next_event <= number; pulses = pulses.subspan(1))
      run_pulse(pulses[0]);
    const Event event = causes_->log()[number];
    const int32 function = hooks_.at(static_cast<std::size_t>(event.kind));
    run_hook(function, event.seq ? ScriptArguments(&engine_->death(*event.seq)) : &event, shared);
  }
  for (const ScriptPulse& pulse : pulses) run_pulse(pulse);
  return has_any;
}

void ScriptHost::run_pulse(const ScriptPulse& pulse) {
  if (!engine_->is_still_due(pulse)) return;
  const int32 function = script_ ? script_->find(pulse.function) : INDEX_NONE;
  if (function == INDEX_NONE) {
    ++commons_->figures[""].failures;
    return report(pulse.function, no_such_function("the script has no such function"));
  }
  const ScriptOutcome outcome = run_hook(function, &pulse, nullptr);
  if (outcome.delay && !outcome.failure) engine_->delay(pulse, *outcome.delay);
}

ScriptOutcome ScriptHost::run_hook(int32 function, ScriptArguments arguments,
                                   SharedBudget* shared) {
  ScriptOutcome outcome;
  if ((shared != nullptr && *shared <= 0) || engine_->pending_bytes() > most_pending_bytes) {
    outcome.failure = RpcError(Reason::ScriptBudget,
                               "the hooks of this request or tick have used up their budget");
    ++figures_by_place_[function]->failures;
  } else {
    outcome = run(function, arguments, shared != nullptr ? *shared : budget_);
    if (shared != nullptr) *shared -= std::max(outcome.units, least_units_of_a_link);
  }
  if (outcome.failure) report(script_->functions()[function], *outcome.failure);
  return outcome;
}

ScriptOutcome ScriptHost::run(int32 function, ScriptArguments arguments, int64 budget,
                              int64 most_bytes) {
  Transaction transaction(*engine_);
  ScriptOutcome outcome = script_->run(function, arguments, *engine_, budget);
  if (!outcome.failure && outcome.value && std::ssize(outcome.value->text()) > most_bytes)
    outcome.failure = reply_too_long();
  outcome.failure ? transaction.roll_back() : transaction.commit();
  FunctionFigures& figures = *figures_by_place_[function];
  ++figures.calls;
  figures.failures += outcome.failure ? 1U : 0U;
  figures.units += static_cast<uint64>(outcome.units);
  return outcome;
}

void ScriptHost::report(const std::string& function, const RpcError& error) {
  engine_->tell_of_failure(function, error.what());
  if (on_failure_) on_failure_(function, error);
}

}  // namespace lasthit
