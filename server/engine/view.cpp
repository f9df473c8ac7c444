#include "server/engine/view.hpp"

namespace lasthit {
namespace {

/// Unlike an assignment, it leaves no slack.
template <typename T>
void copy_exactly(std::span<const T> from, TArray<T>& to) {
  to.Reset();
  to.Reserve(static_cast<int32>(from.size()));
  to.Append(from.data(), std::ssize(from));
}

/// Finds a slot's place in a list. Most rows keep their order, so it first tries the place after
/// the last one found.
class PlaceFinder {
 public:
  PlaceFinder(const TArray<Slot>& slots, int32 world_size)
      : slots_(&slots), world_size_(world_size) {}

  int32 find(Slot slot) {
    const auto is_at = [&](int32 at) { return at < slots_->Num() && (*slots_)[at] == slot; };
    if (is_at(next_)) return next_++;
    thread_local TArray<int32> by_slot;  // It is never cleared, so each place is checked.
    if (!std::exchange(is_filled_, true)) {
      by_slot.SetNum(std::max(by_slot.Num(), world_size_));
      for (int32 at = 0; at < slots_->Num(); ++at) {
        if ((*slots_)[at] != INDEX_NONE) by_slot[(*slots_)[at]] = at;
      }
    }
    if (!is_at(by_slot[slot])) return INDEX_NONE;
    next_ = by_slot[slot];
    return next_++;
  }

 private:
  const TArray<Slot>* slots_;
  int32 world_size_;
  int32 next_ = 0;
  bool is_filled_ = false;
};

}  // namespace

View::View(World& world, const Subscribe& request)
    : monsters_(&world.monsters()),
      queries_(&world.queries()),
      query_(world.queries().hold(request.query, request.delta ? Sorting::Any : Sorting::ByRank)),
      reader_(world, request.fields),
      events_(request.kinds ? std::make_unique<EventReader>(world.events(), *request.kinds)
                            : nullptr) {}

const ViewDelta& View::refresh() {
  thread_local std::pair<ViewDelta, TArray<Fate>> scratch;
  auto& [delta, fates] = scratch;
  follow_changes(fates);
  const std::span<const Slot> slots = query_->answer();
  delta.left.Reset();
  delta.places_before.Reset();
  delta.places_before.AddUninitialized(static_cast<int32>(slots.size()));
  delta.is_reordered = !std::ranges::equal(slots, slots_);
  if (delta.is_reordered) {
    compare(slots, fates, delta);
  } else {
    for (int32 at = 0; int32 & place : delta.places_before) {
      place = fates.GetData()[at] == Fate::Same ? at : INDEX_NONE;
      ++at;
    }
  }
  delta.new_rows = static_cast<int32>(std::ranges::count(delta.places_before, INDEX_NONE));
  delta.events = read_events(delta.left);
  revision_ = monsters_->revision();
  return delta;
}

/// Takes these slots in place of the old ones.
void View::compare(std::span<const Slot> slots, TArray<Fate>& fates, ViewDelta& delta) {
  thread_local TArray<Mark> spare;
  TArray<Mark>& marks = spare;
  marks.Reset();
  PlaceFinder places(slots_, monsters_->size());
  for (int32 at = 0; const Slot slot : slots) {
    const int32 before = places.find(slot);
    const bool is_same =
        before != INDEX_NONE && std::exchange(fates[before], Fate::Kept) == Fate::Same;
    marks.Add(before != INDEX_NONE ? marks_[before]
                                   : Mark{monsters_->columns().id[slot], reader_.checksum(slot)});
    delta.places_before[at++] = is_same ? before : INDEX_NONE;
  }
  for (int32 at = 0; at < fates.Num(); ++at) {
    if (fates[at] != Fate::Kept) delta.left.Add(marks_[at].id);
  }
  copy_exactly(slots, slots_);
  copy_exactly<Mark>(marks, marks_);
}

EventPage View::read_events(const TArray<Id>& left) {
  if (!events_) return {};
  if (!events_->has_news()) {
    events_->skip();
    return {};
  }
  TArray<Id> ids = left;
  ids.Reserve(left.Num() + marks_.Num());
  for (const Mark& mark : marks_) ids.Add(mark.id);
  return events_->read_of(ids);
}

/// Finds each old row's monster again, and whether its fields still are what they were.
void View::follow_changes(TArray<Fate>& fates) {
  // Past so many, to look at each row is cheaper. All views share the reading of the changes.
  const int64 most_changes =
      std::min<int64>(int64{16} * slots_.Num() * queries_->size(), ChangeLog::capacity);
  const ChangeSet* const changes =
      revision_ && most_changes > 0
          ? monsters_->changes().since(*revision_, static_cast<int32>(most_changes))
          : nullptr;
  const Moves moves =
      reader_.has_position() || reader_.has_motion() ? Moves::Included : Moves::Ignored;
  const bool shows_steps = reader_.has_position() && changes != nullptr && changes->has_steps();
  const auto is_untouched = [&](Slot slot) {
    return changes != nullptr && slot != INDEX_NONE && !changes->has(slot, moves) &&
           !(shows_steps && monsters_->columns().pos.is_moving(slot));
  };
  fates.Reset();
  fates.AddZeroed(slots_.Num());
  for (int32 at = 0; at < slots_.Num(); ++at) {
    Slot& slot = slots_.GetData()[at];
    if (is_untouched(slot)) continue;
    slot = monsters_->find_living(marks_[at].id);
    if (slot == INDEX_NONE) continue;
    const uint64 checksum = reader_.checksum(slot);
    if (std::exchange(marks_[at].checksum, checksum) != checksum) fates[at] = Fate::Changed;
  }
}

uint64 View::checksum() const {
  uint64 sum = 0;
  for (uint64 weight = 1; const Mark& mark : marks_) sum += mark.checksum * (weight += 2);
  return sum;
}

int64 View::held_bytes() const {
  return int64{sizeof(View)} + (int64{sizeof(Slot) + sizeof(Mark)} * marks_.Max()) +
         reader_.held_bytes() + (query_->held_bytes() / query_.use_count());
}

}  // namespace lasthit
