#include "server/store/store.hpp"

#include <fmt/format.h>

#include "server/store/recovery.hpp"
#include "server/store/snapshot_file.hpp"

namespace lasthit {

Store::Store(Runtime& runtime, Folder& folder, Engine& engine, const StoreSettings& settings,
             const std::function<void(bool)>& prepare)
    : runtime_(&runtime), folder_(&folder), engine_(&engine), settings_(settings) {
  const FolderScan scan = scan_folder(folder);
  refuse_damage(scan);
  const bool is_new = scan.snapshots.IsEmpty();
  if (!is_new) load_world(folder, scan, engine);
  engine.keep_records();
  prepare(is_new);

  for (const std::string& line : set_aside_the_rest(folder, scan)) log::warn(line);
  journal_.emplace(runtime, folder, engine, is_new ? JournalSpan{1} : scan.journals.Last(),
                   settings.fsync, [this] { progressed(); });
  if (is_new) {
    metrics_.snapshot_bytes =
        write_snapshot(folder, 1, snapshot_bytes(engine, 1, runtime.random()));
  } else {
    log::info(fmt::format("recovered {} monsters at tick {} from {}",
                          engine.world().monsters().size(), engine.world().tick(),
                          folder.path_of("")));
  }
  for (const JournalSpan& span : scan.journals) {
    if (span.generation < scan.snapshots.Last().generation) continue;
    recovered_bytes_ += std::max(span.good_bytes, file_header_bytes) - file_header_bytes;
  }
  write();
}

void Store::write() {
  journal_->write();
  work_at_last_write_ = engine_->world().tick_work();
  start_snapshot_if_due();
}

void Store::each_second() {
  if (engine_->world().tick_work() != work_at_last_write_) write();
  journal_->sync();
}

uint64 Store::request_snapshot() {
  const uint64 number = wanted_ = started_ + 1;
  start_snapshot_if_due();
  return number;
}

std::optional<std::string> Store::error_of(uint64 snapshot) const {
  return last_good_ >= snapshot ? std::nullopt : std::optional(last_error_);
}

void Store::close() {
  is_closing_ = true;
  journal_->write();
  journal_->sync();
  const bool is_saved =
      replay_cost() == cost_at_last_start_ && (snapshot_ || last_good_ == started_);
  if (!is_saved && !journal_->failure()) request_snapshot();
}

StoreMetrics Store::metrics() const {
  StoreMetrics metrics = metrics_;
  metrics.journal_bytes = journal_->bytes();
  metrics.syncs = journal_->syncs();
  return metrics;
}

/// A running total, in bytes of journal. A pulse takes about as long to replay as a hit's 4 bytes.
uint64 Store::replay_cost() const {
  return recovered_bytes_ + journal_->bytes() + (4 * engine_->world().tick_work());
}

void Store::progressed() {
  if (snapshot_ && snapshot_->bytes) {
    if (journal_->is_sealed()) {
      write_snapshot_in_background();
    } else if (journal_->failure()) {
      finish_snapshot(journal_->failure());
    }
  }
  start_snapshot_if_due();
  if (wake_) wake_();
}

void Store::start_snapshot_if_due() {
  const uint64 costly = std::max(settings_.snapshot_after_bytes, metrics_.snapshot_bytes);
  const bool grown = !journal_->failure() && replay_cost() - cost_at_last_start_ >= costly;
  if (snapshot_ || (wanted_ <= started_ && !grown)) return;

  const TimePoint start = runtime_->now();
  ++started_;
  snapshot_ = {engine_->world().tick()};
  journal_->write();
  try {
    if (journal_->failure()) throw StorageError(*journal_->failure());
    const ByteSource bytes =
        snapshot_bytes(*engine_, journal_->generation() + 1, runtime_->random());
    snapshot_->bytes = is_closing_ ? bytes : runtime_->freeze(bytes);
    journal_->rotate();
  } catch (const std::exception& error) {
    finish_snapshot(error.what());
  }
  cost_at_last_start_ = replay_cost();
  metrics_.snapshot_pause_seconds = std::chrono::duration<double>(runtime_->now() - start).count();
}

void Store::write_snapshot_in_background() {
  const auto size = std::make_shared<uint64>();
  runtime_->in_background(
      [size, folder = folder_, generation = journal_->generation(),
       bytes = std::exchange(snapshot_->bytes, {})] {
        *size = write_snapshot(*folder, generation, bytes);
      },
      [this, size](const std::optional<std::string>& error) {
        if (!error) metrics_.snapshot_bytes = *size;
        finish_snapshot(error);
        progressed();
      });
}

void Store::finish_snapshot(const std::optional<std::string>& error) {
  const Tick tick = std::exchange(snapshot_, std::nullopt)->tick;
  if (error) {
    ++metrics_.failed_snapshots;
    last_error_ = *error;
    if (error_lines_.allows(runtime_->now())) log::error("the snapshot failed: " + *error);
    return;
  }
  ++metrics_.snapshots;
  last_good_ = started_;
  saved_tick_ = tick;
  log::debug(fmt::format("saved tick {} in {} bytes", tick, metrics_.snapshot_bytes));
}

}  // namespace lasthit
