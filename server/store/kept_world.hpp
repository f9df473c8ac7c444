// A world other than the default one, with all that is stored of it. Its image is the records from
// which it can be made again. The same image lies in a snapshot, in the journal when the world is
// made, and in an exported file.
#pragma once

#include "server/store/packed_records.hpp"
#include "server/store/replay.hpp"

namespace lasthit {

/// A world's whole history: a snapshot, and every record since.
struct History {
  std::string records;  ///< Packed.
  HistorySpan span;
  bool is_played = false;  ///< The world is a replay of it.
};

/// `history` may be null.
void save_image(const Engine& engine, const History* history, const RecordSink& sink);

class KeptWorld {
 public:
  explicit KeptWorld(int32 k) : engine({.k = k}) {}

  /// Its history starts with the world as it is now.
  void start_recording();
  /// Hands over the engine's records, and adds them to a history that has room. Past `most_bytes`,
  /// that is full.
  void take_records(const RecordSink& sink, int64 most_bytes);
  /// Takes one of those back. `is_full` if the history was that afterwards. Throws BadRecord.
  void replay_record(std::string_view bytes, bool is_full);
  /// Makes it a replay, from the engine's tick on.
  void start_playing();

  Engine engine;
  std::optional<History> history;
  std::unique_ptr<Replay> replay;
  /// How many times its records have gone to the journal. A snapshot holds this, so that a recovery
  /// can tell which of them it has already.
  uint64 batches = 0;

 private:
  void remember(std::string_view record, int64 most_bytes);
};

/// Makes a world of an image's records. Throws BadRecord.
class ImageReader {
 public:
  /// With `k`, the world gets that in place of its own.
  explicit ImageReader(std::optional<int32> k = {}) : k_(k) {}

  void take(Record& record);
  bool is_done() const { return is_done_; }
  /// Null before the first record.
  KeptWorld* so_far() const { return world_.get(); }
  /// A replay has not been started yet.
  std::unique_ptr<KeptWorld> finish();

 private:
  std::optional<int32> k_;
  std::unique_ptr<KeptWorld> world_;
  bool is_done_ = false;
};

}  // namespace lasthit
