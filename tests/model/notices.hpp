// Notifications in a form that can be compared, where the protocol leaves their order free.
#pragma once

#include "tests/model/covers.hpp"

namespace lasthit::model {

inline bool has_lower_id(const Json& a, const Json& b) { return a.at("id") < b.at("id"); }

inline Json sorted_by_id(Json::array_t rows) {
  std::ranges::sort(rows, has_lower_id);
  return rows;
}

/// Takes a notification's `params`.
inline Json in_fixed_order(Json notice) {
  if (notice.contains("set")) {
    notice["set"] = sorted_by_id(notice["set"]);
    std::sort(notice["gone"].begin(), notice["gone"].end());
  }
  return notice;
}

inline std::map<Int, Json> by_id(const Json& rows) {
  std::map<Int, Json> map;
  for (const Json& row : rows) map[row.at("id").get<Int>()] = row;
  return map;
}

/// `set` and `gone`, by rising id, or null if there is no difference.
inline Json changes_between(const Json& before, const Json& after) {
  Json changes = {{"set", Json::array()}, {"gone", Json::array()}};
  std::map<Int, Json> left = by_id(before);
  for (const auto& [id, row] : by_id(after)) {
    if (!covers(left[id], row)) changes["set"].push_back(row);
    left.erase(id);
  }
  for (const auto& [id, row] : left) changes["gone"].push_back(id);
  return changes["set"].empty() && changes["gone"].empty() ? Json() : changes;
}

/// By rising id.
inline Json with_changes(const Json& rows, const Json& changes) {
  std::map<Int, Json> map = by_id(changes.at("set"));
  map.merge(by_id(rows));
  for (const Json& id : changes.at("gone")) map.erase(id.get<Int>());
  Json after = Json::array();
  for (const auto& [id, row] : map) after.push_back(row);
  return after;
}

}  // namespace lasthit::model
