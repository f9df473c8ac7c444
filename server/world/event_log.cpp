#include "server/world/event_log.hpp"

namespace lasthit {

Event EventLog::operator[](uint64 number) const {
  using enum EventKind;
  const Entry& entry = entries_[number - begin_];
  Event event{.kind = entry.kind,
              .tick = entry.tick,
              .id = entry.id,
              .source = entry.source,
              .absorbed = entry.absorbed};
  if (entry.kind == Damage || entry.kind == Heal) event.amount = entry.amount;
  if (entry.kind != Expire && entry.kind != Death) event.hp = entry.hp;
  if (entry.kind == Death) event.seq = entry.amount;
  if (entry.type != INDEX_NONE) event.type = names_[entry.type];
  if (entry.effect != INDEX_NONE) event.effect = names_[entry.effect];
  return event;
}

void EventLog::keep_from(std::optional<uint64> oldest_unread) {
  is_on_ = oldest_unread.has_value();
  while (begin_ < oldest_unread.value_or(end())) drop_oldest();
}

EventLog::Entry& EventLog::append(const Entry& entry, const DamageType& type,
                                  const FString* effect) {
  if (entries_.size() == limits::kept_events) drop_oldest();
  Entry& added = entries_.emplace_back(entry);
  added.tick = *now_;
  if (type != DamageType()) added.type = names_.hold(type.name());
  if (effect != nullptr) added.effect = names_.hold(*effect);
  return added;
}

void EventLog::drop_oldest() {
  for (const int32 name : {entries_.front().type, entries_.front().effect}) {
    if (name != INDEX_NONE) names_.release(name);
  }
  entries_.pop_front();
  ++begin_;
}

}  // namespace lasthit
