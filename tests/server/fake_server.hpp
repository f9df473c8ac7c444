// The real engine, store, service and scheduler, on a fake clock, network and disk. Destroying it
// is killing the process.
#pragma once

#include "server/net/line_framing.hpp"
#include "server/net/scheduler.hpp"
#include "tests/server/fake_runtime.hpp"
#include "tests/server/fake_socket.hpp"

namespace lasthit::test {

struct FakeServerSettings {
  uint64 seed = 1;
  int32 k = 100;
  FlagNames flags;
  ServiceSettings service{.tick_rate = 0};
  StoreSettings store;
  int32 threads = 1;  ///< All of them take turns on the one runtime.
};

class FakeServer {
 public:
  /// Without a folder, the world lives in memory. Throws what a Store does.
  explicit FakeServer(const FakeServerSettings& settings = {}, Folder* folder = nullptr)
      : runtime(settings.seed),
        engine({.k = settings.k,
                .allowance = {settings.service.max_monsters},
                .epoch = std::to_string(runtime.random())}),
        store(open_store(settings, folder)),
        service(runtime, engine, settings.service, store.get(), nullptr, threads(settings)),
        scheduler(service) {}
  ~FakeServer() {
    for (Worker& worker : service.workers()) worker.stop();
    for (const auto& link : links_) link->reset();  // It sends nothing as it dies.
  }

  std::shared_ptr<FakeLink> connect(
      std::size_t window = 65'536,
      std::unique_ptr<Framing> framing = std::make_unique<LineFraming>()) {
    std::erase_if(links_, [](const auto& link) { return link->is_closed(); });
    const auto link = links_.emplace_back(std::make_shared<FakeLink>(runtime, window));
    scheduler.adopt(std::make_unique<FakeSocket>(link), MoveTemp(framing));
    return link;
  }

  /// As SIGTERM does. False if the server never ends.
  [[nodiscard]] bool stop() {
    scheduler.stop([this] { has_stopped_ = true; });
    return runtime.run_until([this] { return has_stopped_; });
  }

  FakeRuntime runtime;
  Engine engine;
  std::unique_ptr<Store> store;
  Service service;
  Scheduler scheduler;

 private:
  TArray<Runtime*> threads(const FakeServerSettings& settings) {
    TArray<Runtime*> others;
    others.Init(&runtime, settings.threads - 1);
    return others;
  }

  std::unique_ptr<Store> open_store(const FakeServerSettings& settings, Folder* folder) {
    const auto prepare = [&](bool /*is_new*/) {
      for (const FString& name : settings.flags) engine.declare_flag(name);
    };
    std::unique_ptr<Store> opened;
    if (folder != nullptr) {
      opened = std::make_unique<Store>(runtime, *folder, engine, settings.store, prepare);
    } else {
      prepare(true);
    }
    engine.start(settings.service.tick_rate);
    return opened;
  }

  std::vector<std::shared_ptr<FakeLink>> links_;
  bool has_stopped_ = false;
};

}  // namespace lasthit::test
