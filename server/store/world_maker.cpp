#include "server/store/world_maker.hpp"

#include <fmt/format.h>

#include "proto/codec/flag_text.hpp"

namespace lasthit {
namespace {

RpcError bad_file(const std::string& why) {
  return {Reason::BadFile, "the file cannot be used: " + why, {{"bytes"}}};
}

/// A few bytes of a list can make a whole monster, so no record may be long for its world.
void refuse_if_long(std::string_view record, const MemoryShares& memory) {
  if (std::ssize(record) > std::max<int64>(memory.recording(), limits::mebibyte + 16))
    throw memory.refusal();
}

std::unique_ptr<KeptWorld> read_image(const RecordSource& image, const MemoryShares& memory,
                                      std::optional<int32> k = {}) try {
  ImageReader reader(k);
  image([&](std::string_view bytes) {
    if (bytes.empty()) return;
    refuse_if_long(bytes, memory);
    Record record(bytes, format_version);
    reader.take(record);
    if (record.type < RecordType::ImageStart &&
        reader.so_far()->engine.has_outgrown(memory, bytes.size()))
      throw memory.refusal();
  });
  return reader.finish();
} catch (const BadRecord& error) {
  throw bad_file(error.what());
}

/// Plays a stranger's history, within limits on memory and work.
class HistoryPlayer {
 public:
  HistoryPlayer(Engine& engine, const MemoryShares& memory) : engine_(&engine), memory_(memory) {}

  void play(const History& history, Tick goal) try {
    for_each_packed(history.records, [&](std::string_view bytes) {
      refuse_if_long(bytes, memory_);
      Record whole(bytes, format_version);
      Decoder::require(whole.tick >= history.span.first_tick &&
                       whole.tick <= history.span.last_tick + (history.span.full ? 1 : 0));
      for_each_record(whole,
                      [&](Record& record) { return record.tick <= goal && (take(record), true); });
      if (whole.tick <= goal && engine_->has_outgrown(memory_, bytes.size() / 16))
        throw memory_.refusal();
    });
    Decoder::require(has_started_);
    run_to(goal);
  } catch (const BadRecord& error) {
    throw bad_file(std::string("in its history, ") + error.what());
  }

 private:
  void take(Record& record) {
    if (has_started_) {
      run_to(record.tick);
      return engine_->replay(record);
    }
    engine_->restore(record);
    has_started_ = record.type == RecordType::SnapshotEnd;
  }

  void run_to(Tick tick) {
    constexpr uint64 most_work = 500'000'000;
    for (Tick stride = 1; engine_->now() < tick;) {
      const uint64 before = engine_->work();
      engine_->run_to(std::min(tick, engine_->now() + stride));
      stride = engine_->work() == before ? std::min<Tick>(2 * stride, 64) : 1;
      if (engine_->work() + (strides_ += 64) > most_work)
        throw BadRecord("there is too much to play");
    }
  }

  Engine* engine_;
  MemoryShares memory_;
  bool has_started_ = false;
  uint64 strides_ = 0;
};

MadeWorld start(std::unique_ptr<KeptWorld> world, double tick_rate, const Endowment& endowment) {
  Engine& engine = world->engine;
  engine.host(endowment.epoch, engine.allowance());
  if (world->history && world->history->is_played) world->history.reset();
  if (world->history) engine.keep_records();
  engine.start(tick_rate);
  if (world->history) world->take_records([](std::string_view) {}, endowment.memory.recording());
  return {MoveTemp(world), tick_rate};
}

}  // namespace

MadeWorld create_world(const CreateWorld& request, const RecordSource& original,
                       const Endowment& endowment) {
  auto world = original ? read_image(original, endowment.memory, request.k)
                        : std::make_unique<KeptWorld>(request.k.value());
  const std::optional<History> its = std::exchange(world->history, std::nullopt);
  Engine& engine = world->engine;
  engine.forget_players();
  engine.forget_starts();
  engine.forget_deaths_and_writers();
  engine.seed(request.seed.value_or(endowment.seed));
  FlagNames flags;
  for (const FString& text : request.flags.value_or(FlagNames())) flags += parse_flags(text);
  if (original)
    flags.RemoveAll([&](const FString& name) { return engine.flag_names().Contains(name); });
  if (const auto wanted = engine.declare_new_flags(flags))
    throw RpcError(Reason::BadValue, "flags must be " + *wanted, {{"flags"}});
  MadeWorld made = start(MoveTemp(world), request.tick_rate.value(), endowment);
  if (request.record.value_or(its && !its->is_played)) made.world->start_recording();
  return made;
}

MadeWorld import_world(const RecordSource& image, const Endowment& endowment, bool is_move) {
  auto world = read_image(image, endowment.memory);
  if (!is_move) world->engine.forget_players();
  world->engine.forget_starts();
  const double tick_rate = world->engine.tick_rate().value_or(0);
  return start(MoveTemp(world), tick_rate, endowment);
}

MadeWorld reopen_world(const RecordSource& image, const Endowment& endowment) {
  auto world = read_image(image, endowment.memory);
  world->engine.forget_players();
  return start(MoveTemp(world), 0, endowment);
}

MadeWorld open_replay(const RecordSource& image, std::optional<Tick> at,
                      const Endowment& endowment) {
  auto world = read_image(image, endowment.memory);
  if (!world->history)
    throw RpcError(Reason::NoHistory, "the world has no history; it was made without record");
  const auto [first, last, is_full] = world->history->span;
  if (at && (*at < first || *at > last))
    throw RpcError(Reason::EndOfReplay, fmt::format("the history has ticks {} to {}", first, last),
                   {.limit = static_cast<int64>(*at < first ? first : last)});
  // All of it is played once, so that no later step can meet a fault.
  Engine trial({.k = 1});
  HistoryPlayer(trial, endowment.memory).play(*world->history, last);
  auto replay = std::make_unique<KeptWorld>(world->engine.k());
  replay->history = MoveTemp(world->history);
  HistoryPlayer(replay->engine, endowment.memory).play(*replay->history, at.value_or(first));
  replay->engine.host(endowment.epoch, replay->engine.allowance());
  replay->start_playing();
  return {MoveTemp(replay), 0};
}

std::string world_file(const RecordSource& image, uint64 salt) {
  std::string file;
  file_bytes(FileKind::World, {.salt = salt},
             image)([&](std::string_view piece) { file += piece; });
  return file;
}

RecordSource image_in_file(std::string_view file) {
  return [file](const RecordSink& sink) {
    try {
      RecordReader reader(file, FileKind::World, "it");
      if (!reader.header() || reader.header()->format < 3)
        throw bad_file("it is no world's file, or its start is damaged");
      while (reader.next()) sink(reader.payload());
      if (reader.offset() != file.size())
        throw bad_file(fmt::format("it is damaged or cut short at offset {}", reader.offset()));
    } catch (const StorageError& error) {
      throw bad_file(error.what());
    }
  };
}

}  // namespace lasthit
