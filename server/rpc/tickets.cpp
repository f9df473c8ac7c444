#include "server/rpc/tickets.hpp"

#include <nettle/base16.h>
#include <nettle/sha2.h>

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

std::string hash_of_token(std::string_view token) {
  sha256_ctx context;
  std::array<uint8_t, SHA256_DIGEST_SIZE> digest;
  sha256_init(&context);
  sha256_update(&context, token.size(), reinterpret_cast<const uint8_t*>(token.data()));
  sha256_digest(&context, digest.size(), digest.data());
  std::string hex(2 * digest.size(), '0');
  base16_encode_update(hex.data(), digest.size(), digest.data());
  return hex;
}

TicketHandle TicketTable::find(std::string_view token) const {
  const auto found = by_hash_.find(hash_of_token(token));
  return found != by_hash_.end() ? found->second : nullptr;
}

TArray<std::string> TicketTable::hashes_of(uint64 world, std::optional<Id> player) const {
  TArray<std::string> hashes;
  for (auto it = by_holder_.lower_bound({world, player.value_or(0), ""}); it != by_holder_.end();
       ++it) {
    const auto& [its_world, its_player, hash] = *it;
    if (its_world != world || its_player != player.value_or(its_player)) break;
    hashes.Add(hash);
  }
  return hashes;
}

TArray<std::string> TicketTable::hashes_expired_at(int64 unix_ms) const {
  TArray<std::string> hashes;
  for (auto it = by_expiry_.begin(); it != by_expiry_.end() && it->first < unix_ms; ++it)
    hashes.Add(it->second);
  return hashes;
}

RecordSource TicketTable::records() const {
  TArray<TicketHandle> all;
  for (const auto& [hash, ticket] : by_hash_) all.Add(ticket);
  return [all = MoveTemp(all)](const RecordSink& sink) {
    for (const TicketHandle& ticket : all)
      sink(encode_record(RecordType::SavedTicket, ticket->stored));
  };
}

void TicketTable::add(PlayerTicket ticket) {
  by_holder_.emplace(ticket.world, ticket.player, ticket.hash);
  by_expiry_.emplace(ticket.expires, ticket.hash);
  const auto live = std::make_shared<LiveTicket>(MoveTemp(ticket));
  by_hash_[live->stored.hash] = live;
}

uint64 TicketTable::end(const std::string& hash) {
  const TicketHandle live = by_hash_.extract(hash).mapped();
  live->has_ended = true;
  by_holder_.erase({live->stored.world, live->stored.player, hash});
  by_expiry_.erase({live->stored.expires, hash});
  return live->stored.world;
}

}  // namespace lasthit
