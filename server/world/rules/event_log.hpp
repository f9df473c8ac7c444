// The combat log: the newest events that some reader has yet to see. An event that no reader wants
// is not logged, and a reader never looks at an event that it does not want.
//
// Readers follow trails. A trail lists the events of some kinds, of one monster or of all, and
// readers that want the same share it. A view cannot name its monsters beforehand, so while there
// is one, each event also points to its monster's last.
#pragma once

#include <deque>
#include <lasthit/proto/messages.hpp>
#include <memory>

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
    Position pos;
    int32 type = INDEX_NONE;  ///< These two are numbers in `names_`.
    int32 effect = INDEX_NONE;
    int32 whole = INDEX_NONE;  ///< For a script's event, its number in `wholes_`.
    int32 since_last = 0;      ///< How far back its monster's last event is, or 0.
    Tick tick = 0;
  };

  /// `now` is the world's tick.
  explicit EventLog(const Tick& now) : now_(&now) {}

  bool wants(EventKind kind) const { return wanted_[static_cast<std::size_t>(kind)] > 0; }
  /// Events are numbered from 0. These are the oldest that is kept, and the next to come.
  uint64 begin() const { return begin_; }
  uint64 end() const { return begin_ + entries_.size(); }
  Event operator[](uint64 number) const;

  /// Null if nobody wants it. The entry can be completed until the end of the hit that caused it.
  Entry* add(const Entry& entry, const DamageType& type = {}, const FString* effect = nullptr) {
    return wants(entry.kind) ? append(entry, type, effect) : nullptr;
  }
  /// For one that a script makes.
  void add_whole(Event event);
  /// What those hold.
  int64 text_bytes() const { return text_bytes_; }
  int64 bytes() const { return (std::ssize(entries_) * int64{sizeof(Entry)}) + text_bytes_; }
  void limit_to(int64 bytes) { most_bytes_ = bytes; }
  /// While it is held, it drops nothing unread, however full it is.
  void hold(bool is_held);
  /// Takes back those from this number on, which nobody may have read.
  void truncate(uint64 number);
  /// Drops those that every reader has seen.
  void drop_read();

 private:
  friend EventReader;

  using KindBits = uint32;
  struct Trail {
    bool takes(EventKind kind) const { return ((kinds >> static_cast<int>(kind)) & 1) != 0; }
    uint64 end() const { return start + numbers.size(); }
    uint64 operator[](uint64 nth) const { return numbers[static_cast<int32>(nth - start)]; }
    /// For an event that leaves the log.
    void drop(uint64 number);

    std::optional<Id> id;
    KindBits kinds = 0;
    int32 readers = 0;
    uint64 start = 0;    ///< How many came before `numbers`.
    uint64 dropped = 0;  ///< How many have left the log. Some of those may still be in `numbers`.
    TArray<uint64> numbers;
  };

  Entry* append(const Entry& entry, const DamageType& type, const FString* effect);
  void drop_oldest();
  void drop_surplus();
  void release(const Entry& entry);
  /// Calls visit(trail) for each that takes this event.
  void for_each_trail(const Entry& entry, auto visit);
  Trail& join(std::optional<Id> id, KindBits kinds);
  void leave(Trail& trail);
  void count_kinds(const Trail& trail, int32 change);

  const Tick* now_;
  uint64 begin_ = 0;
  std::deque<Entry> entries_;
  InternTable<FString, FCaseSensitiveKeyFuncs> names_;
  TSparseArray<Event> wholes_;
  int64 text_bytes_ = 0;
  int64 most_bytes_ = std::numeric_limits<int64>::max();
  bool is_held_ = false;
  TSet<const EventReader*> readers_;
  std::array<int32, 32> wanted_{};  ///< By kind, how many trails take it.
  TArray<std::unique_ptr<Trail>> trails_of_all_;
  TMap<Id, TArray<std::unique_ptr<Trail>>> trails_by_id_;
  int32 views_ = 0;
  TMap<Id, uint64> newest_;  ///< Each monster's last event, while there is a view.
};

struct EventPage {
  TArray<uint64> numbers;  ///< In order.
  uint64 missed = 0;
};

/// Follows the log from now on. It must not outlive the log.
class EventReader {
 public:
  /// Without ids it reads every monster's events, and without kinds every kind.
  EventReader(EventLog& log, const std::optional<TArray<Id>>& ids,
              const std::optional<EventKinds>& kinds);
  /// For a view, which names its monsters each time that it reads.
  EventReader(EventLog& log, const EventKinds& kinds);
  EventReader(const EventReader&) = delete;
  EventReader& operator=(const EventReader&) = delete;
  ~EventReader();

  const EventLog& log() const { return *log_; }
  uint64 next() const { return next_; }
  int64 held_bytes() const {
    return int64{places_.Num()} * int64{sizeof(Place) + sizeof(EventLog::Trail)};
  }

  /// Up to so many of the events before number `end`, and how many it has missed.
  EventPage read(uint64 end, int32 most);

  // For a view.

  bool has_news() const { return places_[0].read < places_[0].trail->end(); }
  /// All that is new of these monsters. `missed` also counts others' events, which it cannot tell
  /// from theirs once they are gone.
  EventPage read_of(std::span<const Id> ids);
  /// Where it has no news, so that it holds nothing in the log.
  void skip() { next_ = log_->end(); }

 private:
  struct Place {
    EventLog::Trail* trail = nullptr;
    uint64 read = 0;  ///< How far it has come on it.

    /// Returns how many it has passed over.
    uint64 pass_dropped() {
      return read < trail->dropped ? trail->dropped - std::exchange(read, trail->dropped) : 0;
    }
  };

  EventLog* log_;
  uint64 next_;  ///< It wants none before this one.
  TArray<Place> places_;
  bool is_of_view_ = false;
};

}  // namespace lasthit
