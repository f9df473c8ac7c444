// Takes samples of a server. It asks rather than subscribes: a subscription says nothing when a
// kind or a flag changes, nor between the steps of a manual clock, and too much on a busy server.
#pragma once

#include "client/cli/console.hpp"
#include "client/cli/watch/sample.hpp"

namespace lasthit::cli::watch {

/// A sample holds the newest few deaths, or all that came since the sample before it.
enum class DeathsWanted : uint8 { Newest, Each };

class Feed {
 public:
  Feed(Console& console, Query query, DeathsWanted wanted);

  /// Throws what a Client throws.
  Sample sample();

  /// Calls view.show(sample), or view.lose(reason) while the server is away, until one throws or
  /// the server refuses. Between two calls comes view.rest(duration).
  [[noreturn]] void follow(auto& view) {
    while (true) {
      view.rest(rest_);
      try {
        view.show(sample());
      } catch (const ConnectionError& error) {
        view.lose(hang_up(error));
      } catch (const TimeoutError& error) {
        view.lose(hang_up(error));
      }
    }
  }

 private:
  auto call(const auto& request) { return console_.client().call(request, console_.guards()); }
  void add_newest_deaths(Sample& sample);
  void add_unseen_deaths(Sample& sample);
  std::string hang_up(const std::exception& error);

  Console& console_;
  Query query_;
  DeathsWanted wanted_;
  RateMeter meter_;
  std::chrono::milliseconds rest_{};
  std::string epoch_;
  uint64 last_death_seen_ = 0;
};

}  // namespace lasthit::cli::watch
