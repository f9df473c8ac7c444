// Who has taken how much HP from each monster that keeps a ledger.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/monster.hpp>
#include <memory>

#include "server/world/table/column.hpp"

namespace lasthit {

/// One number for a source or for none, since a Source takes two words.
inline uint64 rank_of(Source source) { return source ? *source + 1 : 0; }

class CreditColumn {
 public:
  TArray<Credit> get(Slot slot) const {
    const Ledger* ledger = ledgers_.find(slot);
    return ledger != nullptr ? ledger->entries : TArray<Credit>();
  }
  void set(Slot slot, const TArray<Credit>& credit) {
    take(slot);
    for (const auto& [source, hp] : credit) append(ledgers_.stored(slot), source).hp = hp;
  }
  void remove(Slot slot, Slot last) {
    take(slot);
    ledgers_.remove(slot, last);
  }
  [[gnu::always_inline]] void prefetch(Slot slot) const {
    if (const Ledger* ledger = ledgers_.find(slot)) Detail::Prefetch(ledger->entries.GetData());
  }

  /// Clears a monster's credit, and returns what it was.
  TArray<Credit> take(Slot slot) {
    if (ledgers_.find(slot) == nullptr) return {};
    named_ -= ledgers_.stored(slot).named();
    return std::exchange(ledgers_.stored(slot), {}).entries;
  }

  /// Past a limit, a new source goes in the entry that the unnamed share.
  void add(Slot slot, Source source, Hp hp) {
    Ledger& ledger = ledgers_.stored(slot);
    Credit* entry = ledger.find(source);
    if (entry == nullptr && (named_ >= limits::named_credit || ledger.is_full())) {
      source.reset();
      entry = ledger.find(source);
    }
    if (entry == nullptr) entry = &append(ledger, source);
    entry->hp = std::min(entry->hp + hp, limits::credit_hp);
  }

 private:
  struct Ledger {
    Credit* find(Source source) {
      if (!places)
        return entries.FindByPredicate([&](const Credit& it) { return it.source == source; });
      const int32* place = places->Find(rank_of(source));
      return place != nullptr ? &entries[*place] : nullptr;
    }
    int32 named() { return entries.Num() - (find({}) != nullptr ? 1 : 0); }
    bool is_full() {
      return entries.Num() > limits::credit_sources || named() == limits::credit_sources;
    }
    friend bool operator==(const Ledger&, const Ledger&) = default;

    TArray<Credit> entries;
    std::unique_ptr<TMap<uint64, int32>> places;  ///< By source, once there are many.
  };

  Credit& append(Ledger& ledger, Source source) {
    constexpr int32 many = 32;
    named_ += source ? 1 : 0;
    if (ledger.entries.Add({source}) == many)
      ledger.places = std::make_unique<TMap<uint64, int32>>();
    if (ledger.places) {
      for (int32 at = ledger.places->Num(); at < ledger.entries.Num(); ++at)
        ledger.places->Add(rank_of(ledger.entries[at].source), at);
    }
    return ledger.entries.Last();
  }

  OptionalColumn<Ledger> ledgers_;
  int64 named_ = 0;  ///< The entries of all monsters that have a source.
};

}  // namespace lasthit
