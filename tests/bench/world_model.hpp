// The client's own model of a world whose monsters are too tough to die, so that every hit changes
// some HP, and the requests that bring a server to the same state.
#pragma once

#include <fmt/format.h>

#include <random>
#include <span>

#include "tests/bench/bulk_connection.hpp"

namespace lasthit::bench {

struct Hit {
  size_t id;
  std::int64_t amount;
  std::int64_t hp_left;
};

using Hits = std::span<const Hit>;

class WorldModel {
 public:
  static constexpr size_t teams = 25;

  /// Ids count from 0.
  explicit WorldModel(size_t monsters) : hp_(monsters) {
    std::mt19937_64 random(1);
    std::uniform_int_distribution<std::int64_t> any_hp(100'000'000, 200'000'000);
    for (std::int64_t& hp : hp_) hp = any_hp(random);
  }

  size_t size() const { return hp_.size(); }

  Hit strike(size_t id, std::int64_t amount) {
    hp_[id] -= amount;
    require(hp_[id] > 0, "nobody dies");
    return {id, amount, hp_[id]};
  }

  /// Every call deals the same amounts to the same monsters. Most hits change a monster's rank.
  std::vector<Hit> strike_at_random(size_t count) {
    std::mt19937_64 random(2);
    std::uniform_int_distribution<size_t> any_id(0, size() - 1);
    std::uniform_int_distribution<std::int64_t> any_amount(1, 100'000);
    std::vector<Hit> hits(count);
    for (Hit& hit : hits) {
      const size_t id = any_id(random);
      hit = strike(id, any_amount(random));
    }
    return hits;
  }

  /// Each monster as a hit of 0, by rising id.
  std::vector<Hit> everyone() const {
    std::vector<Hit> all;
    all.reserve(size());
    for (size_t id = 0; id < size(); ++id) all.push_back({id, 0, hp_[id]});
    return all;
  }

  std::vector<Hit> lowest(size_t count) const {
    std::vector<Hit> rows(count);
    std::ranges::partial_sort_copy(everyone(), rows, [](const Hit& left, const Hit& right) {
      return std::pair(left.hp_left, left.id) < std::pair(right.hp_left, right.id);
    });
    return rows;
  }

 private:
  std::vector<std::int64_t> hp_;
};

/// Adds the requests that carry some hits.
using Encoder = void (*)(Burst&, Hits);

/// Gives `encode` a group of hits at a time. The hits must fill the last burst.
inline std::vector<Burst> encode_bursts(Hits hits, size_t group, size_t groups_a_burst,
                                        const auto& encode) {
  std::vector<Burst> bursts(hits.size() / group / groups_a_burst);
  for (size_t index = 0; index * group < hits.size(); ++index) {
    encode(bursts.at(index / groups_a_burst), hits.subspan(index * group, group));
  }
  return bursts;
}

inline void send_all(BulkConnection& connection, const std::vector<Burst>& bursts) {
  for (const Burst& burst : bursts) {
    connection.send(burst);
    connection.await();
  }
}

inline std::string hits_params(Hits hits) {
  std::string list;
  for (const Hit& hit : hits) list += fmt::format(",[{},{}]", hit.id, hit.amount);
  return R"({"hits":[)" + list.substr(1) + "]}";
}

inline void encode_damage(Burst& burst, Hits hits) {
  burst.add(request_line("damage", hits_params(hits)));
}

inline void encode_spawn(Burst& burst, Hits monsters) {
  std::string list;
  for (const Hit& monster : monsters) {
    list += fmt::format(R"(,{{"id":{},"max_hp":{},"team":{},"pos":[{},{}]}})", monster.id,
                        monster.hp_left, monster.id % WorldModel::teams, monster.hp_left % 1'000,
                        monster.hp_left / 1'000 % 1'000);
  }
  burst.add(request_line("spawn", R"({"monsters":[)" + list.substr(1) + "]}"));
}

}  // namespace lasthit::bench
