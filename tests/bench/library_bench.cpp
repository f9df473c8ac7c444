// The C library's calls on plain arrays, among 10,000 monsters.
#include <fmt/format.h>
#include <lasthit.h>

#include <memory>
#include <random>

#include "tests/bench/suite.hpp"

namespace lasthit::bench {
namespace {

constexpr size_t monsters = 10'000;
using World = std::unique_ptr<lasthit_world, decltype(&lasthit_close)>;

void call(const World& world, std::string_view method, std::string_view params) {
  const std::string request =
      fmt::format(R"({{"jsonrpc":"2.0","id":1,"method":"{}","params":{}}})", method, params);
  const std::string_view reply = lasthit_call(world.get(), request.data(), request.size()).data;
  require(reply.find(R"("result")") != std::string_view::npos, "the library takes the request");
}

World crowd(double speed) {
  World world(lasthit_open(nullptr, nullptr, 0), lasthit_close);
  std::mt19937_64 random(1);
  std::string list;
  for (size_t made = 0; made < monsters; ++made)
    list += fmt::format(R"(,{{"max_hp":{},"speed":{},"go":{{"direction":[1,{}]}}}})",
                        1'000'000'000 + (random() % 1'000'000), speed, made);
  call(world, "spawn", R"({"monsters":[)" + list.substr(1) + "]}");
  return world;
}

/// As in `./dev bench outside`: 100 at a time, of 1 to 100 HP each.
void hits(benchmark::State& state) {
  constexpr size_t batch = 100;
  const World world = crowd(0);
  std::mt19937_64 random(2);
  std::vector<std::uint64_t> ids(1'000 * batch);
  std::vector<std::int64_t> amounts(ids.size());
  for (auto& id : ids) id = 1 + (random() % monsters);
  for (auto& amount : amounts) amount = static_cast<std::int64_t>(1 + (random() % 100));
  for (size_t at = 0; state.KeepRunning(); at = (at + batch) % ids.size()) {
    lasthit_outcome outcome;
    lasthit_damage(world.get(), &ids[at], &amounts[at], batch, LASTHIT_NO_SOURCE, &outcome);
    require(outcome.dealt >= 100 && outcome.missing_count == 0, "every hit lands");
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(batch));
}

void read_all(benchmark::State& state, double speed) {
  const World world = crowd(speed);
  call(world, "step", "{}");
  std::vector<std::uint64_t> ids(monsters);
  std::vector<std::int64_t> hp(monsters);
  std::vector<float> xyz(3 * monsters);
  while (state.KeepRunning())
    lasthit_read(world.get(), ids.data(), hp.data(), nullptr, xyz.data(), monsters);
  require(hp.back() > 0 && (xyz[0] > 0) == (speed > 0), "all are read, where they have walked to");
}

BENCHMARK(hits);
BENCHMARK_CAPTURE(read_all, standing, 0);
BENCHMARK_CAPTURE(read_all, walking, 1);

}  // namespace

std::vector<Goal> declare_suite() {
  return {{"read_all/standing", Goal::Kind::Milliseconds, 0.05, ""},
          {"read_all/walking", Goal::Kind::Milliseconds, 0.05, ""}};
}

}  // namespace lasthit::bench
