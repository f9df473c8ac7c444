// Puts a snapshot's file in its place.
#pragma once

#include <atomic>
#include <mutex>

#include "server/store/record_file.hpp"

namespace lasthit {

/// One thread writes it, and another may watch it or call it off.
class SnapshotFile {
 public:
  SnapshotFile(Folder& folder, Generation generation) : folder_(&folder), generation_(generation) {}

  /// Writes the snapshot, and drops what is older than the one before it. The journal of its
  /// generation must be on disk. Throws std::runtime_error.
  void write(const ByteSource& bytes);

  /// So far.
  uint64 size() const { return size_; }
  /// Makes write fail at its next piece.
  void cancel() { cancelled_ = true; }
  /// Cancels, and frees the room that the file has taken, unless it is finished. Throws
  /// StorageError.
  void give_up_room();

 private:
  void fill(File& file, const ByteSource& bytes);
  std::unique_lock<std::mutex> lock_unless_cancelled();

  Folder* folder_;
  Generation generation_;
  std::atomic<uint64> size_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::shared_ptr<File> unfinished_;  ///< Under the mutex, as each write to it is.
};

}  // namespace lasthit
