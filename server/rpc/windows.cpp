#include "server/rpc/windows.hpp"

#include "server/world/reads.hpp"

namespace lasthit {
namespace {

void evaluate(const World& world, Window& window) {
  TArray<Row> rows = rows_of(world, window.query);
  if (window.answer && window.answer->rows == rows) return;
  const auto answer = std::make_shared<WindowRows>();
  answer->rows = MoveTemp(rows);
  answer->json.Reserve(2 + (48 * answer->rows.Num()));
  JsonWriter(answer->json).value(answer->rows);
  window.answer = answer;
}

}  // namespace

int32 Windows::join(const Query& query) {
  Bytes json;
  JsonWriter(json).value(query);
  const FString key = text_of(json);
  if (!by_key_.Contains(key)) by_key_.Add(key, windows_.Add({key, query}));
  ++windows_[by_key_[key]].subscribers;
  return by_key_[key];
}

void Windows::leave(int32 index) {
  if (--windows_[index].subscribers > 0) return;
  by_key_.Remove(windows_[index].key);
  windows_.RemoveAt(index);
}

void Windows::refresh(const World& world, TimeSlice slice) {
  for (int32 left = windows_.Num(); left > 0; --left) {
    next_ = windows_.NextIndex(next_);
    if (next_ == windows_.GetMaxIndex()) next_ = windows_.NextIndex(0);
    Window& window = windows_[next_++];
    const bool is_stale = !window.answer || window.revision != world.monsters().revision();
    try {
      if (is_stale) evaluate(world, window);
    } catch (const std::bad_alloc&) {
      continue;  // It skips this tick, as on an overloaded server.
    }
    window.revision = world.monsters().revision();
    window.tick = world.tick();
    if (is_stale) slice.add_long_work();
    if (slice.is_over()) return;
  }
}

}  // namespace lasthit
