#include "server/store/folder_scan.hpp"

#include <fmt/format.h>

#include <map>

namespace lasthit {
namespace {

/// What one file holds.
struct FileScan {
  std::string name;
  std::optional<FileHeader> header;
  uint64 file_bytes = 0;
  uint64 good_bytes = 0;
  uint32 records = 0;
  Tick last_tick = 0;
  bool has_end = false;
  uint64 records_beyond = 0;  ///< Sound ones after the good part.
  Tick last_tick_beyond = 0;
  std::optional<uint64> unreadable_at;

  bool is_whole() const { return header && good_bytes == file_bytes; }
  bool is_unsealed() const { return name.ends_with(unsealed_suffix); }
  /// Whether all that is wrong with it is a write that was cut short.
  bool is_torn_at_worst() const {
    if (unreadable_at) return false;
    return header ? records_beyond == 0 : file_bytes <= file_header_bytes || is_unsealed();
  }
};

FileScan scan_file(const Folder& folder, const std::string& name, FileKind kind,
                   Generation generation) {
  const Contents contents = folder.read(name);
  RecordReader reader(contents.bytes, kind, folder.path_of(name));
  FileScan scan{
      .name = name, .file_bytes = contents.bytes.size(), .unreadable_at = contents.unreadable_at};
  if (!reader.header() || reader.header()->generation != generation) return scan;
  scan.header = reader.header();
  while (const std::optional<Record> record = reader.next()) {
    ++scan.records;
    if (record->type != RecordType::OtherWorld) scan.last_tick = record->tick;
    scan.has_end = record->type == RecordType::SnapshotEnd;
  }
  scan.good_bytes = reader.offset();
  while (const std::optional<Record> record = reader.next_beyond_damage()) {
    ++scan.records_beyond;
    if (record->type != RecordType::OtherWorld) scan.last_tick_beyond = record->tick;
  }
  return scan;
}

class FolderScanner {
 public:
  explicit FolderScanner(const Folder& folder) : folder_(&folder) {}

  FolderScan run() {
    for (const std::string& name : folder_->list()) take_in(name);
    drop_stray_journals();
    Generation base = 0;
    for (const auto& [generation, scan] : snapshots_) {
      if (is_good_snapshot(scan)) {
        base = generation;
      } else {
        blame(scan);
      }
    }
    if (base != 0) {
      keep_history(oldest_linked_to(base), base);
    } else if (snapshots_.empty() && !journals_.empty()) {
      damaged(file_name(FileKind::Snapshot, journals_.begin()->first), 0, "the file is missing");
    }
    list_the_rest();
    return MoveTemp(result_);
  }

 private:
  static bool is_good_snapshot(const FileScan& scan) { return scan.is_whole() && scan.has_end; }

  void take_in(const std::string& name) {
    using enum FileKind;
    if (const auto generation = generation_of(name, Snapshot)) {
      snapshots_[*generation] = scan_file(*folder_, name, Snapshot, *generation);
    }
    for (const char* suffix : {"", unsealed_suffix}) {
      const auto generation = generation_of(name, Journal, suffix);
      if (!generation) continue;
      if (journals_.contains(*generation)) {
        throw StorageError(folder_->path_of(name) + ": two files claim to be this journal");
      }
      journals_[*generation] = scan_file(*folder_, name, Journal, *generation);
    }
    for (const FileKind kind : {Snapshot, Journal}) {
      if (!generation_of(name, kind, temporary_suffix)) continue;
      result_.leftovers.Add(name);
      result_.leftover_bytes += folder_->read(name).bytes.size();
    }
  }

  /// A crash can leave journals whose snapshot was just dropped, or an empty one that had none yet.
  void drop_stray_journals() {
    std::erase_if(journals_, [this](const auto& entry) {
      const auto& [generation, scan] = entry;
      const bool is_empty = scan.records == 0 && scan.file_bytes <= file_header_bytes;
      const bool stray =
          snapshots_.empty() ? is_empty && generation == 1 : generation < snapshots_.begin()->first;
      if (stray) result_.leftovers.Add(scan.name);
      return stray;
    });
  }

