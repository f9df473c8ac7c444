// The combat log: the newest events that some reader has yet to see. It is off while there is none.
#pragma once

#include <deque>
#include <lasthit/proto/view.hpp>

#include "server/world/damage_type.hpp"
#include "server/world/intern_table.hpp"

namespace lasthit {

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

  bool is_on() const { return is_on_; }
  /// Events are numbered from 0. These are the oldest that is kept, and the next to come.
  uint64 begin() const { return begin_; }
  uint64 end() const { return begin_ + entries_.size(); }
  Id monster_of(uint64 number) const { return entries_[number - begin_].id; }
  Event operator[](uint64 number) const;

  /// Drops those before this number. Without one, it drops all and turns off.
  void keep_from(std::optional<uint64> oldest_unread);
  /// Null while it is off. The entry can be completed until the end of the hit that caused it.
  Entry* add(const Entry& entry, const DamageType& type = {}, const FString* effect = nullptr) {
    return is_on_ ? &append(entry, type, effect) : nullptr;
  }

 private:
  Entry& append(const Entry& entry, const DamageType& type, const FString* effect);
  void drop_oldest();

  const Tick* now_;
  bool is_on_ = false;
  uint64 begin_ = 0;
  std::deque<Entry> entries_;
  InternTable<FString, FCaseSensitiveKeyFuncs> names_;
};

}  // namespace lasthit
