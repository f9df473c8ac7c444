#include "server/world/rules/effects.hpp"

namespace lasthit {
namespace {

constexpr int32 most_unindexed = 8;

template <typename T>
std::optional<T> if_above(T value, std::type_identity_t<T> none = 0) {
  return value > none ? std::optional(value) : std::nullopt;
}

bool defends(const Dose& dose, const EffectTraits& traits) {
  return dose.absorb > 0 || traits.flags != 0 || !traits.resist.is_empty() || traits.armor != 0 ||
         traits.speed_percent != 0;
}

}  // namespace

ActiveEffect started(const Effect& effect, Source source, Tick now) {
  const auto after = [now](int32 ticks) { return now + static_cast<Tick>(ticks); };
  return {.name = effect.name,
          .source = source,
          .damage = effect.damage,
          .heal = effect.heal,
          .every_ticks = effect.every_ticks.value_or(0),
          .times = effect.times,
          .next = effect.every_ticks ? after(*effect.every_ticks) : 0,
          .absorb = effect.absorb,
          .resist = effect.resist.value_or(Resistances()),
          .flags = effect.flags.value_or(FlagNames()),
          .type = effect.type,
          .of = effect.of,
          .ends = if_above(effect.lasts_ticks ? after(*effect.lasts_ticks) : 0),
          .max_stacks = effect.max_stacks,
          .armor = effect.armor.value_or(0),
          .speed_percent = effect.speed_percent.value_or(0),
          .permanent = effect.permanent,
          .on_pulse = effect.on_pulse};
}

// Reading.

void Effects::walk(Slot slot, auto visit) const {
  const EffectList list = list_of(slot);
  for (int32 left = list.count, number = list.oldest; left > 0; --left) {
    const Entry& entry = entries_[number];
    visit(std::exchange(number, entry.newer), entry);
  }
}

TArray<EffectSummary> Effects::summaries(Slot slot) const {
  TArray<EffectSummary> effects;
  walk(slot, [&](int32 /*number*/, const Entry& entry) {
    effects.Add({names_.name(entry.name), entry.dose.stacks, if_above(entry.dose.ends)});
  });
  return effects;
}

TArray<ActiveEffect> Effects::on(Slot slot) const {
  TArray<ActiveEffect> effects;
  walk(slot, [&](int32 number, const Entry& /*entry*/) { effects.Add(listed(number)); });
  return effects;
}

TArray<uint64> Effects::ages(Slot slot) const {
  TArray<uint64> all;
  walk(slot, [&](int32 /*number*/, const Entry& entry) { all.Add(entry.age); });
  return all;
}

bool Effects::has(Slot slot, const ScriptPulse& pulse) const {
  const int32 number = find(slot, names_.find_family(pulse.effect), rank_of(pulse.source));
  return number != INDEX_NONE && entries_[number].age == pulse.age;
}

TArray<Effects::Due> Effects::by_age() const {
  TArray<Due> order;
  for (auto it = entries_.CreateConstIterator(); it; ++it) order.Add({it->age, it.GetIndex()});
  order.Sort();
  return order;
}

static_assert(member_count<ActiveEffect>() == 19 && member_count<Effect>() == 17,
              "give the new member a place in started, listed and add, and then count it here");

ActiveEffect Effects::listed(int32 number) const {
  const Entry& entry = entries_[number];
  const EffectTraits& traits = traits_of(entry);
  const Dose& dose = entry.dose;
  return {.name = names_.name(entry.name),
          .source = entry.source(),
          .damage = traits.damage,
          .heal = traits.heal,
          .every_ticks = traits.every_ticks,
          .times = if_above(dose.times),
          .next = dose.next,
          .absorb = if_above(dose.absorb),
          .resist = traits.resist.resistances(),
          .flags = monsters_->flags().names_of(traits.flags),
          .type = traits.type != DamageType() ? std::optional<FString>(traits.type.name())
                                              : std::nullopt,
          .of = traits.of,
          .ends = if_above(dose.ends),
          .stacks = if_above(dose.max_stacks > 1 ? dose.stacks : 0),
          .max_stacks = if_above(dose.max_stacks, 1),
          .armor = traits.armor,
          .speed_percent = traits.speed_percent,
          .permanent = traits.permanent,
          .on_pulse = traits.on_pulse};
}

int32 Effects::find(Slot slot, int32 family, uint64 source_rank) const {
  if (const int32 index = list_of(slot).index; index != INDEX_NONE) {
    const auto& by_name = indexes_[index]->by_name;
    const auto found = by_name.find({family, source_rank});
    return found != by_name.end() ? found->second : INDEX_NONE;
  }
  int32 found = INDEX_NONE;
  walk(slot, [&](int32 number, const Entry& entry) {
    if (entry.source_rank == source_rank && names_.family(entry.name) == family) found = number;
  });
  return found;
}

ResistSum Effects::sum_resistances(Slot slot, const DamageType& type) const {
  if (const int32 index = list_of(slot).index; index != INDEX_NONE)
    return indexes_[index]->resistance_to(type);
  ResistSum sum;
  walk(slot, [&](int32 /*number*/, const Entry& entry) {
    sum.add(traits_of(entry).resist.against(type, entry.dose.stacks));
  });
  return sum;
}

/// The oldest of that type, or else the oldest with no type.
int32 Effects::shield_for(Slot slot, const DamageType& type) const {
  if (const int32 index = list_of(slot).index; index != INDEX_NONE)
    return indexes_[index]->shield_for(type);
  int32 typed = INDEX_NONE;
  int32 untyped = INDEX_NONE;
  walk(slot, [&](int32 number, const Entry& entry) {
    if (entry.dose.absorb == 0) return;
    if (typed == INDEX_NONE && traits_of(entry).type == type) typed = number;
    if (untyped == INDEX_NONE && traits_of(entry).type == DamageType()) untyped = number;
  });
  return typed != INDEX_NONE ? typed : untyped;
}

// Changing.

Hp Effects::spend_shields(Slot slot, const DamageType& type, Hp amount) {
  Hp left = amount;
  for (int32 number = 0; left > 0 && (number = shield_for(slot, type)) != INDEX_NONE;) {
    Hp& absorb = entries_[number].dose.absorb;
    if (absorb > left) {
      absorb -= left;
      monsters_->set_shield(slot, monsters_->columns().shield.get(slot) - left);
      return amount;
    }
    left -= absorb;
    end(number);
  }
  return amount - left;
}

void Effects::add(std::span<const Slot> slots, const ActiveEffect& effect, bool restart,
                  Renewal renew) {
  const int32 name = names_.hold(effect.name);
  const int32 traits = traits_.hold(
      {effect.damage, effect.heal, effect.every_ticks, monsters_->flags().bits_of(effect.flags),
       effect.of, DamageType::of(effect.type), ResistSet(effect.resist), effect.armor,
       effect.speed_percent, effect.permanent, effect.on_pulse});
  const Dose dose{traits,
                  effect.times.value_or(0),
                  effect.next,
                  effect.ends.value_or(0),
                  effect.absorb.value_or(0),
                  effect.stacks.value_or(1),
                  effect.max_stacks.value_or(1)};
  const uint64 source_rank = rank_of(effect.source);
  for (const Slot slot : slots) {
    const int32 number = find(slot, names_.family(name), source_rank);
    if (number == INDEX_NONE) {
      set_dose(slot, link(slot, name, source_rank), dose);
    } else {
      set_dose(slot, number, renew(entries_[number].dose, dose, restart));
    }
    if (count_on(slot) > most_unindexed && list_of(slot).index == INDEX_NONE) build_index(slot);
  }
  traits_.release(traits);
  names_.release(name);
}

void Effects::restore(Slot slot, const ActiveEffect& effect, uint64 age) {
  const uint64 newest = std::exchange(added_, age - 1);
  add(std::array{slot}, effect, false, renewed);
  added_ = newest;
}

void Effects::set_next_pulse(Slot slot, const FString& name, Source source, Tick tick) {
  const int32 number = find(slot, names_.find_family(name), rank_of(source));
  Dose dose = entries_[number].dose;
  if (dose.next != 0) dose.next = tick;
  set_dose(slot, number, dose);
}

int32 Effects::remove(Slot slot, const FString& name, Source source) {
  const int32 family = names_.find_family(name);
  TArray<int32> named;
  if (source) {
    if (const int32 number = find(slot, family, rank_of(source)); number != INDEX_NONE)
      named.Add(number);
  } else if (const int32 index = list_of(slot).index; index != INDEX_NONE) {
    const auto& by_name = indexes_[index]->by_name;
    for (auto it = by_name.lower_bound({family, 0});
         it != by_name.end() && it->first.first == family; ++it)
      named.Add(it->second);
  } else {
    walk(slot, [&](int32 number, const Entry& entry) {
      if (names_.family(entry.name) == family) named.Add(number);
    });
  }
  for (const int32 number : named) erase(slot, number);
  return named.Num();
}

void Effects::remove_all(Slot slot) {
  if (count_on(slot) == 0) return;
  walk(slot, [this](int32 number, const Entry& /*entry*/) { release(number); });
  const int32 index = std::exchange(monsters_->change_effects(slot), {}).index;
  if (index != INDEX_NONE) indexes_.RemoveAt(index);
  monsters_->set_defences(slot, 0, 0, {});
  movement_->follow_speed(slot);
}

void Effects::strip(Slot slot, std::optional<Tick> returns_at) {
  TArray<int32> kept;
  walk(slot, [&](int32 number, const Entry& entry) {
    if (traits_of(entry).permanent) kept.Add(number);
  });
  if (kept.IsEmpty()) return remove_all(slot);
  walk(slot, [&](int32 number, const Entry& entry) {
    if (!traits_of(entry).permanent) erase(slot, number);
  });
  if (!returns_at) return;
  for (const int32 number : kept) {
    Dose dose = entries_[number].dose;
    if (dose.next != 0)
      dose.next = *returns_at + static_cast<Tick>(traits_[dose.traits].every_ticks);
    set_dose(slot, number, dose);
  }
}

/// Adds an effect that does nothing yet, and has no traits.
int32 Effects::link(Slot slot, int32 name, uint64 source_rank) {
  names_.hold_again(name);
  const int32 number =
      entries_.Add({{INDEX_NONE}, monsters_->columns().id[slot], source_rank, ++added_, name});
  EffectList& list = monsters_->change_effects(slot);
  if (list.count++ == 0) list.oldest = entries_[number].older = number;
  const int32 newest = std::exchange(entries_[list.oldest].older, number);
  entries_[number].older = newest;
  entries_[newest].newer = number;
  entries_[number].newer = list.oldest;
  if (list.index != INDEX_NONE)
    indexes_[list.index]->by_name.emplace(std::pair(names_.family(name), source_rank), number);
  return number;
}

void Effects::set_dose(Slot slot, int32 number, const Dose& dose) {
  Entry& entry = entries_[number];
  const Dose before = std::exchange(entry.dose, dose);
  const bool is_new = before.traits == INDEX_NONE;
  move_timer(number, NextPulse, before.next, dose.next);
  move_timer(number, End, before.ends, dose.ends);
  if (const int32 index = list_of(slot).index; index != INDEX_NONE) {
    if (!is_new) indexes_[index]->count(number, entry.age, before, traits_[before.traits], -1);
    indexes_[index]->count(number, entry.age, dose, traits_of(entry), 1);
  }
  if (defends(dose, traits_of(entry)) || (!is_new && defends(before, traits_[before.traits])))
    update_defences(slot, dose.absorb - before.absorb);
  monsters_->note_edit(slot);
  traits_.hold_again(dose.traits);
  if (!is_new) traits_.release(before.traits);
}

void Effects::erase(Slot slot, int32 number) {
  const Entry& entry = entries_[number];
  EffectList& list = monsters_->change_effects(slot);
  entries_[entry.older].newer = entry.newer;
  entries_[entry.newer].older = entry.older;
  if (list.oldest == number) list.oldest = entry.newer;
  --list.count;
  if (list.index != INDEX_NONE && list.count <= most_unindexed / 2) {
    indexes_.RemoveAt(std::exchange(list.index, INDEX_NONE));
  } else if (list.index != INDEX_NONE) {
    indexes_[list.index]->by_name.erase({names_.family(entry.name), entry.source_rank});
    indexes_[list.index]->count(number, entry.age, entry.dose, traits_of(entry), -1);
  }
  if (defends(entry.dose, traits_of(entry))) update_defences(slot, -entry.dose.absorb);
  monsters_->note_edit(slot);
  release(number);
}

/// Removes all of it that is not its monster's.
void Effects::release(int32 number) {
  const Entry& entry = entries_[number];
  move_timer(number, NextPulse, entry.dose.next, 0);
  move_timer(number, End, entry.dose.ends, 0);
  traits_.release(entry.dose.traits);
  names_.release(entry.name);
  entries_.RemoveAt(number);
}

/// For one that has run out.
void Effects::end(int32 number) {
  const Entry& entry = entries_[number];
  events_->add({EventKind::Expire, entry.monster, entry.source()}, {}, &names_.name(entry.name));
  erase(monsters_->find(entry.monster), number);
}

void Effects::build_index(Slot slot) {
  auto index = std::make_unique<EffectIndex>();
  walk(slot, [&](int32 number, const Entry& entry) {
    index->by_name.emplace(std::pair(names_.family(entry.name), entry.source_rank), number);
    index->count(number, entry.age, entry.dose, traits_of(entry), 1);
  });
  monsters_->change_effects(slot).index = indexes_.Add(MoveTemp(index));
}

void Effects::update_defences(Slot slot, Hp more_shield) {
  FlagBits granted = 0;
  Modifiers all;
  if (const int32 index = list_of(slot).index; index != INDEX_NONE) {
    granted = indexes_[index]->granted();
    all = indexes_[index]->modifiers();
  } else {
    walk(slot, [&](int32 /*number*/, const Entry& entry) {
      const EffectTraits& traits = traits_of(entry);
      granted |= traits.flags;
      all.armor += int64{traits.armor} * entry.dose.stacks;
      all.slow = std::min(all.slow, traits.speed_percent_of(entry.dose.stacks));
      all.haste = std::max(all.haste, traits.speed_percent_of(entry.dose.stacks));
      all.resists |= !traits.resist.is_empty();
    });
  }
  const Columns& columns = monsters_->columns();
  monsters_->set_defences(slot, columns.shield.get(slot) + more_shield,
                          columns.hp[slot] > 0 ? granted : 0, all);
  movement_->follow_speed(slot);
}

// Time.

int32 Effects::expire(Tick now) {
  const TArray<Due> over = take_due(End, now);
  for (const Due due : over) end(due.number);
  return over.Num();
}

void Effects::move_timer(int32 number, Timer timer, Tick from, Tick to) {
  int32& place = entries_[number].places[timer];
  if (place != INDEX_NONE && from == to) return;
  if (place != INDEX_NONE) {
    schedules_[timer].cancel({from, place}, [&](Due moved, int32 index) {
      entries_[moved.number].places[timer] = index;
    });
  }
  place = to != 0 ? schedules_[timer].add(to, {entries_[number].age, number}).index : INDEX_NONE;
}

TArray<Effects::Due> Effects::take_due(Timer timer, Tick now) {
  TArray<Due> order = schedules_[timer].take(now);
  for (const Due due : order) entries_[due.number].places[timer] = INDEX_NONE;
  // Effects that pulsed together were put back in order.
  if (!std::is_sorted(order.begin(), order.end())) order.Sort();
  return order;
}

void Effects::count_pulse(int32 number, Tick now) {
  Entry& entry = entries_[number];
  if (entry.dose.times > 0 && --entry.dose.times == 0) return end(number);
  entry.dose.next = now + static_cast<Tick>(traits_of(entry).every_ticks);
  move_timer(number, NextPulse, 0, entry.dose.next);
}

}  // namespace lasthit
