#include "server/service/methods.hpp"

#include <array>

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
  call.reply(call.service().commit(command));
}

void handle_ping(Call& call) {
  call.decode<Ping>();
  call.admit();
  call.reply(PingResult{call.world().tick(), call.service().epoch()});
}

void handle_info(Call& call) {
  call.decode<Info>();
  call.admit();
  call.reply(call.service().info());
}

void handle_spawn(Call& call) {
  auto command = call.decode<Spawn>();
  call.admit(admit_spawn(call.world(), command, call.service().settings().max_monsters));
  call.reply(call.service().commit(command));
}

void handle_lowest(Call& call) {
  const auto request = call.decode<AnyLowest>();
  call.admit();
  std::visit([&](const auto& lowest) { call.reply(answer(call.world(), lowest)); }, request);
}

template <typename Command>
Command hits_on(const TArray<Id>& targets, Hp amount, Source source) {
  Command command{.source = source, .detail = true};
  for (const Id id : targets) command.hits.Add({id, amount});
  return command;
}

void handle_cast(Call& call) {
  const auto cast = call.decode<Cast>();
  call.admit({}, cast.query.count);
  const TArray<Id> targets = choose_targets(call.world(), cast);
  CastResult result{.tick = call.world().tick()};
  if (cast.damage) {
    DamageResult done = call.service().commit(hits_on<Damage>(targets, *cast.damage, cast.source));
    result.targets = MoveTemp(*done.targets);
    result.dealt = done.dealt;
    result.killed = MoveTemp(done.killed);
  } else {
    HealResult done = call.service().commit(hits_on<Heal>(targets, *cast.heal, cast.source));
    result.targets = MoveTemp(*done.targets);
    result.healed = done.healed;
  }
  call.reply(result);
}

void handle_step(Call& call) {
  const auto command = call.decode<Step>();
  Refusal refusal;
  if (call.service().settings().tick_rate > 0) {
    refusal.emplace(ErrorCode::Conflict, "step needs --tick-rate 0; this clock is running");
  }
  call.admit(refusal);
  call.reply(call.service().commit(command));
}

// Searched from the top, so the busiest come first.
constexpr std::array table{
    Method{Damage::method, Access::Write, Cost::LikeItsText, handle_write<Damage>},
    Method{Heal::method, Access::Write, Cost::LikeItsText, handle_write<Heal>},
    Method{Lowest::method, Access::Read, Cost::Open, handle_lowest},
    Method{Cast::method, Access::Write, Cost::Open, handle_cast},
    Method{Get::method, Access::Read, Cost::LikeItsText, handle_read<Get>},
    Method{Spawn::method, Access::Write, Cost::LikeItsText, handle_spawn},
    Method{Despawn::method, Access::Write, Cost::LikeItsText, handle_write<Despawn>},
    Method{List::method, Access::Read, Cost::Open, handle_read<List>},
    Method{Heap::method, Access::Read, Cost::Open, handle_read<Heap>},
    Method{Step::method, Access::Write, Cost::Open, handle_step},
    Method{Ping::method, Access::Read, Cost::LikeItsText, handle_ping},
    Method{Info::method, Access::Read, Cost::LikeItsText, handle_info},
};

}  // namespace

std::span<const Method> methods() { return table; }

}  // namespace lasthit
