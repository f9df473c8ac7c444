#include "server/world/index/kd_tree.hpp"

namespace lasthit {
namespace {

constexpr int32 points_a_leaf = 8;
constexpr std::array all_axes{&Position::x, &Position::y, &Position::z};

}  // namespace

KdTree::KdTree(TArray<Point> points) : points_(MoveTemp(points)) {
  if (!points_.IsEmpty()) add_node(0, points_.Num());
}

std::optional<Position> KdTree::nearest(const Sphere& sphere, Id asker) {
  Search search{sphere.centre, asker, {sphere.radius_squared(), std::numeric_limits<Id>::max()}};
  if (!nodes_.IsEmpty()) search_node(0, search);
  return search.found;
}

KdTree::Rank KdTree::Node::best_rank(Position centre) const {
  const auto within = [](float value, float low, float high) {
    return std::min(std::max(value, low), high);
  };
  const Position closest{within(centre.x, least.x, most.x), within(centre.y, least.y, most.y),
                         within(centre.z, least.z, most.z)};
  return {distance_squared(closest, centre), least_id};
}

int32 KdTree::add_node(int32 first, int32 count) {
  Node node{first, count, points_[first].pos, points_[first].pos, points_[first].id};
  for (const auto& [pos, id] : points_of(node)) {
    for (const auto axis : all_axes) {
      node.least.*axis = std::min(node.least.*axis, pos.*axis);
      node.most.*axis = std::max(node.most.*axis, pos.*axis);
    }
    node.least_id = std::min(node.least_id, id);
  }
  return nodes_.Add(node);
}

/// Across its longest side. A crowd on one spot is split by id.
void KdTree::split(int32 number) {
  const Node node = nodes_[number];
  const auto axis =
      std::ranges::max(all_axes, {}, [&](auto it) { return node.most.*it - node.least.*it; });
  const std::span<Point> points = points_of(node);
  const int32 half = node.count / 2;
  std::ranges::nth_element(points, points.begin() + half, {},
                           [axis](const Point& it) { return std::pair(it.pos.*axis, it.id); });
  const int32 children = add_node(node.first, half);
  add_node(node.first + half, node.count - half);
  nodes_[number].children = children;
}

void KdTree::search_node(int32 number, Search& search) {
  if (nodes_[number].count <= points_a_leaf) {
    for (const auto& [pos, id] : points_of(nodes_[number])) {
      const Rank rank{distance_squared(pos, search.centre), id};
      if (rank < search.rank && id != search.asker) {
        search.rank = rank;
        search.found = pos;
      }
    }
    return;
  }
  if (nodes_[number].children == INDEX_NONE) split(number);
  const int32 children = nodes_[number].children;
  const std::array ranks{nodes_[children].best_rank(search.centre),
                         nodes_[children + 1].best_rank(search.centre)};
  const std::size_t nearer = ranks[1] < ranks[0] ? 1 : 0;
  for (const std::size_t side : {nearer, 1 - nearer}) {
    if (ranks[side] < search.rank) search_node(children + static_cast<int32>(side), search);
  }
}

}  // namespace lasthit
