#include "server/world/query/query_registry.hpp"

#include "proto/schema/hasher.hpp"

namespace lasthit {
namespace {

uint64 hash_of(const Query& query, Sorting sorting, const Skip& skip) {
  Hasher hasher;
  hasher.add(query).add(sorting).add(skip.unhurt);
  if (skip.is_immune) hasher.add(skip.type.name()).add(skip.pure);
  return hasher.hash();
}

}  // namespace

QueryRegistry::Handle QueryRegistry::hold(const Query& query, Sorting sorting, const Skip& skip) {
  if (Handle known = find(query, sorting, skip)) return known;
  const uint64 hash = hash_of(query, sorting, skip);
  const auto forget = [this, hash](StandingQuery* unused) {
    // Another query with the same hash may have taken its place.
    if (by_hash_.FindRef(hash).expired()) by_hash_.Remove(hash);
    delete unused;
  };
  Handle made(new StandingQuery(*monsters_, sorted_changes_, query, skip, sorting), forget);
  by_hash_.Add(hash, made);
  return made;
}

std::span<const Slot> QueryRegistry::answer(const Query& query, const Skip& skip) {
  constexpr int32 scan_speedup = 16;  // The monsters that a scan passes while one change is read.
  if (const Handle known = find(query, Sorting::ByRank, skip)) {
    keep_as_recent(known);
    return known->answer(monsters_->size() / scan_speedup);
  }
  found_ =
      find_first(*monsters_, query, query.count, skip, Sorting::ByRank, MoveTemp(found_.slots));
  const bool is_fleeting = follows_steps(query) && monsters_->columns().pos.moving_count() > 0;
  if (found_.has_scanned && !is_fleeting) keep_as_recent(hold(query, Sorting::ByRank, skip));
  return found_.slots;
}

QueryRegistry::Handle QueryRegistry::find(const Query& query, Sorting sorting,
                                          const Skip& skip) const {
  if (by_hash_.IsEmpty()) return nullptr;
  Handle known = by_hash_.FindRef(hash_of(query, sorting, skip)).lock();
  return known && known->is_for(query, skip, sorting) ? known : nullptr;
}

void QueryRegistry::keep_as_recent(const Handle& standing) {
  constexpr int32 most = 64;
  recent_.Remove(standing);
  if (recent_.Add(standing) == most) recent_.RemoveAt(0);
}

}  // namespace lasthit
