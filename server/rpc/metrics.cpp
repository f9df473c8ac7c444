#include "server/rpc/metrics.hpp"

namespace lasthit {
namespace {

void add_histogram(Histogram& sum, const Histogram& other) {
  if (sum.counts.IsEmpty()) sum = empty_histogram();
  for (int32 at = 0; at < other.counts.Num(); ++at) sum.counts[at] += other.counts[at];
  sum.sum_ms += other.sum_ms;
}

}  // namespace

void Totals::add(const Totals& other) {
  using Figures = RunningFigures;
  for (const auto count :
       {&Figures::requests, &Figures::errors, &Figures::hits, &Figures::heap_refills,
        &Figures::dropped_ticks, &Figures::tick_overruns})
    running.*count += other.running.*count;
  add_histogram(running.tick_time, other.running.tick_time);
  add_histogram(running.tick_lateness, other.running.tick_lateness);
  ticks += other.ticks;
  deaths += other.deaths;
  resends += other.resends;
}

void Holdings::add(const Holdings& other) {
  using H = Holdings;
  for (const auto count : {&H::worlds, &H::bytes, &H::living, &H::waiting, &H::effects, &H::walkers,
                           &H::paths, &H::writers, &H::kept_result_bytes})
    this->*count += other.*count;
}

void ThreadMetrics::add(const ThreadMetrics& other) {
  for (std::size_t row = 0; row < counters.by_method.size(); ++row) {
    counters.by_method[row].requests += other.counters.by_method[row].requests;
    counters.by_method[row].errors += other.counters.by_method[row].errors;
  }
  for (std::size_t at = 0; at < reasons.size(); ++at)
    counters.refusals.by_reason[at] += other.counters.refusals.by_reason[at];
  counters.unread_waits += other.counters.unread_waits;
  totals.add(other.totals);
  holdings.add(other.holdings);
  for (const auto& [name, figures] : other.functions) {
    FunctionFigures& sum = functions[name];
    sum.calls += figures.calls;
    sum.failures += figures.failures;
    sum.units += figures.units;
  }
}

}  // namespace lasthit
