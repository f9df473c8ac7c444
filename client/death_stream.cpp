#include <lasthit/proto/limits.hpp>

#include "client/stream.hpp"

namespace lasthit {

/// A subscription speaks only at the end of a tick, which on a manual clock may be never. So on
/// each connection it asks for the backlog page by page, and only then subscribes.
class DeathStream::State final : public detail::Stream {
 public:
  State(Client& client, const SubscribeDeaths& request, const Guards& guards)
      : Stream(client, guards) {
    const InfoResult info = call(Info{});
    cursor_ = {info.starts, request.after.value_or(info.last_death)};
    resume(info);
    renew();
  }
  State(Client& client, DeathCursor cursor, const Guards& guards)
      : Stream(client, guards), cursor_(std::move(cursor)) {
    renew();
  }

  bool has_news() const override { return !notices_.is_empty(); }
  const DeathCursor& cursor() const { return cursor_; }
  Restart restart() const { return restart_; }

  DeathsNotice take_oldest() {
    DeathsNotice notice = notices_.take();
    cursor_.advance(cursor_.after() + notice.missed + notice.deaths.size());
    return notice;
  }

 private:
  /// Only called when nothing waits, so the cursor is up to date.
  void renew() override {
    if (checked_on_ != connection()) resume(call(Info{}));
    if (cursor_.after() >= backlog_end_) {
      subscribe(SubscribeDeaths{cursor_.after()});
      // The cursor must know the epoch of each death that it passes.
      if (checked_on_ != connection()) unsubscribe();
      return;
    }
    DeathsResult page = call(Deaths{cursor_.after(), limits::count});
    if (checked_on_ == connection())
      notices_.add(DeathsNotice{0, page.tick, std::move(page.deaths), page.missed});
  }

  void resume(const InfoResult& info) {
    restart_ = cursor_.resume(info);
    backlog_end_ = info.last_death;
    checked_on_ = connection();
  }

  void take(const ReplyReader& notification) override {
    notices_.add(notification.notice<DeathsNotice>());
  }

  DeathCursor cursor_{FString(), 0};
  Restart restart_ = Restart::None;
  /// The connection on which the cursor was held against the server.
  std::optional<uint64> checked_on_;
  uint64 backlog_end_ = 0;
  detail::NoticeQueue<DeathsNotice, &DeathsNotice::deaths, limits::kept_deaths> notices_;
};

DeathStream::DeathStream(Client& client, const SubscribeDeaths& request, const Guards& guards)
    : state_(std::make_unique<State>(client, request, guards)) {}
DeathStream::DeathStream(Client& client, const DeathCursor& cursor, const Guards& guards)
    : state_(std::make_unique<State>(client, cursor, guards)) {}
DeathStream::DeathStream(DeathStream&& other) noexcept = default;
DeathStream& DeathStream::operator=(DeathStream&& other) noexcept = default;
DeathStream::~DeathStream() = default;

std::optional<DeathsNotice> DeathStream::next(std::chrono::milliseconds timeout) {
  if (!state_->wait_for_news(timeout)) return std::nullopt;
  return state_->take_oldest();
}

const DeathCursor& DeathStream::cursor() const { return state_->cursor(); }
Restart DeathStream::restart() const { return state_->restart(); }

}  // namespace lasthit
