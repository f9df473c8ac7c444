// A request goes to the engine as it is, by way of the script's host, unless it is named here.
#include "server/rpc/methods.hpp"

#include <openrpc_json.hpp>

#include "server/rpc/host.hpp"

namespace lasthit {
namespace {

void handle(auto& request, Call& call) {
  call.result.value(call.world->scripts().execute(MoveTemp(request), call.terms));
}

void handle(Step& request, Call& call) {
  Engine& engine = call.world->engine();
  Replay* const replay = call.world->replay();
  const Tick before = engine.now();
  call.result.value(replay != nullptr ? replay->step(request, call.terms)
                                      : call.world->scripts().execute(Step(request), call.terms));
  const bool is_resend = engine.now() == before;
  if (!is_resend) call.world->publish(std::chrono::milliseconds(100), &call.subscriber);
}

/// A few bytes can ask for a monster of many, so a long list is measured before any is written.
void handle(Get& request, Call& call) {
  constexpr int32 surely_few = 1'000;
  if (request.ids.Num() > surely_few) {
    check_request(request, call);
    Bytes text;
    int64 bytes = 0;
    for (const Id id : request.ids) {
      text.Reset();
      JsonWriter(text).value(call.world->engine().execute(Get{{id}}).monsters);
      if ((bytes += text.Num() - 2) > call.room) throw reply_too_long();
    }
  }
  call.result.value(call.world->engine().execute(MoveTemp(request), call.terms));
}

void handle(Lowest& request, Call& call) {
  check_request(request, call);
  Engine& engine = call.world->engine();
  Window* const window = call.world->publisher().windows().if_repeated(request);
  if (window == nullptr) return call.result.value(engine.execute(request));
  call.result.raw("{");
  call.result("tick", engine.now());
  window->rows_now().write(call.result);
  call.result.close('}');
}

template <typename Request>
  requires(about<Request>.access == Access::Connection)
void handle(Request& request, Call& call) {
  call.world->engine().check(request, call.terms,
                             [&] { return Admission{call.subscriber.admit(request)}; });
  call.subscriber.apply(request, call.result, call.room);
}

Progress told_progress(const Call& call) {
  return call.safe_progress != nullptr ? *call.safe_progress : call.world->engine().progress();
}

void handle(Ping& request, Call& call) {
  check_request(request, call);
  call.result.value(PingResult{told_progress(call).moment.tick, call.world->engine().epoch()});
}

void handle(Info& request, Call& call) {
  check_request(request, call);
  InfoResult result = call.world->info(told_progress(call));
  if (call.terms.player) {
    call.result.raw("{");
    call.result("tick", result.tick);
    call.result("tick_rate", result.tick_rate);
    call.result("epoch", result.epoch);
    call.result("starts", result.starts);
    return call.result.close('}');
  }
  if (request.writer) {
    const Writer* const writer = call.world->engine().writers().find(*request.writer);
    result.last_write = writer != nullptr ? writer->last : 0;
  }
  call.result.value(result);
}

void handle(Save& request, Call& call) {
  const bool is_stored = call.world->worker().journal() != nullptr;
  check_request(request, call,
                is_stored ? Refusal() : RpcError(Reason::NoDataFolder, "save needs --data-dir"));
  call.host.carry_out(&request, call);
}

template <typename Request>
  requires(about<Request>.access >= Access::Directory)
void handle(Request& request, Call& call) {
  call.host.carry_out(&request, call);
}

void handle(Discover& request, Call& call) {
  check_request(request, call);
  call.result.raw(embedded::openrpc_json);
}

}  // namespace

void carry_out(RequestPointer request, Call& call) {
  if (call.terms.guards.once) call.terms.uptime_seconds = call.world->uptime_seconds();
  std::visit(
      [&call]<typename Request>(Request* typed) {
        // A short request of any other kind may still take long, as a scan or a hook does.
        if (!Is<Request, Damage, Heal, Move, Get, Spawn, Despawn, Update, Ping> ||
            call.world->scripts().has_hooks())
          call.slice.add_long_work();
        handle(*typed, call);
      },
      request);
}

}  // namespace lasthit
