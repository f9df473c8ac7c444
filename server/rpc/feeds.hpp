// The kinds of subscription. Nothing is queued for one: it remembers only how far it has been
// told, and writes its next notice from there when it is asked to.
#pragma once

#include "server/rpc/row_cache.hpp"
#include "server/rpc/window.hpp"

namespace lasthit {

/// Where a feed writes a notice.
class NoticeWriter {
 public:
  /// The caller goes on with the other members of `params`.
  virtual JsonWriter open(std::string_view method, Tick tick) = 0;
  virtual void close() = 0;
  virtual RowCache& rows() = 0;

 protected:
  ~NoticeWriter() = default;
};

class Feed {
 public:
  virtual ~Feed() = default;

  /// For what can be done only while the world is as the tick left it. False if that was nothing.
  virtual bool refresh(Tick /*tick*/, NoticeWriter& /*writer*/) { return false; }
  /// Writes one notice of what happened up to the end of the last tick. False if none is owed.
  virtual bool tell(const Progress& /*end*/, NoticeWriter& /*writer*/) { return false; }
  virtual int64 held_bytes() const { return 0; }
  /// As for a View.
  virtual void prefetch(int32 /*turns_away*/) const {}
};

// A feed of a query or of data starts by writing the member `monsters` or `data` of the reply.
std::unique_ptr<Feed> window_feed(Windows& windows, Tick now, const Subscribe& request,
                                  JsonWriter& reply);
std::unique_ptr<Feed> delta_feed(Engine& engine, const Subscribe& request, JsonWriter& reply);
std::unique_ptr<Feed> data_feed(Engine& engine, const SubscribeData& request, JsonWriter& reply);
std::unique_ptr<Feed> death_feed(const Engine& engine, const SubscribeDeaths& request);
std::unique_ptr<Feed> event_feed(Engine& engine, const SubscribeEvents& request);

}  // namespace lasthit
