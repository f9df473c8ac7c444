// The match of examples/horde, as the `horde` load pattern plays it, written as a game would in its
// own process. It finds targets by brute force, and sends and stores nothing.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <span>
#include <vector>

namespace lasthit::bench::horde {

struct Place {
  float x = 0;
  float y = 0;
};

inline float gap_squared(Place a, Place b) {
  return ((a.x - b.x) * (a.x - b.x)) + ((a.y - b.y) * (a.y - b.y));
}

class Lane {
 public:
  explicit Lane(const std::vector<Place>& points) {
    for (size_t at = 1; at < points.size(); ++at) {
      const Place from = points[at - 1];
      const float length = std::sqrt(gap_squared(from, points[at]));
      const Place heading{(points[at].x - from.x) / length, (points[at].y - from.y) / length};
      legs_.push_back({from, heading, length_, length_ + length});
      length_ += length;
    }
  }

  float length() const { return length_; }
  /// `leg` is where to start looking, and is kept for the next time.
  Place place_at(float distance, unsigned& leg) const {
    while (distance > legs_[leg].end && leg + 1 < legs_.size()) ++leg;
    const auto& [from, heading, start, end] = legs_[leg];
    return {from.x + (heading.x * (distance - start)), from.y + (heading.y * (distance - start))};
  }
  Place place_at(float distance) const {
    unsigned leg = 0;
    return place_at(distance, leg);
  }

 private:
  struct Leg {
    Place from;
    Place heading;
    float start = 0;
    float end = 0;
  };

  std::vector<Leg> legs_;
  float length_ = 0;
};

enum Kind : std::uint8_t { Grunt, Knight, Bomber, Splitter, Healer, Chaser, Half };
enum Gun : std::uint8_t { Arrow, Cannon, Frost, Tesla, Reaper };

struct Breed {
  int odds, hp, armor, gold;
  float speed;
};
inline constexpr std::array<Breed, 7> breeds{{{27, 400, 10, 1, 0.6F},
                                              {8, 900, 150, 3, 0.4F},
                                              {4, 200, 0, 2, 0.7F},
                                              {4, 500, 25, 2, 0.5F},
                                              {1, 350, 5, 4, 0.5F},
                                              {6, 300, 20, 2, 0.35F},
                                              {0, 150, 0, 1, 0.8F}}};
inline constexpr std::array gun_cooldowns{8, 30, 20, 25, 15};
inline constexpr std::array gun_damages{120, 150, 40, 200, 100};

struct Body {
  int hp = 0;  ///< 0 from when it dies or leaks until the end of that tick.
  Kind kind = Grunt;
};

struct Walker {
  float along = 0;
  float speed = 0;
  int slow_until = 0;
  int next_act = 0;  ///< A healer's heal, or a chaser's aim.
  unsigned leg = 0;
  Kind kind = Grunt;
  Place goal;  ///< A chaser's.
};

template <template <typename...> typename Store>
class Match {
 public:
  Match(int creeps, unsigned seed) : random_(seed) {
    for (size_t at = 0; at < towers_.size(); ++at) {
      const Place site = lane_.place_at((static_cast<float>(at) + 0.5F) * lane_.length() / 30);
      towers_[at].place = {site.x + 4, site.y + 4};
    }
    for (; creeps > 0; --creeps) add_anywhere();
  }

  int kills() const { return kills_; }
  size_t size() { return creeps_.size(); }

  void tick() {
    ++now_;
    for (size_t hero = 0; hero < heroes_.size(); ++hero) {
      const float along = (80 * static_cast<float>(hero)) + (0.6F * static_cast<float>(now_));
      heroes_[hero].place = round_.place_at(std::fmod(along, round_.length()));
    }
    walk();
    for (const Handle healer : std::exchange(healers_due_, {})) mend(healer);
    for (size_t tower = 0; tower < towers_.size(); ++tower) {
      if (towers_[tower].ready_at <= now_) fire(tower);
    }
    for (size_t hero = 0; hero < heroes_.size() && now_ % 10 == 0; ++hero) strike(hero);
    bury();
  }

