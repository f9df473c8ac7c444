#include "server/host/directory.hpp"

namespace lasthit {

Directory::Directory(TArray<Worker*> workers, const WorldHandle& default_one, Store* store)
    : workers_(MoveTemp(workers)),
      default_(default_one),
      store_(store),
      own_flags_(engine().flag_names()) {
  own_flags_.RemoveAt(0, Engine().flag_names().Num());
  world_counts_.SetNum(workers_.Num());
  ++world_counts_[0];
  by_number_[0] = default_;
  by_name_[std::string(default_world)] = {{0, std::string(default_world), settings().tick_rate},
                                          default_};
  if (store != nullptr) take_over(store->catalog());
  workers_[0]->adopt(default_);
}

void Directory::take_over(Catalog& catalog) {
  store_->gather_with(std::bind_front(&Directory::gather, this));
  for (auto& [number, stored] : std::exchange(catalog.worlds, {}))
    host(stored.entry, MoveTemp(stored.world), true);
  for (auto& [hash, ticket] : std::exchange(catalog.tickets, {})) tickets_.add(MoveTemp(ticket));
  start_new_worlds();
  each_second();
}

WorldHandle Directory::find(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second.world : nullptr;
}

// Worlds come and go.

void Directory::host(const WorldEntry& entry, std::unique_ptr<KeptWorld> kept, bool is_recovered) {
  // Among equals the last, since the first has this work too.
  const auto fewest =
      std::min_element(std::make_reverse_iterator(world_counts_.GetData() + world_counts_.Num()),
                       std::make_reverse_iterator(world_counts_.GetData()));
  Worker& worker = *workers_[static_cast<int32>(&*fewest - world_counts_.GetData())];
  Allowance allowance = engine().allowance();
  allowance.memory = settings().world_memory();
  kept->engine.host(is_recovered ? endowment().epoch : kept->engine.epoch(), allowance);
  const auto world = std::make_shared<HostedWorld>(worker, entry, MoveTemp(kept), is_recovered);
  ++*fewest;
  last_number_ = std::max(last_number_, entry.number);
  by_number_[entry.number] = world;
  by_name_[entry.name] = {entry, world};
  unstarted_.Add(world);
}

/// No world may write to the journal before its own making is there.
void Directory::start_new_worlds() {
  for (const WorldHandle& world : std::exchange(unstarted_, {}))
    world->worker().runtime().post([world] { world->worker().adopt(world); });
}

/// It runs on until it is retired.
WorldHandle Directory::unlist(const std::string& name) {
  WorldHandle world = by_name_.extract(name).mapped().world;
  end_tickets(tickets_.hashes_of(world->number(), {}));
  by_number_.erase(world->number());
  --world_counts_[world->worker().number()];
  return world;
}

void Directory::gather(bool may_fork, const Gathered& done) const {
  TArray<ListedWorld> others;
  for (const auto& [name, listed] : by_name_) {
    if (listed.world != default_) others.Add(listed);
  }
  gather_snapshot(runtime(), others, may_fork,
                  [done, tickets = tickets_.records()](const RecordSource& worlds) {
                    done([worlds, tickets](const RecordSink& sink) {
                      worlds(sink);
                      tickets(sink);
                    });
                  });
}

// Errands and their outcomes.

void Directory::run(const Errand& errand, const Done& done) try {
  if (workers_[0]->is_stopped()) return;
  if (workers_[0]->storage_failed())
    throw RpcError(Reason::StorageFailed, "storage has failed: " + store_->journal().failure());
  errand(*this, done);
} catch (const RpcError& error) {
  const Outcome refusal{[error](Call&) { throw RpcError(error); }};
  error.reason() == Reason::StorageFailed ? done(refusal) : answer(done, refusal);
}

void Directory::note(const CatalogChange& change) {
  Bytes bytes;
  Encoder(bytes).all(change);
  engine().note_for_store(text_of(bytes));
  has_changed_ = true;
}

void Directory::when_safe(const Done& done, Job then) {
  if (store_ != nullptr) store_->write_journal();
  start_new_worlds();
  default_->write_journal();  // That may start a snapshot, which looks for them on their threads.
  if (store_ == nullptr) return then();
  if (store_->journal().has_failed()) return done({});
  if (std::exchange(has_changed_, false)) last_change_ = store_->journal().written();
  waiters_.push_back({store_->journal().written(), MoveTemp(then), done});
  disk_progressed();
}

void Directory::answer(const Done& done, Outcome outcome) {
  when_safe(done, [done, outcome = MoveTemp(outcome)] { done(outcome); });
}

void Directory::answer_after(const Done& done, const WorldHandle& world, Job job, Outcome outcome) {
  when_safe(done, [=] {
    world->worker().runtime().post([=] {
      job();
      done(outcome);
    });
  });
}

void Directory::disk_progressed() {
  const Journal& journal = store_->journal();
  while (!waiters_.empty() && (waiters_.front().mark <= journal.safe() || journal.has_failed())) {
    const Waiter waiter = MoveTemp(waiters_.front());
    waiters_.pop_front();
    waiter.mark <= journal.safe() ? waiter.then() : waiter.done({});
  }
  saves_.RemoveAll([this](const std::pair<uint64, Done>& save) {
    if (!store_->has_finished(save.first)) return false;
    save.second({[why = store_->error_of(save.first)](Call& call) {
      if (why) throw RpcError(Reason::SnapshotFailed, "the snapshot failed: " + *why);
      call.result.value(SaveResult{call.world->told().moment.tick, call.world->saved_tick()});
    }});
    return true;
  });
}

void Directory::save(const Done& done) {
  saves_.Add({store_->request_snapshot(), done});
  disk_progressed();
}

// Requests about worlds.

Refusal Directory::unless_there(const std::string& name, const char* member) const {
  if (by_name_.contains(name)) return {};
  return no_such_world("there is no world " + lasthit::quoted(name), {member});
}

Refusal Directory::unless_other_than_default(const std::string& name) const {
  if (name != default_world) return unless_there(name);
  return RpcError(Reason::DefaultWorld, "the default world cannot be dropped, locked or replaced",
                  {{"name"}});
}

void Directory::carry_out(const UseWorld& request, const Guards& guards, const Done& done) {
  check(request, {}, unless_there(request.world, "world"));
  const WorldHandle world = find(request.world);
  if (guards.epoch && !guards.epoch->Equals(world->epoch()))
    throw RpcError(Reason::WrongEpoch, "epoch is not that world's current one", {{"epoch"}});
  const auto finish = [](Call& call) {
    if (call.is_nowhere) throw no_such_world("the world has just been dropped", {"world"});
    call.result.value(PingResult{call.world->engine().now(), call.world->epoch()});
  };
  const bool is_safe = store_ == nullptr || last_change_ <= store_->journal().safe();
  is_safe ? done({finish, world}) : answer(done, {finish, world});
}

void Directory::carry_out(const ListWorlds& request, const Guards& guards, const Done& done) {
  check(request, guards, {});
  default_->write_journal();
  ListWorldsResult result{
      engine().now(), {}, static_cast<int32>(by_name_.size()), *engine().allowance().all_monsters};
  TArray<WorldHandle> running;
  auto it = request.name ? by_name_.find(*request.name)
                         : by_name_.upper_bound(request.after.value_or(""));
  for (; it != by_name_.end() && result.worlds.Num() < (request.name ? 1 : request.count); ++it) {
    const auto& [entry, world] = it->second;
    WorldSummary& summary = result.worlds[result.worlds.Add(world->summary())];
    summary.name = entry.name;
    summary.tick_rate = entry.tick_rate;
    summary.locked = entry.is_locked;
    if (store_ != nullptr && world != default_ && entry.tick_rate > 0) running.Add(world);
  }
  // No crash may take back a tick that it shows.
  write_journals(runtime(), running, [this, done, outcome = outcome_with(MoveTemp(result))] {
    if (!workers_[0]->is_stopped()) answer(done, outcome);
  });
}

void Directory::carry_out(const DropWorld& request, const Guards& guards, const Done& done) {
  WorldHandle world;
  const TickResult result = write(
      request, guards, [&] { return unless_other_than_default(request.name); },
      [&] {
        world = unlist(request.name);
        note({.dropped = world->number()});
      });
  if (!world) return answer(done, outcome_with(result));
  answer_after(done, world, [world] { world->worker().retire(world); }, outcome_with(result));
}

/// change(entry) makes the change.
void Directory::change_clock(const auto& request, const Guards& guards, const Done& done,
                             auto refusal, auto change) {
  ListedWorld changed;
  const TickResult result = write(request, guards, refusal, [&] {
    ListedWorld& listed = by_name_.at(request.name);
    change(listed.entry);
    listed.world == default_ ? engine().set_tick_rate(listed.entry.tick_rate)
                             : note({.entry = listed.entry});
    changed = listed;
  });
  if (!changed.world) return answer(done, outcome_with(result));
  const auto apply = [changed] {
    changed.world->set_clock(changed.entry.tick_rate, changed.entry.is_locked);
  };
  if (changed.world != default_)
    return answer_after(done, changed.world, apply, outcome_with(result));
  apply();
  answer(done, outcome_with(result));
}

void Directory::carry_out(const SetWorld& request, const Guards& guards, const Done& done) {
  change_clock(
      request, guards, done, [&] { return unless_there(request.name); },
      [&](WorldEntry& entry) { entry.tick_rate = request.tick_rate; });
}

void Directory::carry_out(const LockWorld& request, const Guards& guards, const Done& done) {
  change_clock(
      request, guards, done, [&] { return unless_other_than_default(request.name); },
      [&](WorldEntry& entry) { entry.is_locked = !request.unlock; });
}

// Tickets.

std::pair<TicketHandle, WorldHandle> Directory::find_ticket(std::string_view token) const {
  const TicketHandle ticket = tickets_.find(token);
  if (!ticket || ticket->stored.expires < runtime().unix_ms()) return {};
  return {ticket, by_number_.at(ticket->stored.world)};
}

void Directory::require_listed(const WorldHandle& world) const {
  if (!by_number_.contains(world->number())) throw no_such_world("the world has just been dropped");
}

void Directory::issue(const IssueTicket& request, const WorldHandle& world, const Done& done) {
  require_listed(world);
  if (tickets_.size() >= limits::tickets)
    throw RpcError(Reason::TooManyTickets, "the server has 100000 tickets in force",
                   {.limit = limits::tickets});
  std::string token = "ticket-";
  for (int32 part = 0; part < 3; ++part) token += random_word(runtime());
  const PlayerTicket ticket{
      hash_of_token(token),  world->number(),
      request.player,        request.calls,
      request.subscriptions, runtime().unix_ms() + (int64{request.ttl_seconds} * 1'000)};
  note({.issued = ticket});
  tickets_.add(ticket);
  answer(done, {[token](Call& call) {
           call.result.value(IssueTicketResult{call.world->engine().now(), token});
         }});
}

void Directory::revoke(const RevokeTickets& request, const WorldHandle& world, const Done& done) {
  require_listed(world);
  const TArray<std::string> hashes = tickets_.hashes_of(world->number(), request.player);
  if (!hashes.IsEmpty()) note({.revoked = hashes});
  end_tickets(hashes);
  answer(done, {[removed = hashes.Num()](Call& call) {
           call.result.value(RevokeTicketsResult{call.world->engine().now(), removed});
         }});
}

void Directory::each_second() { end_tickets(tickets_.hashes_expired_at(runtime().unix_ms())); }

void Directory::end_tickets(const TArray<std::string>& hashes) {
  std::set<uint64> numbers;
  for (const std::string& hash : hashes) numbers.insert(tickets_.end(hash));
  for (const uint64 number : numbers) {
    const WorldHandle world = by_number_.at(number);
    world->worker().runtime().post([world] { world->rouse_residents(); });
  }
}

}  // namespace lasthit
