#include "server/host/gather.hpp"

namespace lasthit {
namespace {

/// Copying one of this size takes a few milliseconds.
bool is_large(const HostedWorld& world) { return world.holdings().bytes > 4 * limits::mebibyte; }

RecordSource keep(Runtime& runtime, bool forks, const RecordSource& source) try {
  return forks ? frozen(runtime, source) : copied(source);
} catch (const std::exception&) {
  return
      [failure = std::current_exception()](const RecordSink&) { std::rethrow_exception(failure); };
}

RecordSource joined(TArray<RecordSource> sources) {
  return [all = std::make_shared<TArray<RecordSource>>(MoveTemp(sources))](const RecordSink& sink) {
    for (RecordSource& source : *all) std::exchange(source, {})(sink);
  };
}

/// One thread's part of a snapshot.
struct Round : std::enable_shared_from_this<Round> {
  void take_next() {
    if (waiting.IsEmpty()) return finish();
    // The ticks that a copy has held up go first, though a thread that is overloaded goes on too.
    if (waiting.Last().world->worker().has_late_ticks() && ++rests < 32) {
      return runtime->call_at(runtime->now() + std::chrono::milliseconds(1),
                              [self = shared_from_this()] { self->take_next(); });
    }
    rests = 0;
    ListedWorld next = waiting.Pop();
    may_fork&& is_large(*next.world) ? void(large.Add(MoveTemp(next)))
                                     : take({MoveTemp(next)}, false);
    runtime->post([self = shared_from_this()] { self->take_next(); });
  }
  void take(const TArray<ListedWorld>& worlds, bool forks) {
    for (const auto& [entry, world] : worlds) {
      world->write_journal();
      world->note_saved();
    }
    parts.Add(keep(*runtime, forks, [&](const RecordSink& sink) {
      for (const auto& [entry, world] : worlds) save_world(entry, *world->kept(), sink);
    }));
  }
  void finish() {
    if (!large.IsEmpty()) take(std::exchange(large, {}), true);
    done(joined(MoveTemp(parts)));
  }

  Runtime* runtime = nullptr;
  bool may_fork = true;
  int32 rests = 0;
  TArray<ListedWorld> waiting;
  TArray<ListedWorld> large;
  TArray<RecordSource> parts;
  Gathered done;
};

}  // namespace

void gather_image(Runtime& home, const WorldHandle& world, bool whole, Gathered done) {
  world->worker().runtime().post([&home, world, whole, done = MoveTemp(done)] {
    world->write_journal();
    const History* history =
        world->kept() != nullptr && world->kept()->history ? &*world->kept()->history : nullptr;
    const History mark{.is_played = world->is_replay()};
    if (history != nullptr && !whole) history = &mark;
    const RecordSource image =
        keep(world->worker().runtime(), is_large(*world),
             [&](const RecordSink& sink) { save_image(world->engine(), history, sink); });
    home.post([done, image] { done(image); });
  });
}

void write_journals(Runtime& home, const TArray<WorldHandle>& worlds, const Job& done) {
  std::map<int32, TArray<WorldHandle>> by_thread;
  for (const WorldHandle& world : worlds) by_thread[world->worker().number()].Add(world);
  if (by_thread.empty()) return done();
  const Job count = [left = std::make_shared<std::size_t>(by_thread.size()), done] {
    if (--*left == 0) done();
  };
  for (const auto& [thread, own] : by_thread) {
    own[0]->worker().runtime().post([&home, count, its = own] {
      for (const WorldHandle& world : its) world->write_journal();
      home.post(count);
    });
  }
}

void gather_snapshot(Runtime& home, const TArray<ListedWorld>& worlds, bool may_fork,
                     Gathered done) {
  std::map<int32, std::shared_ptr<Round>> rounds;
  for (const ListedWorld& listed : worlds) {
    std::shared_ptr<Round>& round = rounds[listed.world->worker().number()];
    if (!round) round = std::make_shared<Round>();
    round->runtime = &listed.world->worker().runtime();
    round->waiting.Add(listed);
  }
  if (rounds.empty()) return done(joined({}));
  const auto collect = [parts = std::make_shared<TArray<RecordSource>>(), count = rounds.size(),
                        done = MoveTemp(done)](const RecordSource& part) {
    parts->Add(part);
    if (parts->size() == count) done(joined(MoveTemp(*parts)));
  };
  for (const auto& [thread, round] : rounds) {
    round->may_fork = may_fork;
    round->done = [&home, collect](const RecordSource& part) {
      home.post([collect, part] { collect(part); });
    };
    round->runtime->post([its = round] { its->take_next(); });
  }
}

}  // namespace lasthit
