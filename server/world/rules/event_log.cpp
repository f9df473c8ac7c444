#include "server/world/rules/event_log.hpp"

namespace lasthit {
namespace {

int64 text_bytes_of(const Event& event) {
  const auto size = [](const auto& text) { return text ? std::ssize(std::string_view(*text)) : 0; };
  return int64{sizeof(Event)} + size(event.data) + size(event.text) + size(event.message);
}

}  // namespace

Event EventLog::operator[](uint64 number) const {
  using enum EventKind;
  const Entry& entry = entries_[static_cast<std::size_t>(number - begin_)];
  if (entry.whole != INDEX_NONE) return wholes_[entry.whole];
  Event event{.kind = entry.kind,
              .tick = entry.tick,
              .id = entry.id,
              .source = entry.source,
              .absorbed = entry.absorbed};
  if (entry.kind == Damage || entry.kind == Heal) event.amount = entry.amount;
  if (entry.kind != Expire && entry.kind != Death && entry.kind != Arrive) event.hp = entry.hp;
  if (entry.kind == Death) event.seq = entry.amount;
  if (entry.kind == Arrive) event.pos = entry.pos;
  if (entry.type != INDEX_NONE) event.type = names_[entry.type];
  if (entry.effect != INDEX_NONE) event.effect = names_[entry.effect];
  return event;
}

void EventLog::add_whole(Event event) {
  Entry* const entry = add(Entry{.kind = event.kind, .id = event.id});
  if (entry == nullptr) return;
  event.tick = *now_;
  text_bytes_ += text_bytes_of(event);
  entry->whole = wholes_.Add(MoveTemp(event));
}

void EventLog::hold(bool is_held) {
  is_held_ = is_held;
  drop_surplus();
  // A lone reader may be a script, for which nobody else would do this.
  if (!is_held && readers_.Num() == 1) drop_read();
}

void EventLog::drop_read() {
  uint64 oldest = end();
  for (const EventReader* reader : readers_) oldest = std::min(oldest, reader->next());
  while (begin_ < oldest) drop_oldest();
}

void EventLog::for_each_trail(const Entry& entry, auto visit) {
  const auto visit_takers = [&](const TArray<std::unique_ptr<Trail>>& trails) {
    for (const std::unique_ptr<Trail>& trail : trails) {
      if (trail->takes(entry.kind)) visit(*trail);
    }
  };
  visit_takers(trails_of_all_);
  if (trails_by_id_.IsEmpty()) return;
  if (const auto* const own = trails_by_id_.Find(entry.id)) visit_takers(*own);
}

EventLog::Entry* EventLog::append(const Entry& entry, const DamageType& type,
                                  const FString* effect) {
  const uint64 number = end();
  bool is_wanted = false;
  for_each_trail(entry, [&](Trail& trail) {
    trail.numbers.Add(number);
    is_wanted = true;
  });
  if (!is_wanted) return nullptr;
  Entry& added = entries_.emplace_back(entry);
  added.tick = *now_;
  if (type != DamageType()) added.type = names_.hold(type.name());
  if (effect != nullptr) added.effect = names_.hold(*effect);
  if (views_ > 0)
    added.since_last =
        static_cast<int32>(number - std::exchange(newest_.FindOrAdd(entry.id, number), number));
  drop_surplus();
  return &added;
}

void EventLog::truncate(uint64 number) {
  for (; end() > number; entries_.pop_back()) {
    const Entry& newest = entries_.back();
    for_each_trail(newest, [](Trail& trail) { trail.numbers.Pop(); });
    const uint64 before = end() - 1 - static_cast<uint64>(newest.since_last);
    if (newest.since_last > 0 && before >= begin_) {
      newest_[newest.id] = before;
    } else {
      newest_.Remove(newest.id);
    }
    release(newest);
  }
}

void EventLog::drop_surplus() {
  while (!is_held_ && (entries_.size() > limits::kept_events ||
                       text_bytes_ > limits::kept_event_bytes || bytes() > most_bytes_))
    drop_oldest();
}

void EventLog::release(const Entry& entry) {
  for (const int32 name : {entry.type, entry.effect}) {
    if (name != INDEX_NONE) names_.release(name);
  }
  if (entry.whole == INDEX_NONE) return;
  text_bytes_ -= text_bytes_of(wholes_[entry.whole]);
  wholes_.RemoveAt(entry.whole);
}

void EventLog::drop_oldest() {
  const Entry& oldest = entries_.front();
  release(oldest);
  for_each_trail(oldest, [this](Trail& trail) { trail.drop(begin_); });
  if (!newest_.IsEmpty() && newest_.FindRef(oldest.id) <= begin_) newest_.Remove(oldest.id);
  entries_.pop_front();
  ++begin_;
}

void EventLog::Trail::drop(uint64 number) {
  if (dropped == end() || (*this)[dropped] != number) return;  // It is older than the trail.
  const auto stale = static_cast<int32>(++dropped - start);
  if (2 * stale < numbers.Num()) return;
  numbers.RemoveAt(0, stale);
  start = dropped;
  if (numbers.GetSlack() > 65'536) numbers.Shrink();
}

EventLog::Trail& EventLog::join(std::optional<Id> id, KindBits kinds) {
  TArray<std::unique_ptr<Trail>>& trails = id ? trails_by_id_.FindOrAdd(*id) : trails_of_all_;
  int32 at = trails.IndexOfByPredicate([&](const auto& trail) { return trail->kinds == kinds; });
  if (at == INDEX_NONE) {
    at = trails.Add(std::make_unique<Trail>(Trail{id, kinds}));
    count_kinds(*trails[at], 1);
  }
  ++trails[at]->readers;
  return *trails[at];
}

void EventLog::leave(Trail& trail) {
  if (--trail.readers > 0) return;
  count_kinds(trail, -1);
  const std::optional<Id> id = trail.id;
  TArray<std::unique_ptr<Trail>>& trails = id ? trails_by_id_[*id] : trails_of_all_;
  trails.RemoveAll([&](const auto& other) { return other.get() == &trail; });
  if (id && trails.IsEmpty()) trails_by_id_.Remove(*id);
}

void EventLog::count_kinds(const Trail& trail, int32 change) {
  for (std::size_t kind = 0; kind < wanted_.size(); ++kind)
    wanted_[kind] += trail.takes(static_cast<EventKind>(kind)) ? change : 0;
}

EventReader::EventReader(EventLog& log, const std::optional<TArray<Id>>& ids,
                         const std::optional<EventKinds>& kinds)
    : log_(&log), next_(log.end()) {
  EventLog::KindBits bits = kinds ? 0 : ~EventLog::KindBits{0};
  for (const EventKind kind : kinds.value_or(EventKinds()))
    bits |= EventLog::KindBits{1} << static_cast<int>(kind);
  const auto follow = [&](std::optional<Id> id) {
    EventLog::Trail& trail = log.join(id, bits);
    places_.Add({&trail, trail.end()});
  };
  if (ids) {
    for (const Id id : TSet<Id>(*ids)) follow(id);
    follow(no_id);
  } else {
    follow(std::nullopt);
  }
  log.readers_.Add(this);
}

EventReader::EventReader(EventLog& log, const EventKinds& kinds)
    : EventReader(log, std::nullopt, kinds) {
  is_of_view_ = true;
  ++log.views_;
}

EventReader::~EventReader() {
  log_->readers_.Remove(this);
  for (const Place& place : places_) log_->leave(*place.trail);
  if (is_of_view_) --log_->views_;
  if (log_->readers_.IsEmpty()) log_->drop_read();
}

/// Merges the trails, by a heap of the next event of each.
EventPage EventReader::read(uint64 end, int32 most) {
  EventPage page;
  if (next_ >= end) return page;
  const auto next_of = [end](const Place& place) {
    return place.read < place.trail->end() ? std::min((*place.trail)[place.read], end) : end;
  };
  TArray<std::pair<uint64, Place*>> heads;
  for (Place& place : places_) {
    page.missed += place.pass_dropped();
    if (next_of(place) < end) heads.HeapPush({next_of(place), &place});
  }
  while (!heads.IsEmpty() && page.numbers.Num() < most) {
    Place& place = *heads.HeapTop().second;
    heads.HeapPopDiscard();
    const uint64 rival = heads.IsEmpty() ? end : heads.HeapTop().first;
    for (; next_of(place) < rival && page.numbers.Num() < most; ++place.read)
      page.numbers.Add(next_of(place));
    if (next_of(place) < end) heads.HeapPush({next_of(place), &place});
  }
  next_ = heads.IsEmpty() ? end : heads.HeapTop().first;
  return page;
}

EventPage EventReader::read_of(std::span<const Id> ids) {
  Place& place = places_[0];
  EventPage page{.missed = place.pass_dropped()};
  const uint64 first = std::max(std::exchange(next_, log_->end()), log_->begin());
  place.read = place.trail->end();
  for (const Id id : ids) {
    const uint64* const newest = log_->newest_.Find(id);
    if (newest == nullptr || *newest < first) continue;
    for (uint64 number = *newest;;) {
      const EventLog::Entry& entry =
          log_->entries_[static_cast<std::size_t>(number - log_->begin())];
      if (place.trail->takes(entry.kind)) page.numbers.Add(number);
      const auto back = static_cast<uint64>(entry.since_last);
      if (back == 0 || number < first + back) break;
      number -= back;
    }
  }
  page.numbers.Sort();
  const int32 surplus = std::max(page.numbers.Num() - limits::events_a_change, 0);
  page.numbers.RemoveAt(0, surplus);
  page.missed += static_cast<uint64>(surplus);
  return page;
}

}  // namespace lasthit