 private:
  using Creeps = Store<Place, Body, Walker>;
  using Handle = typename Creeps::Handle;

  struct Tower {
    Place place;
    int ready_at = 0;
  };
  struct Hero {
    Place place;
    int hp = 5'000;
  };
  struct Gone {
    Handle creep;
    int killer = -1;  ///< None for a leak.
  };

  Place& place(Handle creep) { return creeps_.template get<Place>(creep); }
  Body& body(Handle creep) { return creeps_.template get<Body>(creep); }
  Walker& walker(Handle creep) { return creeps_.template get<Walker>(creep); }

  void add(Kind kind, float along) {
    Walker its{.along = along, .speed = breeds[kind].speed, .kind = kind};
    its.next_act = now_ + (kind == Healer ? 40 : 1);
    const Place start = lane_.place_at(along, its.leg);
    creeps_.add(start, {breeds[kind].hp, kind}, its);
  }

  void add_anywhere() {
    size_t kind = 0;
    for (auto draw = static_cast<int>(random_() % 50); (draw -= breeds[kind].odds) >= 0;) ++kind;
    add(static_cast<Kind>(kind), std::uniform_real_distribution<float>(0, lane_.length())(random_));
  }

  void walk() {
    creeps_.template each<Place, Walker>([&](Handle creep, Place& here, Walker& its) {
      const float step = its.slow_until >= now_ ? its.speed / 2 : its.speed;
      if (its.kind == Chaser) return chase(here, its, step);
      here = lane_.place_at(its.along += step, its.leg);
      if (its.along >= lane_.length()) {
        body(creep).hp = 0;
        gone_.push_back({creep});
      } else if (its.kind == Healer && its.next_act == now_) {
        its.next_act += 40;
        healers_due_.push_back(creep);
      }
    });
  }

  void chase(Place& here, Walker& its, float step) {
    if (its.next_act == now_) {
      its.next_act += 10;
      its.goal = std::ranges::min(heroes_, {}, [&](const Hero& hero) {
                   return gap_squared(hero.place, here);
                 }).place;
    }
    const float gap = std::sqrt(gap_squared(here, its.goal));
    if (gap <= 2) return;
    const float share = std::min(step, gap - 2) / gap;
    here = {here.x + ((its.goal.x - here.x) * share), here.y + ((its.goal.y - here.y) * share)};
  }

  /// The living, until the next call.
  std::vector<Handle>& within(Place centre, float radius) {
    found_.clear();
    creeps_.template each<Place>([&](Handle creep, const Place& here) {
      if (gap_squared(here, centre) <= radius * radius && body(creep).hp > 0)
        found_.push_back(creep);
    });
    return found_;
  }

  static std::span<Handle> least(std::vector<Handle>& creeps, size_t count, auto key) {
    const std::span<Handle> first(creeps.data(), std::min(count, creeps.size()));
    std::ranges::partial_sort(creeps, creeps.begin() + std::ssize(first), {}, key);
    return first;
  }

  auto by_distance_from(Place centre) {
    return [this, centre](Handle creep) { return gap_squared(place(creep), centre); };
  }

  int hit(Handle creep, int amount, size_t player) {
    Body& its = body(creep);
    const int dealt = std::min(its.hp, amount * 100 / (100 + breeds[its.kind].armor));
    if (dealt > 0 && (its.hp -= dealt) == 0) gone_.push_back({creep, static_cast<int>(player)});
    return dealt;
  }

  void mend(Handle healer) {
    std::vector<Handle>& hurt = within(place(healer), 10);
    std::erase_if(
        hurt, [&](Handle it) { return it == healer || body(it).hp == breeds[body(it).kind].hp; });
    for (const Handle creep : least(hurt, 3, [&](Handle it) { return body(it).hp; }))
      body(creep).hp = std::min(body(creep).hp + 60, breeds[body(creep).kind].hp);
  }

