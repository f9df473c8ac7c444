// The highest number that each writer has had applied, for the writers that wrote last.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/messages.hpp>
#include <list>

namespace lasthit {

class WriterTable {
 public:
  WriterTable() = default;
  WriterTable(const WriterTable&) = delete;
  WriterTable& operator=(const WriterTable&) = delete;

  std::optional<uint64> last_of(const FString& writer) const {
    const Place* place = places_.Find(writer);
    return place != nullptr ? std::optional((*place)->n) : std::nullopt;
  }

  void record(const Once& once) {
    if (const Place* place = places_.Find(once.writer)) {
      (*place)->n = once.n;
      by_age_.splice(by_age_.end(), by_age_, *place);
      return;
    }
    if (places_.Num() == limits::kept_writers) {
      places_.Remove(by_age_.front().writer);
      by_age_.pop_front();
    }
    places_.Add(once.writer, by_age_.insert(by_age_.end(), once));
  }

  /// The one that wrote longest ago comes first.
  const std::list<Once>& by_age() const { return by_age_; }

 private:
  using Place = std::list<Once>::iterator;

  std::list<Once> by_age_;
  TMap<FString, Place, FDefaultSetAllocator,
       TDefaultMapKeyFuncs<FString, Place, FCaseSensitiveKeyFuncs>>
      places_;
};

}  // namespace lasthit
