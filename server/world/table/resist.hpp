// A `resist` object in the form that hits read, and the sum of its members that meet one hit.
#pragma once

#include "server/world/table/damage_type.hpp"

namespace lasthit {

struct ResistSum {
  int64 percent = 0;
  int32 immunities = 0;  ///< Members of 100, which no weakness outweighs.

  static ResistSum of_member(int32 percent, int32 stacks = 1) {
    return {int64{percent} * stacks, percent == limits::full_resistance ? 1 : 0};
  }
  void add(const ResistSum& other, int32 times = 1) {
    percent += other.percent * times;
    immunities += other.immunities * times;
  }
  bool is_immunity() const { return percent >= limits::full_resistance || immunities > 0; }

  friend bool operator==(const ResistSum&, const ResistSum&) = default;
};

/// Objects that mean the same are equal: the members are sorted, and none is 0.
class ResistSet {
 public:
  ResistSet() = default;
  explicit ResistSet(const Resistances& given) {
    for (const auto& [type, percent] : given) {
      if (percent != 0) members_.Add({DamageType(type), percent});
    }
    members_.Sort([](const Member& a, const Member& b) { return a.type.name() < b.type.name(); });
  }

  bool is_empty() const { return members_.IsEmpty(); }
  Resistances resistances() const {
    Resistances all;
    for (const auto& [type, percent] : members_) all.Add({type.name(), percent});
    return all;
  }
  /// Calls visit(type, percent) for each member.
  void for_each(auto visit) const {
    for (const auto& [type, percent] : members_) visit(type, percent);
  }
  ResistSum against(const DamageType& hit, int32 stacks = 1) const {
    ResistSum sum;
    for (const auto& [type, percent] : members_) {
      if (type == hit || type == all_types) sum.add(ResistSum::of_member(percent, stacks));
    }
    return sum;
  }

  friend bool operator==(const ResistSet&, const ResistSet&) = default;
  friend uint32 GetTypeHash(const ResistSet& set) {  // NOLINT(readability-identifier-naming)
    uint32 hash = 0;
    for (const auto& [type, percent] : set.members_) {
      hash = HashCombine(HashCombine(hash, GetTypeHash(type)), static_cast<uint32>(percent));
    }
    return hash;
  }

 private:
  struct Member {
    DamageType type;
    int16 percent = 0;

    friend bool operator==(const Member&, const Member&) = default;
  };

  TArray<Member> members_;
};

}  // namespace lasthit
