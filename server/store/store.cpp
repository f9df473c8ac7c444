#include "server/store/store.hpp"

#include <fmt/format.h>

#include "server/store/recovery.hpp"

namespace lasthit {

Store::Store(Runtime& runtime, Folder& folder, Engine& engine, const StoreSettings& settings,
             const std::function<void(bool)>& prepare)
    : runtime_(&runtime), folder_(&folder), engine_(&engine), settings_(settings) {
  const FolderScan scan = scan_folder(folder);
  refuse_damage(scan);
  const bool is_new = scan.snapshots.IsEmpty();
  if (!is_new) catalog_ = load_world(folder, scan, engine);
  engine.keep_records();
  prepare(is_new);

  for (const std::string& line : set_aside_the_rest(folder, scan)) log::warn(line);
  journal_.emplace(runtime, folder, is_new ? JournalSpan{1} : scan.journals.Last(), settings.fsync,
                   [this] { progressed(); });
  default_journal_.emplace(*journal_, journal_->first_lane(), engine);
  recovered_bytes_ = 4 * engine.work();
  if (is_new) {
    write_first_snapshot();
    log::info("starting a new world, since " + folder.path_of("") + " holds none");
  } else {
    saved_generation_ = scan.snapshots.Last().generation;
    metrics_.snapshot_bytes = scan.snapshots.Last().bytes;
    log::info(fmt::format("recovered {} monsters at tick {} from {}",
                          engine.progress().living + engine.progress().waiting, engine.now(),
                          folder.path_of("")));
  }
  for (const JournalSpan& span : scan.journals) {
    if (span.generation < scan.snapshots.Last().generation) continue;
    recovered_bytes_ += std::max(span.good_bytes, file_header_bytes) - file_header_bytes;
  }
  write_journal();
}

void Store::write_first_snapshot() try {
  SnapshotFile first(*folder_, 1);
  first.write(file_bytes(FileKind::Snapshot, {.generation = 1, .salt = runtime_->random()},
                         std::bind_front(&Engine::save, engine_)));
  metrics_.snapshot_bytes = first.size();
  cost_at_last_start_ = replay_cost();
} catch (const StorageError&) {
  if (!folder_->has(file_name(FileKind::Snapshot, 1)))
    folder_->remove(file_name(FileKind::Journal, 1));
  throw;
}

void Store::write() {
  write_journal();
  start_snapshot_if_due();
}

void Store::each_second() {
  if (default_journal_->is_owed_a_write()) write_journal();
  start_snapshot_if_due();
  journal_->sync();
  journal_->check_file();
  const std::optional<std::string> name =
      snapshot_ || journal_->has_failed() ? std::nullopt : missing_file();
  if (!name) return;
  // After a snapshot has failed, it tries again only as often as it may log that.
  if (last_good_ != started_ && !error_lines_.allows(runtime_->now())) return;
  log::warn(folder_->path_of(*name) + " is gone; taking another snapshot");
  request_snapshot();
}

/// One that a start would need, beside the newest journal.
std::optional<std::string> Store::missing_file() const {
  TArray<std::string> needed{file_name(FileKind::Snapshot, saved_generation_)};
  for (Generation generation = saved_generation_; generation < journal_->generation();
       ++generation) {
    needed.Add(file_name(FileKind::Journal, generation));
  }
  const std::string* missing =
      needed.FindByPredicate([this](const std::string& name) { return !folder_->has(name); });
  return missing != nullptr ? std::optional(*missing) : std::nullopt;
}

void Store::write_journal() {
  if (engine_->has_records())
    default_journal_->write([this](const RecordSink& sink) { engine_->take_records(sink); });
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
  write_journal();
  journal_->sync();
  // One that is under way may be stuck, and is out of date anyway.
  if (snapshot_) snapshot_->file->cancel();
  const bool is_saved = replay_cost() == cost_at_last_start_ && last_good_ == started_;
  if (!is_saved && !journal_->has_failed()) request_snapshot();
}

StoreMetrics Store::metrics() const {
  StoreMetrics metrics = metrics_;
  metrics.journal_bytes = journal_->bytes();
  metrics.syncs = journal_->syncs();
  return metrics;
}

/// A running total, in bytes of journal. A hit takes 4 of them.
uint64 Store::replay_cost() const {
  return recovered_bytes_ + journal_->bytes() + (4 * journal_->work());
}

void Store::progressed() {
  if (snapshot_ && snapshot_->of_default && snapshot_->of_others) {
    if (journal_->is_sealed() && journal_->synced() >= snapshot_->needed) {
      write_snapshot_in_background();
    } else if (journal_->has_failed()) {
      finish_snapshot(journal_->failure());
    }
  }
  start_snapshot_if_due();
  if (wake_) wake_();
}

void Store::start_snapshot_if_due() {
  const uint64 costly = std::max(settings_.snapshot_after_bytes, metrics_.snapshot_bytes);
  const bool grown = !journal_->has_failed() && replay_cost() - cost_at_last_start_ >= costly;
  if (snapshot_ || (wanted_ <= started_ && !grown)) return;

  const TimePoint start = runtime_->now();
  ++started_;
  snapshot_ = {engine_->now(),
               std::make_shared<SnapshotFile>(*folder_, journal_->generation() + 1)};
  journal_->take_room_from(snapshot_->file);
  write_journal();
  journal_->check_file();
  try {
    if (journal_->has_failed()) throw StorageError(journal_->failure());
    const RecordSource records = std::bind_front(&Engine::save, engine_);
    snapshot_->of_default = is_closing_ ? records : frozen(*runtime_, records);
    journal_->rotate();
    gather_others();
  } catch (const std::exception& error) {
    finish_snapshot(error.what());
  }
  cost_at_last_start_ = replay_cost();
  metrics_.snapshot_pause_seconds = std::chrono::duration<double>(runtime_->now() - start).count();
}

void Store::gather_others() {
  if (!gather_) return void(snapshot_->of_others = [](const RecordSink&) {});
  gather_(!is_closing_, [this](RecordSource records) {
    snapshot_->of_others = MoveTemp(records);
    snapshot_->needed = journal_->written();
    journal_->sync();
    runtime_->post([this] { progressed(); });
  });
}

/// The default world comes last, and its end is the file's.
void Store::write_snapshot_in_background() {
  const auto records = [first = MoveTemp(snapshot_->of_others),
                        last = std::exchange(snapshot_->of_default, {})](const RecordSink& sink) {
    first(sink);
    last(sink);
  };
  const FileHeader header{.generation = journal_->generation(), .salt = runtime_->random()};
  runtime_->in_background(
      [file = snapshot_->file, bytes = file_bytes(FileKind::Snapshot, header, records)] {
        file->write(bytes);
      },
      [this](const std::optional<std::string>& error) {
        finish_snapshot(error);
        progressed();
      });
}

void Store::finish_snapshot(const std::optional<std::string>& error) {
  const RunningSnapshot ended = *std::exchange(snapshot_, std::nullopt);
  journal_->take_room_from(nullptr);
  if (error) {
    ++metrics_.failed_snapshots;
    last_error_ = *error;
    if (error_lines_.allows(runtime_->now())) log::error("the snapshot failed: " + *error);
    return;
  }
  ++metrics_.snapshots;
  last_good_ = started_;
  saved_tick_ = ended.tick;
  saved_generation_ = journal_->generation();
  metrics_.snapshot_bytes = ended.file->size();
  log::debug(fmt::format("saved tick {} in {} bytes", saved_tick_, metrics_.snapshot_bytes));
}

}  // namespace lasthit
