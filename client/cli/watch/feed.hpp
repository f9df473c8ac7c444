// Takes samples of a server. The query's answer comes from a subscription, except on a manual
// clock, where that would say nothing between two steps.
#pragma once

#include <lasthit/client/streams.hpp>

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
      if (const auto loss = console_.attempt([&] { view.show(sample()); })) {
        live_view_.reset();
        view.lose(*loss);
      }
    }
  }

 private:
  void refresh_window(const InfoResult& info);
  void add_newest_deaths(Sample& sample);
  void add_unseen_deaths(Sample& sample);

  Console& console_;
  Query query_;
  DeathsWanted wanted_;
  std::optional<LiveView> live_view_;
  LowestFullResult window_;
  RateMeter meter_;
  std::chrono::milliseconds rest_{};
  std::optional<DeathCursor> deaths_;
};

}  // namespace lasthit::cli::watch
