#include "server/rpc/window.hpp"

namespace lasthit {
namespace {

/// Appends the text of so many rows, which are to stand from `place` on.
void copy_rows(const RowText& from, int32 first, int32 count, RowText& to, int32 place) {
  const int32 start = first == 0 ? 0 : from.ends[first - 1];
  const int32 shift = to.text.Num() - start;
  to.text.Append(&from.text[start], from.ends[first + count - 1] - start);
  std::transform(&from.ends[first], &from.ends[first] + count, &to.ends[place],
                 [shift](int32 end) { return end + shift; });
}

}  // namespace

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
  const int32 size = view_.size();
  rows.text.Reset();
  rows.ends.SetNum(size);
  JsonWriter json(rows.text);
  const int32* fresh = delta.fresh.GetData();
  const int32* const fresh_end = fresh + delta.fresh.Num();
  for (int32 row = 0; row < size;) {
    const int32 next_fresh = before == nullptr ? row : fresh != fresh_end ? *fresh : size;
    if (row == next_fresh) {
      json.value(view_.row(row));
      json.raw(",");
      rows.ends[row++] = rows.text.Num();
      if (before != nullptr) ++fresh;
      continue;
    }
    // A run of rows that follow each other in both lists is one copy.
    const int32 old = delta.is_reordered ? delta.places_before[row] : row;
    int32 count = delta.is_reordered ? 1 : next_fresh - row;
    while (row + count < next_fresh && delta.places_before[row + count] == old + count) ++count;
    copy_rows(*before, old, count, rows, row);
    row += count;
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
