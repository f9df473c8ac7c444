// Which monsters a request is about.
#pragma once

#include <lasthit/proto/monster.hpp>

namespace lasthit {

/// The `count` living monsters with the least HP. Ties go to the lower id.
struct Query {
  int32 count = 100;
};

}  // namespace lasthit
