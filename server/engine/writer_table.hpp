// What each writer has had applied, so that a resend gets its first result.
//
// Invariant: a writer's `writes` are all that it has had applied from `known_from` on, oldest
// first. So a number from there on that is not among them was never applied. When the results pass
// their budget, those of the writer that wrote longest ago go first.
#pragma once

#include <lasthit/containers/map.hpp>
#include <list>
#include <set>

#include "server/engine/records.hpp"

namespace lasthit {

struct AppliedWrite {
  uint64 n = 0;
  Receipt receipt;
  uint64 revision = 0;  ///< The first that holds it, or 0 if it came from the data folder.
};

struct Writer {
  FString name;
  uint64 last = 0;        ///< Its highest applied number.
  uint64 known_from = 0;  ///< Of lower numbers, nothing can be told.
  uint64 revision = 0;    ///< These two are of its last write.
  double uptime_seconds = 0;
  uint64 age = 0;        ///< Higher for one that has written later.
  bool is_bare = false;  ///< All of its results have made room for newer ones.
  std::list<AppliedWrite> writes;

  const AppliedWrite* find(uint64 n) const;
};

/// The name under which a ticket's writer is kept. Of those with one `ticket`, only the newest few
/// are.
FString ticket_writer(uint64 ticket, const FString& name);

class WriterTable {
 public:
  WriterTable() = default;
  WriterTable(const WriterTable&) = delete;
  WriterTable& operator=(const WriterTable&) = delete;

  int32 size() const { return places_.Num(); }
  int32 most_writers() const { return most_writers_; }
  /// What the kept results count against their budget.
  int64 held_bytes() const { return held_bytes_; }
  const Writer* find(const FString& name) const {
    if (is_newest(name)) return &holding_.back();
    const Place* place = places_.Find(name);
    return place != nullptr ? &**place : nullptr;
  }
  /// Whether this writer is known, or could be added without forgetting another too soon.
  bool has_room_for(const FString& name, double uptime_seconds) const;

  /// For its results, and as much again for its writers.
  void limit_to(int64 bytes);
  void clear();

  /// A receipt with no fingerprint tells only that the writer has come this far. If the table is
  /// full, a new writer takes the place of the one that wrote longest ago.
  void record(const Once& once, Receipt receipt, uint64 revision = 0, double uptime_seconds = 0);

  /// From then on a writer that seems new may be an old one, whose earlier numbers were applied.
  bool has_forgotten_any() const { return has_forgotten_any_; }
  void note_forgotten() { has_forgotten_any_ = true; }

  /// Calls visit(write) with what `record` must be given to rebuild the table.
  void save(const std::function<void(KeptWrite)>& visit) const;

 private:
  using Place = std::list<Writer>::iterator;

  /// Writes come in runs, so this mostly spares a look-up.
  bool is_newest(const FString& name) const {
    return !holding_.empty() && holding_.back().name.Equals(name);
  }
  Writer& make_newest(const Once& once);
  void forget_oldest_writer();
  void forget(Place place);
  void keep_newest_of_ticket(const FString& name);
  void drop_oldest_write(Writer& writer);
  void drop_writes(Writer& writer);
  void keep_to_budget();

  // Together they are every writer, from the one that wrote longest ago.
  std::list<Writer> bare_;
  std::list<Writer> holding_;
  TMap<FString, Place, FDefaultSetAllocator,
       TDefaultMapKeyFuncs<FString, Place, FCaseSensitiveKeyFuncs>>
      places_;
  int64 held_bytes_ = 0;
  int64 most_bytes_ = limits::all_results_bytes;
  int32 most_writers_ = limits::writers;
  std::set<std::string, std::less<>> of_tickets_;  ///< Those of one ticket stand together.
  uint64 writes_ = 0;
  bool has_forgotten_any_ = false;
};

}  // namespace lasthit
