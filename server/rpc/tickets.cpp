#include "server/rpc/tickets.hpp"

#include "proto/codec/json_writer.hpp"
#include "proto/codec/request_reader.hpp"

namespace lasthit {
namespace {

RpcError not_in_ticket(const std::string& what) {
  return {Reason::NotInTicket, "this connection's ticket does not allow " + what};
}

/// Empty for any other request.
std::string key_of(RequestPointer request) {
  Bytes text;
  const auto write = [&]<typename Request>(const Request* typed) {
    if constexpr (Is<Request, Subscribe, SubscribeData>) JsonWriter(text).value(*typed);
  };
  std::visit(write, request);
  return std::string(text_of(text));
}

}  // namespace

std::string subscription_key(const RawJson& params, const FlagNames& known_flags) {
  constexpr std::size_t padding = 64;
  std::string line = R"({"jsonrpc":"2.0","method":"subscribe","params":)" + params.text() + "}";
  line.reserve(line.size() + padding);
  RequestReader reader;
  reader.parse_strictly(line);
  RequestEnvelope envelope;
  reader.open_next(envelope);
  Guards guards;
  Requests::Any storage;
  const RequestPointer request = reader.decode(envelope.row, known_flags, guards, storage);
  if (const auto* const view = std::get_if<Subscribe*>(&request))
    Validator(known_flags).validate(**view);
  std::string key = key_of(request);
  if (key.empty()) throw RpcError(Reason::BadValue, "a ticket can have only views and data");
  return key;
}

void LiveTicket::admit_method(std::size_t row, TimePoint now) {
  using namespace std::chrono_literals;
  constexpr TimePoint::duration price = TimePoint::duration(1s) / limits::ticket_requests_a_second;
  if (paid_until_ > now + 2s)
    throw RpcError(Reason::TooManyRequests, "a ticket may make 120 requests a second",
                   {.limit = limits::ticket_requests_a_second});
  paid_until_ = std::max(paid_until_, now) + price;
  constexpr std::array allowed{Ping::method, Info::method, Subscribe::method, Unsubscribe::method,
                               CallScript::method};
  if (std::ranges::find(allowed, methods[row].name) == allowed.end())
    throw not_in_ticket(std::string(methods[row].name));
}

void LiveTicket::admit(RequestPointer request, const FlagNames& known_flags) const {
  if (const auto* const call = std::get_if<CallScript*>(&request)) {
    if (!stored.calls.Contains((*call)->name)) throw not_in_ticket("this function");
  } else if (methods[request.index()].name == Subscribe::method) {
    const auto is_it = [&, key = key_of(request)](const RawJson& params) {
      return subscription_key(params, known_flags) == key;
    };
    if (!stored.subscriptions.ContainsByPredicate(is_it)) throw not_in_ticket("these parameters");
  }
}

FString LiveTicket::writer_for(const FString& name) const {
  return ticket_writer(Hasher().add(stored.hash).hash(), name);
}

}  // namespace lasthit
