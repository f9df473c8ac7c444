#include "server/rpc/service.hpp"

namespace lasthit {

Service::Service(Runtime& runtime, Engine& engine, const ServiceSettings& settings, Store* store,
                 Replay* replay, const TArray<Runtime*>& other_threads)
    : settings_(settings), store_(store) {
  Journal* const journal = store != nullptr ? &store->journal() : nullptr;
  TArray<Worker*> all{&workers_.emplace_back(0, runtime, settings_, *usage_, journal)};
  for (Runtime* const other : other_threads)
    all.Add(&workers_.emplace_back(all.Num(), *other, settings_, *usage_, journal));
  default_ =
      WorldHandle(WorldHandle(), &default_world_.emplace(workers_[0], engine, store, replay));
  directory_.emplace(MoveTemp(all), default_, store);
  if (store == nullptr) return;
  store->on_progress([this] {
    directory_->disk_progressed();
    workers_[0].on_disk_progress();
  });
}

void Service::send(Errand errand, Done done) {
  workers_[0].runtime().post(
      [this, errand = MoveTemp(errand), done = MoveTemp(done)] { directory_->run(errand, done); });
}

Refusal Service::admit_guest() const {
  const int32 most = std::max(settings_.max_clients / 2, 1);
  if (usage_->guests < most) return {};
  return RpcError(Reason::TooManyConnections,
                  "the server is full: it takes " + std::to_string(most) +
                      " connections that have a ticket or may only read",
                  {.limit = most});
}

Metrics Service::metrics() const {
  return {workers_[0].metrics(),
          default_->info(),
          usage_->subscriptions,
          usage_->buffer_bytes,
          settings_.max_clients,
          static_cast<int32>(workers_.size()),
          directory_->ticket_count(),
          store_ != nullptr ? std::optional(store_->metrics()) : std::nullopt};
}

}  // namespace lasthit
