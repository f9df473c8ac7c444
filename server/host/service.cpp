#include "server/host/service.hpp"

#include "server/host/errands.hpp"
#include "server/host/tokens.hpp"

namespace lasthit {

Service::Service(Runtime& runtime, Engine& engine, const ServiceSettings& settings, Store* store,
                 Replay* replay, const TArray<Runtime*>& other_threads)
    : Host(settings), store_(store) {
  Journal* const journal = store != nullptr ? &store->journal() : nullptr;
  TArray<Worker*> all{&workers_.emplace_back(0, runtime, Host::settings(), *usage(), journal)};
  for (Runtime* const other : other_threads)
    all.Add(&workers_.emplace_back(all.Num(), *other, Host::settings(), *usage(), journal));
  // The handle owns nothing, so no job that is left in a queue keeps the world past its engine.
  set_default({WorldHandle(), &default_world_.emplace(workers_[0], engine, store, replay)});
  directory_.emplace(MoveTemp(all), default_one(), store);
  if (store == nullptr) return;
  store->on_progress([this] {
    directory_->disk_progressed();
    workers_[0].on_disk_progress();
  });
}

void Service::send(const Errand& errand, const Done& done) {
  workers_[0].runtime().post([this, errand, done] { directory_->run(errand, done); });
}

void Service::carry_out(RequestPointer request, Call& call) { prepare_errand(request, call); }

Grant Service::grant_for(std::string_view token) const {
  if (const Rights given = rights_of(settings().tokens, token); given != Rights::None)
    return {given};
  auto [ticket, world] = directory_.value().find_ticket(token);
  return {ticket ? Rights::Ticket : Rights::None, ticket, world};
}

Metrics Service::metrics() const {
  return {workers_[0].metrics(),
          default_one()->info(),
          usage()->subscriptions,
          usage()->buffer_bytes,
          settings().max_clients,
          static_cast<int32>(workers_.size()),
          directory_->ticket_count(),
          store_ != nullptr ? std::optional(store_->metrics()) : std::nullopt};
}

}  // namespace lasthit
