#include "server/world/effects.hpp"

#include <lasthit/proto/limits.hpp>

namespace lasthit {

TArray<ActiveEffect> Effects::on(Id monster) const {
  TArray<Due> order;
  for (const Key key : keys_on(monster)) order.Add({entries_[key.index].age_rank, key.index});
  order.Sort();
  TArray<ActiveEffect> effects;
  for (const Due due : order) effects.Add(entries_[due.index].effect);
  return effects;
}

TArray<const MonsterEffect*> Effects::all() const {
  TArray<Due> order;
  for (auto it = entries_.CreateConstIterator(); it; ++it) order.Add({it->age_rank, it.GetIndex()});
  order.Sort();
  TArray<const MonsterEffect*> effects;
  for (const Due due : order) effects.Add(&entries_[due.index]);
  return effects;
}

void Effects::add(Id monster, const Effect& effect, Source source, Tick now) {
  const Tick next = now + static_cast<Tick>(effect.every_ticks);
  const int32 index = find(monster, effect.name, source);
  if (index == INDEX_NONE) {
    append({monster,
            {effect.name, source, effect.damage, effect.heal, effect.every_ticks, effect.times,
             next}});
    return;
  }
  ActiveEffect& running = entries_[index].effect;
  running.damage = effect.damage;
  running.heal = effect.heal;
  running.every_ticks = effect.every_ticks;
  running.times = effect.times;
  if (effect.restart) reschedule(index, next);
}

void Effects::append(MonsterEffect placed) {
  Key key = key_of(placed.effect.name, placed.effect.source);
  TArray<Key>& keys = by_monster_.FindOrAdd(placed.monster);
  key.index = entries_.Add({MoveTemp(placed), ++added_});
  keys.Insert(key,
              static_cast<int32>(std::upper_bound(keys.begin(), keys.end(), key) - keys.begin()));
  reschedule(key.index, entries_[key.index].effect.next);
}

/// Of those from `first` to `last`, removes the ones for which condition(index) holds.
int32 Effects::remove_between(Id monster, Key first, Key last, auto condition) {
  TArray<Key>* keys = by_monster_.Find(monster);
  if (keys == nullptr) return 0;
  const auto start = std::lower_bound(keys->begin(), keys->end(), first);
  const auto end = std::upper_bound(start, keys->end(), last);
  const auto kept_end = std::remove_if(start, end, [&](Key key) {
    if (!condition(key.index)) return false;
    unschedule(entries_[key.index]);
    entries_.RemoveAt(key.index);
    return true;
  });
  const auto removed = static_cast<int32>(end - kept_end);
  keys->RemoveAt(static_cast<int32>(kept_end - keys->begin()), removed);
  if (keys->IsEmpty()) by_monster_.Remove(monster);
  return removed;
}

int32 Effects::remove(Id monster, const FString& name, Source source) {
  const Key first = key_of(name, source);
  const Key last = source ? first : key_of(name, limits::id);
  return remove_between(monster, first, last,
                        [&](int32 index) { return entries_[index].effect.name == name; });
}

void Effects::remove_all(Id monster) {
  const Key last{.name_hash = ~uint32{0}, .source_rank = ~uint64{0}};
  remove_between(monster, {}, last, [](int32 /*index*/) { return true; });
}

Effects::Key Effects::key_of(const FString& name, Source source) {
  return {.name_hash = GetTypeHash(name), .source_rank = source ? *source + 1 : 0};
}

const TArray<Effects::Key>& Effects::keys_on(Id monster) const {
  static const TArray<Key> none;
  const TArray<Key>* keys = by_monster_.Find(monster);
  return keys != nullptr ? *keys : none;
}

int32 Effects::find(Id monster, const FString& name, Source source) const {
  const TArray<Key>& keys = keys_on(monster);
  const Key wanted = key_of(name, source);
  for (auto key = std::lower_bound(keys.begin(), keys.end(), wanted);
       key != keys.end() && !(wanted < *key); ++key) {
    if (entries_[key->index].effect.name == name) return key->index;
  }
  return INDEX_NONE;
}

void Effects::reschedule(int32 index, Tick next) {
  Entry& entry = entries_[index];
  unschedule(entry);
  entry.effect.next = next;
  entry.schedule_index = schedule_.add(next, {entry.age_rank, index}).index;
}

void Effects::unschedule(Entry& entry) {
  if (entry.schedule_index == INDEX_NONE) return;
  schedule_.cancel(
      {entry.effect.next, std::exchange(entry.schedule_index, INDEX_NONE)},
      [this](Due moved, int32 index) { entries_[moved.index].schedule_index = index; });
}

TArray<Effects::Due> Effects::take_due(Tick now) {
  TArray<Due> order = schedule_.take(now);
  for (const Due due : order) entries_[due.index].schedule_index = INDEX_NONE;
  // Effects that pulsed together were put back in order.
  if (!std::is_sorted(order.begin(), order.end())) order.Sort();
  return order;
}

Pulse Effects::use_pulse(int32 index, Tick now) {
  Entry& entry = entries_[index];
  ActiveEffect& effect = entry.effect;
  const Pulse pulse{entry.monster, effect.heal ? *effect.heal : *effect.damage,
                    effect.heal.has_value(), effect.source};
  if (effect.times && --*effect.times == 0) {
    const Key key = key_of(effect.name, effect.source);
    remove_between(pulse.monster, key, key, [index](int32 other) { return other == index; });
  } else {
    reschedule(index, now + static_cast<Tick>(effect.every_ticks));
  }
  return pulse;
}

}  // namespace lasthit
