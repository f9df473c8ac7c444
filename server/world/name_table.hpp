// Small numbers for the names in use. A name lives while somebody holds it, and its number is
// then reused, so the table never outgrows the most names that were in use at once.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/containers/string.hpp>

namespace lasthit {

/// KeyFuncs decides whether letter case makes two names.
template <typename KeyFuncs>
class NameTable {
 public:
  int32 size() const { return entries_.Num(); }
  /// Every number is less than this.
  int32 number_end() const { return entries_.GetMaxIndex(); }
  /// INDEX_NONE if the name is not in use.
  int32 find(FStringView name) const { return entries_.FindId(name).AsInteger(); }
  const FString& name(int32 number) const { return entry(number).Key; }
  int32 holders(int32 number) const { return entry(number).Value; }

  int32 hold(const FString& name) {
    FSetElementId id = entries_.FindId(name);
    if (!id.IsValidId()) id = entries_.Add({name, 0});
    ++entries_[id].Value;
    return id.AsInteger();
  }
  void release(int32 number) {
    const auto id = FSetElementId::FromInteger(number);
    if (--entries_[id].Value == 0) entries_.Remove(id);
  }

 private:
  using Entry = TPair<FString, int32>;

  const Entry& entry(int32 number) const { return entries_[FSetElementId::FromInteger(number)]; }

  TSet<Entry, TDefaultMapKeyFuncs<FString, int32, KeyFuncs>> entries_;
};

}  // namespace lasthit
