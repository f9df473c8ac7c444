#include "server/world/table/id_order.hpp"

#include <doctest/doctest.h>

#include <map>
#include <random>

namespace lasthit {
namespace {

std::vector<Id> ids_after(const std::map<Id, bool>& waits, std::optional<Id> after, Among among) {
  std::vector<Id> ids;
  for (const auto& [id, waiting] : waits) {
    if (id > after && (among == Among::All || !waiting)) ids.push_back(id);
  }
  return ids;
}

}  // namespace

TEST_CASE("the ids after any id are those of a std::map, with or without those that wait") {
  std::mt19937_64 random(5);
  IdOrder order;
  std::map<Id, bool> waits;
  for (Id change = 1; change <= 40'000; ++change) {
    // The world grows by rising ids and by random ones, and then thins out.
    const Id id = change < 1'000 ? change * 2 : random() % 3'000;
    const bool thins = change > 20'000;
    if (const auto found = waits.find(id); found == waits.end()) {
      if (thins) continue;
      waits[id] = false;
      order.add(id);
    } else if (random() % 3 == 0 || (thins && id % 100 != 0)) {
      waits.erase(found);
      order.remove(id);
    } else {
      order.set_waiting(id, found->second = !found->second);
    }
    if (change > 300 && change % 50 != 0) continue;
    for (const Among among : {Among::All, Among::Living}) {
      const auto after = random() % 2 == 0 ? std::optional(id) : std::nullopt;
      std::vector<Id> found;
      order.for_each(after, among, [&](Id each) { return found.push_back(each), true; });
      REQUIRE(found == ids_after(waits, after, among));
    }
  }
}

}  // namespace lasthit
