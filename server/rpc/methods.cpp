// A request goes to the engine as it is, unless it is named here.
#include "server/rpc/methods.hpp"

#include "proto/codec/openrpc.hpp"

namespace lasthit {
namespace {

void check(const auto& request, const Call& call, Refusal own = {}) {
  call.service.engine().check(request, call.terms, [&] { return Admission{own}; });
}

void handle(auto& request, Call& call) {
  call.result.value(call.service.engine().execute(MoveTemp(request), call.terms));
}

void handle(Step& request, Call& call) {
  Engine& engine = call.service.engine();
  Replay* const replay = call.service.replay();
  const Tick before = engine.world().tick();
  call.result.value(replay != nullptr ? replay->step(request, call.terms)
                                      : engine.execute(request, call.terms));
  const bool is_resend = engine.world().tick() == before;
  if (!is_resend) call.service.publish(TimePoint::max(), &call.subscriber);
}

/// A few bytes can ask for a monster of many, so a long list is measured before any is written.
void handle(Get& request, Call& call) {
  constexpr int32 surely_few = 1'000;
  if (request.ids.Num() > surely_few) {
    check(request, call);
    const World& world = call.service.engine().world();
    Bytes text;
    int64 bytes = 0;
    for (const Id id : request.ids) {
      const Slot slot = world.monsters().find_living(id);
      if (slot == INDEX_NONE) continue;
      text.Reset();
      JsonWriter(text).value(world.monsters().monster(slot));
      if ((bytes += text.Num() + 1) > call.room) throw reply_too_long();
    }
  }
  call.result.value(call.service.engine().execute(MoveTemp(request), call.terms));
}

/// Writes a result's members, and then these rows as its `monsters`.
void write_with_rows(const auto& result, const RowList& rows, JsonWriter& json) {
  json.raw("{");
  describe(result, json);
  json.raw(R"("monsters":)");
  rows.write(json);
  json.raw("}");
}

const RowList& lowest_rows(const Query& query, FieldSet fields, const Call& call) {
  return call.service.lowest_cache().rows(call.service.engine().world(), query, fields);
}

void write_lowest(const Query& query, FieldSet fields, Call& call) {
  write_with_rows(TickResult{call.service.engine().world().tick()},
                  lowest_rows(query, fields, call), call.result);
}

void handle(Lowest& request, Call& call) {
  check(request, call);
  write_lowest(request.query, {}, call);
}

void handle(LowestFields& request, Call& call) {
  check(request, call);
  write_lowest(request.query, FieldSet(request.fields), call);
}

void handle(SubscribeView& request, Call& call) {
  call.service.engine().check(request, call.terms, [&] { return call.subscriber.admit(request); });
  const SubscribeResult result = call.subscriber.apply(request);
  // The view of a delta keeps no order, but its reply is in rank order.
  write_with_rows(result,
                  request.delta ? lowest_rows(request.query, FieldSet(request.fields), call)
                                : call.subscriber.newest_rows(),
                  call.result);
}

void handle(Subscribe& request, Call& call) {
  SubscribeView view{MoveTemp(request.query)};
  handle(view, call);
}

template <typename Request>
  requires(about<Request>.access == Access::Connection)
void handle(Request& request, Call& call) {
  call.service.engine().check(request, call.terms, [&] { return call.subscriber.admit(request); });
  call.result.value(call.subscriber.apply(request));
}

Progress told_progress(const Call& call) {
  return call.safe_progress != nullptr ? *call.safe_progress : call.service.engine().progress();
}

void handle(Ping& request, Call& call) {
  check(request, call);
  call.result.value(PingResult{told_progress(call).moment.tick, call.service.engine().epoch()});
}

void handle(Info& request, Call& call) {
  check(request, call);
  InfoResult result = call.service.info(told_progress(call));
  if (request.writer) {
    const Writer* const writer = call.service.engine().writers().find(*request.writer);
    result.last_write = writer != nullptr ? writer->last : 0;
  }
  call.result.value(result);
}

void handle(Save& request, Call& call) {
  Store* const store = call.service.store();
  check(request, call,
        store != nullptr ? Refusal() : RpcError(Reason::NoDataFolder, "save needs --data-dir"));
  call.awaited_snapshot = store->request_snapshot();
}

void handle(Discover& request, Call& call) {
  check(request, call);
  call.result.raw(openrpc_document());
}

}  // namespace

void carry_out(RequestPointer request, Call& call) {
  if (call.terms.guards.once) call.terms.uptime_seconds = call.service.uptime_seconds();
  std::visit(
      [&call]<typename Request>(Request* typed) {
        // A short request of any other kind may still take long, as a scan of the world does.
        if constexpr (!Is<Request, Damage, Heal, Move, Get, Spawn, Despawn, Update, Ping>)
          call.slice.add_long_work();
        handle(*typed, call);
      },
      request);
}

}  // namespace lasthit
