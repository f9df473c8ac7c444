// Finds the monsters in a sphere without looking at the rest.
//
// Square cells cover the plane of the two axes along which the monsters spread most. Their size
// comes from a sample of the monsters, since a game's unit may be a centimetre or a mile. Rows of
// cells are wound round a ring of buckets, so the world needs no bounds: far-off cells share a
// bucket, and the exact test tells their monsters apart.
//
// The grid is built when it is first asked, and from then on follows each change in O(1), but not
// the walkers' steps. Like a scan, it widens the sphere by how far they can have strayed, and it
// catches up with them once its queries have cost as much as that does.
#pragma once

#include "server/world/index/geometry.hpp"
#include "server/world/table/columns.hpp"

namespace lasthit {

class SpatialGrid {
 public:
  explicit SpatialGrid(const Columns& columns) : columns_(&columns) {}

  /// Call this one after the columns have changed, and the next one before.
  void slot_added(Slot slot);
  void slot_removed(Slot slot);
  void slot_moved(Slot slot, Position to);

  /// Whether the world is so small, or so small for its walkers, that a scan beats any cells.
  bool scans() const;
  /// The slots inside the sphere, waiting monsters included, until the next call. Nothing if a scan
  /// with the query's other conditions would be quicker, or if it would mean looking at more than
  /// `most`.
  std::optional<std::span<const Slot>> within(const Sphere& sphere,
                                              int32 most = std::numeric_limits<int32>::max());
  /// A radius that holds about this many monsters, where they stand as densely as most do. It needs
  /// the cells.
  double radius_holding(int32 count);

 private:
  using Axis = float Position::*;
  struct Entry {
    Position pos;
    Slot slot = 0;
  };
  using Bucket = TArray<Entry>;
  struct Place {
    int32 bucket = 0;
    int32 index = 0;
  };
  struct Layout {
    Axis across = &Position::x;
    Axis down = &Position::y;
    Axis unused = &Position::z;
    double cells_per_unit = 1;
  };

  Layout fitting_layout() const;
  void review();
  void catch_up();
  /// These two put in `found_` all that may be inside, or return false if those are too many.
  bool gather_by_scan(const Sphere& sphere, int32 most);
  bool gather_from_cells(const Sphere& exact, int32 most);
  int32 bucket_at(int64 column, int64 row) const;
  int32 bucket_of(Position pos) const;
  void enter(Slot slot, Position pos);
  void leave(Slot slot);
  bool choose_buckets(const Sphere& sphere, int32 most);

  const Columns* columns_;
  Layout layout_;
  TArray<Bucket> buckets_;  ///< A power of two, or none until it is built.
  int64 row_length_ = 1;
  TArray<Place> places_;     ///< By slot.
  double caught_up_at_ = 0;  ///< The walkers' drift then.
  int64 work_since_ = 0;     ///< Of the queries since, in entries looked at.
  int32 built_for_ = 0;
  int64 work_until_review_ = 0;

  TArray<const Bucket*> chosen_;
  TArray<Slot> found_;
};

}  // namespace lasthit
