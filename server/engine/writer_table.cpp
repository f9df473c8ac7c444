#include "server/engine/writer_table.hpp"

namespace lasthit {
namespace {

int64 bytes_of(const AppliedWrite& write) {
  constexpr int64 overhead = 96;  // The list's node, as the allocator hands it out.
  return overhead + std::ssize(write.receipt.result);
}

}  // namespace

const AppliedWrite* Writer::find(uint64 n) const {
  const auto found = std::find_if(writes.rbegin(), writes.rend(),
                                  [n](const AppliedWrite& write) { return write.n <= n; });
  return found != writes.rend() && found->n == n ? &*found : nullptr;
}

bool WriterTable::has_room_for(const FString& name, double uptime_seconds) const {
  if (size() < limits::writers || places_.Contains(name)) return true;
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
  if (size() == limits::writers) forget_oldest_writer();
  const auto place =
      holding_.insert(holding_.end(), {.name = once.writer, .known_from = known_from});
  places_.Add(once.writer, place);
  return *place;
}

void WriterTable::forget_oldest_writer() {
  std::list<Writer>& writers = bare_.empty() ? holding_ : bare_;
  drop_writes(writers.front());
  places_.Remove(writers.front().name);
  writers.pop_front();
  has_forgotten_any_ = true;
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
  while (held_bytes_ > limits::all_results_bytes) {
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
