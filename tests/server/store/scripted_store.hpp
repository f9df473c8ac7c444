// A fixed run of writes, and the states that it takes a world through with no store near it.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "server/store/store.hpp"
#include "tests/server/fake_runtime.hpp"
#include "tests/server/store/fake_folder.hpp"

namespace lasthit::test {

inline constexpr int32 heap_size = 3;
inline constexpr size_t script_length = 240;

inline void populate(Engine& engine) { engine.generate(4, 7); }

/// Write number `n`, from 0. Each round has every command, and leaves effects and returns pending.
inline void apply_write(size_t n, Engine& engine) {
  const auto commit = [&](auto command, const std::optional<Once>& once) {
    engine.execute(std::move(command), {.guards = {once}});
  };
  const Id id = 10 + (n / 12);
  const Once stamp{n % 24 < 12 ? "ann" : "bob", n};
  const std::optional<Once> none;
  switch (n % 12) {
    case 0:
      return commit(Spawn{{{.id = id, .hp = 9, .max_hp = 20, .respawn_ticks = 2},
                           {.id = id + 500, .kind = "Imp", .hp = 5, .max_hp = 5}}},
                    stamp);
    case 1:
      return commit(
          AddEffect{{id}, {.name = "Burn", .damage = 4, .every_ticks = 1, .times = 5}, 77}, none);
    case 2:
      return commit(Damage{.hits = {{id, 3, 8}, {999, 1, {}}}, .source = 9}, stamp);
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
      return commit(Step{}, stamp);
    case 9:
      return commit(RemoveEffect{{id + 500}, "mend", {}}, none);
    case 10:
      return commit(Despawn{{id + 500}}, stamp);
    default:
      return commit(Step{}, none);
  }
}

/// The digest, and what it leaves out.
inline std::string state_of(const Engine& engine) {
  const World& world = engine.world();
  std::string state = fmt::format("tick {}, digest {}, {} deaths, highest id {}", world.tick(),
                                  *answer(world, Digest{}).digest, world.last_death(),
                                  world.monsters().highest_id());
  engine.writers().save([&](const KeptWrite& kept) {
    state += fmt::format(", {} at {} got {}", *kept.once.writer, kept.once.n,
                         std::hash<std::string>()(kept.receipt.result));
  });
  return state;
}

struct ScriptState {
  Tick tick = 0;
  std::string state;
};

/// Item n is the world after n writes.
inline const std::vector<ScriptState>& script_states() {
  static const std::vector<ScriptState> all = [] {
    Engine engine({heap_size});
    populate(engine);
    std::vector<ScriptState> list{{0, state_of(engine)}};
    for (size_t n = 0; n < script_length; ++n) {
      apply_write(n, engine);
      list.push_back({engine.world().tick(), state_of(engine)});
    }
    return list;
  }();
  return all;
}

/// How many writes lead to this world. One that the script never held fails the test.
inline size_t writes_in(const Engine& engine) {
  const std::string state = state_of(engine);
  const auto found = std::ranges::find(script_states(), state, &ScriptState::state);
  REQUIRE_MESSAGE(found != script_states().end(), "a world that never was: ", state);
  return static_cast<size_t>(found - script_states().begin());
}

/// A store that goes on with the script from what the folder holds, and tells the folder what a
/// server would have promised to its clients. It ends like a killed process.
class ScriptedStore {
 public:
  explicit ScriptedStore(FakeFolder& folder, const StoreSettings& settings = {},
                         const FlagNames& flags = {})
      : folder_(&folder),
        fsync_(settings.fsync),
        store_(runtime_, folder, engine_, settings,
               [&](bool is_new) {
                 for (const FString& name : flags) engine_.declare_flag(name);
                 if (is_new) populate(engine_);
               }),
        applied_(writes_in(engine_)) {}

  Engine& engine() { return engine_; }
  Store& store() { return store_; }
  std::optional<std::string> failure() const {
    return store_.journal().has_failed() ? std::optional(store_.journal().failure()) : std::nullopt;
  }
  size_t applied() const { return applied_; }
  bool is_safe() const { return store_.default_journal().safe().revision == engine_.revision(); }

  /// Applies the next write.
  void commit() { apply_write(applied_++, engine_); }

  /// Waits for each write to be safe. It stops early if the journal fails.
  void write(size_t count) {
    for (size_t done = 0; done < count && !failure(); ++done) {
      commit();
      store_.write();
      run_until([&] { return is_safe() || failure(); });
      if (is_safe()) promise(fsync_ == Fsync::Always);
    }
  }

  /// Returns the error, if there was one.
  std::optional<std::string> save(size_t writes_meanwhile = 0) {
    const size_t saved = applied_;
    const uint64 snapshot = store_.request_snapshot();
    write(writes_meanwhile);
    run_until([&] { return store_.has_finished(snapshot); });
    std::optional<std::string> error = store_.error_of(snapshot);
    if (!error) promise_.after_power_cut = std::max(promise_.after_power_cut, saved);
    folder_->promise(promise_);
    return error;
  }

  void close() {
    store_.close();
    run_until([&] { return store_.is_idle(); });
  }

  void run_until(const auto& condition) {
    REQUIRE_MESSAGE(runtime_.run_until(condition), "the store makes no progress");
  }

 private:
  void promise(bool synced) {
    promise_.after_kill = applied_;
    if (synced) promise_.after_power_cut = applied_;
    folder_->promise(promise_);
  }

  FakeFolder* folder_;
  Fsync fsync_;
  FakeRuntime runtime_;
  Engine engine_{{heap_size}};
  Store store_;
  size_t applied_;
  Promise promise_;
};

}  // namespace lasthit::test
