#include "server/world/effects.hpp"

namespace lasthit {

TArray<ActiveEffect> Effects::on(Id monster) const {
  TArray<ActiveEffect> effects;
  for (const int32 index : indices_on(monster)) effects.Add(entries_[index].effect);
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
  if (effect.restart) schedule(index, next);
}

void Effects::append(MonsterEffect placed) {
  const uint32 name_hash = GetTypeHash(placed.effect.name);
  const int32 index = entries_.Add({MoveTemp(placed), ++added_, name_hash});
  by_monster_.FindOrAdd(entries_[index].monster).Add(index);
  schedule(index, entries_[index].effect.next);
}

int32 Effects::remove_if(Id monster, auto condition) {
  TArray<int32>* indices = by_monster_.Find(monster);
  if (indices == nullptr) return 0;
  const int32 removed = indices->RemoveAll([&](int32 index) {
    if (!condition(index)) return false;
    unschedule(entries_[index]);
    entries_.RemoveAt(index);
    return true;
  });
  if (indices->IsEmpty()) by_monster_.Remove(monster);
  return removed;
}

int32 Effects::remove(Id monster, const FString& name, Source source) {
  return remove_if(monster, [&, name_hash = GetTypeHash(name)](int32 index) {
    const Entry& entry = entries_[index];
    return entry.name_hash == name_hash && (!source || entry.effect.source == source) &&
           entry.effect.name == name;
  });
}

void Effects::remove_all(Id monster) {
  remove_if(monster, [](int32 /*index*/) { return true; });
}

const TArray<int32>& Effects::indices_on(Id monster) const {
  static const TArray<int32> none;
  const TArray<int32>* indices = by_monster_.Find(monster);
  return indices != nullptr ? *indices : none;
}

int32 Effects::find(Id monster, const FString& name, Source source) const {
  const uint32 name_hash = GetTypeHash(name);
  const int32* found = indices_on(monster).FindByPredicate([&](int32 index) {
    const Entry& entry = entries_[index];
    return entry.name_hash == name_hash && entry.effect.source == source &&
           entry.effect.name == name;
  });
  return found != nullptr ? *found : INDEX_NONE;
}

void Effects::schedule(int32 index, Tick next) {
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
    remove_if(pulse.monster, [index](int32 other) { return other == index; });
  } else {
    schedule(index, now + static_cast<Tick>(effect.every_ticks));
  }
  return pulse;
}

}  // namespace lasthit
