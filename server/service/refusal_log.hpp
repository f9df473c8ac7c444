// Tells the operator of limits passed and tokens refused, as one line of counts now and then.
#pragma once

#include "server/log.hpp"
#include "server/service/counters.hpp"

namespace lasthit {

class RefusalLog {
 public:
  /// Logs what has been added since the last line, if a line is allowed.
  void report(const Refusals& now) {
    if (now == logged_ || !throttle_.allows()) return;
    std::string line = "refused since the last such line:";
    const auto add = [&line](const std::string& name, uint64 count) {
      if (count > 0) line += " " + name + "=" + std::to_string(count);
    };
    for (std::size_t at = 0; at < limit_names.size(); ++at) {
      add(limit_names[at], now.by_limit[at] - logged_.by_limit[at]);
    }
    add("token", now.bad_tokens - logged_.bad_tokens);
    log::warn(line);
    logged_ = now;
  }

 private:
  Refusals logged_;
  log::Throttle throttle_;
};

}  // namespace lasthit
