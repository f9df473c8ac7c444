// Runs a suite, and after Google Benchmark's table says which of its goals are met. A missed goal
// leaves the exit code at 0, since times depend on the machine.
#include <fmt/format.h>
#include <fnmatch.h>

#include <map>

#include "tests/bench/suite.hpp"

namespace lasthit::bench {
namespace {

class GoalReporter : public benchmark::ConsoleReporter {
 public:
  GoalReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    // With repetitions the median comes last, and so stands.
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration || run.aggregate_name == "median") record(run);
    }
  }

  std::string verdict(const Goal& goal) const {
    if (!seconds_.contains(goal.subject)) return "not run";
    const double own = seconds_.at(goal.subject);
    if (goal.kind == Goal::Kind::Milliseconds) return at_most(own * 1e3, "ms", goal.bound);
    if (goal.kind == Goal::Kind::Counter) {
      return at_most(counters_.at(goal.subject).at(goal.peer), goal.peer, goal.bound);
    }
    const std::string peer = fastest(goal.peer);
    if (peer.empty()) return "not run";
    const double ratio = own / seconds_.at(peer);
    if (goal.kind == Goal::Kind::TimesSlower) {
      return at_most(ratio, "times as slow as " + peer, goal.bound);
    }
    return describe(1 / ratio >= goal.bound, 1 / ratio, "times faster than " + peer, "at least",
                    goal.bound);
  }

 private:
  static std::string describe(bool met, double figure, const std::string& unit, const char* side,
                              double bound) {
    return fmt::format("{:<6} {:6.2f} {} (target: {} {:.3g})", met ? "met" : "MISSED", figure, unit,
                       side, bound);
  }

  static std::string at_most(double figure, const std::string& unit, double bound) {
    return describe(figure <= bound, figure, unit, "at most", bound);
  }

  /// Empty if no benchmark that matches has run.
  std::string fastest(const std::string& pattern) const {
    std::string best;
    for (const auto& [name, seconds] : seconds_) {
      if (::fnmatch(pattern.c_str(), name.c_str(), 0) != 0) continue;
      if (best.empty() || seconds < seconds_.at(best)) best = name;
    }
    return best;
  }

  void record(const Run& run) {
    const benchmark::BenchmarkName& name = run.run_name;
    const bool by_wall = name.time_type.find("real_time") != std::string::npos ||
                         name.time_type.find("manual_time") != std::string::npos;
    const std::string key = name.function_name + (name.args.empty() ? "" : "/") + name.args;
    counters_[key] = run.counters;
    seconds_[key] = (by_wall ? run.GetAdjustedRealTime() : run.GetAdjustedCPUTime()) /
                    benchmark::GetTimeUnitMultiplier(run.time_unit);
  }

  std::map<std::string, double> seconds_;
  std::map<std::string, benchmark::UserCounters> counters_;
};

void run_suite() {
  const std::vector<Goal> goals = declare_suite();
  GoalReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  fmt::print("\nGoals\n");
  for (const Goal& goal : goals) fmt::print("{:<32} {}\n", goal.subject, reporter.verdict(goal));
}

}  // namespace
}  // namespace lasthit::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  try {
    lasthit::bench::run_suite();
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", argv[0], error.what());
    return 1;
  }
  return 0;
}
