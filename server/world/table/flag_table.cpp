#include "server/world/table/flag_table.hpp"

#include <bit>
#include <lasthit/proto/limits.hpp>

namespace lasthit {

FlagTable::FlagTable() {
  const UEnum& built_in = *StaticEnum<Flag>();
  for (int32 index = 0; index < built_in.NumEnums(); ++index) {
    names_.Add(built_in.GetNameStringByIndex(index));
  }
}

bool FlagTable::declare(const FString& name) {
  if (names_.Num() < limits::flags) names_.AddUnique(name);
  return names_.Contains(name);
}

FlagBits FlagTable::bits_of(const FlagNames& names) const {
  FlagBits bits = 0;
  for (const FString& name : names) {
    const int32 index = names_.Find(name);
    Detail::Check(index != INDEX_NONE, "FlagTable", "an unknown flag reached the world");
    bits |= FlagBits{1} << index;
  }
  return bits;
}

FlagNames FlagTable::names_of(FlagBits bits) const {
  FlagNames names;
  for (; bits != 0; bits &= bits - 1) names.Add(names_[std::countr_zero(bits)]);
  return names;
}

}  // namespace lasthit
