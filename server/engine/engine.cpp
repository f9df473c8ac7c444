#include "server/engine/engine.hpp"

#include "server/world/generator.hpp"

namespace lasthit {
namespace {

template <typename Command>
Command hits_on(const TArray<Id>& targets, Hp amount, const Cast& cast) {
  Command command{.source = cast.source, .detail = true, .of = cast.of};
  if constexpr (Is<Command, Damage>) {
    command.type = cast.type;
    command.pure = cast.pure;
  }
  for (const Id id : targets) command.hits.Add({id, amount});
  return command;
}

/// With the fields that the cast asks for, and no hit yet.
TArray<CastTarget> targets_before(const World& world, const Cast& cast, const TArray<Id>& ids) {
  std::optional<RowReader> reader;
  if (cast.fields) reader.emplace(world, cast.fields);
  TArray<CastTarget> targets;
  targets.Reserve(ids.Num());
  for (const Id id : ids) {
    const Slot slot = world.monsters().find(id);
    const Row row = world.monsters().columns().row(slot);
    CastTarget& target = targets[targets.Add({{id, row.hp, row.max_hp}})];
    if (reader) static_cast<ViewFields&>(target) = reader->read(slot);
  }
  return targets;
}

/// How many plain rows would be as long, at worst.
int32 rows_in(const Cast& cast, const TArray<CastTarget>& targets) {
  if (!cast.fields) return targets.Num();
  int32 rows = 0;
  for (const CastTarget& target : targets) rows += 24 + (2 * bulk_of(target));
  return rows;
}

void add_hits(const std::optional<TArray<Target>>& hits, CastResult& result) {
  for (int32 at = 0; const Target& hit : hits.value())
    static_cast<Target&>(result.targets[at++]) = hit;
}

void add_outcome(DamageResult done, CastResult& result) {
  add_hits(done.targets, result);
  result.dealt = done.dealt;
  result.killed = MoveTemp(done.killed);
  result.absorbed = done.absorbed;
  result.floored = MoveTemp(done.floored);
}

void add_outcome(const HealResult& done, CastResult& result) {
  add_hits(done.targets, result);
  result.healed = done.healed;
}

RpcError too_many_writers(int32 most) {
  return {Reason::TooManyWriters,
          "once: there is no room for a new writer, since this world keeps " +
              std::to_string(most) + ", and none has been idle for " +
              std::to_string(limits::writer_minutes) + " minutes",
          {{"once", 0}, most}};
}

}  // namespace

Engine::Engine(const EngineSettings& settings) : settings_(settings), world_(settings.k) {
  settings_.allowance.all_monsters = std::make_shared<std::atomic<int64>>();
}
Engine::~Engine() = default;

/// It counts the monsters first, so that worlds on two threads cannot both take the last room.
SpawnResult Engine::execute(Spawn spawn, const Terms& terms) try {
  count_monsters(spawn.monsters.Num());
  const auto admission = [&] {
    const Refusal refusal = admit(world_, spawn, settings_.allowance);
    return Admission{refusal ? refusal : admit_growth(growth_of(spawn))};
  };
  SpawnResult result =
      write(spawn, terms, admission, [&] { return commit(spawn, terms.guards.once); });
  count_monsters();
  if (is_in_transaction_ && !script_pulses().IsEmpty()) spawned_in_call_ += result.ids;
  return result;
} catch (const std::exception&) {
  count_monsters();
  throw;
}

CastResult Engine::execute(const Cast& cast, const Terms& terms) {
  AddEffect adding{.source = cast.source};
  const TArray<Id>& targets = adding.ids;
  CastResult result{.tick = now()};
  const auto admission = [&] {
    adding.ids = choose_targets(world_, cast);
    result.targets = targets_before(world_, cast, targets);
    if (cast.effect) adding.effect = *cast.effect;
    return Admission{cast.effect ? refusal_of(adding) : Refusal(), rows_in(cast, result.targets)};
  };
  return write(cast, terms, admission, [&] {
    const std::optional<Once>& once = terms.guards.once;
    if (cast.damage)
      add_outcome(commit(hits_on<Damage>(targets, *cast.damage, cast), once), result);
    if (cast.heal) add_outcome(commit(hits_on<Heal>(targets, *cast.heal, cast), once), result);
    if (cast.effect) commit(adding, once);
    return MoveTemp(result);
  });
}

void Engine::check_epoch(const Guards& guards) const {
  validate(guards);
  if (epoch().Equals(guards.epoch.value())) return;
  throw RpcError(Reason::WrongEpoch, "epoch is not the current one; the server has restarted",
                 {{"epoch"}});
}

void Engine::check_admission(const Admission& own, const ListLengths& lists, Access access,
                             const Terms& terms) const {
  if (own.refusal && terms.outage != nullptr && revision() > terms.outage->safe_revision)
    throw RpcError(terms.outage->error);
  if (own.refusal && own.refusal->code() == ErrorCode::Conflict) throw RpcError(*own.refusal);
  if (lists.too_long) throw RpcError(*lists.too_long);
  if (own.refusal) throw RpcError(*own.refusal);
  if (access > Access::Read && int64{lists.longest} + own.rows > terms.most_rows)
    throw reply_too_long();
  const std::optional<Once>& once = terms.guards.once;
  if (once && !writers_.has_room_for(once->writer, terms.uptime_seconds))
    throw too_many_writers(writers_.most_writers());
  if (access != Access::Status && terms.outage != nullptr) throw RpcError(terms.outage->error);
}

/// Made beforehand, since its text needs memory and a copy does not.
const std::runtime_error half_change(
    "out of memory in the middle of a change; lower --max-monsters");

/// Elsewhere a lack of memory costs one connection. Half a change must never be served.
void Engine::fail_in_change() { throw std::runtime_error(half_change); }

void Engine::start(double tick_rate) {
  settings_.allowance.steps = tick_rate == 0;
  const EpochStart start{epoch(), tick_rate, rules_version};
  apply(start);
  record(RecordType::EpochStart, {}, start);
}

void Engine::tick() try {
  if (!newcomers_.IsEmpty()) newcomers_.Empty();
  commit(Step{}, {});
} catch (const std::bad_alloc&) {
  fail_in_change();
}

void Engine::seed(uint64 seed) { world_.random() = {seed & (~uint64{0} >> 1)}; }

void Engine::generate(int32 count, uint64 seed) { generate_monsters(world_, count, seed); }

bool Engine::declare_flag(const FString& name) {
  if (flag_names().Contains(name)) return true;
  if (!world_.declare_flag(name)) return false;
  record(RecordType::Flags, {}, FlagNames{name});
  return true;
}

void Engine::keep_records() {
  keeps_records_ = true;
  recorded_tick_ = world_.tick();
  checked_revision_ = revision();
}

void Engine::take_records(const RecordSink& sink) {
  constexpr uint64 revisions_a_check = 64;
  if (revision() - checked_revision_ >= revisions_a_check) {
    append_record(RecordType::Check, {}, check_value());
    checked_revision_ = revision();
  }
  if (recorded_tick_ != world_.tick()) append_record(RecordType::Ticks, {});
  records_.take(sink);
}

Progress Engine::progress() const {
  return {revision(),
          {world_.tick(), world_.last_death()},
          world_.living_count(),
          world_.waiting_count(),
          world_.effects().size(),
          world_.movement().size(),
          world_.movement().paths().size(),
          world_.monsters().revision() + world_.data_revision() + world_.events().end(),
          world_.events().end()};
}

}  // namespace lasthit
