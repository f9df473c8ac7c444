// The kinds of subscription. Nothing is queued for one: it remembers only how far it has been
// told, and writes its next notice from there when it is asked to.
#pragma once

#include "server/rpc/delta_view.hpp"
#include "server/rpc/windows.hpp"

namespace lasthit {

/// The last tick that has ended, and how far the world had come then.
struct TickEnd {
  const World* world = nullptr;
  Moment moment;
  uint64 events = 0;
};

/// Where a feed writes a notice.
class NoticeWriter {
 public:
  /// The caller goes on with the other members of `params`.
  virtual JsonWriter open(std::string_view method, Tick tick) = 0;
  virtual void close() = 0;
  /// For work that writes nothing, measured in the bytes that could have been written meanwhile.
  virtual void charge(int64 bytes) = 0;

 protected:
  ~NoticeWriter() = default;
};

// Each `tell` writes one notice, or returns false if none is owed.

/// Keeps a query's notices so many ticks apart.
struct Pace {
  Tick every_ticks = 1;
  Tick last_told = 0;

  bool allows(Tick tick) const { return tick >= last_told + every_ticks; }
};

struct WindowFeed {
  Pace pace;
  std::shared_ptr<Window> view;
  std::shared_ptr<const RowList> last_sent;

  bool tell(const TickEnd& end, NoticeWriter& writer);
};

struct DeltaFeed {
  Pace pace;
  std::unique_ptr<DeltaView> view;

  bool tell(const TickEnd& end, NoticeWriter& writer);
};

struct DeathFeed {
  uint64 last_sent = 0;

  bool tell(const TickEnd& end, NoticeWriter& writer);
};

struct EventFeed {
  uint64 next = 0;
  std::optional<TSet<Id>> ids;

  bool tell(const TickEnd& end, NoticeWriter& writer);
};

using Feed = std::variant<WindowFeed, DeltaFeed, DeathFeed, EventFeed>;

}  // namespace lasthit
