#include "server/engine/transactions.hpp"

namespace lasthit {

Transaction::Transaction(Engine& engine)
    : engine_(&engine),
      records_(engine.records_.size()),
      writes_(engine.writes_),
      hits_(engine.hits_),
      recorded_tick_(engine.recorded_tick_) {
  engine.undo_.begin();
  engine.is_in_transaction_ = true;
}

void Transaction::commit() try {
  engine_->is_in_transaction_ = false;
  for (const Id id : std::exchange(engine_->spawned_in_call_, {})) engine_->newcomers_.Add(id);
  if (engine_->undo_.has_drawn())
    engine_->record(RecordType::Draws, {}, engine_->world_.random().draws);
} catch (const std::bad_alloc&) {
  Engine::fail_in_change();
}

void Transaction::roll_back() try {
  engine_->is_in_transaction_ = false;
  engine_->spawned_in_call_.Reset();
  engine_->undo_.roll_back();
  engine_->records_.truncate(records_);
  engine_->count_monsters();
  engine_->writes_ = writes_;
  engine_->hits_ = hits_;
  engine_->recorded_tick_ = recorded_tick_;
} catch (const std::bad_alloc&) {
  Engine::fail_in_change();
}

void Engine::emit(const ScriptEvent& event) try {
  validate(event);
  apply(event);
  record(RecordType::ScriptEvent, {}, event);
} catch (const std::bad_alloc&) {
  fail_in_change();
}

void Engine::apply(const ScriptEvent& event) {
  const Id id = event.id.value_or(no_id);
  world_.events().add_whole(
      event.name ? Event{.kind = EventKind::Emit, .id = id, .name = event.name, .data = event.data}
                 : Event{.kind = EventKind::Print, .text = event.text});
}

void Engine::tell_of_failure(const std::string& function, const std::string& message) {
  world_.events().add_whole(
      Event{.kind = EventKind::ScriptError, .function = function, .message = message});
}

bool Engine::is_still_due(const ScriptPulse& pulse) const {
  const Slot slot = world_.monsters().find_living(pulse.id);
  if (slot == INDEX_NONE) return false;
  return pulse.is_last ? !newcomers_.Contains(pulse.id) : world_.effects().has(slot, pulse);
}

void Engine::delay(const ScriptPulse& pulse, int32 ticks) {
  const Slot slot = world_.monsters().find_living(pulse.id);
  if (slot == INDEX_NONE || !world_.effects().has(slot, pulse)) return;
  const PulseDelay delay{pulse.id, pulse.effect, pulse.source, ticks};
  apply(delay);
  record(RecordType::PulseDelay, {}, delay);
}

void Engine::apply(const PulseDelay& delay) {
  const Slot slot = world_.monsters().find_living(delay.id);
  Decoder::require(slot != INDEX_NONE && world_.effects().has(slot, delay.effect, delay.source));
  world_.delay_pulse(delay.id, delay.effect, delay.source, delay.ticks);
}

}  // namespace lasthit
