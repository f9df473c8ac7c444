// What a session needs of whoever holds its world. This is enough for one world, as in the C
// library. A server adds other worlds, tokens and tickets.
#pragma once

#include "server/rpc/call.hpp"

namespace lasthit {

/// What a token stands for. A ticket's also names its world.
struct Grant {
  Rights rights = Rights::None;
  TicketHandle ticket;
  WorldHandle world;
};

class Host {
 public:
  explicit Host(ServiceSettings settings) : settings_(MoveTemp(settings)) {}
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  // Any thread may ask for these.
  const ServiceSettings& settings() const { return settings_; }
  /// It outlives the host for a session that is on its way between two threads.
  const std::shared_ptr<Usage>& usage() const { return usage_; }
  /// Where sessions start.
  const WorldHandle& default_one() const { return default_; }
  virtual bool has_directory() const { return false; }
  /// For a request about worlds, tickets or the data folder. Throws RpcError.
  virtual void carry_out(RequestPointer request, Call& call);
  /// Has the directory run what `carry_out` has left for it. `done` may be called on any thread.
  virtual void send(const Errand& /*errand*/, const Done& /*done*/) {}

  // These belong to the first thread.
  virtual Grant grant_for(std::string_view /*token*/) const { return {}; }
  /// Why one more guest cannot be had, if so.
  Refusal admit_guest() const;

 protected:
  void set_default(WorldHandle world) { default_ = MoveTemp(world); }

 private:
  ServiceSettings settings_;
  std::shared_ptr<Usage> usage_ = std::make_shared<Usage>();
  WorldHandle default_;
};

}  // namespace lasthit
