// What makes several requests one: in the journal, and in failure. Each lasts for a scope.
#pragma once

#include "server/engine/engine.hpp"

namespace lasthit {

/// The records that are made meanwhile are stored together, or not at all.
class RecordGroup {
 public:
  explicit RecordGroup(Engine& engine) : engine_(&engine), first_(engine.records_.size()) {}
  RecordGroup(const RecordGroup&) = delete;
  RecordGroup& operator=(const RecordGroup&) = delete;
  ~RecordGroup() { engine_->records_.group_from(first_); }

 private:
  Engine* engine_;
  int32 first_;
};

/// Meanwhile no death or event is dropped, however many there are.
class HeldLogs {
 public:
  explicit HeldLogs(Engine& engine) : engine_(&engine) { engine.world_.hold_logs(true); }
  HeldLogs(const HeldLogs&) = delete;
  HeldLogs& operator=(const HeldLogs&) = delete;
  ~HeldLogs() { engine_->world_.hold_logs(false); }

 private:
  Engine* engine_;
};

/// Requests that can be taken back. It needs HeldLogs, and must end in commit or roll_back. No tick
/// may run meanwhile, no view may be refreshed, and no request may have `once`.
class Transaction {
 public:
  explicit Transaction(Engine& engine);

  void commit();
  /// Leaves the world, its logs and its records as they were.
  void roll_back();

 private:
  Engine* engine_;
  int32 records_;
  uint64 writes_;
  uint64 hits_;
  Tick recorded_tick_;
};

}  // namespace lasthit
