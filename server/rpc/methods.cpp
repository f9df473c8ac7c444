// A request goes to the engine as it is, by way of the script's host, unless it is named here.
#include "server/rpc/methods.hpp"

#include <openrpc_json.hpp>

namespace lasthit {
namespace {

void check(const auto& request, const Call& call, Refusal own = {}) {
  call.service.engine().check(request, call.terms, [&] { return Admission{own}; });
}

void handle(auto& request, Call& call) {
  call.result.value(call.service.scripts().execute(MoveTemp(request), call.terms));
}

void handle(Step& request, Call& call) {
  Engine& engine = call.service.engine();
  Replay* const replay = call.service.replay();
  const Tick before = engine.now();
  call.result.value(replay != nullptr ? replay->step(request, call.terms)
                                      : call.service.scripts().execute(Step(request), call.terms));
  const bool is_resend = engine.now() == before;
  if (!is_resend) call.service.publish(std::chrono::milliseconds(100), &call.subscriber);
}

/// A few bytes can ask for a monster of many, so a long list is measured before any is written.
void handle(Get& request, Call& call) {
  constexpr int32 surely_few = 1'000;
  if (request.ids.Num() > surely_few) {
    check(request, call);
    Bytes text;
    int64 bytes = 0;
    for (const Id id : request.ids) {
      text.Reset();
      JsonWriter(text).value(call.service.engine().execute(Get{{id}}).monsters);
      if ((bytes += text.Num() - 2) > call.room) throw reply_too_long();
    }
  }
  call.result.value(call.service.engine().execute(MoveTemp(request), call.terms));
}

void handle(Lowest& request, Call& call) {
  check(request, call);
  Engine& engine = call.service.engine();
  Window* const window = call.service.publisher().windows().if_repeated(request);
  if (window == nullptr) return call.result.value(engine.execute(request));
  call.result.raw("{");
  call.result("tick", engine.now());
  window->rows_now().write(call.result);
  call.result.close('}');
}

template <typename Request>
  requires(about<Request>.access == Access::Connection)
void handle(Request& request, Call& call) {
  call.service.engine().check(request, call.terms,
                              [&] { return Admission{call.subscriber.admit(request)}; });
  call.subscriber.apply(request, call.result, call.room);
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
  call.result.raw(embedded::openrpc_json);
}

}  // namespace

void carry_out(RequestPointer request, Call& call) {
  if (call.terms.guards.once) call.terms.uptime_seconds = call.service.uptime_seconds();
  std::visit(
      [&call]<typename Request>(Request* typed) {
        // A short request of any other kind may still take long, as a scan or a hook does.
        if (!Is<Request, Damage, Heal, Move, Get, Spawn, Despawn, Update, Ping> ||
            call.service.scripts().has_hooks())
          call.slice.add_long_work();
        handle(*typed, call);
      },
      request);
}

}  // namespace lasthit
