#include "server/engine/writer_table.hpp"

#include "proto/schema/hasher.hpp"

namespace lasthit {
namespace {

int64 bytes_of(const AppliedWrite& write) {
  constexpr int64 overhead = 96;  // The list's node, as the allocator hands it out.
  return overhead + std::ssize(write.receipt.result);
}

constexpr std::string_view ticket_mark = "\x01ticket ";
constexpr std::size_t ticket_prefix_bytes = ticket_mark.size() + 16;

bool is_of_ticket(std::string_view name) { return name.starts_with(ticket_mark); }

}  // namespace

FString ticket_writer(uint64 ticket, const FString& name) {
  return ticket_mark + FString::Printf("%016llx%016llx", static_cast<unsigned long long>(ticket),
                                       static_cast<unsigned long long>(Hasher().add(name).hash()));
}

void WriterTable::limit_to(int64 bytes) {
  constexpr int64 bytes_a_writer = 256;
  most_bytes_ = std::min(bytes, most_bytes_);
  most_writers_ = static_cast<int32>(std::min<int64>(bytes / bytes_a_writer, most_writers_));
  keep_to_budget();
}

void WriterTable::clear() {
  while (size() > 0) forget_oldest_writer();
  has_forgotten_any_ = false;
}

const AppliedWrite* Writer::find(uint64 n) const {
  const auto found = std::find_if(writes.rbegin(), writes.rend(),
                                  [n](const AppliedWrite& write) { return write.n <= n; });
  return found != writes.rend() && found->n == n ? &*found : nullptr;
}

bool WriterTable::has_room_for(const FString& name, double uptime_seconds) const {
  const bool is_past_half = is_of_ticket(name) && std::ssize(of_tickets_) >= most_writers_ / 2;
  if ((size() < most_writers_ && !is_past_half) || places_.Contains(name)) return true;
  const Writer& oldest = (bare_.empty() ? holding_ : bare_).front();
  return uptime_seconds - oldest.uptime_seconds >= limits::writer_minutes * 60;
}

void WriterTable::record(const Once& once, Receipt receipt, uint64 revision,
                         double uptime_seconds) {
  Writer& writer = make_newest(once);
  // Numbers go back only in a journal of a server that had forgotten this writer.
  const bool goes_back = once.n <= writer.last && (!writer.writes.empty() || writer.known_from > 0);
  if (goes_back || !receipt.fingerprint) {
    drop_writes(writer);
    writer.known_from = receipt.fingerprint ? once.n : once.n + 1;
  }
  writer.last = once.n;
  writer.age = ++writes_;
  writer.revision = revision;
  writer.uptime_seconds = uptime_seconds;
  if (!receipt.fingerprint) return;

  held_bytes_ +=
      bytes_of(writer.writes.emplace_back(AppliedWrite{once.n, MoveTemp(receipt), revision}));
  if (std::ssize(writer.writes) > limits::results_a_writer) drop_oldest_write(writer);
  keep_to_budget();
}

void WriterTable::save(const std::function<void(KeptWrite)>& visit) const {
  for (const std::list<Writer>* writers : {&bare_, &holding_}) {
    for (const Writer& writer : *writers) {
      if (writer.known_from > 0) visit({{writer.name, writer.known_from - 1}});
      for (const AppliedWrite& write : writer.writes)
        visit({{writer.name, write.n}, write.receipt});
    }
  }
}

Writer& WriterTable::make_newest(const Once& once) {
  if (is_newest(once.writer)) return holding_.back();
  if (const Place* place = places_.Find(once.writer)) {
    holding_.splice(holding_.end(), std::exchange((*place)->is_bare, false) ? bare_ : holding_,
                    *place);
    return **place;
  }
  const uint64 known_from = has_forgotten_any_ ? once.n : 0;
  if (is_of_ticket(once.writer)) keep_newest_of_ticket(once.writer);
  if (size() >= most_writers_) forget_oldest_writer();
  const auto place =
      holding_.insert(holding_.end(), {.name = once.writer, .known_from = known_from});
  places_.Add(once.writer, place);
  return *place;
}

void WriterTable::forget_oldest_writer() {
  forget((bare_.empty() ? holding_ : bare_).begin());
  has_forgotten_any_ = true;
}

void WriterTable::forget(Place place) {
  drop_writes(*place);
  of_tickets_.erase(std::string(place->name));
  places_.Remove(place->name);
  (place->is_bare ? bare_ : holding_).erase(place);
}

/// For a name that is about to be added.
void WriterTable::keep_newest_of_ticket(const FString& name) {
  const std::string_view prefix = std::string_view(name).substr(0, ticket_prefix_bytes);
  TArray<Place> others;
  for (auto it = of_tickets_.lower_bound(prefix);
       it != of_tickets_.end() && it->starts_with(prefix); ++it)
    others.Add(places_[*it]);
  if (others.Num() >= limits::ticket_writers)
    forget(*std::ranges::min_element(others, {}, [](Place place) { return place->age; }));
  of_tickets_.emplace(name);
}

void WriterTable::drop_oldest_write(Writer& writer) {
  writer.known_from = writer.writes.front().n + 1;
  held_bytes_ -= bytes_of(writer.writes.front());
  writer.writes.pop_front();
}

void WriterTable::drop_writes(Writer& writer) {
  while (!writer.writes.empty()) drop_oldest_write(writer);
}

void WriterTable::keep_to_budget() {
  while (held_bytes_ > most_bytes_) {
    Writer& oldest = holding_.front();
    if (oldest.writes.empty()) {
      oldest.is_bare = true;
      bare_.splice(bare_.end(), holding_, holding_.begin());
    } else {
      drop_oldest_write(oldest);
    }
  }
}

}  // namespace lasthit
