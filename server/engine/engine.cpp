#include "server/engine/engine.hpp"

#include "server/world/generator.hpp"

namespace lasthit {
namespace {

template <typename Command>
Command hits_on(const TArray<Id>& targets, Hp amount, const Cast& cast) {
  Command command{.source = cast.source, .detail = true, .of = cast.of};
  if constexpr (Is<Command, Damage>) command.type = cast.type;
  for (const Id id : targets) command.hits.Add({id, amount});
  return command;
}

}  // namespace

RpcError reply_too_long() { return {Limit::Reply, "the reply's line would be longer than 64 MiB"}; }

SpawnResult Engine::execute(Spawn spawn, const Terms& terms) {
  check(spawn, terms, [&] { return Admission{admit(world_, spawn, settings_.allowance)}; });
  return commit(spawn, terms.guards.once);
}

CastResult Engine::execute(const Cast& cast, const Terms& terms) {
  AddEffect adding{.source = cast.source};
  const TArray<Id>& targets = adding.ids;
  check(cast, terms, [&] {
    adding.ids = choose_targets(world_, cast);
    if (cast.effect) adding.effect = *cast.effect;
    return Admission{cast.effect ? admit(world_, adding, {}) : Refusal(), targets.Num()};
  });

  const std::optional<Once>& once = terms.guards.once;
  if (cast.damage) {
    DamageResult done = commit(hits_on<Damage>(targets, *cast.damage, cast), once);
    return {.tick = done.tick,
            .targets = MoveTemp(*done.targets),
            .dealt = done.dealt,
            .killed = MoveTemp(done.killed),
            .absorbed = done.absorbed,
            .floored = MoveTemp(done.floored)};
  }
  if (cast.heal) {
    HealResult done = commit(hits_on<Heal>(targets, *cast.heal, cast), once);
    return {.tick = done.tick, .targets = MoveTemp(*done.targets), .healed = done.healed};
  }
  CastResult result{.tick = commit(adding, once).tick};
  for (const Id id : targets) {
    const Row row = world_.monsters().columns().row(world_.monsters().find(id));
    result.targets.Add({id, row.hp, row.max_hp, 0});
  }
  return result;
}

void Engine::check_guards(const Terms& terms) const {
  const Guards& guards = terms.guards;
  validate(guards);
  const LastWrite* last = guards.once ? writers_.find(guards.once->writer) : nullptr;
  if (last != nullptr && guards.once->n <= last->n) {
    if (terms.outage != nullptr && last->revision > terms.outage->safe_revision)
      throw RpcError(terms.outage->error);
    throw RpcError(ErrorCode::StaleNumber,
                   "once: " + std::to_string(guards.once->n) +
                       " is stale; this writer has reached " + std::to_string(last->n),
                   last->n);
  }
  if (guards.epoch && !epoch().Equals(*guards.epoch)) {
    throw RpcError(ErrorCode::Conflict, "epoch is not the current one; the server has restarted");
  }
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
  if (access != Access::Status && terms.outage != nullptr) throw RpcError(terms.outage->error);
}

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
}

void Engine::take_records(const RecordSink& sink) {
  if (recorded_tick_ != world_.tick()) append_record(RecordType::Ticks, {});
  std::size_t start = 0;
  for (const std::size_t end : record_ends_) {
    sink(text_of(records_).substr(start, end - start));
    start = end;
  }
  record_ends_.Reset();
  records_.Reset();
  if (records_.Max() > limits::mebibyte) records_.Empty();
}

Progress Engine::progress() const {
  return {revision(),
          {world_.tick(), world_.last_death()},
          world_.living_count(),
          world_.waiting_count()};
}

}  // namespace lasthit
