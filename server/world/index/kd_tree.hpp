// Finds the nearest of a fixed set of monsters, however they are spread. A node is split when a
// search first enters it, so a few searches cost little more than one look at everyone.
#pragma once

#include "server/world/index/geometry.hpp"

namespace lasthit {

class KdTree {
 public:
  struct Point {
    Position pos;
    Id id = 0;
  };

  explicit KdTree(TArray<Point> points);

  /// The nearest in the sphere to its centre, but for the one that asks. Ties go to the lower id.
  std::optional<Position> nearest(const Sphere& sphere, Id asker);

 private:
  /// What points are ranked by: the squared distance, and then the id.
  using Rank = std::pair<double, Id>;
  struct Node {
    /// No point in it comes before this.
    Rank best_rank(Position centre) const;

    int32 first = 0;
    int32 count = 0;
    Position least;
    Position most;
    Id least_id = 0;
    int32 children = INDEX_NONE;  ///< The first of two.
  };
  struct Search {
    Position centre;
    Id asker = 0;
    Rank rank;
    std::optional<Position> found;
  };

  std::span<Point> points_of(const Node& node) {
    return {points_.GetData() + node.first, static_cast<std::size_t>(node.count)};
  }
  int32 add_node(int32 first, int32 count);
  void split(int32 number);
  void search_node(int32 number, Search& search);

  TArray<Point> points_;
  TArray<Node> nodes_;
};

}  // namespace lasthit