  void damaged(const std::string& name, uint64 offset, const char* problem) {
    result_.damage.AddUnique(
        fmt::format("{}: offset {}: {}", folder_->path_of(name), offset, problem));
  }

  void blame(const FileScan& scan) {
    if (scan.unreadable_at)
      return damaged(scan.name, *scan.unreadable_at, "the disk cannot read this block");
    damaged(scan.name, scan.good_bytes,
            !scan.header      ? "the header is damaged"
            : scan.is_whole() ? "the file ends too soon"
                              : "the record is damaged");
  }

  /// Whether this journal is whole, and the next one takes up where it ends.
  bool leads_on(Generation generation) const {
    const auto scan = journals_.find(generation);
    const auto next = journals_.find(generation + 1);
    if (scan == journals_.end() || !scan->second.is_whole() || next == journals_.end()) {
      return false;
    }
    const uint64 expected = next->second.header ? next->second.header->previous_bytes : 0;
    return expected == scan->second.file_bytes || (expected == 0 && !next->second.is_unsealed());
  }

  void blame_journal(Generation generation) {
    const auto scan = journals_.find(generation);
    if (scan == journals_.end()) {
      damaged(file_name(FileKind::Journal, generation), 0, "the file is missing");
    } else if (scan->second.is_whole() && !journals_.contains(generation + 1)) {
      blame_journal(generation + 1);
    } else {
      blame(scan->second);
    }
  }

  /// The oldest good snapshot from which sound journals lead to `base`.
  Generation oldest_linked_to(Generation base) {
    Generation oldest = base;
    for (Generation generation = base - 1; generation >= snapshots_.begin()->first; --generation) {
      if (!leads_on(generation)) {
        blame_journal(generation);
        break;
      }
      if (snapshots_.contains(generation) && is_good_snapshot(snapshots_[generation])) {
        oldest = generation;
      }
    }
    return oldest;
  }

  /// Moves the good history from the maps into the result.
  void keep_history(Generation oldest, Generation base) {
    Generation last = base;
    while (leads_on(last)) ++last;
    const bool sealed_beyond =
        std::any_of(journals_.upper_bound(last), journals_.end(),
                    [](const auto& entry) { return !entry.second.is_unsealed(); });
    if (sealed_beyond || !journals_.contains(last) || !journals_[last].is_torn_at_worst()) {
      blame_journal(last);
    }

    for (Generation generation = oldest; generation <= last; ++generation) {
      if (snapshots_.contains(generation) && is_good_snapshot(snapshots_[generation])) {
        result_.last_tick = snapshots_[generation].last_tick;
        result_.snapshots.Add({generation, result_.last_tick, snapshots_[generation].file_bytes});
        snapshots_.erase(generation);
      }
      const FileScan scan = journals_[generation];
      journals_.erase(generation);
      result_.journals.Add(
          {generation, scan.name, scan.good_bytes, scan.file_bytes, scan.header, scan.records});
      result_.last_tick = std::max(result_.last_tick, scan.last_tick);
      count_lost(scan.records_beyond, scan.last_tick_beyond);
    }
  }

  void list_the_rest() {
    for (const auto& [generation, scan] : snapshots_) result_.surplus.Insert(scan.name, 0);
    const Generation last = result_.journals.IsEmpty() ? 0 : result_.journals.Last().generation;
    for (const auto& [generation, scan] : journals_) {
      result_.surplus.Insert(scan.name, 0);
      if (generation < last) continue;
      count_lost(scan.records + scan.records_beyond,
                 std::max(scan.last_tick, scan.last_tick_beyond));
    }
  }

  void count_lost(uint64 records, Tick to_tick) {
    result_.lost_records += records;
    result_.lost_to_tick = std::max(result_.lost_to_tick, to_tick);
  }

  const Folder* folder_;
  std::map<Generation, FileScan> snapshots_;
  std::map<Generation, FileScan> journals_;
  FolderScan result_;
};

}  // namespace

FolderScan scan_folder(const Folder& folder) { return FolderScanner(folder).run(); }

}  // namespace lasthit
