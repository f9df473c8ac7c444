// The highest number that each writer has had applied, for the writers that wrote last.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/messages.hpp>
#include <list>

namespace lasthit {

struct LastWrite : Once {
  uint64 revision = 0;  ///< The first that holds it, or 0 if it came from the data folder.
};

class WriterTable {
 public:
  WriterTable() = default;
  WriterTable(const WriterTable&) = delete;
  WriterTable& operator=(const WriterTable&) = delete;

  const LastWrite* find(const FString& writer) const {
    const Place* place = places_.Find(writer);
    return place != nullptr ? &**place : nullptr;
  }

  void record(const Once& once, uint64 revision = 0) {
    if (const Place* place = places_.Find(once.writer)) {
      (*place)->n = once.n;
      (*place)->revision = revision;
      by_age_.splice(by_age_.end(), by_age_, *place);
      return;
    }
    if (places_.Num() == limits::kept_writers) {
      places_.Remove(by_age_.front().writer);
      by_age_.pop_front();
    }
    places_.Add(once.writer, by_age_.insert(by_age_.end(), {once, revision}));
  }

  /// The one that wrote longest ago comes first.
  const std::list<LastWrite>& by_age() const { return by_age_; }

 private:
  using Place = std::list<LastWrite>::iterator;

  std::list<LastWrite> by_age_;
  TMap<FString, Place, FDefaultSetAllocator,
       TDefaultMapKeyFuncs<FString, Place, FCaseSensitiveKeyFuncs>>
      places_;
};

}  // namespace lasthit
