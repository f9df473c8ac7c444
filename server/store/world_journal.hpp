// One world's part of the journal: how far that world is as safe as --fsync promises.
#pragma once

#include "server/engine/engine.hpp"
#include "server/store/journal.hpp"

namespace lasthit {

class WorldJournal {
 public:
  /// The world must be on disk as it is now.
  WorldJournal(Journal& journal, Journal::Lane& lane, const Engine& engine)
      : journal_(&journal),
        lane_(&lane),
        engine_(&engine),
        safe_(engine.progress()),
        work_(engine.work()) {}

  /// `records` must take all that the engine has.
  void write(const RecordSource& records) {
    const uint64 work = engine_->work() - std::exchange(work_, engine_->work());
    const std::optional<Journal::Mark> mark = journal_->write(*lane_, records, work);
    if (mark) unsafe_.Add({*mark, engine_->progress()});
    safe();
  }
  /// Whether more than idle ticks has happened since the last write.
  bool is_owed_a_write() const { return engine_->has_writes() || engine_->work() != work_; }

  const Progress& safe() const {
    int32 count = 0;
    while (count < unsafe_.Num() && unsafe_[count].first <= journal_->safe()) ++count;
    if (count == 0) return safe_;
    safe_ = unsafe_[count - 1].second;
    unsafe_.RemoveAt(0, count);
    return safe_;
  }

 private:
  Journal* journal_;
  Journal::Lane* lane_;
  const Engine* engine_;
  mutable Progress safe_;
  mutable TArray<std::pair<Journal::Mark, Progress>> unsafe_;
  uint64 work_;
};

}  // namespace lasthit
