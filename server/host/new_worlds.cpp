// The directory's requests that make a world, or a world's file. Each is checked, has its long work
// done in the background, and is then checked again, since other requests have run meanwhile.
#include "server/host/directory.hpp"

namespace lasthit {

struct Directory::Newcomer {
  MadeWorld made;
  Blob image;  ///< For the journal.
};

Endowment Directory::endowment() const {
  return {random_word(runtime()), runtime().random(), settings().world_memory()};
}

/// With no newcomer yet, it looks only at the name.
Refusal Directory::admit_newcomer(const std::string& name, const Newcomer* newcomer) const {
  if (by_name_.contains(name))
    return RpcError(Reason::WorldExists, "there is a world " + lasthit::quoted(name) + " already",
                    {{"name"}});
  if (std::ssize(by_name_) >= settings().max_worlds)
    return RpcError(Reason::TooManyWorlds,
                    "the server would hold more than " + std::to_string(settings().max_worlds) +
                        " worlds (--max-worlds)",
                    {.limit = settings().max_worlds});
  const Allowance& allowance = engine().allowance();
  const int32 monsters = newcomer != nullptr ? newcomer->made.world->engine.monster_count() : 0;
  if (monsters > 0 && *allowance.all_monsters + monsters > allowance.max_monsters)
    return too_many_monsters(allowance.max_monsters);
  return {};
}

void Directory::add(const WorldEntry& entry, Newcomer& newcomer, std::optional<uint64> replaced) {
  note({.dropped = replaced, .entry = entry, .image = MoveTemp(newcomer.image)});
  host(entry, MoveTemp(newcomer.made.world), false);
}

void Directory::make(const std::string& name, const Done& done, std::function<MadeWorld()> work,
                     std::function<void(Newcomer&)> then) {
  const auto newcomer = std::make_shared<Newcomer>();
  const auto make_it = [newcomer, work = MoveTemp(work), is_stored = store_ != nullptr] {
    newcomer->made = work();
    const KeptWorld& world = *newcomer->made.world;
    if (!is_stored) return;
    newcomer->image = packed([&](const RecordSink& sink) {
      save_image(world.engine, world.history ? &*world.history : nullptr, sink);
    });
  };
  build({make_it, [newcomer, then = MoveTemp(then)] { then(*newcomer); }, done, name});
}

void Directory::build(Build build) {
  builds_.push_back(MoveTemp(build));
  start_builds();
}

/// Two at a time leave the journal and the snapshot their threads. Those of one name take turns, or
/// a slow one, which its client has given up, could bring back a world that has been dropped since.
void Directory::start_builds() {
  for (; running_builds_.Num() < 2 && !builds_.empty(); builds_.pop_front()) {
    Build& next = builds_.front();
    if (next.name && running_builds_.Contains(next.name)) return;
    running_builds_.Add(next.name);
    const auto refusal = std::make_shared<Refusal>();
    const auto work = [refusal, its = MoveTemp(next.work)] {
      try {
        its();
      } catch (const RpcError& error) {
        *refusal = error;
      }
    };
    runtime().in_background(
        work, [this, refusal, name = next.name, then = MoveTemp(next.then),
               done = MoveTemp(next.done)](const std::optional<std::string>& failure) {
          running_builds_.RemoveSingle(name);
          start_builds();
          run(
              [&](Directory&, const Done&) {
                if (failure)
                  throw RpcError(Reason::OutOfMemory, "the server could not do that: " + *failure);
                if (*refusal) throw RpcError(**refusal);
                then();
              },
              done);
        });
  }
}

void Directory::carry_out(const CreateWorld& request, const Guards& guards, const Done& done) {
  const auto commit = [=, this](Newcomer* newcomer) {
    const auto refusal = [&] {
      const Refusal full = admit_newcomer(request.name, newcomer);
      return full || newcomer != nullptr ? full : unless_there(request.from.value(), "from");
    };
    answer(done, outcome_with(write(request, guards, refusal, [&] {
             add({last_number_ + 1, request.name, newcomer->made.tick_rate}, *newcomer);
           })));
  };
  check(request, {}, {});
  // That is a refusal, or the result of an earlier try.
  if (admit_newcomer(request.name, nullptr) || (request.from && !find(*request.from)))
    return commit(nullptr);

  CreateWorld filled = request;
  const auto make_of = [=, this](const CreateWorld& settled, const RecordSource& original) {
    make(request.name, done, std::bind_front(create_world, settled, original, endowment()),
         [commit](Newcomer& newcomer) { commit(&newcomer); });
  };
  if (request.replay) {
    return gather_image(runtime(), find(*request.from), true, [=, this](const RecordSource& image) {
      make(request.name, done, std::bind_front(open_replay, image, std::nullopt, endowment()),
           [=](Newcomer& newcomer) {
             newcomer.made.tick_rate = request.tick_rate.value_or(0);
             commit(&newcomer);
           });
    });
  }
  if (request.from) {
    const auto& [entry, original] = by_name_.at(*request.from);
    filled.tick_rate = request.tick_rate.value_or(entry.tick_rate);
    if (const MemoryShares memory = settings().world_memory();
        original->summary().bytes > 2 * memory.bytes)
      throw memory.refusal();
    return gather_image(runtime(), original, false, std::bind_front(make_of, filled));
  }
  filled.tick_rate = request.tick_rate.value_or(settings().tick_rate);
  filled.k = request.k.value_or(engine().k());
  filled.flags = request.flags.value_or(own_flags_);
  make_of(filled, {});
}

void Directory::carry_out(const SeekWorld& request, const Guards& guards, const Done& done) {
  check(request, {}, unless_other_than_default(request.name));
  const WorldHandle old = find(request.name);
  if (!old->is_replay()) throw RpcError(Reason::NoHistory, "the world is no replay", {{"name"}});
  const auto replace = [=, this](Newcomer& newcomer) {
    bool is_replaced = false;
    const auto refusal = [&] {
      return find(request.name) == old ? Refusal()
                                       : no_such_world("the world has just been dropped");
    };
    const TickResult result = write(request, guards, refusal, [&] {
      add({last_number_ + 1, request.name}, newcomer, unlist(request.name)->number());
      is_replaced = true;
    });
    answer_after(
        done, old,
        [=] {
          if (is_replaced) old->worker().retire(old);
        },
        outcome_with(result));
  };
  gather_image(runtime(), old, true, [=, this](const RecordSource& image) {
    make(request.name, done, std::bind_front(open_replay, image, request.tick, endowment()),
         replace);
  });
}

void Directory::export_file(const ExportWorld& request, const Guards& guards, const Done& done,
                            std::function<void(Call&, Tick, std::string)> on_file) {
  check(request, guards, unless_there(request.name));
  gather_image(runtime(), find(request.name), true, [=, this](const RecordSource& image) {
    const auto file = std::make_shared<std::string>();
    const auto hand_over = [=, this] {
      answer(done,
             {[=, tick = engine().now()](Call& call) { on_file(call, tick, MoveTemp(*file)); }});
    };
    build({[file, image, salt = runtime().random()] { *file = world_file(image, salt); }, hand_over,
           done});
  });
}

void Directory::import_file(const ImportWorld& request, const Guards& guards,
                            const std::shared_ptr<std::string>& file, const Done& done) {
  check(request, guards, admit_newcomer(request.name, nullptr));
  const auto read = [=, given = endowment()] {
    const RecordSource image = image_in_file(*file);
    return request.replay ? open_replay(image, request.at, given)
                          : import_world(image, given, request.locked);
  };
  make(request.name, done, read, [=, this](Newcomer& newcomer) {
    check(request, {}, admit_newcomer(request.name, &newcomer));
    add({last_number_ + 1, request.name, newcomer.made.tick_rate, request.locked}, newcomer);
    answer(done, outcome_with(ImportWorldResult{engine().now(), request.size}));
  });
}

}  // namespace lasthit
