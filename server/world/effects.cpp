#include "server/world/effects.hpp"

#include <lasthit/proto/limits.hpp>

namespace lasthit {

TArray<ActiveEffect> Effects::on(Id monster) const {
  TArray<Due> order;
  for (const Key key : keys_on(monster)) order.Add({entries_[key.index].age_rank, key.index});
  order.Sort();
  TArray<ActiveEffect> effects;
  for (const Due due : order) effects.Add(current(due.index).effect);
  return effects;
}

TArray<int32> Effects::indexes_by_age() const {
  TArray<Due> order;
  for (auto it = entries_.CreateConstIterator(); it; ++it) order.Add({it->age_rank, it.GetIndex()});
  order.Sort();
  TArray<int32> indexes;
  for (const Due due : order) indexes.Add(due.index);
  return indexes;
}

MonsterEffect Effects::current(int32 index) const {
  MonsterEffect placed = entries_[index];
  if (placed.effect.absorb) {
    placed.effect.absorb =
        monsters_->columns().shield.left_of(monsters_->find(placed.monster), shield_of(index));
  }
  return placed;
}

Shield Effects::shield_of(int32 index) const {
  const Entry& entry = entries_[index];
  return {DamageType::of(entry.effect.type), entry.age_rank, entry.effect.absorb.value_or(0),
          index};
}

ActiveEffect Effects::started(const Effect& effect, Source source, Tick now) const {
  ActiveEffect fresh{effect.name, source, effect.damage, effect.heal, 0, effect.times};
  if (effect.damage || effect.heal) {
    fresh.every_ticks = effect.every_ticks;
    fresh.next = now + static_cast<Tick>(effect.every_ticks);
  }
  fresh.absorb = effect.absorb;
  if (effect.resist) fresh.resist = ResistSet(*effect.resist).resistances();
  const FlagTable& flags = monsters_->flags();
  if (effect.flags) fresh.flags = flags.names_of(flags.bits_of(*effect.flags));
  if (effect.type) fresh.type = effect.type->ToLower();
  fresh.of = effect.of;
  if (effect.lasts_ticks) fresh.ends = now + static_cast<Tick>(*effect.lasts_ticks);
  if (effect.max_stacks > 1) {
    fresh.stacks = 1;
    fresh.max_stacks = effect.max_stacks;
  }
  return fresh;
}

void Effects::add(Id monster, ActiveEffect effect, bool restart, Renewal renew) {
  const int32 index = find(monster, effect.name, effect.source);
  if (index == INDEX_NONE) return append({monster, MoveTemp(effect)});
  effect = renew(current(index).effect, MoveTemp(effect), restart);
  count_modifiers(index, -1);
  entries_[index].effect = MoveTemp(effect);
  count_modifiers(index, 1);
  start_timers(index);
}

void Effects::append(MonsterEffect placed) {
  Key key = key_of(placed.effect.name, placed.effect.source);
  TArray<Key>& keys = by_monster_.FindOrAdd(placed.monster);
  key.index = entries_.Add({{++added_}, MoveTemp(placed)});
  keys.Insert(key,
              static_cast<int32>(std::upper_bound(keys.begin(), keys.end(), key) - keys.begin()));
  count_modifiers(key.index, 1);
  start_timers(key.index);
}

/// Of those from `first` to `last`, removes the ones for which condition(index) holds.
int32 Effects::remove_between(Id monster, Key first, Key last, auto condition) {
  TArray<Key>* keys = by_monster_.Find(monster);
  if (keys == nullptr) return 0;
  const auto start = std::lower_bound(keys->begin(), keys->end(), first);
  const auto end = std::upper_bound(start, keys->end(), last);
  const auto kept_end = std::remove_if(start, end, [&](Key key) {
    if (!condition(key.index)) return false;
    discard(key.index);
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

Hp Effects::spend_shields(Slot slot, const DamageType& type, Hp amount) {
  Hp left = amount;
  while (left > 0) {
    const Shield* const shield = monsters_->change_shields(slot).spend(slot, type, left);
    if (shield == nullptr) break;
    if (shield->left == 0) end(shield->effect);
  }
  return amount - left;
}

int32 Effects::expire(Tick now) {
  const TArray<Due> over = take_due(End, now);
  for (const Due due : over) end(due.index);
  return over.Num();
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

/// For one that has run out.
void Effects::end(int32 index) {
  const Entry& entry = entries_[index];
  events_->add({EventKind::Expire, entry.monster, entry.effect.source}, {}, &entry.effect.name);
  const Key key = key_of(entry.effect.name, entry.effect.source);
  remove_between(entry.monster, key, key, [index](int32 other) { return other == index; });
}

/// Removes all of it but its key.
void Effects::discard(int32 index) {
  count_modifiers(index, -1);
  set_timer(index, NextPulse, 0);
  set_timer(index, End, 0);
  entries_.RemoveAt(index);
}

/// Gives the monster the effect's shield, resistances and flags, or with -1 takes them back.
void Effects::count_modifiers(int32 index, int32 sign) {
  const Entry& entry = entries_[index];
  const ActiveEffect& effect = entry.effect;
  if (!effect.absorb && effect.resist.IsEmpty() && effect.flags.IsEmpty()) return;

  const Slot slot = monsters_->find(entry.monster);
  if (effect.absorb) {
    ShieldColumn& shields = monsters_->change_shields(slot);
    sign > 0 ? shields.add(slot, shield_of(index)) : shields.take_away(slot, shield_of(index));
  }
  if (effect.resist.IsEmpty() && effect.flags.IsEmpty()) return;

  Modifiers& modifiers = modifiers_.FindOrAdd(entry.monster);
  if (!effect.resist.IsEmpty()) {
    modifiers.count_resist(effect.resist, effect.stacks.value_or(1), sign);
    resisting_ += sign;
    monsters_->note_resistance_changed(slot);
  }
  if (!effect.flags.IsEmpty()) {
    modifiers.count_flags(monsters_->flags().bits_of(effect.flags), sign);
    monsters_->set_granted(slot, modifiers.granted());
  }
  if (modifiers.is_empty()) modifiers_.Remove(entry.monster);
}

void Effects::start_timers(int32 index) {
  set_timer(index, NextPulse, entries_[index].effect.next);
  set_timer(index, End, entries_[index].effect.ends.value_or(0));
}

void Effects::set_timer(int32 index, Timer timer, Tick tick) {
  SchedulePlace& place = entries_[index].places[timer];
  if (place.tick == tick) return;
  if (place.tick != 0) {
    schedules_[timer].cancel(
        place, [&](Due moved, int32 to) { entries_[moved.index].places[timer].index = to; });
  }
  place =
      tick != 0 ? schedules_[timer].add(tick, {entries_[index].age_rank, index}) : SchedulePlace();
}

TArray<Effects::Due> Effects::take_due(Timer timer, Tick now) {
  TArray<Due> order = schedules_[timer].take(now);
  for (const Due due : order) entries_[due.index].places[timer] = {};
  // Effects that pulsed together were put back in order.
  if (!std::is_sorted(order.begin(), order.end())) order.Sort();
  return order;
}

void Effects::count_pulse(int32 index, Tick now) {
  ActiveEffect& effect = entries_[index].effect;
  if (effect.times && --*effect.times == 0) return end(index);
  effect.next = now + static_cast<Tick>(effect.every_ticks);
  set_timer(index, NextPulse, effect.next);
}

}  // namespace lasthit
