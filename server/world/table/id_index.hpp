// The slot of each id. Most games number their monsters in runs, which may start anywhere and move
// on as monsters come and go. Each run of 1,024 ids gets a page, in which two loads find a slot. A
// map holds the ids that have no page.
//
// Invariant: an id whose page exists is not in the map. Pages are made only while there would be a
// few entries for each monster, so no choice of ids makes them cost much more than the map would.
#pragma once

#include <array>
#include <lasthit/containers/map.hpp>
#include <lasthit/proto/monster.hpp>
#include <memory>

#include "server/world/table/column.hpp"

namespace lasthit {

class IdIndex {
 public:
  IdIndex() { directory_.SetNum(1); }

  /// INDEX_NONE if there is no such id.
  Slot find(Id id) const {
    if (const Page* page = page_of(id)) [[likely]]
      return page->slots[id % page_ids];
    const Slot* slot = unpaged_.Find(id);
    return slot != nullptr ? *slot : INDEX_NONE;
  }
  void prefetch(Id id) const {
    const Page* page = page_of(id);
    page != nullptr ? Detail::Prefetch(&page->slots[id % page_ids]) : unpaged_.Prefetch(id);
  }
  int32 unpaged_count() const { return unpaged_.Num(); }

  /// `slot` is also how many monsters there are already.
  void add(Id id, Slot slot);
  void set(Id id, Slot slot);
  void remove(Id id);

 private:
  static constexpr Id page_ids = 1'024;

  struct Page {
    std::array<Slot, page_ids> slots{};
    int32 used = 0;
  };
  struct Place {
    Id number = ~Id{0};
    std::unique_ptr<Page> page;
  };

  std::size_t place_of(Id id) const { return static_cast<std::size_t>(id / page_ids) & mask_; }
  Page* page_of(Id id) const {
    const Place& place = directory_.GetData()[place_of(id)];
    return place.number == id / page_ids ? place.page.get() : nullptr;
  }
  void add_page(Id id);
  void drop_page_if_empty(Id id);

  TArray<Place> directory_;  ///< A ring. A run whose place is taken gets no page.
  Id mask_ = 0;
  int32 pages_ = 0;
  Id newest_ = 0;  ///< Its page is kept even when it is empty, since the next id will need it.
  TMap<Id, Slot> unpaged_;
};

}  // namespace lasthit
