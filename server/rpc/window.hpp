// A view's whole answer as JSON text. Encoding a row costs more than finding it, so rows that have
// not changed are copied from the text before. Subscribers and a `lowest` that is repeated share
// one window if their views are alike.
#pragma once

#include <map>

#include "proto/codec/json_writer.hpp"
#include "server/engine/engine.hpp"

namespace lasthit {

struct RowText {
  Bytes text;          ///< Each row has a comma after it.
  TArray<int32> ends;  ///< Of each row.
  uint64 checksum = 0;

  /// As the member `monsters`, and the comma after it.
  void write(JsonWriter& json) const;
};

class Window {
 public:
  explicit Window(View view) : view_(MoveTemp(view)) {}

  /// The answer now, which may be between two ticks.
  const RowText& rows_now();
  /// Call it at the end of a tick. False if there was nothing to do.
  bool publish(Tick tick);
  /// The answer at the end of published_tick(), once there is one.
  const RowText& published() const { return *published_; }
  Tick published_tick() const { return tick_; }
  int64 held_bytes() const;

 private:
  void encode(const ViewDelta& delta, const RowText* before, RowText& rows);

  View view_;
  std::shared_ptr<RowText> current_;  ///< Empty if memory ran out while it was made.
  std::shared_ptr<RowText> older_;    ///< Its memory is used again, unless it is the published one.
  std::shared_ptr<RowText> published_;
  Tick tick_ = 0;
};

class Windows {
 public:
  explicit Windows(Engine& engine) : engine_(&engine) {}

  /// The window lives for as long as somebody holds it, which must not outlast this.
  std::shared_ptr<Window> join(const Query& query, const std::optional<RowFields>& fields);
  /// Many clients ask the same question again and again. Null unless this one was also the last.
  Window* if_repeated(const Lowest& request);

 private:
  Engine* engine_;
  std::map<View::Key, std::weak_ptr<Window>> by_key_;
  std::optional<Lowest> last_asked_;
  std::shared_ptr<Window> repeated_;
};

}  // namespace lasthit
