// The state behind a Client and its streams. It matches replies to requests by id, and gives each
// notification to its subscription's listener. No id is used twice, so a late
// reply is nobody else's.
#pragma once

#include <functional>
#include <lasthit/containers/map.hpp>

#include "client/history.hpp"
#include "client/link.hpp"
#include "proto/codec/bytes.hpp"
#include "proto/codec/reply_reader.hpp"

namespace lasthit::detail {

class Exchange {
 public:
  struct Listener {
    /// Takes the notification that the reader holds.
    std::function<void(const ReplyReader&)> on_notice;
    std::function<void(const ClockNotice&)> on_clock;
  };

  Exchange(const Address& address, const ClientOptions& options, Deadline until);

  void set_timeout(std::chrono::milliseconds timeout) { timeout_ = timeout; }

  /// These two return the request's id. One that cannot be written spends no id and no number.
  uint64 send(Requests::Pointer request, const Guards& guards);
  uint64 send_json(std::string_view method, std::string_view params, const Guards& guards);
  void flush();
  void await_result(uint64 id, OnTimeout on_timeout, Requests::ResultPointer result);
  std::string await_json(uint64 id);

  template <typename Request>
  typename Request::Result call(const Request& request, const Guards& guards = {}) {
    typename Request::Result result;
    await_result(send(&request, guards), OnTimeout::DropReply, Requests::pointer_to(result));
    return result;
  }

  /// Reads lines until the condition holds. False at the time-out.
  bool wait_until(std::chrono::milliseconds timeout, const std::function<bool()>& condition);
  const Transferred& transferred() const { return transferred_; }

  /// Rises when the connection is made again or its world is dropped, which drops every listener.
  uint64 connection() const { return connection_; }
  void listen(uint64 subscription, Listener listener) {
    listeners_.Add(subscription, std::move(listener));
  }
  /// Does not wait for the reply. Notifications that are on their way are dropped.
  void unsubscribe(uint64 subscription);

 private:
  struct Reply {
    std::string line;          ///< Empty until it comes.
    std::exception_ptr error;  ///< What a refusal of a write means to its caller.
  };

  uint64 write(std::string_view method, const auto& params, const Guards& guards);
  Deadline deadline() const { return deadline_in(timeout_); }
  [[noreturn]] void time_out() const;
  void await(uint64 id, OnTimeout on_timeout);
  std::optional<Envelope> read_until(uint64 id, Deadline until);
  Envelope read(std::string_view line);
  void note_answer(uint64 id, const std::optional<RpcError>& error);
  void take_greeting(const Envelope& envelope);
  void end_subscriptions();
  void take_clock(const ClockNotice& clock);
  void keep_arrived_lines();
  void keep(const Envelope& envelope, std::string_view line);

  std::chrono::milliseconds timeout_;
  std::string writer_;
  uint64 last_number_ = 0;
  History history_;
  Link link_;
  ReplyReader reader_;
  Bytes line_;
  uint64 last_id_ = 0;
  TMap<uint64, Reply> unclaimed_;  ///< By request.
  Transferred transferred_;
  uint64 connection_ = 0;
  TMap<uint64, Listener> listeners_;  ///< By subscription.
  TSet<uint64> ending_;               ///< Each unsubscribe that is unanswered.
};

}  // namespace lasthit::detail
