// The zone pattern: a game server's frame loop. The server walks every monster and player from
// one random place to another, and on each frame players hit what they see. Each player holds a
// live view that follows it.
#pragma once

#include <deque>
#include <lasthit/client/streams.hpp>

#include "client/cli/load/run.hpp"
#include "client/cli/load/verify.hpp"

namespace lasthit::cli::load {

struct ZoneTally {
  int64 moves = 0;  ///< The walkers times the ticks.
  int64 orders = 0;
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
  /// Holds each view against `lowest`, and the positions from its motion too.
  Verification verify();
  /// Despawns the players, and stops the monsters.
  void finish();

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
  void send_walking(const TArray<Id>& ids, const std::function<void(const Update&)>& send);
  void send_idlers_walking();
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
  TSet<Id> walkers_;
  std::size_t next_hitter_ = 0;
  Tally tally_;
  ZoneTally zone_tally_;
};

}  // namespace lasthit::cli::load
