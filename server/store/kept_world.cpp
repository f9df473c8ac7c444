#include "server/store/kept_world.hpp"

namespace lasthit {

struct ImageStart {
  int32 k = 0;
  bool has_history = false;
  Tick first_tick = 0;
  Tick last_tick = 0;
  bool is_full = false;
  bool is_played = false;
};
constexpr void describe(Is<ImageStart> auto& m, auto&& field) {
  field({"k", 1}, m.k, count_range, "The size of the heap");
  field({"has_history", 2}, m.has_history, {}, "Whether the rest of these mean anything");
  field({"first_tick", 3}, m.first_tick, {}, "Where the history starts");
  field({"last_tick", 4}, m.last_tick, {}, "Where it ends");
  field({"is_full", 5}, m.is_full, {}, "The recording has stopped");
  field({"is_played", 6}, m.is_played, {}, "The world is a replay");
}

void save_image(const Engine& engine, const History* history, const RecordSink& sink) {
  const History none;
  const auto& [records, span, is_played] = history != nullptr ? *history : none;
  sink(encode_record(RecordType::ImageStart,
                     ImageStart{engine.k(), history != nullptr, span.first_tick, span.last_tick,
                                span.full, is_played}));
  engine.save([&](std::string_view record) {
    // So that a snapshot which is cut off here does not pass for a whole one.
    if (Record(record, format_version).type != RecordType::SnapshotEnd) sink(record);
  });
  for (std::size_t at = 0; at < records.size(); at += limits::mebibyte)
    sink(
        encode_record(RecordType::History, std::string_view(records).substr(at, limits::mebibyte)));
  sink(encode_record(RecordType::ImageEnd));
}

void KeptWorld::start_recording() {
  history = {packed(std::bind_front(&Engine::save, &engine)), {engine.now(), engine.now()}};
}

void KeptWorld::take_records(const RecordSink& sink, int64 most_bytes) {
  const std::size_t size = history ? history->records.size() : 0;
  const HistorySpan span = history ? history->span : HistorySpan();
  try {
    engine.take_records([&](std::string_view record) {
      remember(record, most_bytes);
      sink(record);
    });
  } catch (const std::bad_alloc&) {
    // The engine still has them all, and will give them again.
    if (history) history->records.resize(size);
    if (history) history->span = span;
    throw;
  }
}

void KeptWorld::remember(std::string_view record, int64 most_bytes) {
  if (!history || history->is_played || history->span.full) return;
  HistorySpan& span = history->span;
  const Tick tick = Record(record, format_version).tick;
  span.full = std::ssize(history->records) + std::ssize(record) > most_bytes;
  if (!span.full) {
    pack(history->records, record);
    span.last_tick = tick;
  } else if (tick == span.last_tick && tick > span.first_tick) {
    --span.last_tick;  // It has only some of this tick's writes.
  }
}

void KeptWorld::replay_record(std::string_view bytes, bool is_full) {
  Record whole(bytes, format_version);
  for_each_record(whole, [this](Record& record) {
    if (replay) replay->play_to(record.tick);
    // A replay's own records are those of its steps, which may have `once`.
    if (!replay || record.type == RecordType::Ticks) engine.replay(record);
    return true;
  });
  remember(bytes, is_full ? 0 : std::numeric_limits<int64>::max());
}

void KeptWorld::start_playing() {
  history.value().is_played = true;
  replay = std::make_unique<Replay>(history->records, history->span.last_tick, engine);
}

void ImageReader::take(Record& record) {
  Decoder::require(!is_done_ && (record.type == RecordType::ImageStart) == !world_);
  if (!world_) {
    const auto start = record.values.read<ImageStart>();
    Decoder::require(start.k >= 1 && start.k <= limits::count);
    world_ = std::make_unique<KeptWorld>(k_.value_or(start.k));
    if (start.has_history)
      world_->history = {"", {start.first_tick, start.last_tick, start.is_full}, start.is_played};
  } else if (record.type == RecordType::History) {
    Decoder::require(world_->history.has_value());
    world_->history->records += record.values.blob();
  } else if (record.type == RecordType::ImageEnd) {
    is_done_ = true;
  } else {
    world_->engine.restore(record);
  }
  record.values.finish();
}

std::unique_ptr<KeptWorld> ImageReader::finish() {
  if (!is_done_) throw BadRecord("the world's records end too soon");
  return MoveTemp(world_);
}

}  // namespace lasthit
