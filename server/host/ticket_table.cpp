#include "server/host/ticket_table.hpp"

#include <nettle/base16.h>
#include <nettle/sha2.h>

namespace lasthit {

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
