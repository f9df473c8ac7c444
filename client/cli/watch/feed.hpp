// Takes samples of a server. It asks rather than subscribes: a subscription says nothing when a
// kind or a flag changes, nor between the steps of a manual clock, and too much on a busy server.
#pragma once

#include <lasthit/client/death_cursor.hpp>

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
      if (const auto loss = console_.attempt([&] { view.show(sample()); })) view.lose(*loss);
    }
  }

 private:
  void add_newest_deaths(Sample& sample);
  void add_unseen_deaths(Sample& sample);

  Console& console_;
  Query query_;
  DeathsWanted wanted_;
  RateMeter meter_;
  std::chrono::milliseconds rest_{};
  std::optional<DeathCursor> deaths_;
};

}  // namespace lasthit::cli::watch
