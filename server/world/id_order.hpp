// The ids in rising order, for `list`. An id above all others is appended. Every other change is
// only noted, and the notes are merged in when the order is read or they have grown numerous.
#pragma once

#include <lasthit/proto/monster.hpp>
#include <span>

namespace lasthit {

class IdOrder {
 public:
  void add(Id id);
  void remove(Id id) { toggle(id); }
  /// The ids above `after`, or all of them. Valid until the next change.
  std::span<const Id> after(std::optional<Id> after);

 private:
  void toggle(Id id);
  void merge();

  TArray<Id> sorted_;
  /// An id is present if it stands an odd number of times in sorted_ and toggled_ together.
  TArray<Id> toggled_;
};

}  // namespace lasthit
