// The whole server but for its sockets and clocks: a worker for each thread, and the directory.
#pragma once

#include "server/rpc/directory.hpp"

namespace lasthit {

class Service {
 public:
  /// `engine` is the default world's, which runs on the thread of `runtime`. Without a store, all
  /// lives in memory. No other thread may run yet.
  Service(Runtime& runtime, Engine& engine, const ServiceSettings& settings, Store* store = nullptr,
          Replay* replay = nullptr, const TArray<Runtime*>& other_threads = {});

  // Any thread may ask for these.
  const ServiceSettings& settings() const { return settings_; }
  /// It outlives the service for a session that is on its way between two threads.
  const std::shared_ptr<Usage>& usage() const { return usage_; }
  const WorldHandle& default_one() const { return default_; }
  std::deque<Worker>& workers() { return workers_; }
  /// Has the directory run the errand. `done` may be called on any thread.
  void send(Errand errand, Done done);

  // These belong to the first thread.
  Directory& directory() { return *directory_; }
  Store* store() const { return store_; }
  Metrics metrics() const;
  /// Why one more guest cannot be had, if so.
  Refusal admit_guest() const;

 private:
  ServiceSettings settings_;
  std::shared_ptr<Usage> usage_ = std::make_shared<Usage>();
  Store* store_;
  std::deque<Worker> workers_;
  std::optional<HostedWorld> default_world_;
  /// It owns nothing, so no job that is left in a queue keeps that past its engine.
  WorldHandle default_;
  std::optional<Directory> directory_;
};

}  // namespace lasthit
