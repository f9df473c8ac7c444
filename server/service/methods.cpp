#include "server/service/methods.hpp"

#include <array>

#include "proto/codec/openrpc.hpp"
#include "server/world/reads.hpp"

namespace lasthit {
namespace {

template <typename Request>
void handle_read(Call& call) {
  const auto request = call.decode<Request>();
  call.admit();
  call.reply(answer(call.world(), request));
}

template <typename Command>
void handle_write(Call& call) {
  const auto command = call.decode<Command>();
  call.admit();
  call.reply(call.commit(command));
}

void handle_ping(Call& call) {
  call.decode<Ping>();
  call.admit();
  call.reply(PingResult{call.service().told_tick(), call.service().epoch()});
}

void handle_info(Call& call) {
  call.decode<Info>();
  call.admit();
  call.reply(call.service().info());
}

void handle_spawn(Call& call) {
  auto command = call.decode<Spawn>();
  call.admit(admit_spawn(call.world(), command, call.service().settings().max_monsters));
  call.reply(call.commit(command));
}

void handle_update(Call& call) {
  const auto command = call.decode<Update>();
  call.admit(admit_update(call.world(), command));
  call.reply(call.commit(command));
}

void handle_add_effect(Call& call) {
  const auto command = call.decode<AddEffect>();
  call.admit(admit_effect(call.world(), command));
  call.reply(call.commit(command));
}

void handle_deaths(Call& call) {
  const auto request = call.decode<Deaths>();
  const World& world = call.world();
  call.admit(admit_deaths_after(world, request.after));
  DeathPage page = world.deaths().page(request.after, world.last_death(), request.count);
  call.reply(
      DeathsResult{world.tick(), MoveTemp(page.deaths), page.missed, call.service().epoch()});
}

void handle_subscribe(Call& call) {
  const auto subscribe = [&call](const auto& request) {
    int32 rows = 0;
    if constexpr (requires { request.query; }) rows = request.query.count;
    call.admit(call.subscriber().admit(request), rows);
    return call.subscriber().subscribe(request);
  };
  SubscribeResult result = std::visit(subscribe, call.decode<AnySubscribe>());
  result.epoch = call.service().epoch();
  call.reply(result);
}

void handle_unsubscribe(Call& call) {
  const auto request = call.decode<Unsubscribe>();
  call.admit(call.subscriber().admit(request));
  call.subscriber().unsubscribe(request.subscription);
  call.reply(TickResult{call.world().tick()});
}

void handle_save(Call& call) {
  call.decode<Save>();
  const bool has_folder = call.service().store() != nullptr;
  call.admit(has_folder ? Refusal() : RpcError(ErrorCode::Conflict, "save needs --data-dir"));
  call.reply_after_snapshot();
}

void handle_discover(Call& call) {
  call.decode<Info>();  // Like `info`, it has no parameters of its own.
  call.admit();
  call.reply_writer().raw(openrpc_document());
}

void handle_lowest(Call& call) {
  const auto request = call.decode<AnyLowest>();
  call.admit();
  if (const auto* full = std::get_if<LowestFull>(&request)) {
    call.reply(answer(call.world(), *full));
    return;
  }
  JsonWriter json = call.reply_writer();
  json.raw("{");
  json("tick", call.world().tick());
  json.raw(R"("monsters":)");
  json.raw(call.service().lowest_cache().rows_json(call.world(), std::get<Lowest>(request).query));
  json.raw("}");
}

template <typename Command>
Command hits_on(const TArray<Id>& targets, Hp amount, Source source) {
  Command command{.source = source, .detail = true};
  for (const Id id : targets) command.hits.Add({id, amount});
  return command;
}

CastResult cast_damage(Call& call, const Cast& cast, const TArray<Id>& targets) {
  call.admit({}, targets.Num());
  DamageResult done = call.commit(hits_on<Damage>(targets, *cast.damage, cast.source));
  return {done.tick, MoveTemp(*done.targets), done.dealt, MoveTemp(done.killed)};
}

CastResult cast_heal(Call& call, const Cast& cast, const TArray<Id>& targets) {
  call.admit({}, targets.Num());
  HealResult done = call.commit(hits_on<Heal>(targets, *cast.heal, cast.source));
  return {.tick = done.tick, .targets = MoveTemp(*done.targets), .healed = done.healed};
}

CastResult cast_effect(Call& call, const Cast& cast, const TArray<Id>& targets) {
  const AddEffect command{targets, *cast.effect, cast.source};
  call.admit(admit_effect(call.world(), command), targets.Num());
  CastResult result{.tick = call.commit(command).tick};
  const Roster& roster = call.world().roster();
  for (const Id id : targets) {
    const Row row = roster.columns().row(roster.find(id));
    result.targets.Add({id, row.hp, row.max_hp, 0});
  }
  return result;
}

void handle_cast(Call& call) {
  const auto cast = call.decode<Cast>();
  const auto strike = cast.damage ? cast_damage : cast.heal ? cast_heal : cast_effect;
  call.reply(strike(call, cast, choose_targets(call.world(), cast)));
}

void handle_step(Call& call) {
  const auto command = call.decode<Step>();
  const bool running = call.service().settings().tick_rate > 0;
  call.admit(running
                 ? RpcError(ErrorCode::Conflict, "step needs --tick-rate 0; this clock is running")
                 : admit_step(call.world(), command));
  call.reply(call.commit(command));
  call.service().publish(Clock::time_point::max(), &call.subscriber());
}

// Searched from the top, so the busiest come first.
constexpr std::array table{
    Method{Damage::method, Access::Write, Cost::LikeItsText, handle_write<Damage>},
    Method{Heal::method, Access::Write, Cost::LikeItsText, handle_write<Heal>},
    Method{Lowest::method, Access::Read, Cost::Open, handle_lowest},
    Method{Cast::method, Access::Write, Cost::Open, handle_cast},
    Method{Move::method, Access::Write, Cost::LikeItsText, handle_write<Move>},
    Method{Get::method, Access::Read, Cost::LikeItsText, handle_read<Get>},
    Method{Spawn::method, Access::Write, Cost::LikeItsText, handle_spawn},
    Method{Despawn::method, Access::Write, Cost::LikeItsText, handle_write<Despawn>},
    Method{List::method, Access::Read, Cost::Open, handle_read<List>},
    Method{Heap::method, Access::Read, Cost::Open, handle_read<Heap>},
    Method{Step::method, Access::Write, Cost::Open, handle_step},
    Method{Update::method, Access::Write, Cost::LikeItsText, handle_update},
    Method{AddEffect::method, Access::Write, Cost::LikeItsText, handle_add_effect},
    Method{RemoveEffect::method, Access::Write, Cost::LikeItsText, handle_write<RemoveEffect>},
    Method{ListEffects::method, Access::Read, Cost::Open, handle_read<ListEffects>},
    Method{Deaths::method, Access::Read, Cost::Open, handle_deaths},
    Method{Subscribe::method, Access::Connection, Cost::Open, handle_subscribe},
    Method{Unsubscribe::method, Access::Connection, Cost::LikeItsText, handle_unsubscribe},
    Method{Digest::method, Access::Read, Cost::Open, handle_read<Digest>},
    Method{Save::method, Access::Read, Cost::Open, handle_save},
    Method{"rpc.discover", Access::Read, Cost::Open, handle_discover},
    Method{Ping::method, Access::Status, Cost::LikeItsText, handle_ping},
    Method{Info::method, Access::Status, Cost::LikeItsText, handle_info},
};

}  // namespace

std::span<const Method> methods() { return table; }

}  // namespace lasthit
