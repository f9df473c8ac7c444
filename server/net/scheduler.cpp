#include "server/net/scheduler.hpp"

#include "server/net/connection.hpp"
#include "server/net/fd_budget.hpp"
#include "server/rpc/replies.hpp"

namespace lasthit {

using namespace std::chrono_literals;

Scheduler::Scheduler(Service& service) : service_(&service) {
  service.workers()[0].runtime().call_at(service.workers()[0].runtime().now() + 1s,
                                         [this] { each_second(); });
  for (Worker& worker : service.workers()) loops_.emplace_back(worker, loops_);
  service.workers()[0].on_disk_progress = [this] {
    loops_[0].disk_progressed();
    go_on_stopping();
  };
}

void Scheduler::adopt(std::unique_ptr<Socket> socket, std::unique_ptr<Framing> framing,
                      Rights most) {
  if (stopped_) return send_off(MoveTemp(socket), framing->last_bytes(nullptr));
  Refusal full = most == Rights::Read ? service_->admit_guest() : Refusal();
  const int32 open = service_->usage()->connections;
  if (open >= service_->settings().max_clients) {
    full = RpcError(Reason::TooManyConnections,
                    "the server is full: it takes " + std::to_string(open) + " connections",
                    {.limit = service_->settings().max_clients});
  }
  if (full) return turn_away(MoveTemp(socket), *framing, *full);
  loops_[0].adopt(std::make_shared<Connection>(loops_[0], MoveTemp(socket), MoveTemp(framing),
                                               *service_, most));
  log::debug("a client connected, which makes " + std::to_string(open + 1));
}

void Scheduler::turn_away(std::unique_ptr<Socket> socket, const Framing& framing,
                          const RpcError& full) {
  service_->default_one()->count(full);
  Bytes message;
  write_error(message, "null", full);
  framing.framer()(message, 0);
  send_off(MoveTemp(socket), std::string(text_of(message)) + framing.last_bytes(&full));
}

void Scheduler::send_off(std::unique_ptr<Socket> socket, std::string_view last_bytes) {
  socket->write(last_bytes);
  socket->end_writing();
  turned_away_.push_back(MoveTemp(socket));
  if (turned_away_.size() == FdBudget::turned_away) turned_away_.pop_front();
}

void Scheduler::each_second() {
  if (stopped_) return;
  if (Store* store = service_->store()) store->each_second();
  service_->directory().each_second();
  turned_away_.clear();
  runtime().call_at(runtime().now() + 1s, [this] { each_second(); });
}

// The stop.

void Scheduler::stop(Job done) {
  stopped_ = MoveTemp(done);
  on_every_loop([](Loop& loop, const Job& halted) { loop.halt(), halted(); },
                [this] { close_store(); });
}

void Scheduler::on_every_loop(const std::function<void(Loop&, Job)>& step, const Job& then) {
  const auto left = std::make_shared<std::set<const Loop*>>();
  for (const Loop& loop : loops_) left->insert(&loop);
  for (Loop& loop : loops_) {
    const auto count = [left, then, &loop] {
      if (left->erase(&loop) > 0 && left->empty()) then();
    };
    if (&loop == &loops_[0]) {
      step(loop, count);
    } else {
      loop.runtime().post(
          [this, &loop, step, count] { step(loop, [this, count] { runtime().post(count); }); });
    }
  }
}

void Scheduler::close_store() {
  stage_ = Stage::Syncing;
  if (Store* store = service_->store()) {
    store->close();
    watch_stop(store->activity(), 0);
  }
  service_->workers()[0].on_disk_progress();
}

void Scheduler::watch_stop(uint64 activity, int32 idle_seconds) {
  if (idle_seconds == 5) {
    loops_[0].close_connections();
    return stopped_();
  }
  runtime().call_at(runtime().now() + 1s, [this, activity, idle_seconds] {
    const uint64 activity_now = service_->store()->activity();
    watch_stop(activity_now, activity_now == activity ? idle_seconds + 1 : 0);
  });
}

void Scheduler::go_on_stopping() {
  const Store* store = service_->store();
  if (stage_ == Stage::Syncing && (store == nullptr || !store->journal().is_syncing())) {
    stage_ = Stage::WindingDown;
    on_every_loop(&Loop::wind_down, [this] {
      stage_ = Stage::Saving;
      go_on_stopping();
    });
  }
  if (stage_ == Stage::Saving && (store == nullptr || store->is_idle())) stopped_();
}

}  // namespace lasthit
