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

CastResult as_cast(DamageResult done) {
  return {.tick = done.tick,
          .targets = MoveTemp(done.targets.value()),
          .dealt = done.dealt,
          .killed = MoveTemp(done.killed),
          .absorbed = done.absorbed,
          .floored = MoveTemp(done.floored)};
}

CastResult as_cast(HealResult done) {
  return {.tick = done.tick, .targets = MoveTemp(done.targets.value()), .healed = done.healed};
}

RpcError too_many_writers() {
  return {Reason::TooManyWriters,
          "once: there is no room for a new writer, since " + std::to_string(limits::writers) +
              " have written in the last " + std::to_string(limits::writer_minutes) + " minutes",
          {{"once", 0}, limits::writers}};
}

}  // namespace

RpcError reply_too_long() {
  return {Reason::ReplyTooLong,
          "the reply's line would be longer than 64 MiB",
          {.limit = limits::reply_bytes}};
}

Engine::Engine(const EngineSettings& settings) : settings_(settings), world_(settings.k) {}
Engine::~Engine() = default;

SpawnResult Engine::execute(Spawn spawn, const Terms& terms) {
  return write(
      spawn, terms, [&] { return Admission{admit(world_, spawn, settings_.allowance)}; },
      [&] { return commit(spawn, terms.guards.once); });
}

CastResult Engine::execute(const Cast& cast, const Terms& terms) {
  AddEffect adding{.source = cast.source};
  const TArray<Id>& targets = adding.ids;
  const auto admission = [&] {
    adding.ids = choose_targets(world_, cast);
    if (cast.effect) adding.effect = *cast.effect;
    return Admission{cast.effect ? admit(world_, adding, {}) : Refusal(), targets.Num()};
  };
  return write(cast, terms, admission, [&]() -> CastResult {
    const std::optional<Once>& once = terms.guards.once;
    if (cast.damage) return as_cast(commit(hits_on<Damage>(targets, *cast.damage, cast), once));
    if (cast.heal) return as_cast(commit(hits_on<Heal>(targets, *cast.heal, cast), once));
    CastResult result{.tick = commit(adding, once).tick};
    for (const Id id : targets) {
      const Row row = world_.monsters().columns().row(world_.monsters().find(id));
      result.targets.Add({id, row.hp, row.max_hp, 0});
    }
    return result;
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
  if (once && !writers_.has_room_for(once->writer, terms.uptime_seconds)) throw too_many_writers();
  if (access != Access::Status && terms.outage != nullptr) throw RpcError(terms.outage->error);
}

/// Elsewhere a lack of memory costs one connection. Half a change must never be served.
void Engine::fail_in_change() {
  throw std::runtime_error("out of memory in the middle of a change; lower --max-monsters");
}

void Engine::start(double tick_rate) {
  settings_.allowance.steps = tick_rate == 0;
  const EpochStart start{epoch(), tick_rate, rules_version};
  apply(start);
  record(RecordType::EpochStart, {}, start);
}

void Engine::tick() try { commit(Step{}, {}); } catch (const std::bad_alloc&) {
  fail_in_change();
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
  checked_revision_ = revision();
}

void Engine::take_records(const RecordSink& sink) {
  constexpr uint64 revisions_a_check = 64;
  if (revision() - checked_revision_ >= revisions_a_check) {
    append_record(RecordType::Check, {}, check_value());
    checked_revision_ = revision();
  }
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
          world_.waiting_count(),
          world_.effects().size(),
          world_.monsters().revision(),
          world_.events().end()};
}

}  // namespace lasthit
