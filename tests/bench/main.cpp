// Runs a suite, and after Google Benchmark's table says which of its goals are met. A missed goal
// leaves the exit code at 0, since times depend on the machine.
#include <fmt/core.h>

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
    const bool is_budget = goal.kind == Goal::Kind::Milliseconds;
    if (!seconds_.contains(goal.subject) || (!is_budget && !seconds_.contains(goal.peer))) {
      return "not run";
    }
    const double own = seconds_.at(goal.subject);
    const double figure = is_budget ? own * 1e3 : own / seconds_.at(goal.peer);
    if (goal.kind == Goal::Kind::TimesFaster) {
      return describe(1 / figure >= goal.bound, 1 / figure, "times faster than " + goal.peer,
                      "at least", goal.bound);
    }
    return describe(figure <= goal.bound, figure,
                    is_budget ? "ms" : "times as slow as " + goal.peer, "at most", goal.bound);
  }

 private:
  static std::string describe(bool met, double figure, const std::string& unit, const char* side,
                              double bound) {
    return fmt::format("{:<6} {:6.2f} {} (target: {} {:.3g})", met ? "met" : "MISSED", figure, unit,
                       side, bound);
  }

  void record(const Run& run) {
    const benchmark::BenchmarkName& name = run.run_name;
    const bool by_wall = name.time_type.find("real_time") != std::string::npos ||
                         name.time_type.find("manual_time") != std::string::npos;
    seconds_[name.function_name + (name.args.empty() ? "" : "/") + name.args] =
        (by_wall ? run.GetAdjustedRealTime() : run.GetAdjustedCPUTime()) /
        benchmark::GetTimeUnitMultiplier(run.time_unit);
  }

  std::map<std::string, double> seconds_;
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
