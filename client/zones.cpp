#include <future>
#include <lasthit/client/zones.hpp>

#include "client/link.hpp"
#include "client/request_check.hpp"
#include "proto/codec/flag_text.hpp"
#include "proto/schema/order_key.hpp"

namespace lasthit {
namespace {

std::chrono::milliseconds time_left(Deadline deadline) {
  return std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now());
}

void check_zones(const TArray<Address>& addresses) {
  if (addresses.IsEmpty()) throw std::invalid_argument("no server is listed");
  TArray<FString> seen;  // An FString ignores case, as a host's name does.
  for (const Address& address : addresses) {
    const FString name(to_string(address));
    if (seen.Contains(name)) {
      throw std::invalid_argument("zone " + to_string(address) + " is listed twice");
    }
    seen.Add(name);
  }
}

/// Sorts by the query's order, then id, then zone, and drops those past its count. Each of the
/// first n monsters of all zones is among the first n of its own, so n from each give an exact
/// answer.
void keep_first_ranked(TArray<ZonedMonster>& monsters, const Query& query) {
  const Position centre = query.where.near.value_or(Near{}).pos.value_or(Position());
  const auto rank = [&](const ZonedMonster& zoned) {
    OrderKey key = order_key(query.by, centre, zoned.monster, std::identity());
    if (query.reverse) key.numerator = -key.numerator;
    return std::pair(key, zoned.zone);
  };
  monsters.Sort([&](const ZonedMonster& a, const ZonedMonster& b) { return rank(a) < rank(b); });
  monsters.SetNum(std::clamp(query.count, 0, monsters.Num()));
}

/// What went wrong, in every zone where something did.
class Failures {
 public:
  /// Call it while `error` is being handled.
  void add(const Address& zone, const std::exception& error) {
    if (first_) {
      message_ += "; ";
    } else {
      first_ = std::current_exception();
    }
    message_ += "zone " + to_string(zone) + ": " + error.what();
  }

  void throw_if_any() const try {
    if (first_) std::rethrow_exception(first_);
  } catch (const RpcError& error) {
    throw error.with_message(message_);
  } catch (const TimeoutError&) {
    throw TimeoutError(message_);
  } catch (const std::runtime_error&) {
    throw ConnectionError(message_);
  }

 private:
  std::exception_ptr first_;
  std::string message_;
};

}  // namespace

TArray<Address> parse_zones(std::string_view list) {
  TArray<Address> addresses;
  for (const FString& text : parse_list(list)) {
    if (text.IsEmpty()) {
      throw std::invalid_argument("bad list of servers '" + std::string(list) +
                                  "': an entry is empty");
    }
    addresses.Add(parse_address(text));
  }
  check_zones(addresses);
  return addresses;
}

Zones::Zones(const TArray<Address>& addresses, const ClientOptions& options)
    : options_(with_token(options)) {
  check_zones(addresses);
  for (const Address& address : addresses) zones_.Add({address, nullptr});
}

Zones::Zones(std::string_view list, const ClientOptions& options)
    : Zones(parse_zones(list), options) {}

ZonesResult Zones::lowest(const Query& query) {
  check_writable("query", query);
  if (query.where.near && query.where.near->id) {
    throw std::invalid_argument(
        "near.id names a monster of one zone; give near.pos to ask several");
  }
  if (query.by == OrderBy::Remaining)
    throw std::invalid_argument("the order by remaining distance is for one zone");
  const Deadline deadline = deadline_in(options_.timeout);
  TArray<std::future<LowestFullResult>> answers;
  for (Zone& zone : zones_) {
    answers.Add(std::async(std::launch::async, [&] { return ask(zone, query, deadline); }));
  }

  ZonesResult result;
  Failures failures;
  for (int32 zone = 0; zone < zones_.Num(); ++zone) {
    try {
      LowestFullResult answer = answers[zone].get();
      result.zones.Add({zones_[zone].address, answer.tick});
      for (Monster& monster : answer.monsters) result.monsters.Add({zone, std::move(monster)});
    } catch (const std::runtime_error& error) {
      failures.add(zones_[zone].address, error);
    }
  }
  failures.throw_if_any();
  check_servers_differ();
  keep_first_ranked(result.monsters, query);
  return result;
}

LowestFullResult Zones::ask(Zone& zone, const Query& query, Deadline deadline) const try {
  const auto call = [&](const auto& request) {
    zone.client->set_timeout(time_left(deadline));
    return zone.client->call(request);
  };
  try {
    if (zone.client && !zone.epoch.IsEmpty()) return call(LowestFull{query});
  } catch (const ConnectionError&) {
    // The zone may have restarted since the last question, and to ask again does no harm.
    zone.client.reset();
  }
  zone.epoch.Reset();
  zone.client = std::make_unique<Client>(
      zone.address, ClientOptions{.timeout = time_left(deadline), .token = options_.token});
  zone.epoch = call(Ping{}).epoch;
  return call(LowestFull{query});
} catch (const TimeoutError&) {
  zone.client.reset();
  throw TimeoutError("no answer within " + std::to_string(options_.timeout.count()) + " ms");
}

void Zones::check_servers_differ() const {
  TMap<FString, Address> reached;
  for (const Zone& zone : zones_) {
    if (const Address* const other = reached.Find(zone.epoch)) {
      throw std::invalid_argument("zones " + to_string(*other) + " and " + to_string(zone.address) +
                                  " are the same server");
    }
    reached.Add(zone.epoch, zone.address);
  }
}

}  // namespace lasthit
