#include "server/rpc/delta_view.hpp"

namespace lasthit {

DeltaView::DeltaView(const World& world, const Query& query, FieldSet fields)
    : world_(&world), query_(world.monsters(), query, {}, Sorting::Any), fields_(fields) {
  update(nullptr);
  owed_.Empty();
}

bool DeltaView::refresh(int32 rows_in_all) {
  tick_ = world_->tick();
  if (revision_ == world_->monsters().revision()) return false;
  update(changes_for_rows(world_->monsters(), revision_, rows_in_all));
  merge_differences();
  return true;
}

/// Takes out each row that has left or may have changed, and then puts in each that is missing.
void DeltaView::update(const ChangeSet* changes) {
  const MonsterTable& monsters = world_->monsters();
  // These two only save allocations.
  thread_local SlotSet missing;
  thread_local Bytes text;
  missing.clear();
  for (const Slot slot : query_.answer()) missing.add(slot);

  const Moves moves = fields_.moves();
  for (int32 at = slots_.Num() - 1; at >= 0; --at) {
    if (changes != nullptr && !changes->has(slots_[at], moves) && missing.take(slots_[at]))
      continue;
    owed_.Add({rows_[at].id, owed_.Num(), MoveTemp(rows_[at].text), {}});
    slots_.RemoveAtSwap(at);
    rows_.RemoveAtSwap(at);
  }
  for (const Slot slot : missing.added()) {
    if (!missing.has(slot)) continue;
    text.Reset();
    JsonWriter json(text);
    write_row(monsters, slot, fields_, json);
    slots_.Add(slot);
    rows_.Add({monsters.columns().id[slot], std::string(text_of(text))});
    owed_.Add({rows_.Last().id, owed_.Num(), {}, rows_.Last().text});
  }
  revision_ = monsters.revision();
}

/// Leaves one for each id, from its first `sent` to its last `now`, and none where those are equal.
void DeltaView::merge_differences() {
  owed_.Sort([](const Difference& a, const Difference& b) {
    return std::tie(a.id, a.order) < std::tie(b.id, b.order);
  });
  int32 count = 0;
  for (int32 at = 0; at < owed_.Num();) {
    Difference merged = MoveTemp(owed_[at++]);
    while (at < owed_.Num() && owed_[at].id == merged.id) merged.now = MoveTemp(owed_[at++].now);
    merged.order = count;
    if (merged.sent != merged.now) owed_[count++] = MoveTemp(merged);
  }
  owed_.SetNum(count);
}

void DeltaView::write_changes(JsonWriter& json) {
  json.raw(R"("set":[)");
  for (const Difference& difference : owed_) json.raw(difference.now);
  json.close(']');
  json.raw(R"(,"gone":[)");
  for (const Difference& difference : owed_) {
    if (!difference.now.empty()) continue;
    json.value(difference.id);
    json.raw(",");
  }
  json.close(']');
  owed_.Reset();
}

}  // namespace lasthit
