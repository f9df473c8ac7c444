#include "server/world/rules/event_log.hpp"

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

void EventLog::drop_read() {
  uint64 oldest = end();
  for (const EventReader* reader : readers_) oldest = std::min(oldest, reader->next());
  while (begin_ < oldest) drop_oldest();
}

EventLog::Entry* EventLog::append(const Entry& entry, const DamageType& type,
                                  const FString* effect) {
  Trail* const trail = trails_.Find(entry.id);
  if (trail == nullptr && readers_of_all_ == 0) return nullptr;
  if (entries_.size() == limits::kept_events) drop_oldest();
  if (trail != nullptr) trail->numbers.Add(end());
  Entry& added = entries_.emplace_back(entry);
  added.tick = *now_;
  if (type != DamageType()) added.type = names_.hold(type.name());
  if (effect != nullptr) added.effect = names_.hold(*effect);
  return &added;
}

void EventLog::drop_oldest() {
  const Entry& oldest = entries_.front();
  for (const int32 name : {oldest.type, oldest.effect}) {
    if (name != INDEX_NONE) names_.release(name);
  }
  Trail* const trail = trails_.Find(oldest.id);
  if (trail != nullptr && trail->dropped < trail->end() && (*trail)[trail->dropped] == begin_) {
    const auto stale = static_cast<int32>(++trail->dropped - trail->start);
    if (2 * stale >= trail->numbers.Num()) {
      trail->numbers = {trail->numbers.GetData() + stale, trail->numbers.Num() - stale};
      trail->start = trail->dropped;
    }
  }
  entries_.pop_front();
  ++begin_;
}

EventReader::EventReader(EventLog& log, const std::optional<TArray<Id>>& ids)
    : log_(&log), next_(log.end()) {
  if (ids) {
    read_.emplace();
    for (const Id id : *ids) read_->Add(id, log.trails_.FindOrAdd(id).end());
  }
  log.readers_.Add(this);
  if (!read_) {
    ++log.readers_of_all_;
    return;
  }
  for (const auto& [id, count] : *read_) ++log.trails_[id].readers;
}

EventReader::~EventReader() {
  log_->readers_.Remove(this);
  if (read_) {
    for (const auto& [id, count] : *read_) {
      if (--log_->trails_[id].readers == 0) log_->trails_.Remove(id);
    }
  } else {
    --log_->readers_of_all_;
  }
  if (!log_->is_on()) log_->drop_read();
}

void EventReader::read(uint64 end, EventsNotice& notice) {
  if (next_ >= end) return;
  if (read_) return read_trails(end, notice);
  notice.missed = std::clamp(log_->begin(), next_, end) - next_;
  next_ += notice.missed;
  while (next_ < end && notice.events.Num() < limits::count) notice.events.Add((*log_)[next_++]);
}

/// Merges the trails, by a heap of the next event of each.
void EventReader::read_trails(uint64 end, EventsNotice& notice) {
  TArray<std::pair<uint64, Id>> heads;
  const auto add_head = [&](Id id, uint64& count) {
    const EventLog::Trail& trail = log_->trails_[id];
    if (count < trail.dropped) notice.missed += trail.dropped - std::exchange(count, trail.dropped);
    if (count < trail.end() && trail[count] < end) heads.HeapPush({trail[count], id});
  };
  for (auto& [id, count] : *read_) add_head(id, count);
  while (!heads.IsEmpty() && notice.events.Num() < limits::count) {
    const auto [number, id] = heads.HeapTop();
    heads.HeapPopDiscard();
    notice.events.Add((*log_)[number]);
    add_head(id, ++(*read_)[id]);
  }
  next_ = heads.IsEmpty() ? end : heads.HeapTop().first;
}

}  // namespace lasthit
