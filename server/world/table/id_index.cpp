#include "server/world/table/id_index.hpp"

namespace lasthit {

void IdIndex::add(Id id, Slot slot) {
  const Id before = std::exchange(newest_, id);
  if (before / page_ids != id / page_ids) drop_page_if_empty(before);
  const auto monsters = static_cast<Id>(slot);
  const bool is_in_run = id - before <= 4 || id < (4 * monsters) + page_ids;
  const bool is_affordable = static_cast<Id>(pages_) < (12 * monsters / page_ids) + 16;
  if (page_of(id) == nullptr && is_in_run && is_affordable) add_page(id);
  if (Page* page = page_of(id)) ++page->used;
  set(id, slot);
}

void IdIndex::set(Id id, Slot slot) {
  Page* const page = page_of(id);
  (page != nullptr ? page->slots[id % page_ids] : unpaged_.FindOrAdd(id)) = slot;
}

void IdIndex::remove(Id id) {
  Page* const page = page_of(id);
  if (page == nullptr) return void(unpaged_.Remove(id));
  page->slots[id % page_ids] = INDEX_NONE;
  --page->used;
  if (id / page_ids != newest_ / page_ids) drop_page_if_empty(id);
}

void IdIndex::add_page(Id id) {
  if (16 * pages_ >= directory_.Num()) {
    TArray<Place> before = std::exchange(directory_, {});
    directory_.SetNum(4 * before.Num());
    mask_ = directory_.size() - 1;
    for (Place& place : before) {
      if (place.page) directory_.GetData()[place.number & mask_] = MoveTemp(place);
    }
  }
  Place& place = directory_.GetData()[place_of(id)];
  if (place.page) return;
  place = {id / page_ids, std::make_unique<Page>()};
  ++pages_;
  Id each = place.number * page_ids;
  for (Slot& slot : place.page->slots) {
    slot = INDEX_NONE;
    place.page->used += unpaged_.RemoveAndCopyValue(each++, slot) ? 1 : 0;
  }
  if (unpaged_.IsEmpty()) unpaged_.Empty();
}

void IdIndex::drop_page_if_empty(Id id) {
  const Page* const page = page_of(id);
  if (page == nullptr || page->used > 0) return;
  directory_.GetData()[place_of(id)] = {};
  --pages_;
}

}  // namespace lasthit