  std::span<Handle> aim(size_t tower) {
    std::vector<Handle>& near = within(towers_[tower].place, 20);
    if (tower % 4 == 1) return least(near, 1, [&](Handle it) { return body(it).hp; });
    if (tower % 4 == 2) return least(near, 1, [&](Handle it) { return -body(it).hp; });
    if (tower % 4 == 3) return least(near, 1, by_distance_from(towers_[tower].place));
    std::erase_if(near, [&](Handle it) { return body(it).kind == Chaser; });
    return least(near, 1, [&](Handle it) { return -walker(it).along; });
  }

  void fire(size_t tower) {
    const std::span<Handle> chosen = aim(tower);
    if (chosen.empty()) return;
    const Handle target = chosen[0];
    const size_t gun = tower % 5;
    const size_t owner = tower % 4;
    towers_[tower].ready_at = now_ + gun_cooldowns[gun];
    const int damage = gun_damages[gun] * (random_() % 5 == 0 ? 2 : 1);
    const bool executes =
        gun == Reaper && body(target).hp * 100 < breeds[body(target).kind].hp * 15;
    gold_[owner] += executes ? 5 : 0;
    hit(target, executes ? 1'000'000 : damage, owner);
    if (gun == Tesla) jump(target, damage, owner);
    if (gun != Cannon && gun != Frost) return;
    for (const Handle creep : within(place(target), gun == Cannon ? 5 : 4)) {
      if (gun == Frost) walker(creep).slow_until = now_ + 40;
      if (gun == Cannon && creep != target) hit(creep, damage / 2, owner);
    }
  }

  void jump(Handle target, int damage, size_t owner) {
    for (std::vector struck{target}; struck.size() <= 4;) {
      const Place from = place(struck.back());
      std::vector<Handle>& near = within(from, 8);
      std::erase_if(near, [&](Handle it) { return std::ranges::count(struck, it) > 0; });
      if (near.empty()) return;
      struck.push_back(least(near, 1, by_distance_from(from))[0]);
      hit(struck.back(), damage = damage * 7 / 10, owner);
    }
  }

  void strike(size_t player) {
    Hero& hero = heroes_[player];
    int dealt = 0;
    for (const Handle creep : least(within(hero.place, 8), 3, by_distance_from(hero.place)))
      dealt += hit(creep, 150, player);
    hero.hp = std::min(hero.hp + (dealt / 5), 5'000);
  }

  void bury() {
    std::vector<Handle> buried;
    while (!gone_.empty()) {
      const auto [creep, killer] = gone_.back();
      gone_.pop_back();
      buried.push_back(creep);
      if (killer >= 0) die(creep, static_cast<size_t>(killer));
      if (body(creep).kind != Half) add_anywhere();
    }
    std::ranges::sort(buried, std::greater());
    for (const Handle creep : buried) creeps_.remove(creep);
  }

  void die(Handle creep, size_t killer) {
    const Kind kind = body(creep).kind;
    ++kills_;
    gold_[killer] += breeds[kind].gold;
    for (int half = 0; half < 2 && kind == Splitter; ++half) add(Half, walker(creep).along);
    if (kind != Bomber) return;
    for (const Handle other : within(place(creep), 4)) hit(other, 100, killer);
  }

  Lane lane_{{{0, 10},
              {190, 10},
              {190, 55},
              {10, 55},
              {10, 100},
              {190, 100},
              {190, 145},
              {10, 145},
              {10, 190},
              {200, 190}}};
  Lane round_{{{60, 60}, {140, 60}, {140, 140}, {60, 140}, {60, 60}}};
  std::minstd_rand random_;
  Creeps creeps_;
  std::array<Tower, 30> towers_;
  std::array<Hero, 4> heroes_;
  std::array<int, 4> gold_{};
  std::vector<Handle> found_;
  std::vector<Handle> healers_due_;
  std::vector<Gone> gone_;
  int now_ = 0;
  int kills_ = 0;
};

}  // namespace lasthit::bench::horde
