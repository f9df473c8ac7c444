#include "server/rpc/feeds.hpp"

#include "proto/schema/hasher.hpp"

namespace lasthit {
namespace {

/// Keeps a query's notices so many ticks apart.
struct Pace {
  int32 every_ticks = 1;
  Tick last_told = 0;

  bool allows(Tick tick) const { return tick >= last_told + static_cast<Tick>(every_ticks); }
};

/// As the member `events`, and the comma after it.
void write_events(JsonWriter& json, const EventPage& page, auto event_of) {
  json.raw(R"("events":[)");
  for (const uint64 number : page.numbers) {
    json.value(event_of(number));
    json.raw(",");
  }
  json.close(']');
  json.raw(",");
}

class WindowFeed final : public Feed {
 public:
  WindowFeed(std::shared_ptr<Window> window, Pace pace)
      : window_(MoveTemp(window)), pace_(pace), last_sent_(window_->rows_now().checksum) {}

  bool refresh(Tick tick, NoticeWriter& /*writer*/) override {
    return pace_.allows(tick) && window_->publish(tick);
  }
  bool tell(const Progress& /*end*/, NoticeWriter& writer) override {
    if (!pace_.allows(window_->published_tick())) return false;
    const RowText& rows = window_->published();
    if (std::exchange(last_sent_, rows.checksum) == rows.checksum) return false;
    pace_.last_told = window_->published_tick();
    JsonWriter json = writer.open(WindowNotice::method, pace_.last_told);
    rows.write(json);
    writer.close();
    return true;
  }
  int64 held_bytes() const override { return window_->held_bytes() / window_.use_count(); }

 private:
  std::shared_ptr<Window> window_;
  Pace pace_;
  uint64 last_sent_;
};

class DeltaFeed final : public Feed {
 public:
  DeltaFeed(View view, Pace pace) : view_(MoveTemp(view)), pace_(pace) { view_.refresh(); }

  bool refresh(Tick tick, NoticeWriter& writer) override {
    if (!pace_.allows(tick) || !view_.is_stale()) return false;
    const ViewDelta& delta = view_.refresh();
    const bool has_events = !delta.events.numbers.IsEmpty() || delta.events.missed > 0;
    if (delta.fresh.IsEmpty() && delta.left.IsEmpty() && !has_events) return true;
    pace_.last_told = tick;
    JsonWriter json = writer.open(ChangesNotice::method, tick);
    json.raw(R"("set":[)");
    RowCache& rows = writer.rows();
    for (const int32 place : delta.fresh) {
      json.raw(rows.text(view_, place));
      json.raw(",");
    }
    json.close(']');
    json.raw(",");
    json("gone", delta.left);
    if (!delta.events.numbers.IsEmpty())
      write_events(json, delta.events, [this](uint64 number) { return view_.event(number); });
    if (delta.events.missed > 0) json("missed", delta.events.missed);
    writer.close();
    return true;
  }
  int64 held_bytes() const override { return view_.held_bytes(); }
  void prefetch(int32 turns_away) const override { view_.prefetch(turns_away); }

 private:
  View view_;
  Pace pace_;
};

class DataFeed final : public Feed {
 public:
  DataFeed(Engine& engine, const DataNames& names) : engine_(&engine), request_{names} {}

  /// Nothing if they are what it gave last.
  std::optional<Data> take_news() {
    revision_ = engine_->data_revision();
    Data data = engine_->execute(request_).data;
    const uint64 checksum = Hasher().add(data).hash();
    return std::exchange(last_sent_, checksum) != checksum ? std::optional(MoveTemp(data))
                                                           : std::nullopt;
  }
  bool refresh(Tick tick, NoticeWriter& writer) override {
    if (revision_ == engine_->data_revision()) return false;
    if (const std::optional<Data> data = take_news()) {
      writer.open(DataNotice::method, tick)("data", *data);
      writer.close();
    }
    return true;
  }
  int64 held_bytes() const override {
    return int64{request_.names->Num()} * 2 * limits::name_bytes;
  }

 private:
  Engine* engine_;
  GetData request_;
  uint64 revision_ = 0;
  std::optional<uint64> last_sent_;
};

class DeathFeed final : public Feed {
 public:
  DeathFeed(const Engine& engine, uint64 after) : engine_(&engine), last_sent_(after) {}

  bool tell(const Progress& end, NoticeWriter& writer) override {
    if (last_sent_ >= end.moment.last_death) return false;
    const DeathPage page = engine_->deaths(last_sent_, end.moment.last_death);
    last_sent_ += page.missed + page.deaths.size();
    JsonWriter json = writer.open(DeathsNotice::method, end.moment.tick);
    describe_deaths(page, json);
    writer.close();
    return true;
  }

 private:
  const Engine* engine_;
  uint64 last_sent_;
};

class EventFeed final : public Feed {
 public:
  explicit EventFeed(std::unique_ptr<EventReader> reader) : reader_(MoveTemp(reader)) {}

  bool tell(const Progress& end, NoticeWriter& writer) override {
    const EventPage page = reader_->read(end.events, limits::count);
    if (page.missed == 0 && page.numbers.IsEmpty()) return false;
    JsonWriter json = writer.open(EventsNotice::method, end.moment.tick);
    json("missed", page.missed);
    write_events(json, page, [this](uint64 number) { return reader_->log()[number]; });
    writer.close();
    return true;
  }
  int64 held_bytes() const override { return reader_->held_bytes(); }

 private:
  std::unique_ptr<EventReader> reader_;
};

}  // namespace

std::unique_ptr<Feed> window_feed(Windows& windows, Tick now, const Subscribe& request,
                                  JsonWriter& reply) {
  std::shared_ptr<Window> window = windows.join(request.query, request.fields);
  window->rows_now().write(reply);
  return std::make_unique<WindowFeed>(MoveTemp(window), Pace{request.every_ticks, now});
}

std::unique_ptr<Feed> delta_feed(Engine& engine, const Subscribe& request, JsonWriter& reply) {
  // The view keeps no order, but the reply is in rank order.
  reply("monsters", engine.execute(Lowest{request.query, request.fields}).monsters);
  return std::make_unique<DeltaFeed>(engine.open_view(request),
                                     Pace{request.every_ticks, engine.now()});
}

std::unique_ptr<Feed> data_feed(Engine& engine, const SubscribeData& request, JsonWriter& reply) {
  auto feed = std::make_unique<DataFeed>(engine, request.names);
  reply("data", feed->take_news());
  return feed;
}

std::unique_ptr<Feed> death_feed(const Engine& engine, const SubscribeDeaths& request) {
  return std::make_unique<DeathFeed>(engine,
                                     request.after.value_or(engine.progress().moment.last_death));
}

std::unique_ptr<Feed> event_feed(Engine& engine, const SubscribeEvents& request) {
  return std::make_unique<EventFeed>(engine.follow_events(request));
}

}  // namespace lasthit
