// The whole server but for its sockets and clocks: a worker for each thread, and the directory.
#pragma once

#include "server/host/directory.hpp"
#include "server/rpc/host.hpp"

namespace lasthit {

class Service final : public Host {
 public:
  /// `engine` is the default world's, which runs on the thread of `runtime`. Without a store, all
  /// lives in memory. No other thread may run yet.
  Service(Runtime& runtime, Engine& engine, const ServiceSettings& settings, Store* store = nullptr,
          Replay* replay = nullptr, const TArray<Runtime*>& other_threads = {});

  // Any thread may ask for these.
  std::deque<Worker>& workers() { return workers_; }
  bool has_directory() const override { return true; }
  void carry_out(RequestPointer request, Call& call) override;
  void send(const Errand& errand, const Done& done) override;

  // These belong to the first thread.
  Directory& directory() { return *directory_; }
  Store* store() const { return store_; }
  Metrics metrics() const;
  Grant grant_for(std::string_view token) const override;

 private:
  Store* store_;
  std::deque<Worker> workers_;
  std::optional<HostedWorld> default_world_;
  std::optional<Directory> directory_;
};

}  // namespace lasthit
