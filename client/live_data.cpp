#include "client/stream.hpp"

namespace lasthit {

class LiveData::State final : public detail::Stream {
 public:
  State(Client& client, SubscribeData request, const Guards& guards)
      : Stream(client, guards), request_(std::move(request)) {
    renew();
  }

  bool has_news() const override { return newest_.has_value(); }
  std::optional<DataNotice> take_newest() { return std::exchange(newest_, std::nullopt); }

 private:
  void renew() override {
    SubscribeResult result = subscribe(request_);
    newest_ = {result.subscription, result.tick, std::move(result.data).value_or(Data())};
  }
  void take(const ReplyReader& notification) override {
    newest_ = notification.notice<DataNotice>();
  }

  SubscribeData request_;
  std::optional<DataNotice> newest_;
};

LiveData::LiveData(Client& client, const SubscribeData& request, const Guards& guards)
    : state_(std::make_unique<State>(client, request, guards)) {}
LiveData::LiveData(LiveData&& other) noexcept = default;
LiveData& LiveData::operator=(LiveData&& other) noexcept = default;
LiveData::~LiveData() = default;

std::optional<DataNotice> LiveData::next(std::chrono::milliseconds timeout) {
  return state_->wait_for_news(timeout) ? state_->take_newest() : std::nullopt;
}

}  // namespace lasthit
