// Reads every file of a data folder, checks every record, and works out the longest good history.
// It changes nothing.
#pragma once

#include "server/store/record_file.hpp"

namespace lasthit {

struct SnapshotPoint {
  Generation generation = 0;
  Tick tick = 0;
  uint64 bytes = 0;
};

/// The good part of one journal.
struct JournalSpan {
  Generation generation = 0;
  std::string name;       ///< Empty if the file is missing.
  uint64 good_bytes = 0;  ///< 0 if even its header is not there.
  uint64 file_bytes = 0;
  std::optional<FileHeader> header;
  uint32 records = 0;
};

struct FolderScan {
  /// The good history, oldest first: no snapshot if the folder holds no world. Every journal but
  /// the last is whole, and the last may have a tail to cut off.
  TArray<SnapshotPoint> snapshots;
  TArray<JournalSpan> journals;
  Tick last_tick = 0;

  /// What no crash explains, each with its file and offset. A server must not start on it.
  TArray<std::string> damage;
  /// Files that the good history has no place for, newest first.
  TArray<std::string> surplus;
  /// Half-written files, and journals whose snapshot was dropped.
  TArray<std::string> leftovers;
  uint64 leftover_bytes = 0;
  /// Sound records beyond the good history, and the last tick that they name.
  uint64 lost_records = 0;
  Tick lost_to_tick = 0;
};

/// Throws StorageError for a file of a newer format.
FolderScan scan_folder(const Folder& folder);

}  // namespace lasthit
