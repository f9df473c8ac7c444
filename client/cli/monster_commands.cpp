// spawn, despawn, get, list, update, move and go.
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
  if (result.cut_short) Console::warn("bulky monsters ended the page early; go on with --after");
}

void show_update(const Console& /*console*/, const UpdateResult& result) {
  print_summary(result.tick, "updated " + counted(result.updated, "monster"));
  print_ids("missing", result.missing);
}

void update(const Arguments& arguments, Console& console) {
  auto request = read_request<Update>(arguments);
  read_opposite(arguments, "--ledger", "--no-ledger", request.monsters[0].ledger);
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

void go(const Arguments& arguments, Console& console) {
  MonsterUpdate entry{.go = read_order(arguments)};
  arguments.read("--speed", entry.speed);
  if ((*entry.go == Go()) != arguments.has("--stop"))
    throw UsageError("go takes one of --to, --path, --direction, --chase, --nearest and --stop");
  TArray<Id> ids;
  arguments.read("ID", ids);
  Update request;
  for (const Id id : ids) request.monsters[request.monsters.Add(entry)].id = id;
  console.run(request, show_update);
}

TArray<Option> go_options() {
  TArray<Option> options{many_ids,
                         {"--speed", "N", "Units a tick; by default each keeps its own"},
                         {"--stop", "", "End the order"}};
  return options += order_options();
}

}  // namespace

TArray<Command> monster_commands() {
  return {
      command_for<Spawn>(
          {.summary = "Add monsters",
           .examples = {"spawn --max-hp 800 --kind Goblin --count 20",
                        "spawn --max-hp 90000 --kind Dragon --pos 10,-4 --flags 'Boss | Flying'",
                        "spawn --max-hp 1000 --floor 700 --resist fire=50 --home 0,0 --ledger",
                        "spawn --max-hp 400 --armor 10 --speed 0.6 --path lane --data gold=1"},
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
      {"go",
       "Give monsters an order to walk",
       {"go 17 --speed 0.5 --to 10,0 --to 10,20", "go 17 42 --path lane --loop",
        "go 17 --nearest --team 1 --radius 30 --stop-distance 2", "go 17 --stop"},
       go_options(),
       go},
  };
}

}  // namespace lasthit::cli
