#include "server/rpc/window.hpp"

#include <numeric>

namespace lasthit {

void RowText::write(JsonWriter& json) const {
  json.raw(R"("monsters":[)");
  json.raw(text_of(text));
  json.close(']');
  json.raw(",");
}

const RowText& Window::rows_now() {
  if (current_ && !view_.is_stale()) return *current_;
  std::shared_ptr<RowText> before = std::exchange(current_, nullptr);
  const ViewDelta& delta = view_.refresh();
  if (!before || !delta.fresh.IsEmpty() || delta.is_reordered) {
    if (older_.use_count() != 1) older_ = std::make_shared<RowText>();
    encode(delta, before.get(), *older_);
    std::swap(before, older_);
  }
  current_ = MoveTemp(before);
  return *current_;
}

void Window::encode(const ViewDelta& delta, const RowText* before, RowText& rows) {
  TArray<int32> unmoved;
  if (!delta.is_reordered) {
    unmoved.AddUninitialized(view_.size());
    std::iota(unmoved.begin(), unmoved.end(), 0);
    for (const int32 place : delta.fresh) unmoved[place] = INDEX_NONE;
  }
  const TArray<int32>& places = delta.is_reordered ? delta.places_before : unmoved;
  rows.text.Reset();
  rows.ends.SetNum(places.Num());
  JsonWriter json(rows.text);
  for (int32 row = 0; row < places.Num();) {
    int32 old = places[row];
    if (before == nullptr || old == INDEX_NONE) {
      json.value(view_.row(row));
      json.raw(",");
      rows.ends[row++] = rows.text.Num();
      continue;
    }
    // A run of rows that follow each other in both lists is one copy.
    const int32 start = old == 0 ? 0 : before->ends[old - 1];
    const int32 shift = rows.text.Num() - start;
    while (row < places.Num() && places[row] == old) rows.ends[row++] = before->ends[old++] + shift;
    json.raw({&before->text[start], static_cast<std::size_t>(before->ends[old - 1] - start)});
  }
  rows.checksum = view_.checksum();
}

bool Window::publish(Tick tick) {
  const bool was_stale = view_.is_stale();
  rows_now();
  published_ = current_;
  tick_ = tick;
  return was_stale;
}

int64 Window::held_bytes() const {
  const auto bytes_of = [](const auto& rows) { return rows ? rows->text.Num() : 0; };
  return view_.held_bytes() + bytes_of(current_) + bytes_of(older_);
}

std::shared_ptr<Window> Windows::join(const Query& query, const std::optional<RowFields>& fields) {
  View view = engine_->open_view({query, fields});
  const View::Key key = view.key();
  if (const auto known = by_key_.find(key); known != by_key_.end()) return known->second.lock();
  const auto forget = [this, key](Window* unused) {
    by_key_.erase(key);
    delete unused;
  };
  std::shared_ptr<Window> window(new Window(MoveTemp(view)), forget);
  by_key_.emplace(key, window);
  return window;
}

Window* Windows::if_repeated(const Lowest& request) {
  if (last_asked_ != request) {
    last_asked_ = request;
    repeated_.reset();
  } else if (!repeated_) {
    repeated_ = join(request.query, request.fields);
  }
  return repeated_.get();
}

}  // namespace lasthit
