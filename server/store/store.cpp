#include "server/store/store.hpp"

#include <fmt/format.h>

#include "server/log.hpp"
#include "server/store/frozen_world.hpp"

namespace lasthit {
namespace {

/// Drops what is older than the snapshot before `newest`. Snapshots go first: a journal without
/// its snapshot is litter, but the reverse is damage.
void drop_old_generations(Folder& folder, Generation newest) {
  const TArray<std::string> names = folder.list();
  Generation previous = 0;
  for (const std::string& name : names) {
    const Generation generation = generation_of(name, FileKind::Snapshot).value_or(0);
    if (generation < newest) previous = std::max(previous, generation);
  }
  for (const FileKind kind : {FileKind::Snapshot, FileKind::Journal}) {
    for (const std::string& name : names) {
      if (generation_of(name, kind).value_or(previous) < previous) folder.remove(name);
    }
    folder.sync();
  }
}

/// Writes the snapshot that fill(sink) gives, and returns its size. It gets its real name only
/// when it, and the journal that follows it, are on disk.
uint64 publish_snapshot(Folder& folder, Journal& journal, Generation generation, auto fill) {
  const std::string name = file_name(FileKind::Snapshot, generation);
  const std::string temporary = name + temporary_suffix;
  uint64 size = 0;
  journal.sync();
  try {
    const std::shared_ptr<File> file = folder.open(temporary);
    fill([&](std::string_view bytes) {
      file->write(bytes);
      size += bytes.size();
    });
    file->sync();
    folder.rename(temporary, name);
  } catch (const StorageError&) {
    folder.remove(temporary);
    throw;
  }
  folder.sync();
  drop_old_generations(folder, generation);
  return size;
}

uint64 publish_in_place(Folder& folder, Journal& journal, const World& world) {
  return publish_snapshot(folder, journal, journal.generation(), [&](const ByteSink& sink) {
    encode_snapshot(world, journal.generation(), sink);
  });
}

}  // namespace

Store::Store(Folder& folder, World& world, const StoreSettings& settings,
             const std::function<void()>& populate)
    : folder_(&folder), world_(&world), settings_(settings) {
  const Survey survey = survey_folder(folder);
  refuse_damage(survey);
  const bool is_new = survey.snapshots.IsEmpty();
  if (!is_new) load_world(folder, survey, world);
  const DeclareFlags added = declare_flags();
  if (is_new) populate();

  for (const std::string& line : set_aside_the_rest(folder, survey)) log::warn(line);
  const Generation generation = is_new ? 1 : survey.journals.Last().generation;
  journal_ = std::make_unique<Journal>(folder, generation, world.tick(), settings.fsync);
  work_at_last_write_ = world.tick_work();
  if (is_new) {
    figures_.snapshot_bytes = publish_in_place(folder, *journal_, world);
    return;
  }

  for (const JournalSpan& span : survey.journals) {
    if (span.generation < survey.snapshots.Last().generation) continue;
    recovered_bytes_ += std::max(span.good_bytes, file_header_bytes) - file_header_bytes;
  }
  if (!added.names.IsEmpty()) journal_->append(world.tick(), added, {});
  journal_->write();
  log::info(fmt::format("recovered {} monsters at tick {} from {}", world.roster().size(),
                        world.tick(), folder.path_of("")));
}

Store::~Store() = default;

DeclareFlags Store::declare_flags() {
  const FlagNames& known = world_->roster().flags().names();
  const int32 stored = known.Num();
  DeclareFlags added{settings_.flags.FilterByPredicate(
      [&](const FString& name) { return !known.Contains(name); })};
  for (const FString& name : added.names) {
    if (world_->declare_flag(name)) continue;
    throw std::invalid_argument(
        fmt::format("--flags: no room for {}; {} already holds {} of the {}", *name,
                    folder_->path_of(""), stored, limits::flags));
  }
  return added;
}

void Store::poll() {
  if (const std::optional<std::string> why = journal_->sync_failure()) fail(*why);
  if (running_.valid() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    collect_snapshot();
  }
  start_snapshot_if_due();
}

uint64 Store::write() {
  write_journal();
  const uint64 position = journal_->position();
  start_snapshot_if_due();
  return position;
}

void Store::write_if_busy() {
  if (world_->tick_work() != work_at_last_write_) write();
}

void Store::sync() {
  write_journal();
  try {
    if (!failure_) journal_->sync();
  } catch (const StorageError& error) {
    fail(error.what());
  }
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
  sync();
  if (running_.valid()) collect_snapshot();
  if (failure_ || (replay_cost() == cost_at_last_start_ && last_good_ == started_)) return;
  try {
    journal_->rotate();
    publish_in_place(*folder_, *journal_, *world_);
  } catch (const StorageError& error) {
    snapshot_failed(error.what());
  }
}

StoreFigures Store::figures() const {
  StoreFigures figures = figures_;
  figures.journal_bytes = journal_->position();
  figures.syncs = journal_->syncs();
  return figures;
}

void Store::write_journal() {
  if (failure_) return;
  if (journal_->tick() != world_->tick()) journal_->append(world_->tick(), Step{}, {});
  work_at_last_write_ = world_->tick_work();
  try {
    journal_->write();
  } catch (const StorageError& error) {
    fail(error.what());
  }
}

void Store::fail(const std::string& why) {
  if (failure_) return;
  failure_ = why;
  log::error(why + "; the clock has stopped, and only ping and info work until a restart");
}

/// A running total, in bytes of journal. A pulse takes about as long to replay as a hit's 4 bytes.
uint64 Store::replay_cost() const {
  return recovered_bytes_ + journal_->position() + (4 * world_->tick_work());
}

void Store::start_snapshot_if_due() {
  const uint64 costly = std::max(settings_.snapshot_after_bytes, figures_.snapshot_bytes);
  const bool grown = !failure_ && replay_cost() - cost_at_last_start_ >= costly;
  if (running_.valid() || (wanted_ <= started_ && !grown)) return;

  const auto start = std::chrono::steady_clock::now();
  ++started_;
  write_journal();
  try {
    if (failure_) throw StorageError(*failure_);
    start_snapshot();
  } catch (const std::runtime_error& error) {
    finished_ = started_;
    snapshot_failed(error.what());
  }
  cost_at_last_start_ = replay_cost();
  figures_.snapshot_pause_seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Store::start_snapshot() {
  const Generation generation = journal_->generation() + 1;
  auto frozen = std::make_unique<FrozenWorld>(*world_, generation);
  journal_->rotate();
  std::packaged_task task([this, generation, frozen = MoveTemp(frozen)] {
    return publish_snapshot(*folder_, *journal_, generation,
                            [&](const ByteSink& sink) { frozen->pour_into(sink); });
  });
  std::future<uint64> size = task.get_future();
  snapshot_thread_ = std::jthread([this, task = MoveTemp(task)]() mutable {
    task();
    journal_->report_progress();
  });
  running_ = MoveTemp(size);
  running_tick_ = world_->tick();
}

void Store::collect_snapshot() {
  snapshot_thread_.join();
  finished_ = started_;
  try {
    figures_.snapshot_bytes = running_.get();
    ++figures_.snapshots;
    last_good_ = finished_;
    saved_tick_ = running_tick_;
  } catch (const StorageError& error) {
    snapshot_failed(error.what());
  }
}

void Store::snapshot_failed(const std::string& why) {
  ++figures_.failed_snapshots;
  last_error_ = why;
  if (error_lines_.allows()) log::error("the snapshot failed: " + why);
}

}  // namespace lasthit
