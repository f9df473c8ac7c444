// A server's running totals, turned into figures a second.
#pragma once

#include <lasthit/proto/messages.hpp>

namespace lasthit::cli::watch {

struct Rates {
  double ticks = 0;
  double hits = 0;
  double deaths = 0;
};

/// Averages over the last two seconds of the server's own clock, so a late reply bends nothing.
class RateMeter {
 public:
  /// Nothing, until it has watched this epoch for half a second.
  std::optional<Rates> measure(const InfoResult& info);

 private:
  struct Totals {
    double seconds = 0;
    double ticks = 0;
    double hits = 0;
    double deaths = 0;
  };

  std::string epoch_;
  TArray<Totals> history_;
};

}  // namespace lasthit::cli::watch
