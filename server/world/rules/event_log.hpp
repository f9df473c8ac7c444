// The combat log: the newest events that some reader has yet to see. An event that no reader wants
// is not logged, and a reader of a few monsters never looks at the events of others.
#pragma once

#include <deque>
#include <lasthit/proto/messages.hpp>

#include "server/world/table/damage_type.hpp"
#include "server/world/table/intern_table.hpp"

namespace lasthit {

class EventReader;

class EventLog {
 public:
  struct Entry {
    EventKind kind = EventKind::Damage;
    Id id = 0;
    Source source;
    Hp amount = 0;  ///< For a death, its `seq`.
    Hp hp = 0;
    Hp absorbed = 0;
    Tick tick = 0;
    int32 type = INDEX_NONE;  ///< These two are numbers in `names_`.
    int32 effect = INDEX_NONE;
  };

  /// `now` is the world's tick.
  explicit EventLog(const Tick& now) : now_(&now) {}

  bool is_on() const { return !readers_.IsEmpty(); }
  /// Events are numbered from 0. These are the oldest that is kept, and the next to come.
  uint64 begin() const { return begin_; }
  uint64 end() const { return begin_ + entries_.size(); }

  /// Null if nobody wants it. The entry can be completed until the end of the hit that caused it.
  Entry* add(const Entry& entry, const DamageType& type = {}, const FString* effect = nullptr) {
    return is_on() ? append(entry, type, effect) : nullptr;
  }
  /// Drops those that every reader has seen.
  void drop_read();

 private:
  friend EventReader;

  /// The events of one monster that some reader has named.
  struct Trail {
    int32 readers = 0;
    uint64 start = 0;    ///< How many came before `numbers`.
    uint64 dropped = 0;  ///< How many have left the log. Some of those may still be in `numbers`.
    TArray<uint64> numbers;

    uint64 end() const { return start + numbers.size(); }
    uint64 operator[](uint64 nth) const { return numbers[static_cast<int32>(nth - start)]; }
  };

  Event operator[](uint64 number) const;
  Entry* append(const Entry& entry, const DamageType& type, const FString* effect);
  void drop_oldest();

  const Tick* now_;
  uint64 begin_ = 0;
  std::deque<Entry> entries_;
  InternTable<FString, FCaseSensitiveKeyFuncs> names_;
  TSet<const EventReader*> readers_;
  int32 readers_of_all_ = 0;
  TMap<Id, Trail> trails_;
};

/// Follows the log from now on. It must not outlive the log.
class EventReader {
 public:
  /// Without ids, it reads every monster's events.
  EventReader(EventLog& log, const std::optional<TArray<Id>>& ids);
  EventReader(const EventReader&) = delete;
  EventReader& operator=(const EventReader&) = delete;
  ~EventReader();

  /// Adds a page of the events before number `end` to the notice, and counts those that it missed.
  void read(uint64 end, EventsNotice& notice);
  uint64 next() const { return next_; }

 private:
  void read_trails(uint64 end, EventsNotice& notice);

  EventLog* log_;
  uint64 next_;                           ///< It wants none before this one.
  std::optional<TMap<Id, uint64>> read_;  ///< How far it has come on each monster's trail.
};

}  // namespace lasthit
