#include "server/rpc/session.hpp"

#include "server/rpc/methods.hpp"
#include "server/rpc/replies.hpp"

namespace lasthit {

Session::Session(Service& service, Framer framer, Job wake, Rights most)
    : service_(&service),
      outbox_(framer),
      subscriber_(service.publisher(), outbox_, MoveTemp(wake)),
      trusted_(!service.settings().tokens.is_required()) {
  ++service.counters().sessions;
  if (most == Rights::Read) become_reader();
}

Session::~Session() {
  --service_->counters().sessions;
  if (is_reader_) --service_->counters().readers;
}

void Session::receive(std::string_view message, TimeSlice& slice) {
  message_bytes_ = std::ssize(message);
  slice.add_work(message_bytes_);
  message_ = service_->lend_reader(message_bytes_);
  try {
    message_->parse(message);
    subscriber_.hold();
  } catch (const RpcError& error) {
    service_->take_back(MoveTemp(message_));
    slice.add_long_work();
    refuse_message(error);
  }
}

Pause Session::run(TimeSlice& slice) {
  while (!ended_) {
    if (subscriber_.can_catch_up()) {
      subscriber_.catch_up(slice);
      slice.add_long_work();
      if (subscriber_.owes_step()) return Pause::OutOfTime;
    }
    if (outbox_.unsent_bytes() >= limits::unsent_bytes) return Pause::OutboxFull;
    if (pending_ && is_waiting()) return Pause::NeedsDisk;
    if (!message_) return Pause::NeedsMessage;
    run_member(slice);
    if (message_ && slice.is_over()) return Pause::OutOfTime;
  }
  return Pause::Ended;
}

void Session::end(const RpcError* reason) {
  if (std::exchange(ended_, true)) return;
  subscriber_.unsubscribe_all();
  pending_.reset();
  message_.reset();
  batch_replies_.Empty();
  outbox_.drop_unended_message();
  if (reason != nullptr) refuse_message(*reason);
}

Output Session::output() {
  const std::string_view bytes = outbox_.sending();
  if (bytes.empty() || service_->is_safe(outbox_.sending_revision())) return {Gate::Open, bytes};
  return {service_->storage_failed() ? Gate::Shut : Gate::Waiting};
}

int64 Session::held_bytes() const {
  return outbox_.held_bytes() + batch_replies_.Num() + subscriber_.held_bytes() +
         (message_ ? message_->held_bytes() : 0);
}

void Session::shrink() {
  outbox_.shrink();
  if (!message_) batch_replies_.Empty();
}

/// For an error that belongs to no request.
void Session::refuse_message(const RpcError& error) {
  service_->count(error);
  ++service_->counters().by_method.back().errors;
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
  bool tells_only_safe = service_->storage_failed();
  const int32 start = out.Num();
  RequestEnvelope envelope;
  try {
    const std::optional<Pending> resumed = std::exchange(pending_, std::nullopt);
    if (resumed) {
      envelope = resumed->envelope;
    } else {
      open_member(envelope);
    }
    if (methods[method_].about.access == Access::Status) {
      tells_only_safe |= resumed || service_->is_ahead_of_disk();
      if (!tells_only_safe && must_wait_for_sync()) {
        pending_ = {.envelope = envelope, .revision = service_->engine().revision()};
        return;
      }
    }
    open_result(out, envelope.id);
    if (resumed && resumed->snapshot) {
      finish_save(*resumed->snapshot, out);
    } else {
      dispatch(envelope, out, envelope.is_notification ? limits::reply_bytes : room, slice,
               tells_only_safe);
    }
    out.Add('}');
    if (!envelope.is_notification && out.Num() - start > room) throw reply_too_long();
  } catch (const RpcError& error) {
    if (error.reason() == Reason::TooManyConnections) throw;
    service_->count(error);
    ++service_->counters().by_method[method_].errors;
    slice.add_long_work();
    batch_overflowed_ |= error.reason() == Reason::ReplyTooLong;
    out.SetNum(start);
    write_error(out, envelope.id, error);
  }
  if (envelope.is_notification || pending_) out.SetNum(start);
  if (!tells_only_safe) outbox_.depend_on(service_->engine().revision());
}

/// A status reply behind the gate could never report a stall, so the request waits instead. If
/// earlier replies wait too, there is nothing to gain.
bool Session::must_wait_for_sync() const {
  return !service_->is_safe(service_->engine().revision()) &&
         service_->is_safe(outbox_.newest_revision()) &&
         service_->store()->journal().replies_wait_for_sync();
}

bool Session::is_waiting() const {
  if (pending_->snapshot) return !service_->store()->has_finished(*pending_->snapshot);
  return !service_->is_safe(pending_->revision) && !service_->is_ahead_of_disk();
}

/// Counts the request, and throws unless it may run.
void Session::open_member(RequestEnvelope& envelope) {
  Counters& counters = service_->counters();
  ++counters.running.requests;
  try {
    message_->open_next(envelope);
  } catch (const RpcError&) {
    ++counters.by_method[method_ = methods.size()].requests;
    throw;
  }
  ++counters.by_method[method_ = envelope.row].requests;
  if (!trusted_) accept_token();
  if (batch_overflowed_) throw reply_too_long();
  if (method_ == methods.size()) {
    throw RpcError(Reason::NoSuchMethod, "no such method: " + lasthit::quoted(envelope.method));
  }
  if (is_reader_ && needs_write_rights(method_)) {
    throw RpcError(Reason::ReadOnly,
                   "this connection may only read; " + std::string(envelope.method) +
                       " needs the main token, and over WebSocket also --http-writes");
  }
  if (service_->replay() != nullptr && methods[method_].about.access == Access::Write &&
      envelope.method != Step::method) {
    throw RpcError(Reason::Replay, "this world is a replay, which only step moves");
  }
}

void Session::accept_token() {
  const std::optional<std::string_view> token = message_->token();
  if (!token)
    throw RpcError(Reason::TokenMissing, "this server needs a token, as a string in params",
                   {{"token"}});
  const Rights rights = service_->settings().tokens.rights_of(*token);
  if (rights == Rights::None) throw RpcError(Reason::TokenWrong, "the token is wrong", {{"token"}});
  if (rights == Rights::Read && !is_reader_) {
    if (const Refusal full = service_->admit_reader()) throw RpcError(*full);
    become_reader();
  }
  trusted_ = true;
}

void Session::become_reader() {
  is_reader_ = true;
  subscriber_.count_as_reader();
  ++service_->counters().readers;
}

void Session::dispatch(const RequestEnvelope& envelope, Bytes& out, int64 room, TimeSlice& slice,
                       bool tells_only_safe) {
  if (const auto& observer = service_->settings().before_request) observer(envelope.id);
  std::optional<Outage> outage;
  Call call{*service_, subscriber_, slice, {}, JsonWriter(out), room - std::ssize(envelope.id)};
  call.terms.most_rows = (call.room / longest_row_bytes) - 2;
  if (tells_only_safe) call.safe_progress = &service_->store()->journal().safe();
  if (service_->storage_failed()) {
    const Journal& journal = service_->store()->journal();
    outage = {{Reason::StorageFailed, "storage has failed: " + *journal.failure()},
              journal.safe().revision};
    call.terms.outage = &*outage;
  }
  if (const RequestPointer* const request = message_->take_decoded(call.terms.guards)) {
    carry_out(*request, call);
  } else {
    Requests::Any storage;
    carry_out(
        message_->decode(method_, service_->engine().flag_names(), call.terms.guards, storage),
        call);
  }
  if (call.awaited_snapshot) pending_ = {envelope, call.awaited_snapshot};
}

void Session::finish_save(uint64 snapshot, Bytes& out) {
  const Store& store = *service_->store();
  if (const auto why = store.error_of(snapshot)) {
    throw RpcError(Reason::SnapshotFailed, "the snapshot failed: " + *why);
  }
  JsonWriter(out).value(SaveResult{service_->told().moment.tick, store.saved_tick()});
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
  subscriber_.release();
  service_->take_back(MoveTemp(message_));
}

}  // namespace lasthit
