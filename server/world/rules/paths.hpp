// The world's named paths.
#pragma once

#include <map>

#include "server/world/table/route.hpp"

namespace lasthit {

class Paths {
 public:
  using Table = std::map<std::string, std::shared_ptr<const Route>, std::less<>>;

  const Table& all() const { return by_name_; }
  int32 size() const { return static_cast<int32>(by_name_.size()); }
  int32 point_count() const { return points_; }
  /// Null if there is none.
  std::shared_ptr<const Route> find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
  }
  /// Nothing but a Walk may keep what `find` gives.
  bool is_in_use(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() && found->second.use_count() > 1;
  }

  void set(const std::string& name, const TArray<Position>& points) {
    remove(name);
    by_name_.emplace(name, std::make_shared<Route>(points, name));
    points_ += points.Num();
  }
  bool remove(const std::string& name) {
    const auto removed = by_name_.extract(name);
    if (removed) points_ -= removed.mapped()->points().Num();
    return !removed.empty();
  }

 private:
  Table by_name_;
  int32 points_ = 0;
};

}  // namespace lasthit
