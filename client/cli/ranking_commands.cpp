// lowest and heap.
#include <fmt/format.h>

#include <lasthit/containers/heap_picture.hpp>

#include "client/cli/json_views.hpp"
#include "client/cli/request_options.hpp"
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

void show_fields(const Console& console, const LowestResult& result) {
  print_rows(console, result.tick, result.monsters);
}

void lowest(const Arguments& arguments, Console& console) {
  if (arguments.has("--fields")) {
    if (arguments.has("--full")) throw UsageError("--fields and --full exclude each other");
    if (console.servers().Num() > 1)
      throw UsageError("--fields is for one server; use --full for zones");
    return console.run(read_request<Lowest>(arguments), show_fields);
  }
  const Query query = read_request<Lowest>(arguments).query;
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

}  // namespace

TArray<Command> ranking_commands() {
  return {
      command_for<LowestFull>(
          {.examples = {"lowest --count 10", "lowest --below-percent 20 --not-flags Boss",
                        "lowest --full --json", "lowest --server north:7410,south:7410"},
           .options = {fields_option},
           .run = lowest}),
      command_for<Heap>(show_heap,
                        {.summary = "Draw the live max-heap of the lowest k, root at the left",
                         .examples = {"heap"}}),
  };
}

}  // namespace lasthit::cli
