// The game's own values, of a monster or of the world, in the order of their names' bytes.
#pragma once

#include <lasthit/proto/values.hpp>

#include "server/world/table/column.hpp"

namespace lasthit {

class DataTable {
 public:
  const Data& all() const { return members_; }
  /// Null if it is not set.
  const Datum* find(std::string_view name) const {
    const int32 place = place_of(name);
    return members_.IsValidIndex(place) && members_[place].name == name ? &members_[place]
                                                                        : nullptr;
  }
  /// Those that are set. The names must be as sorted_names gives them.
  Data only(const DataNames& names) const {
    Data found;
    for (const std::string& name : names) {
      if (const Datum* const datum = find(name)) found.Add(*datum);
    }
    return found;
  }
  /// How many members it would have after unset and set.
  int32 size_after(const DataNames& unset, const Data& set) const;

  void set(const Data& data) {
    if (members_.IsEmpty()) members_.Reserve(data.Num());
    for (const Datum& datum : data) {
      const int32 place = place_of(datum.name);
      if (members_.IsValidIndex(place) && members_[place].name == datum.name) {
        members_[place].value = datum.value;
      } else {
        members_.Insert(datum, place);
      }
    }
  }
  void unset(const DataNames& names) {
    for (const std::string& name : names) {
      if (find(name) != nullptr) members_.RemoveAt(place_of(name));
    }
  }

  friend bool operator==(const DataTable&, const DataTable&) = default;

 private:
  int32 place_of(std::string_view name) const {
    return static_cast<int32>(std::ranges::lower_bound(members_, name, {}, &Datum::name) -
                              members_.begin());
  }

  Data members_;
};

/// Each once.
inline DataNames sorted_names(DataNames names) {
  names.Sort();
  names.SetNum(static_cast<int32>(std::unique(names.begin(), names.end()) - names.begin()));
  return names;
}

inline int32 DataTable::size_after(const DataNames& unset, const Data& set) const {
  const DataNames gone = sorted_names(unset);
  const auto is_new = [&](const Datum& datum) {
    return find(datum.name) == nullptr || std::ranges::binary_search(gone, datum.name);
  };
  return members_.Num() - only(gone).Num() + static_cast<int32>(std::ranges::count_if(set, is_new));
}

class DataColumn {
 public:
  const DataTable& table(Slot slot) const {
    static const DataTable none;
    const DataTable* const found = tables_.find(slot);
    return found != nullptr ? *found : none;
  }
  const Data& get(Slot slot) const { return table(slot).all(); }
  /// The members that it does not name stay.
  void set(Slot slot, const Data& data) {
    if (!data.IsEmpty()) tables_.stored(slot).set(data);
  }
  void unset(Slot slot, const DataNames& names) {
    if (!get(slot).IsEmpty()) tables_.stored(slot).unset(names);
  }
  void remove(Slot slot, Slot last) { tables_.remove(slot, last); }

 private:
  OptionalColumn<DataTable> tables_;
};

}  // namespace lasthit
