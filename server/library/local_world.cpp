#include "server/library/local_world.hpp"

namespace lasthit {

LocalWorld::LocalWorld(const OpenOptions& options, std::string_view file)
    : Host({.tick_rate = 0}), worker_(0, runtime_, settings(), *usage(), nullptr) {
  std::unique_ptr<KeptWorld> kept = open_world(options, file, runtime_);
  Allowance allowance = kept->engine.allowance();
  allowance.max_monsters = settings().max_monsters;
  kept->engine.host(FString(kept->engine.epoch()), allowance);
  const auto world =
      std::make_shared<HostedWorld>(worker_, WorldEntry{0, "local"}, MoveTemp(kept), false);
  world->scripts().set_own_player(options.player);
  world->open();
  set_default(world);
}

LocalWorld::~LocalWorld() {
  session_.reset();
  set_default(nullptr);
}

const std::string& LocalWorld::call(std::string_view request) {
  constexpr std::size_t padding = 64;
  if (std::cmp_greater(request.size(), LineLimit().bytes)) throw LineLimit().refusal("request");
  if (notification_bytes_ > limits::reply_bytes)
    throw RpcError(Reason::BuffersFull, "over 64 MiB of notifications wait for lasthit_poll",
                   {.limit = limits::reply_bytes});
  if (!session_) session_.emplace(*this, [](Bytes& out, int32 /*start*/) { out.Add('\n'); });

  request_.assign(request).append(padding, '\0');
  returned_.clear();
  TimeSlice slice(runtime_, TimePoint::max());
  session_->receive({request_.data(), request.size()}, slice);
  for (bool is_done = false; !is_done;) {
    is_done = session_->run(slice) == Pause::NeedsMessage;
    sort_output();
    is_done &= !session_->can_catch_up();
  }
  default_one()->write_journal();
  if (request.size() + returned_.size() > limits::mebibyte) session_->shrink();
  return returned_;
}

void LocalWorld::sort_output() {
  Session& session = session_.value();
  for (std::string_view rest; !(rest = session.output().bytes).empty();) {
    const std::string_view message = rest.substr(0, rest.find('\n'));
    if (message.starts_with(R"({"jsonrpc":"2.0","method")")) {
      notification_bytes_ += std::ssize(notifications_.emplace_back(message));
    } else {
      returned_ = message;
    }
    session.mark_sent(message.size() + 1);
  }
}

const std::string& LocalWorld::next_notification() {
  returned_.clear();
  if (notifications_.empty()) return returned_;
  returned_ = MoveTemp(notifications_.front());
  notifications_.pop_front();
  notification_bytes_ -= std::ssize(returned_);
  return returned_;
}

const std::string& LocalWorld::save() {
  default_one()->write_journal();  // A call that ran out of memory has not.
  const std::optional<History>& history = default_one()->kept()->history;
  const auto image = [&](const RecordSink& sink) {
    save_image(engine(), history ? &*history : nullptr, sink);
  };
  return returned_ = world_file(image, runtime_.random());
}

const DamageResult& LocalWorld::damage() {
  HostedWorld& world = *default_one();
  if (world.is_replay())
    throw RpcError(Reason::Replay, "this world is a replay, which only step moves");
  outcome_ = world.scripts().execute(MoveTemp(damage_));  // That leaves its list's memory.
  world.write_journal();
  return outcome_;
}

}  // namespace lasthit
