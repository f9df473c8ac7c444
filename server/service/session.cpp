#include "server/service/session.hpp"

#include <lasthit/proto/limits.hpp>

#include "proto/codec/line_survey.hpp"
#include "server/service/methods.hpp"
#include "server/service/replies.hpp"

namespace lasthit {
namespace {

// Reading the clock costs a tenth of a small request, so it is read once for this much input.
constexpr int64 work_between_clock_reads = 2'048;

/// The index after the table's last stands for any other name.
int32 unknown_method() { return static_cast<int32>(methods().size()); }

int32 find_method(std::string_view name) {
  const std::span<const Method> table = methods();
  return static_cast<int32>(std::ranges::find(table, name, &Method::name) - table.begin());
}

}  // namespace

Session::Session(Service& service)
    : service_(&service),
      subscriber_(service.publisher(), outbox_),
      trusted_(!service.settings().token.is_required()) {
  service.session_opened();
}
Session::~Session() { service_->session_closed(); }

void Session::end_input() {
  if (!std::exchange(input_ended_, true)) input_.finish();
}

Pause Session::run(Clock::time_point deadline) {
  while (!expelled_) {
    if (subscriber_.can_catch_up()) {
      subscriber_.catch_up();
      untimed_work_ += work_between_clock_reads;
    }
    if (outbox_.unsent_bytes() >= limits::unsent_bytes) return Pause::OutboxFull;
    if (save_ && !service_->store()->has_finished(save_->snapshot)) return Pause::Saving;
    if (!line_ && !open_next_line()) {
      if (!input_ended_) return Pause::NeedsInput;
      subscriber_.unsubscribe_all();
      return Pause::Finished;
    }
    if (line_) run_member();
    if (!expelled_ && is_past(deadline)) return Pause::OutOfTime;
  }
  return Pause::Expelled;
}

void Session::expel(const RpcError& reason) {
  if (expelled_) return;
  expelled_ = true;
  subscriber_.unsubscribe_all();
  input_ = {};
  save_.reset();
  line_.reset();
  batch_replies_.Empty();
  outbox_.drop_unfinished_line();
  refuse_line(reason);
}

int64 Session::held_bytes() const {
  return input_.held_bytes() + outbox_.held_bytes() + batch_replies_.Num() +
         subscriber_.held_bytes() + (line_ ? line_->held_bytes() : 0);
}

void Session::shrink() {
  input_.shrink();
  outbox_.shrink();
  if (!line_) batch_replies_.Empty();
}

/// False if there is nothing to deal with until more input comes.
bool Session::open_next_line() {
  const std::optional<std::string_view> line = input_.next();
  const int32 most = trusted_ ? limits::line_bytes : limits::line_bytes_before_token;
  if ((line ? std::ssize(*line) : input_.unfinished_bytes()) > most) {
    expel({Limit::Line, trusted_ ? "the line is longer than 16 MiB"
                                 : "the line is longer than 64 KiB, and no token has been given"});
    return true;
  }
  if (line) open(*line);
  return line.has_value();
}

void Session::open(std::string_view line) {
  line_bytes_ = std::ssize(line);
  untimed_work_ += line_bytes_ + 1;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  const auto is_blank = [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; };
  if (std::ranges::all_of(line, is_blank)) return;

  line_ = service_->lend_parser();
  try {
    line_->parse(line);
    subscriber_.hold();
  } catch (const RpcError& error) {
    service_->take_back(MoveTemp(line_));
    if (is_http_request_line(line)) {
      expel({ErrorCode::NotARequest, "this port speaks JSON-RPC, one line a request, not HTTP"});
    } else if (FString(line.substr(0, 15)) == "Content-Length:") {
      expel({ErrorCode::NotARequest,
             "this port takes one request a line, with no Content-Length framing"});
    } else {
      refuse_line(error);
    }
  }
}

void Session::refuse_line(const RpcError& error) {
  service_->count(error);
  ++service_->counters().by_method.Last().errors;
  untimed_work_ += work_between_clock_reads;
  write_refusal_line(outbox_.filling(), error);
}

void Session::run_member() {
  if (line_->is_batch()) {
    // Keep room to refuse each later member, with its id: at worst the whole of the request.
    constexpr int64 longest_error = 512;
    const int64 kept = line_bytes_ + (line_->members_left() * longest_error);
    const int32 before = batch_replies_.Num();
    answer(batch_replies_, limits::reply_bytes - before - kept);
    if (batch_replies_.Num() > before) batch_replies_.Add(',');
    untimed_work_ += line_bytes_ / 16;
  } else {
    Bytes& out = outbox_.filling();
    const int32 before = out.Num();
    answer(out, limits::reply_bytes);
    if (out.Num() > before) out.Add('\n');
  }
  if (!save_ && line_->members_left() == 0) finish_line();
}

/// Runs the line's next member, or finishes a save, and writes the reply if one is due.
void Session::answer(Bytes& out, int64 room) {
  const int32 start = out.Num();
  RequestEnvelope envelope;
  try {
    if (save_) {
      envelope = save_->envelope;
      open_result(out, envelope.id);
      finish_save(out);
    } else {
      open_member(envelope);
      open_result(out, envelope.id);
      dispatch(envelope, out, envelope.is_notification ? limits::reply_bytes : room);
    }
    out.Add('}');
    if (!envelope.is_notification && out.Num() - start > room) throw ReplyTooLong();
  } catch (const RpcError& error) {
    service_->count(error);
    ++service_->counters().by_method[method_].errors;
    untimed_work_ += work_between_clock_reads;
    batch_overflowed_ |= dynamic_cast<const ReplyTooLong*>(&error) != nullptr;
    out.SetNum(start);
    write_error(out, envelope.id, error);
  }
  if (envelope.is_notification || save_) out.SetNum(start);
}

/// Counts the request, and throws unless it may run.
void Session::open_member(RequestEnvelope& envelope) {
  ++service_->figures().requests;
  try {
    line_->open_next(envelope);
  } catch (const RpcError&) {
    method_ = unknown_method();
    ++service_->counters().by_method[method_].requests;
    throw;
  }
  method_ = find_method(envelope.method);
  ++service_->counters().by_method[method_].requests;
  if (!trusted_) check_token();
  if (batch_overflowed_) throw ReplyTooLong();
  if (method_ == unknown_method()) {
    throw RpcError(ErrorCode::NoSuchMethod, "no such method: " + quoted(envelope.method));
  }
}

void Session::check_token() {
  const std::optional<std::string_view> given = line_->token();
  trusted_ = given && service_->settings().token.matches(*given);
  if (trusted_) return;
  throw RpcError(ErrorCode::BadToken,
                 given ? "the token is wrong" : "this server needs a token, as a string in params");
}

void Session::dispatch(const RequestEnvelope& envelope, Bytes& out, int64 room) {
  const Method& method = methods()[static_cast<std::size_t>(method_)];
  if (method.cost == Cost::Open) untimed_work_ += work_between_clock_reads;
  Call call(*service_, subscriber_, *line_, method.access, out, room - std::ssize(envelope.id));
  method.handle(call);
  if (const auto snapshot = call.awaited_snapshot()) save_ = {envelope, *snapshot};
}

void Session::finish_save(Bytes& out) {
  const uint64 snapshot = std::exchange(save_, std::nullopt)->snapshot;
  if (const std::optional<std::string> why = service_->store()->error_of(snapshot)) {
    throw RpcError(ErrorCode::StorageFailed, "the snapshot failed: " + *why);
  }
  JsonWriter(out).value(SaveResult{{service_->told_tick()}, service_->store()->saved_tick()});
}

void Session::finish_line() {
  if (!batch_replies_.IsEmpty()) {
    JsonWriter json(outbox_.filling());
    json.raw("[");
    json.raw(text_of(batch_replies_));
    json.close(']');
    json.raw("\n");
    batch_replies_.Reset();
  }
  batch_overflowed_ = false;
  subscriber_.release();
  service_->take_back(MoveTemp(line_));
}

bool Session::is_past(Clock::time_point deadline) {
  if (untimed_work_ < work_between_clock_reads) return false;
  untimed_work_ = 0;
  return Clock::now() >= deadline;
}

}  // namespace lasthit
