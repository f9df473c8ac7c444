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

/// Finds a slot's place in a list. Most rows keep their order, so it first tries the places after
/// the last one found.
class PlaceFinder {
 public:
  PlaceFinder(const TArray<Slot>& slots, int32 world_size)
      : slots_(&slots), world_size_(world_size) {}

  int32 find(Slot slot) {
    const auto is_at = [&](int32 at) { return at < slots_->Num() && (*slots_)[at] == slot; };
    if (is_at(next_)) return next_++;
    if (is_at(next_ + 1)) return (next_ += 2) - 1;
    if (searches_left_-- > 0) return slots_->Find(slot);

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
  int32 searches_left_ = 6;  ///< A few are cheaper than an index.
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
  thread_local ViewDelta shared;
  ViewDelta& delta = shared;
  query_->prefetch();
  prefetch_items(marks_);
  find_suspects(delta.fresh);
  const std::span<const Slot> slots = query_->answer();
  delta.fresh.RemoveAll([this](int32 place) { return !has_changed(place); });
  delta.left.Reset();
  delta.is_reordered = !std::ranges::equal(slots, slots_);
  if (delta.is_reordered) reorder(slots, delta);
  delta.events = read_events(delta.left);
  revision_ = monsters_->revision();
  return delta;
}

void View::prefetch(int32 turns_away) const {
  if (turns_away == 3) return prefetch_bytes(this, sizeof(View));
  if (turns_away == 1) return query_->prefetch();
  prefetch_bytes(query_.get(), sizeof(StandingQuery));
  prefetch_items(slots_);
  prefetch_items(marks_);
}

/// Takes these slots in place of the old ones. `delta.fresh` starts as the old rows that changed.
void View::reorder(std::span<const Slot> slots, ViewDelta& delta) {
  enum class Fate : uint8 { Same, Changed, Kept };
  thread_local std::pair<TArray<Mark>, TArray<Fate>> scratch;
  auto& [marks, fates] = scratch;
  fates.Reset();
  fates.AddZeroed(slots_.Num());
  for (const int32 place : delta.fresh) fates[place] = Fate::Changed;
  delta.fresh.Reset();
  delta.places_before.Reset();
  delta.places_before.AddUninitialized(static_cast<int32>(slots.size()));
  marks.Reset();
  marks.AddUninitialized(static_cast<int32>(slots.size()));

  PlaceFinder places(slots_, monsters_->size());
  for (int32 at = 0; const Slot slot : slots) {
    const int32 before = places.find(slot);
    const bool is_same =
        before != INDEX_NONE && std::exchange(fates[before], Fate::Kept) == Fate::Same;
    marks[at] = before != INDEX_NONE ? marks_[before]
                                     : Mark{monsters_->columns().id[slot], reader_.checksum(slot)};
    if (!is_same) delta.fresh.Add(at);
    delta.places_before[at++] = is_same ? before : INDEX_NONE;
  }
  for (int32 at = 0; at < fates.Num(); ++at) {
    if (fates[at] != Fate::Kept) delta.left.Add(marks_[at].id);
  }
  marks_.Reserve(marks.Num());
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

/// The places of the old rows that may have changed.
void View::find_suspects(TArray<int32>& suspects) {
  // Past so many, to look at each row is cheaper. All views share the reading of the changes.
  const int64 most_changes =
      std::min<int64>(int64{16} * slots_.Num() * queries_->size(), ChangeLog::capacity);
  // If memory runs out on the way, the next refresh looks at every row.
  const std::optional<uint64> revision = std::exchange(revision_, std::nullopt);
  const ChangeSet* const changes =
      revision && most_changes > 0
          ? monsters_->changes().since(*revision, static_cast<int32>(most_changes))
          : nullptr;
  const Moves moves =
      reader_.has_position() || reader_.has_motion() ? Moves::Included : Moves::Ignored;
  const bool shows_steps = reader_.has_position() && changes != nullptr && changes->has_steps();
  const SlotSet* const touched = changes != nullptr ? &changes->of(moves) : nullptr;
  const PositionColumn& positions = monsters_->columns().pos;
  suspects.Reset();
  for (int32 at = 0; const Slot slot : slots_) {
    if (touched == nullptr || touched->has(slot) || (shows_steps && positions.is_moving(slot)))
        [[unlikely]] {
      suspects.Add(at);
      monsters_->prefetch(slot);
    }
    ++at;
  }
}

bool View::has_changed(int32 place) {
  Mark& mark = marks_[place];
  Slot& slot = slots_[place];
  if (!monsters_->is_living_at(slot, mark.id)) slot = monsters_->find_living(mark.id);
  if (slot == INDEX_NONE) return true;
  const uint64 checksum = reader_.checksum(slot);
  return std::exchange(mark.checksum, checksum) != checksum;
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
