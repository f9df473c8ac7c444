// lowest and heap.
#include <fmt/core.h>

#include <lasthit/containers/heap_picture.hpp>

#include "client/cli/command.hpp"
#include "client/cli/json_views.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli {
namespace {

void lowest_of_zones(const Query& query, Fields shown, const Console& console) {
  if (console.guards().epoch) throw UsageError("--epoch is for one server: each zone has its own");
  const ZonesResult result =
      with_user_input([&] { return Zones(console.servers(), console.options()).lowest(query); });
  if (console.json()) return print_zones_json(result, shown);
  print_zones(console, result, shown);
}

void lowest(const Arguments& arguments, Console& console) {
  const Query query = read_query(arguments);
  const bool full = arguments.has("--full");
  const Fields shown = full ? Fields::Whole : Fields::Brief;
  if (console.servers().Num() > 1) return lowest_of_zones(query, shown, console);
  if (console.json()) {
    return Console::print_json(full ? console.call_json(LowestFull{query})
                                    : console.call_json(Lowest{query}));
  }
  // Even the brief table has kinds and flags, which rows lack.
  const LowestFullResult result = console.call(LowestFull{query});
  print_monsters(console, result.tick, result.monsters, shown);
}

void show_heap(const Console& /*console*/, const HeapResult& result) {
  Console::write(HeapPicture(
      result.heap, [](const Row& row) { return fmt::format("{} hp #{}", row.hp, row.id); }));
  print_summary(result.tick, counted(result.heap.Num(), "monster") + " in the heap");
}

void heap(const Arguments& /*arguments*/, Console& console) { console.run(Heap{}, show_heap); }

}  // namespace

TArray<Command> ranking_commands() {
  return {
      {"lowest",
       "Show the monsters with the least HP, or first in another order",
       {"lowest --count 10", "lowest --below-percent 20 --not-flags Boss", "lowest --full --json",
        "lowest --server north:7410,south:7410"},
       query_options({"--count", "N", "How many (default 100)"},
                     {{"--full", "", "Show all eight fields"}}),
       lowest},
      {"heap", "Draw the live max-heap of the lowest k, root at the left", {"heap"}, {}, heap},
  };
}

}  // namespace lasthit::cli
