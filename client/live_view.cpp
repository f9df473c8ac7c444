#include <lasthit/proto/limits.hpp>

#include "client/stream.hpp"
#include "client/tick_clock.hpp"

namespace lasthit {
namespace {

/// An FString's own comparison ignores case.
bool is_same(const ViewRow& a, const ViewRow& b) {
  return a == b && (!a.kind || a.kind->Equals(*b.kind));
}

}  // namespace

/// Notifications are merged as they arrive, so it holds one entry at most for each monster.
class LiveView::State final : public detail::Stream {
 public:
  State(Client& client, Subscribe request, const Guards& guards)
      : Stream(client, guards), request_(std::move(request)) {
    renew();
  }

  bool has_news() const override { return pending_tick_.has_value(); }
  const TMap<Id, ViewRow>& rows() const { return rows_; }
  const TArray<Id>& ranked() const { return ranked_; }
  double now() const { return clock_.at(std::chrono::steady_clock::now()); }

  ViewChange apply_pending() {
    ViewChange change{*std::exchange(pending_tick_, std::nullopt)};
    for (auto& [id, row] : pending_) {
      if (!row) {
        rows_.Remove(id);
        change.left.Add(id);
      } else if (const ViewRow* const old = rows_.Find(id);
                 old == nullptr || !is_same(*old, *row)) {
        (old == nullptr ? change.entered : change.changed).Add(id);
        rows_.Add(id, std::move(*row));
      }
    }
    while (!events_.is_empty()) {
      EventsNotice notice = events_.take();
      change.events += std::move(notice.events);
      change.missed += notice.missed;
    }
    pending_.Reset();
    ranked_ = std::move(pending_ranked_);
    return change;
  }

 private:
  void renew() override {
    const bool has_motion =
        request_.fields && request_.fields->Contains(RowField(RowField::Motion));
    const double tick_rate = has_motion ? call(Info{}).tick_rate : 0;
    if (request_.kinds && number() != 0) events_.add({.missed = 1});
    SubscribeResult result = subscribe(request_);
    clock_.start(tick_rate, result.tick, std::chrono::steady_clock::now());
    take_window(result.tick, std::move(result.monsters).value_or(TArray<ViewRow>()));
  }

  void take(const ReplyReader& notification) override {
    if (!request_.delta) {
      auto window = notification.notice<WindowNotice>();
      return take_window(window.tick, std::move(window.monsters));
    }
    auto changes = notification.notice<ChangesNotice>();
    see_tick(changes.tick);
    if (!changes.events.IsEmpty() || changes.missed > 0)
      events_.add({.missed = changes.missed, .events = std::move(changes.events)});
    for (const Id id : changes.gone) {
      pending_.Remove(id);
      if (rows_.Contains(id)) pending_.Add(id, std::nullopt);
    }
    for (ViewRow& row : changes.set) pending_.FindOrAdd(row.id) = std::move(row);
  }

  void see_clock(const ClockNotice& clock) override {
    clock_.start(clock.tick_rate, clock.tick, std::chrono::steady_clock::now());
  }

  void see_tick(Tick tick) {
    pending_tick_ = tick;
    clock_.see(tick, std::chrono::steady_clock::now());
  }

  void take_window(Tick tick, TArray<ViewRow> window) {
    see_tick(tick);
    pending_.Reset();
    pending_ranked_.Reset();
    for (const auto& [id, row] : rows_) pending_.Add(id, std::nullopt);
    for (ViewRow& row : window) {
      if (!request_.delta) pending_ranked_.Add(row.id);
      pending_.FindOrAdd(row.id) = std::move(row);
    }
  }

  Subscribe request_;
  TMap<Id, ViewRow> rows_;
  TArray<Id> ranked_;
  std::optional<Tick> pending_tick_;
  TMap<Id, std::optional<ViewRow>> pending_;  ///< Empty for one of `rows_` that has left.
  TArray<Id> pending_ranked_;
  detail::NoticeQueue<EventsNotice, &EventsNotice::events, limits::kept_events> events_;
  detail::TickClock clock_;
};

LiveView::LiveView(Client& client, const Subscribe& request, const Guards& guards)
    : state_(std::make_unique<State>(client, request, guards)) {}
LiveView::LiveView(LiveView&& other) noexcept = default;
LiveView& LiveView::operator=(LiveView&& other) noexcept = default;
LiveView::~LiveView() = default;

std::optional<ViewChange> LiveView::next(std::chrono::milliseconds timeout) {
  if (!state_->wait_for_news(timeout)) return std::nullopt;
  return state_->apply_pending();
}

std::optional<Position> LiveView::position(Id id, double tick) const {
  const ViewRow* const row = rows().Find(id);
  if (row == nullptr) return std::nullopt;
  return row->motion ? row->motion->at(tick) : row->pos;
}

double LiveView::now() const { return state_->now(); }
bool LiveView::is_ready() const { return state_->has_news() || !state_->is_subscribed(); }
const TMap<Id, ViewRow>& LiveView::rows() const { return state_->rows(); }
const TArray<Id>& LiveView::ranked() const { return state_->ranked(); }
uint64 LiveView::subscription() const { return state_->number(); }

}  // namespace lasthit
