// The load tester's schedule and its figures, against a fake server on a fake clock.
#include <doctest/doctest.h>

#include <deque>

#include "client/cli/load/report.hpp"
#include "tests/support/text.hpp"

namespace lasthit::cli::load {
namespace {

using namespace std::chrono_literals;

/// Answers in order, and takes `service_time` for each request.
class FakeConnections final : public Connections {
 public:
  Time now() const override { return now_; }
  void queue(int32 index, std::string_view line) override {
    const std::string_view id = line.substr(line.find("\"id\":"));
    free_at_ = std::max(free_at_, now_) + service_time;
    if (server_freezes && free_at_ > freeze_at && free_at_ < freeze_at + 1s)
      free_at_ = freeze_at + 1s;
    replies_.push_back(
        {index, free_at_,
         "{" + std::string(id.substr(0, id.find(','))) +
             R"(,"result":{"tick":0,"dealt":1,"healed":1,"killed":[],"missing":[],"immune":[]}})"});
  }
  void flush(int32 /*index*/) override {}
  void wait(Time until, const OnLine& on_line) override {
    now_ = std::max(now_ + 1us, replies_.empty() ? until : std::min(until, replies_.front().at));
    if (now_ > freeze_at && std::exchange(tester_freezes, false)) now_ += 1s;
    for (; !replies_.empty() && replies_.front().at <= now_; replies_.pop_front()) {
      on_line(replies_.front().index, replies_.front().line, now_);
    }
  }

  static constexpr Time freeze_at{1s};
  Clock::duration service_time = 100us;
  bool server_freezes = false;
  bool tester_freezes = false;

 private:
  struct Reply {
    int32 index;
    Time at;
    std::string line;
  };

  Time now_;
  Time free_at_;
  std::deque<Reply> replies_;
};

struct FakeRun {
  Tally tally(const Plan& plan) {
    Population population;
    for (Id id = 1; id <= 100; ++id) population.monsters.Add({id, 1'000'000, 1'000'000});
    return run(plan, std::move(population), server, nullptr);
  }
  static bool warns(const Plan& plan, const Tally& tally, const char* words) {
    return warnings({plan, tally}).ContainsByPredicate([&](const std::string& line) {
      return test::contains(line, words);
    });
  }

  FakeConnections server;
  const Plan paced{.hits_per_second = 20'000, .duration_seconds = 3};
};

TEST_CASE_FIXTURE(FakeRun, "a server that keeps up shows its own time") {
  const Tally result = tally(paced);
  CHECK(result.answered == 600);
  CHECK(result.latency.quantile_ms(0.99) < 0.2);
  CHECK(result.own_lateness.quantile_ms(0.99) < 0.1);
}

TEST_CASE_FIXTURE(FakeRun,
                  "a freeze of the server shows in p99, and not in the tester's lateness") {
  server.server_freezes = true;
  const Tally result = tally(paced);
  CHECK(result.latency.quantile_ms(0.99) > 800);
  CHECK(result.own_lateness.quantile_ms(0.99) < 1);
}

TEST_CASE_FIXTURE(FakeRun, "a freeze of the tester shows in p99, and in its own lateness") {
  server.tester_freezes = true;
  const Tally result = tally(paced);
  CHECK(result.latency.quantile_ms(0.99) > 800);
  CHECK(result.own_lateness.quantile_ms(0.99) > 800);
  CHECK(warns(paced, result, "itself the bottleneck"));
}

TEST_CASE_FIXTURE(FakeRun, "a rate out of reach ends, and shows what was never answered") {
  const Plan plan{
      .hits_per_second = 1'000'000'000, .batch = 1, .connections = 1, .duration_seconds = 0.1};
  server.service_time = 1ms;
  const Tally result = tally(plan);
  CHECK(result.planned == 100'000'000);
  CHECK(result.unanswered() > 50'000'000);
  CHECK(result.latency.quantile_ms(0.5) > 1'900);
  CHECK(warns(plan, result, "never went out"));
}

}  // namespace
}  // namespace lasthit::cli::load
