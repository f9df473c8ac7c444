// What a hit, a heal and a pulse do. docs/combat.md has the steps that the numbers here refer to.
#include "server/world/rules/world.hpp"

namespace lasthit {
namespace {

/// amount × parts / whole, rounded down, but 1 if that is between 0 and 1.
Hp scaled(Hp amount, int64 parts, int64 whole) {
  const int64 product = amount * parts;
  return product > 0 && product < whole ? 1 : product / whole;
}

Hp base_of(const Columns& columns, Slot slot, ShareOf of) {
  if (of == ShareOf::MaxHealth) return columns.max_hp[slot];
  return of == ShareOf::Health ? columns.hp[slot] : columns.max_hp[slot] - columns.hp[slot];
}

Hp full_amount(const Columns& columns, Slot slot, const Blow& blow) {
  const Hp amount = blow.of
                        ? scaled(base_of(columns, slot, *blow.of), blow.amount, limits::whole_share)
                        : blow.amount;
  return blow.stacks == 1 ? amount : std::min(amount * blow.stacks, limits::hp);
}

int64 armor_of(const Columns& columns, Slot slot) {
  return std::max<int64>(columns.armor.get(slot) + columns.effects.get(slot).modifiers.armor, 0);
}

Hp resisted(Hp amount, const ResistSum& resist, int64 armor) {
  if (resist.percent == 0 && armor == 0) return amount;
  return scaled(amount, 100 - std::max<int64>(resist.percent, limits::least_resistance),
                100 + armor);
}

void complete(EventLog::Entry* event, const HitOutcome& outcome) {
  if (event == nullptr) return;
  event->amount = outcome.amount;
  event->hp = outcome.hp;
  event->absorbed = outcome.absorbed;
}

}  // namespace

inline HitOutcome World::strike(Slot slot, const Blow& blow) {
  const Columns& columns = monsters_.columns();
  const Hp amount = full_amount(columns, slot, blow);                                    // 1
  const ResistSum resist = blow.pure ? ResistSum() : resistance(slot, blow.type);        // 2
  if (is_immune(slot, resist)) return {.hp = columns.hp[slot], .immune = true};          // 3
  const Hp reduced = resisted(amount, resist, blow.pure ? 0 : armor_of(columns, slot));  // 4
  // It is logged first, since the ends of shields and the death come after it.
  EventLog::Entry* const event = reduced > 0 ? log(EventKind::Damage, slot, blow) : nullptr;
  const Hp absorbed = blow.pure ? 0 : effects_.absorb(slot, blow.type, reduced);  // 5
  HitOutcome outcome = take_hp(slot, reduced - absorbed, blow.source);            // 6
  outcome.absorbed = absorbed;
  complete(event, outcome);
  return outcome;
}

inline HitOutcome World::heal(Slot slot, const Blow& blow) {
  const Columns& columns = monsters_.columns();
  const Hp hp = columns.hp[slot];
  const Hp given = std::min(full_amount(columns, slot, blow), columns.max_hp[slot] - hp);
  monsters_.set_hp(slot, hp + given);
  const HitOutcome outcome{given, hp + given};
  if (given > 0) complete(log(EventKind::Heal, slot, blow), outcome);
  return outcome;
}

inline EventLog::Entry* World::log(EventKind kind, Slot slot, const Blow& blow) {
  if (!events_.wants(kind)) return nullptr;
  return events_.add({kind, monsters_.columns().id[slot], blow.source},
                     kind == EventKind::Damage ? blow.type : DamageType(), blow.effect);
}

inline ResistSum World::resistance(Slot slot, const DamageType& type) const {
  ResistSum sum = effects_.resistance(slot, type);
  if (const ResistSet* own = monsters_.columns().resist.find(slot)) sum.add(own->against(type));
  return sum;
}

inline bool World::is_immune(Slot slot, const ResistSum& resist) const {
  const Columns& columns = monsters_.columns();
  return has_flag(columns.flags[slot], Flag::Invulnerable) || resist.is_immunity() ||
         columns.hp[slot] <= columns.floor.get(slot);
}

bool World::is_immune(Slot slot, const DamageType& type, bool pure) const {
  return is_immune(slot, pure ? ResistSum() : resistance(slot, type));
}

bool World::only_wounds(Slot slot, Hp amount) const {
  const Columns& columns = monsters_.columns();
  if (amount >= columns.hp[slot]) return false;
  return !columns.has_rules.get(slot) ||
         (columns.shield.get(slot) == 0 && !columns.ledger.get(slot) &&
          columns.resist.find(slot) == nullptr && !columns.effects.get(slot).modifiers.resists);
}

inline HitOutcome World::take_hp(Slot slot, Hp amount, const Source& source) {
  const Columns& columns = monsters_.columns();
  const Hp floor = columns.floor.get(slot);
  const Hp taken = std::min(amount, columns.hp[slot] - floor);
  const Hp left = columns.hp[slot] - taken;
  if (columns.ledger.get(slot) && taken > 0) monsters_.add_credit(slot, source, taken);
  if (left == 0) {
    kill(slot, source, amount - taken);
  } else {
    monsters_.set_hp(slot, left);
    if (left == floor) events_.add({.kind = EventKind::Floor, .id = columns.id[slot], .hp = left});
  }
  return {.amount = taken, .hp = left, .floored = left == floor && floor > 0};
}

inline bool World::strike_plainly(Slot slot, Hp amount) {
  const Columns& columns = monsters_.columns();
  const Hp left = columns.hp[slot] - amount;
  if (left <= 0 || columns.has_rules.get(slot)) return false;
  monsters_.set_hp(slot, left);
  return true;
}

[[gnu::flatten]] DamageResult World::apply(const Damage& command) {
  const Columns& columns = monsters_.columns();
  DamageResult result{.tick = tick_};
  if (command.detail) result.targets.emplace();
  Blow blow{.of = command.of, .type = DamageType::of(command.type), .pure = command.pure};
  const bool is_plain = !command.of && !command.detail && !events_.wants(EventKind::Damage);
  monsters_.for_each_target(command.hits, [&](const Hit& hit, Slot slot) {
    if (slot == INDEX_NONE) {
      result.missing.Add(hit.id);
      return;
    }
    if (is_plain && strike_plainly(slot, hit.amount)) [[likely]] {
      result.dealt += hit.amount;
      return;
    }
    blow.amount = hit.amount;
    blow.source = hit.source ? hit.source : command.source;
    const Hp max_hp = command.detail ? columns.max_hp[slot] : 0;
    const HitOutcome done = strike(slot, blow);
    result.dealt += done.amount;
    result.absorbed += done.absorbed;
    if (done.immune) result.immune.Add(hit.id);
    if (done.floored) result.floored.Add(hit.id);
    if (done.hp == 0) result.killed.Add(hit.id);
    if (command.detail) result.targets->Add({hit.id, done.hp, max_hp, done.amount, done.absorbed});
  });
  hp_moved_ += static_cast<uint64>(result.dealt + result.absorbed);
  return result;
}

[[gnu::flatten]] HealResult World::apply(const Heal& command) {
  const Columns& columns = monsters_.columns();
  HealResult result{.tick = tick_};
  if (command.detail) result.targets.emplace();
  monsters_.for_each_target(command.hits, [&](const Hit& hit, Slot slot) {
    if (slot == INDEX_NONE) {
      result.missing.Add(hit.id);
      return;
    }
    const HitOutcome done = heal(slot, {.amount = hit.amount,
                                        .of = command.of,
                                        .source = hit.source ? hit.source : command.source});
    result.healed += done.amount;
    if (command.detail) result.targets->Add({hit.id, done.hp, columns.max_hp[slot], done.amount});
  });
  hp_moved_ += static_cast<uint64>(result.healed);
  return result;
}

void World::pulse_effects() {
  effects_.pulse(tick_, [this](Slot slot, const Blow& blow, bool heals) {
    work_ += 2;
    const HitOutcome done = heals ? heal(slot, blow) : strike(slot, blow);
    hp_moved_ += static_cast<uint64>(done.amount + done.absorbed);
  });
}

}  // namespace lasthit
