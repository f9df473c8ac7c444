// The spellings of `kind` that monsters hold, so that a monster stores two bytes. Spellings that
// differ only in letter case form a family, which is what a query matches.
#pragma once

#include <lasthit/containers/string.hpp>

#include "server/world/intern_table.hpp"

namespace lasthit {

using KindId = uint16;

class KindTable {
 public:
  int32 size() const { return spellings_.size(); }
  int32 number_end() const { return spellings_.number_end(); }
  const FString& name(KindId kind) const { return spellings_[kind]; }
  KindId family(KindId kind) const { return static_cast<KindId>(family_of_[kind]); }
  /// How many monsters have exactly this spelling.
  int32 holders(const FString& kind) const { return spellings_.holders_of(kind); }

  TArray<KindId> families_named(const TArray<FString>& kinds) const {
    TArray<KindId> found;
    for (const FString& kind : kinds) {
      const int32 number = families_.find(kind);
      if (number != INDEX_NONE) found.Add(static_cast<KindId>(number));
    }
    return found;
  }
  /// A pass over every spelling.
  TArray<KindId> spellings_of(const TArray<KindId>& families) const {
    TArray<KindId> found;
    for (int32 kind = 0; kind < family_of_.Num(); ++kind) {
      if (families.IndexOfByKey(family_of_[kind]) >= 0) found.Add(static_cast<KindId>(kind));
    }
    return found;
  }

  KindId hold(const FString& kind) {
    const int32 number = spellings_.hold(kind);
    if (spellings_.holders(number) == 1) {
      family_of_.SetNum(number_end());
      family_of_[number] = families_.hold(kind);
    }
    return static_cast<KindId>(number);
  }
  void release(KindId kind) {
    if (spellings_.holders(kind) == 1) {
      families_.release(std::exchange(family_of_[kind], INDEX_NONE));
    }
    spellings_.release(kind);
  }

 private:
  InternTable<FString, FCaseSensitiveKeyFuncs> spellings_;
  InternTable<FString> families_;
  TArray<int32> family_of_;  ///< By spelling; INDEX_NONE for one that is not in use.
};

}  // namespace lasthit
