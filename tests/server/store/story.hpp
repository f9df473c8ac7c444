// A fixed run of writes, and the states that it takes a world through with no store near it.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "server/store/store.hpp"
#include "server/world/generator.hpp"
#include "server/world/reads.hpp"
#include "tests/server/store/fake_folder.hpp"
#include "tests/support/wait.hpp"

namespace lasthit::test {

inline constexpr int32 heap_size = 3;
inline constexpr size_t story_length = 240;

inline void populate(World& world) { generate_monsters(world, 4, 7); }

/// Write number `n`, from 0. Each round has every command, and leaves effects and returns pending.
inline void tell(size_t n, const auto& commit) {
  const Id id = 10 + (n / 12);
  const Once once{n % 24 < 12 ? "ann" : "bob", n};
  const std::optional<Once> none;
  switch (n % 12) {
    case 0:
      return commit(Spawn{{{.id = id, .hp = 9, .max_hp = 20, .respawn_ticks = 2},
                           {.id = id + 500, .kind = "Imp", .hp = 5, .max_hp = 5}}},
                    once);
    case 1:
      return commit(AddEffect{{id}, {.name = "Burn", .damage = 4, .times = 5}, 77}, none);
    case 2:
      return commit(Damage{.hits = {{id, 3, 8}, {999, 1, {}}}, .source = 9}, once);
    case 3:
      return commit(Step{}, none);
    case 4:
      return commit(Move{{{id, {1.5F, -2, static_cast<float>(n)}}}}, none);
    case 5:
      return commit(Heal{.hits = {{id, 1, {}}}}, none);
    case 6:
      return commit(AddEffect{{id + 500}, {.name = "Mend", .heal = 1, .every_ticks = 3}, {}}, none);
    case 7:
      return commit(Update{{{.id = id, .team = 3, .add_flags = FlagNames{"Boss"}}}}, none);
    case 8:
      return commit(Step{}, once);
    case 9:
      return commit(RemoveEffect{{id + 500}, "mend", {}}, none);
    case 10:
      return commit(Despawn{{id + 500}}, once);
    default:
      return commit(Step{}, none);
  }
}

/// The digest, and what it leaves out.
inline std::string state_of(const World& world) {
  std::string state =
      fmt::format("tick {}, digest {}, {} deaths, highest id {}", world.tick(),
                  *answer(world, Digest{}).digest, world.last_death(), world.roster().highest_id());
  for (const Once& once : world.writers().by_age()) {
    state += fmt::format(", {} at {}", *once.writer, once.n);
  }
  return state;
}

struct Chapter {
  Tick tick = 0;
  std::string state;
};

/// Item n is the world after n writes.
inline const std::vector<Chapter>& chapters() {
  static const std::vector<Chapter> all = [] {
    World world(heap_size);
    populate(world);
    std::vector<Chapter> list{{0, state_of(world)}};
    for (size_t n = 0; n < story_length; ++n) {
      tell(n, [&](const auto& command, const std::optional<Once>& once) {
        if (once) world.apply(*once);
        world.apply(command);
      });
      list.push_back({world.tick(), state_of(world)});
    }
    return list;
  }();
  return all;
}

/// How many writes lead to this world. One that the story never held fails the test.
inline size_t writes_in(const World& world) {
  const std::string state = state_of(world);
  const auto found = std::ranges::find(chapters(), state, &Chapter::state);
  REQUIRE_MESSAGE(found != chapters().end(), "a world that never was: ", state);
  return static_cast<size_t>(found - chapters().begin());
}

/// A store that goes on with the story from what the folder holds, and tells the folder what a
/// server would have promised to its clients. It ends like a killed process.
class Teller {
 public:
  explicit Teller(FakeFolder& folder, const StoreSettings& settings = {})
      : folder_(&folder),
        fsync_(settings.fsync),
        store_(folder, world_, settings, [this] { populate(world_); }),
        told_(writes_in(world_)) {}

  const World& world() const { return world_; }
  Store& store() { return store_; }
  size_t told() const { return told_; }

  /// Applies and notes the next write.
  void commit() {
    tell(told_++, [&](const auto& command, const std::optional<Once>& once) {
      if (once) world_.apply(*once);
      world_.apply(command);
      store_.record(command, once);
    });
  }

  /// Waits for each write to be safe. It stops early if the journal fails.
  void write(size_t count) {
    for (size_t done = 0; done < count && !store_.failure(); ++done) {
      commit();
      const uint64 position = store_.write();
      poll_until([&] { return store_.is_safe(position) || store_.failure(); });
      if (store_.is_safe(position)) promise(fsync_ == Fsync::Always);
    }
  }

  /// Returns the error, if there was one.
  std::optional<std::string> save(size_t writes_meanwhile = 0) {
    const size_t saved = told_;
    const uint64 snapshot = store_.request_snapshot();
    store_.poll();
    write(writes_meanwhile);
    poll_until([&] { return store_.has_finished(snapshot); });
    std::optional<std::string> error = store_.error_of(snapshot);
    if (!error) promise_.after_power_cut = std::max(promise_.after_power_cut, saved);
    folder_->promise(promise_);
    return error;
  }

  void poll_until(const auto& condition) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (store_.poll(); !condition(); store_.poll()) {
      if (std::chrono::steady_clock::now() > deadline) FAIL("the store makes no progress");
      std::this_thread::yield();
    }
  }

 private:
  void promise(bool synced) {
    promise_.after_kill = told_;
    if (synced) promise_.after_power_cut = told_;
    folder_->promise(promise_);
  }

  FakeFolder* folder_;
  Fsync fsync_;
  World world_{heap_size};
  Store store_;
  size_t told_;
  Promise promise_;
};

}  // namespace lasthit::test
