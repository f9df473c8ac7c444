// spawn, despawn, get, list, update and move.
#include "client/cli/request_options.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"

namespace lasthit::cli {
namespace {

void show_spawn(const Console& /*console*/, const SpawnResult& result) {
  print_summary(result.tick, "spawned " + counted(result.ids.Num(), "monster"));
  print_ids(result.ids.Num() == 1 ? "id" : "ids", result.ids);
}

void spawn(const Arguments& arguments, Console& console) {
  int32 count = 1;
  arguments.read("--count", count, 1, limits::list_items);
  auto request = read_request<Spawn>(arguments);
  for (NewMonster next = request.monsters[0]; request.monsters.Num() < count;) {
    if (next.id) ++*next.id;
    request.monsters.Add(next);
  }
  console.run(request, show_spawn);
}

void show_despawn(const Console& /*console*/, const RemoveResult& result) {
  print_summary(result.tick, "removed " + counted(result.removed, "monster"));
  print_ids("missing", result.missing);
}

void show_get(const Console& console, const GetResult& result) {
  print_monsters(console, result.tick, result.monsters, Fields::Whole);
  print_ids("missing", result.missing);
}

void show_list(const Console& console, const ListResult& result) {
  print_monsters(console, result.tick, result.monsters, Fields::Whole);
  if (result.cut_short) Console::warn("long ledgers ended the page early; go on with --after");
}

void show_update(const Console& /*console*/, const UpdateResult& result) {
  print_summary(result.tick, "updated " + counted(result.updated, "monster"));
  print_ids("missing", result.missing);
}

void update(const Arguments& arguments, Console& console) {
  auto request = read_request<Update>(arguments);
  if (std::optional<bool>& ledger = request.monsters[0].ledger; arguments.has("--no-ledger")) {
    if (ledger) throw UsageError("--ledger and --no-ledger exclude each other");
    ledger = false;
  }
  console.run(request, show_update);
}

void show_move(const Console& /*console*/, const MoveResult& result) {
  print_summary(result.tick, "moved " + counted(result.moved, "monster"));
  print_ids("missing", result.missing);
}

void move(const Arguments& arguments, Console& console) {
  Placement placement;
  arguments.read("POSITION", placement.pos);
  arguments.read("ID", placement.id);
  arguments.read("--score", placement.score);
  console.run(Move{{placement}}, show_move);
}

}  // namespace

TArray<Command> monster_commands() {
  return {
      command_for<Spawn>(
          {.summary = "Add monsters",
           .examples = {"spawn --max-hp 800 --kind Goblin --count 20",
                        "spawn --max-hp 90000 --kind Dragon --pos 10,-4 --flags 'Boss | Flying'",
                        "spawn --max-hp 1000 --floor 700 --resist fire=50 --home 0,0 --ledger"},
           .options = {{"--count", "N", "How many, with consecutive ids (default 1)"}},
           .run = spawn}),
      command_for<Despawn>(show_despawn, {.examples = {"despawn 17 42"}, .options = {many_ids}}),
      command_for<Get>(show_get, {.examples = {"get 17 42"}, .options = {many_ids}}),
      command_for<List>(show_list,
                        {.examples = {"list --count 20", "list --after 1000 --waiting"}}),
      command_for<Update>(
          {.summary = "Change some of a monster's fields",
           .examples = {"update 17 --team 2 --add-flags Elite", "update 17 --max-hp 2000 --hp 2000",
                        "update 17 --resist fire=50,all=10 --floor 700", "update 17 --reset"},
           .options = {one_id, {"--no-ledger", "", "Stop keeping its credit, and clear that"}},
           .run = update}),
      {"move",
       "Put a monster somewhere else",
       {"move 17 10,-4", "move 17 10,-4 --score 31.5"},
       {one_id,
        {"POSITION", "", "X,Y or X,Y,Z", Occurs::Required},
        {"--score", "N", "Its new score; by default the score stays"}},
       move},
  };
}

}  // namespace lasthit::cli
