// One thread's share of the server: its worlds, and what their sessions have in common. Only that
// thread calls it. Others post to its runtime.
#pragma once

#include "proto/codec/request_reader.hpp"
#include "server/rpc/commons.hpp"
#include "server/rpc/metrics.hpp"
#include "server/rpc/row_cache.hpp"

namespace lasthit {

class HostedWorld;
using WorldHandle = std::shared_ptr<HostedWorld>;

class Worker {
 public:
  /// Without a journal, worlds live in memory. Number 0 has the default world and the directory.
  Worker(int32 number, Runtime& runtime, const ServiceSettings& settings, Usage& usage,
         Journal* journal);

  // Any thread may ask for these.
  int32 number() const { return number_; }
  Runtime& runtime() const { return *runtime_; }
  const ServiceSettings& settings() const { return *settings_; }
  Usage& usage() const { return *usage_; }
  Journal* journal() const { return journal_; }
  Journal::Lane& lane() const { return *lane_; }
  bool storage_failed() const { return journal_ != nullptr && journal_->has_failed(); }
  /// Whether the journal has failed, or its sync has stalled while replies wait for it.
  bool is_ahead_of_disk() const { return journal_ != nullptr && journal_->is_behind(); }

  Counters& counters() { return counters_; }
  ScriptCommons& scripts() { return scripts_; }
  RowCache& rows() { return rows_; }
  ThreadMetrics metrics() const;
  /// For a line that a script can cause.
  bool may_log() { return lines_.allows(runtime_->now()); }

  /// By their numbers.
  const std::map<uint64, WorldHandle>& worlds() const { return worlds_; }
  void adopt(const WorldHandle& world);
  /// Once its drop is on disk.
  void retire(const WorldHandle& world);
  /// Writes the ticks that nobody has seen, if anything happened in them.
  void each_second();
  /// Nothing changes a world from now on.
  void stop() { is_stopped_ = true; }
  bool is_stopped() const { return is_stopped_; }

  /// Sessions share their readers, and keep one only while they are in the middle of a message.
  /// They are charged for its memory, so a message gets none that a far longer one has swollen.
  std::unique_ptr<RequestReader> lend_reader(int64 message_bytes);
  void take_back(std::unique_ptr<RequestReader> reader);
  void drop_spare_readers() { spare_readers_ = {}; }

  // Whoever runs the thread's clock and sockets sets these.
  Job on_disk_progress = [] {};
  std::function<bool()> has_late_ticks = [] { return false; };
  /// Also for a world that has come or gone.
  std::function<void(HostedWorld&)> on_rate_change = [](HostedWorld&) {};

 private:
  int32 number_;
  Runtime* runtime_;
  const ServiceSettings* settings_;
  Usage* usage_;
  Journal* journal_;
  Journal::Lane* lane_ = nullptr;
  std::map<uint64, WorldHandle> worlds_;
  Counters counters_;
  ScriptCommons scripts_;
  RowCache rows_;
  Totals of_retired_;
  log::Throttle lines_;
  bool is_stopped_ = false;
  /// By the length of message that each has room for, in powers of four from 16 KiB.
  std::array<std::unique_ptr<RequestReader>, 4> spare_readers_;
};

}  // namespace lasthit
