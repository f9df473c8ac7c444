// The requests of each pattern, and what their replies add up to.
//
// A fast stream of damage would kill any world in moments. So the traffic keeps its own account of
// each monster's HP, never deals the last point by id, and heals those that are worn down. Each
// connection has its own share of the monsters, since only there is the order of requests certain.
#pragma once

#include <cmath>
#include <random>

#include "client/cli/console.hpp"
#include "client/cli/load/plan.hpp"
#include "proto/codec/reply_reader.hpp"

namespace lasthit::cli::load {

struct Population {
  /// Anywhere in the box. fraction() gives a number from 0 to 1.
  Position somewhere(auto fraction) const {
    const auto along = [&](float Position::* axis) {
      return std::lerp(least.*axis, most.*axis, static_cast<float>(fraction()));
    };
    return {along(&Position::x), along(&Position::y), along(&Position::z)};
  }

  TArray<Row> monsters;  ///< The living. Never empty.
  Position least;        ///< With `most`, the corners of the box that holds them.
  Position most;
  TArray<Placement> places;
};

/// Throws if nobody lives.
Population list_population(Console& console);

enum class Action : uint8 { Damage, Heal, DamageCast, HealCast, Poison, Spawn, Despawn, Query };

/// Of answered requests.
struct HitCounts {
  int64 all = 0;
  int64 heals = 0;
  int64 missed = 0;  ///< Those that found no living monster.
  int64 kills = 0;
};

class Traffic {
 public:
  Traffic(const Plan& plan, Population population);

  /// Appends a connection's next request to `out`.
  Action write(int32 connection, uint64 request_id, TArray<char>& out);
  /// Counts the result that `reply` holds.
  void read(Action action, const ReplyReader& reply, HitCounts& hits);

 private:
  /// One connection's state. Its share is `size` monsters from index `first` on.
  struct Lane {
    int32 first = 0;
    int32 size = 0;
    int64 turn = 0;
    TArray<int32> worn;  ///< Indices of those that wait for a heal.
    Position blast;
    Position goal;
  };

  Action choose(const Lane& lane) const;
  double fraction();
  int32 below(int64 bound);
  int32 pick(const Lane& lane);
  Position somewhere();

  const Damage& damage(Lane& lane);
  const Heal& heal(Lane& lane);
  Cast cast(Lane& lane, Action action);
  AddEffect poison(const Lane& lane);
  Lowest query();

  Plan plan_;
  Population population_;
  std::mt19937_64 random_;
  TArray<Lane> lanes_;
  int32 executions_left_;
  TArray<Id> spawned_;
  Damage damage_;
  Heal heal_;
};

}  // namespace lasthit::cli::load
