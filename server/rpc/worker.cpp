#include "server/rpc/worker.hpp"

#include "server/rpc/hosted_world.hpp"

namespace lasthit {
namespace {

std::size_t size_class(int64 message_bytes) {
  std::size_t index = 0;
  for (int64 most = int64{16} * 1'024; message_bytes > most; most *= 4) ++index;
  return index;
}

}  // namespace

Worker::Worker(int32 number, Runtime& runtime, const ServiceSettings& settings, Usage& usage,
               Journal* journal)
    : number_(number), runtime_(&runtime), settings_(&settings), usage_(&usage), journal_(journal) {
  if (journal == nullptr) return;
  lane_ = number == 0 ? &journal->first_lane()
                      : &journal->add_lane(runtime, [this] { on_disk_progress(); });
}

ThreadMetrics Worker::metrics() const {
  ThreadMetrics all{counters_, {}, {}, scripts_.figures};
  all.totals.add(of_retired_);
  for (const auto& [number, world] : worlds_) {
    all.totals.add(world->totals());
    all.holdings.add(world->holdings());
  }
  return all;
}

void Worker::adopt(const WorldHandle& world) {
  worlds_.emplace(world->number(), world);
  if (is_stopped_) return;
  world->open();
  on_rate_change(*world);
}

void Worker::retire(const WorldHandle& world) {
  of_retired_.add(world->totals());
  world->retire();
  on_rate_change(*world);
  worlds_.erase(world->number());
}

void Worker::each_second() {
  constexpr int32 crowd = 16;
  int32 writers = 0;
  for (const auto& [number, world] : worlds_) writers += world->each_second() ? 1 : 0;
  if (lane_ != nullptr) lane_->is_crowded = writers >= crowd;
}

std::unique_ptr<RequestReader> Worker::lend_reader(int64 message_bytes) {
  const std::size_t index = size_class(message_bytes);
  if (index < spare_readers_.size() && spare_readers_[index])
    return MoveTemp(spare_readers_[index]);
  return std::make_unique<RequestReader>();
}

void Worker::take_back(std::unique_ptr<RequestReader> reader) {
  const std::size_t index = size_class(reader->longest_text());
  if (index < spare_readers_.size()) spare_readers_[index] = MoveTemp(reader);
}

}  // namespace lasthit
