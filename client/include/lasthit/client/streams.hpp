// Subscriptions that look after themselves: a live view, the world's data, the combat log, and
// deaths.
//
// Each shares its client's connection and thread. It subscribes when it is made, again after the
// client has reconnected, and unsubscribes when it is destroyed. Its notifications wait for its own
// next(). Whatever waits may throw what a Client throws.
#pragma once

#include <lasthit/client.hpp>
#include <lasthit/client/death_cursor.hpp>
#include <lasthit/containers/map.hpp>

namespace lasthit {

/// How a view differs from what it was before.
struct ViewChange {
  Tick tick = 0;
  TArray<Id> entered;
  TArray<Id> changed;
  TArray<Id> left;
  /// With `kinds`. Past 1,000,000 the oldest count as `missed`, and so does each reconnect.
  TArray<Event> events;
  uint64 missed = 0;
};

/// A query's answer, kept up to date.
class LiveView {
 public:
  LiveView(Client& client, const Subscribe& request, const Guards& guards = {});
  LiveView(LiveView&& other) noexcept;
  LiveView& operator=(LiveView&& other) noexcept;
  ~LiveView();

  /// Brings rows() up to date with all that has arrived, as one change. The first has every row as
  /// entered. Nothing if none comes in time; with 0 it only looks.
  std::optional<ViewChange> next(std::chrono::milliseconds timeout);
  /// Whether next() has something to do without reading from the connection.
  bool is_ready() const;

  const TMap<Id, ViewRow>& rows() const;
  /// The ids of those rows in rank order. Empty with `delta`, which keeps no order.
  const TArray<Id>& ranked() const;
  /// Where a row's monster is at this moment, from its `motion`, or else its `pos`. Nothing if
  /// there is no such row, or it has neither.
  std::optional<Position> position(Id id) const { return position(id, now()); }
  /// The same at any tick, or between two. At a whole one it is the server's `pos` to the last bit.
  std::optional<Position> position(Id id, double tick) const;
  /// With `motion`, a guess at the server's tick at this moment. On a manual clock, the last told.
  double now() const;
  /// Its number on the server, which changes with the connection.
  uint64 subscription() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Some members of the world's data, kept up to date.
class LiveData {
 public:
  LiveData(Client& client, const SubscribeData& request, const Guards& guards = {});
  LiveData(LiveData&& other) noexcept;
  LiveData& operator=(LiveData&& other) noexcept;
  ~LiveData();

  /// The newest values of those that are set, if it has not given them yet. The first come at once.
  std::optional<DataNotice> next(std::chrono::milliseconds timeout);

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// The combat log from now on. The server keeps no events for a reader that is away, so each
/// reconnect counts as 1 in `missed`.
class EventStream {
 public:
  explicit EventStream(Client& client, const SubscribeEvents& request = {},
                       const Guards& guards = {});
  EventStream(EventStream&& other) noexcept;
  EventStream& operator=(EventStream&& other) noexcept;
  ~EventStream();

  /// Past 1,000,000 waiting events, the oldest are dropped and counted as `missed`.
  std::optional<EventsNotice> next(std::chrono::milliseconds timeout);

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Each death once and in order, across lost connections and restarts of the server. Those that
/// have happened already come at once. After WorldChanged, give cursor() to a new stream.
class DeathStream {
 public:
  explicit DeathStream(Client& client, const SubscribeDeaths& request = {},
                       const Guards& guards = {});
  /// Goes on from where another stream stopped, or from where the history has since forked.
  DeathStream(Client& client, const DeathCursor& cursor, const Guards& guards = {});
  DeathStream(DeathStream&& other) noexcept;
  DeathStream& operator=(DeathStream&& other) noexcept;
  ~DeathStream();

  std::optional<DeathsNotice> next(std::chrono::milliseconds timeout);
  /// Stands behind the last death that next() has returned.
  const DeathCursor& cursor() const;
  /// What it found when it last connected.
  Restart restart() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
