#include "server/rpc/row_list.hpp"

namespace lasthit {

void RowList::fill(const MonsterTable& monsters, std::span<const Slot> slots, FieldSet fields,
                   const RowList& before) {
  fields_ = fields;
  revision_ = monsters.revision();
  slots_.Reset();
  slots_.Append(slots.data(), std::ssize(slots));
  ends_.SetNum(slots_.Num());
  text_.Reset();

  JsonWriter json(text_);
  const ChangeSet* const changes =
      changes_for_rows(monsters, before.revision_, before.slots_.Num());
  const auto has_changed = [&, moves = fields.moves()](Slot slot) {
    return changes == nullptr || changes->has(slot, moves);
  };
  // Rows that have not changed mostly keep their order, so each is looked for just after the last.
  constexpr int32 farthest = 32;
  int32 next_old = 0;
  for (int32 row = 0; row < slots_.Num();) {
    const int32 end =
        has_changed(slots_[row]) ? next_old : std::min(next_old + farthest, before.slots_.Num());
    int32 old = next_old;
    while (old < end && before.slots_[old] != slots_[row]) ++old;
    if (old == end) {
      write_row(monsters, slots_[row], fields, json);
      ends_[row++] = text_.Num();
      continue;
    }
    // A run of rows that follow each other in both lists is one copy.
    const int32 start = before.start_of(old);
    do {
      ends_[row++] = before.ends_[old++] - start + text_.Num();
    } while (row < slots_.Num() && old < before.slots_.Num() && slots_[row] == before.slots_[old] &&
             !has_changed(slots_[row]));
    json.raw({&before.text_[start], static_cast<std::size_t>(before.start_of(old) - start)});
    next_old = old;
  }
}

bool RowList::confirm(const MonsterTable& monsters, std::span<const Slot> slots) {
  if (!std::ranges::equal(slots, slots_)) return false;
  if (!slots.empty()) {
    const ChangeSet* const changes = changes_for_rows(monsters, revision_, slots_.Num());
    const auto has_changed = [&, moves = fields_.moves()](Slot slot) {
      return changes->has(slot, moves);
    };
    if (changes == nullptr || std::ranges::any_of(slots, has_changed)) return false;
  }
  revision_ = monsters.revision();
  return true;
}

void RowList::write(JsonWriter& json) const {
  json.raw("[");
  json.raw(text_of(text_));
  json.close(']');
}

}  // namespace lasthit
