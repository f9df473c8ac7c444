// What a data folder holds beside the default world: the other worlds, and the tickets. A change to
// it is journalled as a write of the default world, so it is stored together with its `once`.
#pragma once

#include <map>

#include "server/store/kept_world.hpp"

namespace lasthit {

struct WorldEntry {
  uint64 number = 0;  ///< The journal knows the world by this. The default world has 0.
  std::string name;
  double tick_rate = 0;
  bool is_locked = false;
};
constexpr void describe(Is<WorldEntry> auto& m, auto&& field) {
  field({"number", 1}, m.number, {}, "From 1");
  field({"name", 2}, m.name, world_name_range, "The world's name");
  field({"tick_rate", 3}, m.tick_rate, tick_rate_range, "Ticks a second, or 0");
  field({"is_locked", 4}, m.is_locked, {}, "It takes no ticks or writes");
}

struct PlayerTicket {
  std::string hash;  ///< The token's SHA-256, in hex.
  uint64 world = 0;
  Id player = 0;
  TArray<std::string> calls;
  TArray<RawJson> subscriptions;
  int64 expires = 0;  ///< In milliseconds since 1970.
};
constexpr void describe(Is<PlayerTicket> auto& m, auto&& field) {
  field({"hash", 1}, m.hash, {}, "Of the token");
  field({"world", 2}, m.world, {}, "Its world's number");
  field({"player", 3}, m.player, id_range, "Its holder");
  field({"calls", 4}, m.calls, ticket_calls_range, "The functions that it may call");
  field({"subscriptions", 5}, m.subscriptions, ticket_subscriptions_range,
        "What it may subscribe to");
  field({"expires", 6}, m.expires, {}, "When it ends");
}

/// Its parts apply in this order.
struct CatalogChange {
  std::optional<uint64> dropped;  ///< A world, with its tickets.
  std::optional<WorldEntry> entry;
  Blob image;  ///< Packed, if that entry is new.
  std::optional<PlayerTicket> issued;
  TArray<std::string> revoked;
};
constexpr void describe(Is<CatalogChange> auto& m, auto&& field) {
  field({"dropped", 1}, m.dropped, {}, "A world's number");
  field({"entry", 2}, m.entry, {}, "A world that is made or changed");
  field({"image", 3}, m.image, {}, "What a new one starts as");
  field({"issued", 4}, m.issued, {}, "A new ticket");
  field({"revoked", 5}, m.revoked, {}, "The hashes of tickets that end");
}

/// The journal's record of one batch of a world's own records.
std::string batch_record(uint64 number, const KeptWorld& world, std::string_view records);
/// Its part of a snapshot.
void save_world(const WorldEntry& entry, const KeptWorld& world, const RecordSink& sink);

/// As a recovery finds it. Both functions say whether the record is for it alone, and throw
/// BadRecord.
class Catalog {
 public:
  struct Stored {
    WorldEntry entry;
    std::unique_ptr<KeptWorld> world;
  };

  bool restore(Record& record);
  bool replay(Record record);

  std::map<uint64, Stored> worlds;
  std::map<std::string, PlayerTicket> tickets;  ///< By hash.

 private:
  void apply(CatalogChange change);
  void replay_batch(Decoder& values);
  void add(const WorldEntry& entry, uint64 batches, ImageReader& image);

  /// The world whose image a snapshot is in the middle of.
  struct Reading {
    WorldEntry entry;
    uint64 batches = 0;
    ImageReader image;
  };
  std::optional<Reading> reading_;
};

}  // namespace lasthit
