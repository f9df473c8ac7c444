// The zone pattern: a game server's frame loop. On each frame every monster and player walks, and
// players hit what they see. Each player holds a live view that follows it.
#pragma once

#include <deque>
#include <lasthit/client/streams.hpp>

#include "client/cli/load/run.hpp"
#include "client/cli/load/verify.hpp"

namespace lasthit::cli::load {

struct ZoneTally {
  int64 moves = 0;
  Transferred bytes;
  Durations hit_to_notice;
};

class Zone {
 public:
  /// Spawns the players, and subscribes.
  Zone(const Plan& plan, Population population, Console& console);

  /// `on_progress` may be null.
  Tally run(OnProgress on_progress);
  const ZoneTally& tally() const { return zone_tally_; }
  /// Holds each view against `lowest`.
  Verification verify();
  void despawn_players();

 private:
  struct Player {
    Id id = 0;
    Client* client = nullptr;
    LiveView view;
    std::optional<Id> target;  ///< Of a hit that its view has yet to show.
    Time hit_sent;
    Tick hit_tick = 0;
  };

  double fraction() { return static_cast<double>(random_() >> 11) * 0x1p-53; }
  Query view_of(Id player) const;
  auto call(const auto& request);
  void walk();
  void hit(int64 count);
  void read_views(Time until);
  void note_change(Player& player, const ViewChange& change);
  void await_tick_after(Tick tick);
  Verdict compare(Player& player);

  Plan plan_;
  Console* console_;
  Population population_;
  std::mt19937_64 random_;
  double tick_rate_ = 0;
  std::deque<Client> clients_;
  std::deque<Player> players_;
  TArray<Position> steps_;  ///< How far each of the population's places goes in a frame.
  std::size_t next_hitter_ = 0;
  Tally tally_;
  ZoneTally zone_tally_;
};

}  // namespace lasthit::cli::load
