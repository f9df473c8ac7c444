// Who has taken how much HP from each monster that keeps a ledger.
#pragma once

#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/monster.hpp>

#include "server/world/column.hpp"

namespace lasthit {

class CreditColumn {
 public:
  TArray<Credit> get(Slot slot) const { return lists_.get(slot); }
  int32 size_of(Slot slot) const {
    const TArray<Credit>* list = lists_.find(slot);
    return list != nullptr ? list->Num() : 0;
  }
  void set(Slot slot, TArray<Credit> credit) {
    take(slot);
    named_ += count_named(credit);
    lists_.set(slot, MoveTemp(credit));
  }
  void remove(Slot slot, Slot last) {
    take(slot);
    lists_.remove(slot, last);
  }

  bool is_used() const { return lists_.is_used(); }
  [[gnu::always_inline]] void prefetch(Slot slot) const {
    if (const TArray<Credit>* list = lists_.find(slot)) __builtin_prefetch(list->GetData());
  }

  /// Clears a monster's credit, and returns what it was.
  TArray<Credit> take(Slot slot) {
    if (size_of(slot) == 0) return {};
    named_ -= count_named(lists_.stored(slot));
    return std::exchange(lists_.stored(slot), {});
  }

  void add(Slot slot, Source source, Hp hp) {
    TArray<Credit>& list = lists_.stored(slot);
    Credit* entry = entry_of(list, source);
    if (entry == nullptr) entry = &new_entry(list, source);
    entry->hp = std::min(entry->hp + hp, limits::credit_hp);
  }

 private:
  static Credit* entry_of(TArray<Credit>& list, Source source) {
    return list.FindByPredicate([&](const Credit& entry) { return entry.source == source; });
  }
  static int64 count_named(const TArray<Credit>& list) {
    return std::ssize(list) - std::ranges::count(list, Source(), &Credit::source);
  }

  /// Past a limit, that is the entry which the unnamed share.
  Credit& new_entry(TArray<Credit>& list, Source source) {
    if (source && named_ < limits::named_credit && count_named(list) < limits::credit_sources) {
      ++named_;
      return list[list.Add({source})];
    }
    Credit* const shared = entry_of(list, Source());
    return shared != nullptr ? *shared : list[list.Add({})];
  }

  OptionalColumn<TArray<Credit>> lists_;
  int64 named_ = 0;  ///< The entries of all monsters that have a source.
};

}  // namespace lasthit
