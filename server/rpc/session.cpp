#include "server/rpc/session.hpp"

#include "server/rpc/methods.hpp"
#include "server/rpc/replies.hpp"

namespace lasthit {

Session::Session(Host& host, Framer framer, Job wake, Rights most)
    : host_(&host),
      credentials_(host, most),
      wake_(MoveTemp(wake)),
      outbox_(framer),
      world_(host.default_one()) {
  enter_world();
}

Session::~Session() { end(); }

void Session::receive(std::string_view message, TimeSlice& slice) {
  message_bytes_ = std::ssize(message);
  slice.add_work(message_bytes_);
  message_ = worker().lend_reader(message_bytes_);
  try {
    message_->parse(message);
    subscriber_->hold();
  } catch (const RpcError& error) {
    worker().take_back(MoveTemp(message_));
    slice.add_long_work();
    refuse_message(error);
  }
}

Pause Session::run(TimeSlice& slice) {
  while (!ended_) {
    if (has_ticket() && credentials_.ticket()->has_ended)
      throw RpcError(Reason::TicketEnded,
                     "the ticket has been revoked, or its time or its world has ended");
    if (subscriber_->can_catch_up()) {
      subscriber_->catch_up(slice);
      slice.add_long_work();
      if (subscriber_->owes_step()) return Pause::OutOfTime;
    }
    if (pending_ || destination_) {
      if (const std::optional<Pause> pause = wait_or_move()) return *pause;
    }
    if (outbox_.unsent_bytes() >= limits::unsent_bytes) return Pause::OutboxFull;
    if (!message_) return Pause::NeedsMessage;
    run_member(slice);
    if (message_ && slice.is_over()) return Pause::OutOfTime;
  }
  return Pause::Ended;
}

void Session::end(const RpcError* reason) {
  if (std::exchange(ended_, true)) return;
  if (pending_ && pending_->errand) pending_->errand->wake = {};
  pending_.reset();
  message_.reset();
  batch_replies_.Empty();
  transfer_ = {};
  outbox_.drop_unended_message();
  leave_world();
  if (reason != nullptr) refuse_message(*reason);
}

Output Session::output() {
  const std::string_view bytes = outbox_.sending();
  if (bytes.empty() || world_->is_safe(outbox_.sending_revision())) return {Gate::Open, bytes};
  return {worker().storage_failed() ? Gate::Shut : Gate::Waiting};
}

int64 Session::held_bytes() const {
  return outbox_.held_bytes() + batch_replies_.Num() + std::ssize(transfer_.file) +
         (subscriber_ ? subscriber_->held_bytes() : 0) + (message_ ? message_->held_bytes() : 0);
}

void Session::shrink() {
  outbox_.shrink();
  if (subscriber_) subscriber_->shrink();
  if (!message_) batch_replies_.Empty();
}

// From world to world.

void Session::enter_world() {
  subscriber_.emplace(world_->publisher(), outbox_, wake_, credentials_.rights());
  if (message_) subscriber_->hold();
  world_->enter(*this, entered_as_ = credentials_.player());
}

void Session::leave_world() {
  if (!subscriber_) return;
  subscriber_.reset();
  world_->leave(*this, entered_as_);
}

void Session::look_around() {
  if (world_->is_retired() && !destination_) move_to(host_->default_one(), true);
  if (wake_) wake_();
}

void Session::move_to(WorldHandle destination, bool is_nowhere) {
  subscriber_->unsubscribe_all();
  destination_ = MoveTemp(destination);
  is_nowhere_ = is_nowhere;
}

/// Nothing if it can go on here.
std::optional<Pause> Session::wait_or_move() {
  if (Awaited* const errand = pending_ ? pending_->errand.get() : nullptr) {
    if (!errand->outcome) return Pause::OnErrand;
    if (!errand->outcome->finish) return end(), Pause::Ended;
    if (WorldHandle& there = errand->outcome->destination) move_to(MoveTemp(there), false);
  }
  if (destination_) {
    const bool owes_nothing = worker().storage_failed() && outbox_.unsent_bytes() == 0;
    return world_->is_safe(outbox_.newest_revision()) || owes_nothing ? Pause::Moving
                                                                      : Pause::NeedsDisk;
  }
  const bool waits = !world_->is_safe(pending_->revision) && !worker().is_ahead_of_disk();
  return waits ? std::optional(Pause::NeedsDisk) : std::nullopt;
}

Worker& Session::depart() {
  leave_world();
  outbox_.forget_revisions();
  if (pending_) pending_->revision = 0;
  world_ = MoveTemp(destination_);
  return worker();
}

void Session::arrive(Job wake) {
  wake_ = MoveTemp(wake);
  enter_world();
  if (world_->is_retired()) look_around();
}

// Requests.

/// For an error that belongs to no request.
void Session::refuse_message(const RpcError& error) {
  world_->count(error);
  ++worker().counters().by_method.back().errors;
  write_error(outbox_.filling(), "null", error);
  outbox_.end_message();
}

void Session::run_member(TimeSlice& slice) {
  if (message_->is_batch()) {
    // Keep room to refuse each later member, with its id: at worst the whole of the request.
    constexpr int64 longest_error = 2'048;
    const int64 kept = message_bytes_ + (message_->members_left() * longest_error);
    const int32 before = batch_replies_.Num();
    answer(batch_replies_, limits::reply_bytes - before - kept, slice);
    if (batch_replies_.Num() > before) batch_replies_.Add(',');
    slice.add_work(message_bytes_ / 16);
  } else {
    answer(outbox_.filling(), limits::reply_bytes, slice);
    outbox_.end_message();
  }
  if (!pending_ && message_->members_left() == 0) finish_message();
}

/// Runs the message's next member, or the one that waited, and writes the reply if one is due.
void Session::answer(Bytes& out, int64 room, TimeSlice& slice) {
  // After a failure no request runs, and no answer tells of more than is safe.
  bool tells_only_safe = worker().storage_failed();
  const int32 start = out.Num();
  const std::optional<Pending> resumed = std::exchange(pending_, std::nullopt);
  RequestEnvelope envelope = resumed ? resumed->envelope : RequestEnvelope();
  try {
    if (!resumed) open_member(envelope);
    if (destination_) return void(pending_ = {envelope});  // Its token was a ticket.
    const bool has_run = resumed && resumed->errand;
    if (!has_run) admit_member(envelope);
    if (methods[method_].about.access == Access::Status) {
      tells_only_safe |= (resumed && resumed->revision > 0) || worker().is_ahead_of_disk();
      if (!tells_only_safe && must_wait_for_sync())
        return void(pending_ = {.envelope = envelope, .revision = world_->engine().revision()});
    }
    open_result(out, envelope.id);
    Call call = call_for(
        out, (envelope.is_notification ? limits::reply_bytes : room) - std::ssize(envelope.id),
        slice);
    has_run ? resumed->errand->outcome.value().finish(call)
            : dispatch(envelope, call, tells_only_safe);
    out.Add('}');
    if (!envelope.is_notification && out.Num() - start > room) throw reply_too_long();
  } catch (const RpcError& error) {
    if (error.reason() == Reason::TooManyConnections) throw;
    count_failure(error);
    slice.add_long_work();
    out.SetNum(start);
    write_error(out, envelope.id, error);
  }
  if (envelope.is_notification || pending_) out.SetNum(start);
  if (!tells_only_safe) outbox_.depend_on(world_->engine().revision());
}

void Session::count_failure(const RpcError& error) {
  world_->count(error);
  ++worker().counters().by_method[method_].errors;
  batch_overflowed_ |= error.reason() == Reason::ReplyTooLong;
  // So no write behind a `use` that has failed lands in the old world.
  constexpr std::size_t use = find_method(UseWorld::method);
  if (method_ == use && host_->has_directory() && credentials_.rights() >= Rights::Read)
    move_to(host_->default_one(), true);
}

/// A status reply behind the gate could never report a stall, so the request waits instead. If
/// earlier replies wait too, there is nothing to gain.
bool Session::must_wait_for_sync() const {
  return !world_->is_safe(world_->engine().revision()) &&
         world_->is_safe(outbox_.newest_revision()) && worker().journal()->replies_wait_for_sync();
}

/// Counts the request, and takes its token if one is needed.
void Session::open_member(RequestEnvelope& envelope) {
  Counters& counters = worker().counters();
  ++world_->figures().requests;
  try {
    message_->open_next(envelope);
  } catch (const RpcError&) {
    ++counters.by_method[method_ = methods.size()].requests;
    throw;
  }
  ++counters.by_method[method_ = envelope.row].requests;
  if (is_trusted()) return;
  if (WorldHandle of_ticket = credentials_.accept(message_->token()))
    return move_to(MoveTemp(of_ticket), false);
  leave_world();  // It comes back with its rights.
  enter_world();
}

/// Throws unless it may run.
void Session::admit_member(const RequestEnvelope& envelope) const {
  if (batch_overflowed_) throw reply_too_long();
  if (method_ == methods.size())
    throw RpcError(Reason::NoSuchMethod, "no such method: " + lasthit::quoted(envelope.method));
  credentials_.admit(method_, worker().runtime());
  const std::string_view name = methods[method_].name;
  if (is_nowhere_ && name != Ping::method && name != UseWorld::method && !is_about_worlds(name))
    throw no_such_world(
        "this connection is in no world, since its own was dropped or a use has failed");
  const Access access = methods[method_].about.access;
  if (access == Access::Write && world_->is_locked())
    throw RpcError(Reason::Locked, "this world is locked, as it is during a move");
  const bool would_change = access == Access::Write
                                ? world_->is_replay() && name != Step::method
                                : access > Access::Write && host_->default_one()->is_replay() &&
                                      needs_write_rights(method_) && name != ExportWorld::method;
  if (would_change) throw RpcError(Reason::Replay, "this world is a replay, which only step moves");
}

Call Session::call_for(Bytes& out, int64 room, TimeSlice& slice) {
  return {.host = *host_,
          .world = world_,
          .subscriber = *subscriber_,
          .slice = slice,
          .transfer = transfer_,
          .terms = {.most_rows = (room / longest_row_bytes) - 2, .player = entered_as_},
          .result = JsonWriter(out),
          .room = room,
          .is_nowhere = is_nowhere_};
}

void Session::dispatch(const RequestEnvelope& envelope, Call& call, bool tells_only_safe) {
  if (const auto& observer = host_->settings().before_request) observer(envelope.id);
  std::optional<Outage> outage;
  if (tells_only_safe) call.safe_progress = &world_->safe();
  if (worker().storage_failed()) {
    outage = {{Reason::StorageFailed, "storage has failed: " + worker().journal()->failure()},
              world_->safe().revision};
    call.terms.outage = &*outage;
  }
  const auto run_it = [&](RequestPointer request) {
    if (const LiveTicket* const ticket = credentials_.ticket()) {
      ticket->admit(request, world_->engine().flag_names());
      if (std::optional<Once>& once = call.terms.guards.once)
        once->writer = ticket->writer_for(once->writer);
    }
    carry_out(request, call);
  };
  if (const RequestPointer* const request = message_->take_decoded(call.terms.guards)) {
    run_it(*request);
  } else {
    Requests::Any storage;
    run_it(message_->decode(method_, world_->engine().flag_names(), call.terms.guards, storage));
  }
  if (call.errand) await(envelope, call.errand);
}

void Session::await(const RequestEnvelope& envelope, const Errand& errand) {
  world_->write_journal();
  const auto awaited = std::make_shared<Awaited>(Awaited{.wake = wake_});
  pending_ = {envelope, awaited};
  host_->send(errand, [awaited, &runtime = worker().runtime()](const Outcome& outcome) {
    runtime.post([awaited, outcome] {
      awaited->outcome = outcome;
      if (const Job wake = std::exchange(awaited->wake, {})) wake();
    });
  });
}

void Session::finish_message() {
  if (!batch_replies_.IsEmpty()) {
    JsonWriter json(outbox_.filling());
    json.raw("[");
    json.raw(text_of(batch_replies_));
    json.close(']');
    outbox_.end_message();
    batch_replies_.Reset();
  }
  batch_overflowed_ = false;
  subscriber_->release();
  worker().take_back(MoveTemp(message_));
}

}  // namespace lasthit
