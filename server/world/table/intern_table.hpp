// Small numbers for the values in use. A value lives while somebody holds it, and its number is
// then reused, so the table never outgrows the most values that were in use at once.
#pragma once

#include <lasthit/containers/map.hpp>

namespace lasthit {

/// KeyFuncs decides which values are one.
template <typename T, typename KeyFuncs = DefaultKeyFuncs<T>>
class InternTable {
 public:
  int32 size() const { return entries_.Num(); }
  /// Every number is less than this.
  int32 number_end() const { return entries_.GetMaxIndex(); }
  /// INDEX_NONE if the value is not in use.
  int32 find(const T& value) const { return entries_.FindId(value).AsInteger(); }
  const T& operator[](int32 number) const { return entry(number).Key; }
  int32 holders(int32 number) const { return entry(number).Value; }
  int32 holders_of(const T& value) const {
    const int32 number = find(value);
    return number == INDEX_NONE ? 0 : holders(number);
  }

  int32 hold(const T& value) {
    FSetElementId id = entries_.FindId(value);
    if (!id.IsValidId()) id = entries_.Add({value, 0});
    ++entries_[id].Value;
    return id.AsInteger();
  }
  void hold_again(int32 number) { ++entries_[FSetElementId::FromInteger(number)].Value; }
  void release(int32 number) {
    const auto id = FSetElementId::FromInteger(number);
    if (--entries_[id].Value == 0) entries_.Remove(id);
  }

 private:
  using Entry = TPair<T, int32>;

  const Entry& entry(int32 number) const { return entries_[FSetElementId::FromInteger(number)]; }

  TSet<Entry, TDefaultMapKeyFuncs<T, int32, KeyFuncs>> entries_;
};

}  // namespace lasthit
