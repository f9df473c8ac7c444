// One world with one session, as the C library's handle holds it.
#pragma once

#include <deque>

#include "server/library/options.hpp"
#include "server/library/still_runtime.hpp"
#include "server/rpc/session.hpp"

namespace lasthit {

/// Its methods throw RpcError for what they refuse. What they return lasts until the next call.
class LocalWorld final : public Host {
 public:
  LocalWorld(const OpenOptions& options, std::string_view file);
  ~LocalWorld() override;

  const std::string& call(std::string_view request);
  /// Empty if there is none.
  const std::string& next_notification();
  const std::string& save();

  /// Fill in its hits and its source, and then call `damage`.
  Damage& next_damage() { return damage_; }
  const DamageResult& damage();
  const Engine& engine() const { return default_one()->engine(); }

  /// After std::bad_alloc, which may have left the session in the middle of anything.
  void end_session() { session_.reset(); }

 private:
  void sort_output();

  StillRuntime runtime_;
  Worker worker_;
  std::optional<Session> session_;
  std::string request_;
  std::string returned_;
  std::deque<std::string> notifications_;
  int64 notification_bytes_ = 0;
  Damage damage_;
  DamageResult outcome_;
};

}  // namespace lasthit
