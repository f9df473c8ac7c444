// Small numbers for the names in use, such as those of names and effects. Spellings that differ
// only in letter case form a family, which is what a request matches.
#pragma once

#include <lasthit/containers/string.hpp>

#include "server/world/table/intern_table.hpp"

namespace lasthit {

template <typename Number>
class SpellingTable {
 public:
  int32 size() const { return spellings_.size(); }
  int32 number_end() const { return spellings_.number_end(); }
  const FString& name(Number number) const { return spellings_[number]; }
  Number family(Number number) const { return static_cast<Number>(family_of_[number]); }
  /// How many hold exactly this spelling.
  int32 holders(const FString& name) const { return spellings_.holders_of(name); }

  /// INDEX_NONE if no spelling of it is in use.
  int32 find_family(const FString& name) const { return families_.find(name); }
  TArray<Number> families_named(const TArray<FString>& names) const {
    TArray<Number> found;
    for (const FString& name : names) {
      const int32 number = families_.find(name);
      if (number != INDEX_NONE) found.Add(static_cast<Number>(number));
    }
    return found;
  }
  /// A pass over every spelling.
  TArray<Number> spellings_of(const TArray<Number>& families) const {
    TArray<Number> found;
    for (int32 number = 0; number < family_of_.Num(); ++number) {
      if (families.IndexOfByKey(family_of_[number]) >= 0) found.Add(static_cast<Number>(number));
    }
    return found;
  }

  Number hold(const FString& name) {
    const int32 number = spellings_.hold(name);
    if (spellings_.holders(number) == 1) {
      family_of_.SetNum(number_end());
      family_of_[number] = families_.hold(name);
    }
    return static_cast<Number>(number);
  }
  void hold_again(Number number) { spellings_.hold_again(number); }
  void release(Number number) {
    if (spellings_.holders(number) == 1) {
      families_.release(std::exchange(family_of_[number], INDEX_NONE));
    }
    spellings_.release(number);
  }

 private:
  InternTable<FString, FCaseSensitiveKeyFuncs> spellings_;
  InternTable<FString> families_;
  TArray<int32> family_of_;  ///< By spelling; INDEX_NONE for one that is not in use.
};

}  // namespace lasthit
