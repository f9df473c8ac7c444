// One ranking over several servers, each of which holds a zone of the game.
//
//   lasthit::Zones zones("north:7410,south:7410");
//   for (const auto& [zone, monster] : zones.lowest({.count = 10}).monsters) ...
#pragma once

#include <lasthit/client.hpp>

namespace lasthit {

/// Reads `A,B,C`, each as parse_address does. Throws std::invalid_argument, also for an empty
/// entry or one that is listed twice.
TArray<Address> parse_zones(std::string_view list);

/// Each zone has a clock of its own.
struct ZoneTick {
  Address zone;
  Tick tick = 0;
};

/// An id means something only within its zone.
struct ZonedMonster {
  int32 zone = 0;  ///< An index into ZonesResult::zones.
  Monster monster;
};

struct ZonesResult {
  TArray<ZonedMonster> monsters;  ///< First-ranked first.
  TArray<ZoneTick> zones;         ///< In the order in which they were listed.
};

/// For one thread at a time. It connects on first use, keeps its connections, and replaces those
/// that it has lost.
class Zones {
 public:
  /// Of the options, the time-out and the token apply. Throws std::invalid_argument for an empty
  /// list, a zone that is listed twice, or a bad token file.
  explicit Zones(const TArray<Address>& addresses, const ClientOptions& options = {});
  explicit Zones(std::string_view list, const ClientOptions& options = {});

  /// Asks all zones at once, within one time-out, and ranks as one server with all their monsters
  /// would. Equal ids that tie go to the zone listed first.
  /// If any zone fails there is no answer, but the first such zone's RpcError, ConnectionError or
  /// TimeoutError, with a message that names them all. A query that Client would refuse is a
  /// std::invalid_argument, and no zone is asked. So are two addresses that lead to one server.
  ZonesResult lowest(const Query& query = {});

 private:
  struct Zone {
    Address address;
    std::unique_ptr<Client> client;
    FString epoch;  ///< Of the server that `client` has reached.
  };

  LowestFullResult ask(Zone& zone, const Query& query,
                       std::chrono::steady_clock::time_point deadline) const;
  void check_servers_differ() const;

  ClientOptions options_;
  TArray<Zone> zones_;
};

}  // namespace lasthit
