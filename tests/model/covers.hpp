#pragma once

#include "tests/model/monster.hpp"

namespace lasthit::model {

/// Whether `actual` has all of `expected`. A result may carry more, but a monster or an effect may
/// not, but for its `motion`, of which the model knows nothing. Positions are 32-bit floats.
inline bool covers(const Json& actual, const Json& expected) {
  if (expected.is_number_float()) {
    return actual.is_number() && actual.get<float>() == expected.get<float>();
  }
  if (expected.is_array()) return actual.is_array() && std::ranges::equal(actual, expected, covers);
  if (!expected.is_object()) return actual == expected;
  const bool is_record = expected.contains("id") || expected.contains("name");
  if (is_record &&
      actual.size() - actual.count("motion") != expected.size() - expected.count("motion"))
    return false;
  if (expected.contains("data") && !expected.contains("code") &&
      member(actual, "data") != expected["data"])
    return false;
  for (const char* name : {"absorbed", "floored"}) {
    if (actual.contains(name) && !expected.contains(name)) return false;
  }
  for (auto item = expected.begin(); item != expected.end(); ++item) {
    if (!actual.contains(item.key()) || !covers(actual.at(item.key()), *item)) return false;
  }
  return true;
}

}  // namespace lasthit::model
