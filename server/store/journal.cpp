#include "server/store/journal.hpp"

namespace lasthit {

using namespace std::chrono_literals;

Journal::Journal(Folder& folder, Generation generation, Tick tick, Fsync fsync)
    : folder_(&folder), fsync_(fsync), tick_(tick), generation_(generation) {
  const std::string name = file_name(FileKind::Journal, generation);
  file_ = folder.open(name);
  const Contents contents = folder.read(name);
  FrameReader reader(contents.bytes, FileKind::Journal, folder.path_of(name));
  if (reader.header()) {
    while (reader.next()) {
    }
    frames_.emplace(*reader.header(), reader.records());
    file_bytes_ = reader.offset();
  } else {
    TArray<char> header;
    frames_.emplace(header, FileKind::Journal, generation);
    file_->truncate(0);
    file_->write({header.data(), header.size()});
    file_bytes_ = header.size();
    file_->sync();
    folder.sync();
  }
  sync_thread_ = std::jthread([this] { sync_until_stopped(); });
}

Journal::~Journal() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
}

void Journal::write() {
  if (buffer_.IsEmpty()) return;
  file_->write({buffer_.data(), buffer_.size()});
  file_bytes_ += buffer_.size();
  const std::scoped_lock lock(mutex_);
  written_ += buffer_.size();
  buffer_.Reset();
  if (buffer_.Max() > limits::mebibyte) buffer_.Empty();
  if (fsync_ == Fsync::Always) {
    // Whatever is written while one sync runs shares the next.
    wanted_ = written_;
    changed_.notify_all();
  }
}

void Journal::rotate() {
  const std::string name = file_name(FileKind::Journal, generation_ + 1) + unsealed_suffix;
  TArray<char> header;
  const FrameWriter frames(header, FileKind::Journal, generation_ + 1, file_bytes_);
  const std::shared_ptr<File> file = folder_->open(name);
  try {
    file->truncate(0);
    file->write({header.data(), header.size()});
  } catch (const StorageError&) {
    folder_->remove(name);
    throw;
  }
  frames_ = frames;
  file_bytes_ = header.size();
  const std::scoped_lock lock(mutex_);
  ++generation_;
  previous_file_ = std::exchange(file_, file);
  written_ += header.size();
  wanted_ = written_;
  changed_.notify_all();
}

void Journal::sync() {
  std::unique_lock lock(mutex_);
  const uint64 position = wanted_ = written_;
  changed_.notify_all();
  changed_.wait(lock, [&] { return synced_ >= position || sync_failure_; });
  if (sync_failure_) throw StorageError(*sync_failure_);
}

std::optional<std::string> Journal::sync_failure() const {
  const std::scoped_lock lock(mutex_);
  return sync_failure_;
}

void Journal::on_progress(std::function<void()> wake) {
  const std::scoped_lock lock(mutex_);
  wake_ = MoveTemp(wake);
}

void Journal::report_progress() const {
  const std::scoped_lock lock(mutex_);
  if (wake_) wake_();
}

void Journal::sync_until_stopped() {
  std::unique_lock lock(mutex_);
  // A sync that failed may have dropped the data, so a later success would prove nothing.
  while (!sync_failure_) {
    changed_.wait_for(lock, 1s, [this] { return stopping_ || wanted_ > synced_; });
    if (stopping_) return;
    if (synced_ == written_) continue;
    sync_once(lock);
    changed_.notify_all();
    if (wake_) wake_();
  }
}

void Journal::sync_once(std::unique_lock<std::mutex>& lock) {
  const uint64 position = written_;
  const std::string name = file_name(FileKind::Journal, generation_);
  const std::shared_ptr<File> file = file_;
  const std::shared_ptr<File> previous = std::exchange(previous_file_, nullptr);
  lock.unlock();
  try {
    if (previous) previous->sync();
    file->sync();
    if (previous) {
      folder_->rename(name + unsealed_suffix, name);
      folder_->sync();
    }
  } catch (const StorageError& error) {
    lock.lock();
    sync_failure_ = error.what();
    return;
  }
  lock.lock();
  synced_ = position;
  ++syncs_;
}

}  // namespace lasthit
