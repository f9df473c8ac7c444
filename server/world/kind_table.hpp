// The spellings of `kind` that monsters hold, so that a monster stores two bytes.
#pragma once

#include "server/world/columns.hpp"
#include "server/world/name_table.hpp"

namespace lasthit {

class KindTable {
 public:
  int32 size() const { return spellings_.size(); }
  bool has_spelling(const FString& kind) const { return spellings_.find(kind) != INDEX_NONE; }
  const FString& name(KindId kind) const { return spellings_.name(kind); }

  KindId hold(const FString& kind) { return static_cast<KindId>(spellings_.hold(kind)); }
  void release(KindId kind) { spellings_.release(kind); }

 private:
  NameTable<FCaseSensitiveKeyFuncs> spellings_;
};

}  // namespace lasthit
