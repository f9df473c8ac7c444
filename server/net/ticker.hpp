// Runs the service's ticks on time.
#pragma once

#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>

#include "server/net/tick_pacer.hpp"
#include "server/service/histogram.hpp"
#include "server/service/service.hpp"

namespace lasthit {

class Ticker {
 public:
  /// On the manual clock it does nothing.
  Ticker(asio::io_context& io, Service& service) : service_(&service), timer_(io) {
    if (service.settings().tick_rate == 0) return;
    pacer_.emplace(service.settings().tick_rate, Clock::now());
    wait();
  }

  Clock::time_point next_due() const {
    return pacer_ ? pacer_->next_due() : Clock::time_point::max();
  }

  /// Runs one tick if one is due. Connections call this before each turn, so that a tick does not
  /// queue behind all of them.
  void poll(Clock::time_point now) {
    if (!pacer_) return;
    const Clock::time_point due = pacer_->next_due();
    if (!pacer_->take_tick(now)) return;
    service_->tick();
    const Milliseconds took = Clock::now() - now;
    RunningFigures& figures = service_->figures();
    figures.dropped_ticks = pacer_->dropped_ticks();
    if (took.count() * service_->settings().tick_rate > 1'000) ++figures.tick_overruns;
    add_to(figures.tick_time, took);
    add_to(figures.tick_lateness, now - due);
  }

 private:
  void wait() {
    timer_.expires_at(pacer_->next_due());
    timer_.async_wait([this](std::error_code error) {
      if (error) return;
      poll(Clock::now());
      wait();
    });
  }

  Service* service_;
  asio::steady_timer timer_;
  std::optional<TickPacer> pacer_;
};

}  // namespace lasthit
