#include "server/world/index/spatial_grid.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "server/world/index/simd_filter.hpp"

namespace lasthit {
namespace {

constexpr int32 monsters_per_cell = 16;
constexpr int32 fewest_monsters = 256;
constexpr int32 fewest_among_walkers = 4'096;
constexpr int32 sample_size = 128;

/// Rounds down. A cast does that for less than std::floor costs on plain x86-64.
int64 cell_at(double cells) {
  const auto whole = static_cast<int64>(cells);
  return whole - static_cast<int64>(cells < static_cast<double>(whole));
}

double quantile(TArray<double> values, int32 tenths) {
  values.Sort();
  return values[values.Num() * tenths / 10];
}

double spread_along(const TArray<Position>& sample, float Position::* axis) {
  TArray<double> values;
  for (const Position& pos : sample) values.Add(pos.*axis);
  return quantile(values, 9) - quantile(values, 1);
}

/// The median, over the sample, of the squared distance to the nearest other place in it.
double typical_gap_squared(const TArray<Position>& sample) {
  TArray<double> gaps;
  for (const Position& pos : sample) {
    double least = 1e30;
    for (const Position& other : sample) {
      if (other != pos) least = std::min(least, distance_squared(pos, other));
    }
    gaps.Add(least);
  }
  return quantile(gaps, 5);
}

}  // namespace

void SpatialGrid::slot_added(Slot slot) {
  if (buckets_.IsEmpty()) return;
  places_.Emplace();
  enter(slot, columns_->pos.get(slot));
}

void SpatialGrid::slot_removed(Slot slot) {
  if (buckets_.IsEmpty()) return;
  const Slot last = columns_->size() - 1;
  leave(slot);
  if (slot != last) buckets_[places_[last].bucket][places_[last].index].slot = slot;
  places_.RemoveAtSwap(slot);
}

void SpatialGrid::slot_moved(Slot slot, Position to) {
  if (buckets_.IsEmpty()) return;
  if (const Place place = places_[slot]; place.bucket == bucket_of(to)) {
    buckets_[place.bucket][place.index].pos = to;
  } else {
    leave(slot);
    enter(slot, to);
  }
}

bool SpatialGrid::scans() const {
  const int32 size = columns_->size();
  return size < fewest_monsters ||
         (size < fewest_among_walkers && 4 * columns_->pos.moving_count() > size);
}

std::optional<std::span<const Slot>> SpatialGrid::within(const Sphere& sphere, int32 most) {
  const bool by_scan = scans();
  if (!(by_scan ? gather_by_scan(sphere, most) : gather_from_cells(sphere, most)))
    return std::nullopt;
  const PositionColumn& positions = columns_->pos;
  if (!by_scan && positions.moving_count() == 0) return found_;

  work_since_ += int64{8} * found_.Num();
  for (const Slot slot : found_) positions.prefetch(slot);
  Slot* end = found_.GetData();
  for (const Slot slot : found_) {
    *end = slot;
    end += static_cast<int>(sphere.holds(positions.get(slot)));
  }
  return std::span<const Slot>(found_.GetData(), end);
}

bool SpatialGrid::gather_by_scan(const Sphere& sphere, int32 most) {
  const Shell shell{sphere.centre, 0, sphere.radius_squared()};
  found_.Reset();
  scan(
      *columns_, [&](Block block) { filter_distance(*columns_, shell, block); },
      [&](Slot slot) { found_.Add(slot); }, longest_block);
  return found_.Num() <= most;
}

bool SpatialGrid::gather_from_cells(const Sphere& exact, int32 most) {
  constexpr int64 entries_a_catch = 24;  // As many as can be looked at while one is followed.
  review();
  if (work_since_ > entries_a_catch * columns_->pos.moving_count()) catch_up();
  const double blur = columns_->pos.blur_since(caught_up_at_);
  const Sphere sphere{exact.centre, blur > 0 ? (exact.radius + blur) * (1 + 1e-9) : exact.radius};
  const int32 size = columns_->size();
  most = std::min(most, size / 4);
  int32 candidates = size;
  if (choose_buckets(sphere, most)) {
    candidates = 0;
    for (const Bucket* bucket : chosen_) candidates += bucket->Num();
  }
  work_until_review_ -= std::min(candidates, most) + chosen_.Num();
  work_since_ += candidates > most ? size / 4 : candidates;
  if (candidates > most) return false;

  // In a large world these are cache misses, so all are asked for before any is needed.
  for (const Bucket* bucket : chosen_) {
    for (int32 at = 0; at < bucket->Num(); at += 4) Detail::Prefetch(&(*bucket)[at]);
  }
  found_.Reset();
  found_.AddUninitialized(candidates);
  Slot* end = found_.GetData();
  for (const Bucket* bucket : chosen_) {
    for (const Entry& entry : *bucket) {
      *end = entry.slot;
      end += static_cast<int>(sphere.holds(entry.pos));
    }
  }
  found_.SetNum(static_cast<int32>(end - found_.GetData()));
  return true;
}

double SpatialGrid::radius_holding(int32 count) {
  review();
  return std::sqrt(count / (std::numbers::pi * monsters_per_cell)) / layout_.cells_per_unit;
}

SpatialGrid::Layout SpatialGrid::fitting_layout() const {
  // Steps of the golden ratio fall in with no pattern that a game may have spawned in.
  const int32 size = columns_->size();
  TArray<Position> sample;
  for (int32 n = 0; n < sample_size; ++n) {
    sample.Add(columns_->pos.get(static_cast<Slot>(std::fmod(n * std::numbers::phi, 1) * size)));
  }
  // The plane changes only for a clearly better one. In a cube, chance would choose it.
  std::array<Axis, 3> axes{layout_.across, layout_.down, layout_.unused};
  for (const std::size_t at : {1U, 0U}) {
    if (2 * spread_along(sample, axes[at]) < spread_along(sample, axes[2])) {
      std::swap(axes[at], axes[2]);
    }
  }
  for (Position& pos : sample) pos.*axes[2] = 0;

  // Among random points at density d, half have a neighbour within sqrt(ln 2 / (pi d)).
  const double density =
      std::numbers::ln2 / (std::numbers::pi * typical_gap_squared(sample)) * size / sample_size;
  return {axes[0], axes[1], axes[2], std::min(std::sqrt(density / monsters_per_cell), 1e6)};
}

/// Builds the grid anew if the world has changed its size or shape by much. It looks only when the
/// queries since the last look have cost more than a build would.
void SpatialGrid::review() {
  const int32 size = columns_->size();
  const bool resized = size / 2 > built_for_ || size < built_for_ / 4;
  if (!resized && work_until_review_ > 0) return;
  work_until_review_ = 1'000'000 + (int64{16} * size);
  const Layout fitting = fitting_layout();
  const double scale = fitting.cells_per_unit / layout_.cells_per_unit;
  const bool same_plane = fitting.unused == layout_.unused;
  if (!resized && same_plane && scale > 0.5 && scale < 2) return;

  layout_ = fitting;
  built_for_ = size;
  const auto count = static_cast<int32>(std::bit_ceil(static_cast<uint32>(size / 8)));
  row_length_ = static_cast<int64>(std::sqrt(count)) | 1;
  buckets_.Empty(count);
  buckets_.SetNum(count);
  places_.SetNum(size);
  for (Slot slot = 0; slot < size; ++slot) enter(slot, columns_->pos.get(slot));
  caught_up_at_ = columns_->pos.drift();
}

void SpatialGrid::catch_up() {
  const PositionColumn& positions = columns_->pos;
  work_since_ = 0;
  if (positions.blur_since(std::exchange(caught_up_at_, positions.drift())) == 0) return;
  positions.catch_up();
  positions.for_each_moving([&](Slot slot) { slot_moved(slot, positions.axes().get(slot)); });
}

int32 SpatialGrid::bucket_at(int64 column, int64 row) const {
  const uint64 along = static_cast<uint64>(row) * static_cast<uint64>(row_length_);
  return static_cast<int32>((along + static_cast<uint64>(column)) & (buckets_.size() - 1));
}

int32 SpatialGrid::bucket_of(Position pos) const {
  return bucket_at(cell_at(pos.*layout_.across * layout_.cells_per_unit),
                   cell_at(pos.*layout_.down * layout_.cells_per_unit));
}

void SpatialGrid::enter(Slot slot, Position pos) {
  const int32 bucket = bucket_of(pos);
  places_[slot] = {bucket, buckets_[bucket].Add({pos, slot})};
}

void SpatialGrid::leave(Slot slot) {
  const Place place = places_[slot];
  Bucket& bucket = buckets_[place.bucket];
  places_[bucket.Last().slot] = place;
  bucket.RemoveAtSwap(place.index);
  if (bucket.GetSlack() > 64 + (3 * bucket.Num())) bucket.Shrink();  // A crowd has moved on.
}

/// False if the sphere is so wide that it would meet some bucket twice, or more than `most` of
/// them.
bool SpatialGrid::choose_buckets(const Sphere& sphere, int32 most) {
  chosen_.Reset();
  // A little more than the radius, since the exact test rounds.
  const double reach = sphere.radius * (1 + 1e-9);
  const int64 most_cells = std::min(row_length_, buckets_.Num() / row_length_);
  const double cells = 2 * reach * layout_.cells_per_unit;
  if (cells + 3 > static_cast<double>(most_cells) || cells * cells > most) return false;

  const auto cell = [&](Axis axis, double offset) {
    return cell_at((sphere.centre.*axis + offset) * layout_.cells_per_unit);
  };
  const int64 first_column = cell(layout_.across, -reach);
  const int64 last_column = cell(layout_.across, reach);
  const int64 last_row = cell(layout_.down, reach);
  for (int64 row = cell(layout_.down, -reach); row <= last_row; ++row) {
    for (int64 column = first_column; column <= last_column; ++column) {
      chosen_.Add(&buckets_[bucket_at(column, row)]);
    }
  }
  return true;
}

}  // namespace lasthit
