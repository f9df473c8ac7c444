// spawn, despawn, get, list, update and move.
#include "client/cli/command.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"

namespace lasthit::cli {
namespace {

NewMonster described_monster(const Arguments& arguments) {
  NewMonster monster;
  arguments.read("--id", monster.id);
  arguments.read("--max-hp", monster.max_hp);
  arguments.read("--hp", monster.hp);
  arguments.read("--team", monster.team);
  arguments.read("--respawn", monster.respawn_ticks);
  if (const auto kind = arguments.text("--kind")) monster.kind = *kind;
  if (const auto pos = arguments.text("--pos")) monster.pos = parse_position("--pos", *pos);
  if (const auto flags = arguments.text("--flags")) monster.flags = parse_flags(*flags);
  return monster;
}

void show_spawn(const Console& /*console*/, const SpawnResult& result) {
  print_summary(result.tick, "spawned " + counted(result.ids.Num(), "monster"));
  print_ids(result.ids.Num() == 1 ? "id" : "ids", result.ids);
}

void spawn(const Arguments& arguments, Console& console) {
  int32 count = 1;
  arguments.read("--count", count, 1, limits::list_items);
  NewMonster monster = described_monster(arguments);
  Spawn request;
  while (request.monsters.Num() < count) {
    request.monsters.Add(monster);
    if (monster.id) ++*monster.id;
  }
  console.run(request, show_spawn);
}

void show_despawn(const Console& /*console*/, const RemoveResult& result) {
  print_summary(result.tick, "removed " + counted(result.removed, "monster"));
  print_ids("missing", result.missing);
}

void despawn(const Arguments& arguments, Console& console) {
  console.run(Despawn{arguments.numbers<Id>("ID")}, show_despawn);
}

void show_get(const Console& console, const GetResult& result) {
  print_monsters(console, result.tick, result.monsters, Fields::Whole);
  print_ids("missing", result.missing);
}

void get(const Arguments& arguments, Console& console) {
  console.run(Get{arguments.numbers<Id>("ID")}, show_get);
}

void show_list(const Console& console, const ListResult& result) {
  print_monsters(console, result.tick, result.monsters, Fields::Whole);
}

void list(const Arguments& arguments, Console& console) {
  List request{.waiting = arguments.has("--waiting")};
  arguments.read("--after", request.after);
  arguments.read("--count", request.count);
  console.run(request, show_list);
}

void show_update(const Console& /*console*/, const UpdateResult& result) {
  print_summary(result.tick, "updated " + counted(result.updated, "monster"));
  print_ids("missing", result.missing);
}

void update(const Arguments& arguments, Console& console) {
  MonsterUpdate change;
  arguments.read("ID", change.id);
  arguments.read("--max-hp", change.max_hp);
  arguments.read("--hp", change.hp);
  arguments.read("--team", change.team);
  arguments.read("--respawn", change.respawn_ticks);
  if (const auto kind = arguments.text("--kind")) change.kind = FString(*kind);
  if (const auto pos = arguments.text("--pos")) change.pos = parse_position("--pos", *pos);
  change.flags = arguments.flags("--flags");
  change.add_flags = arguments.flags("--add-flags");
  change.remove_flags = arguments.flags("--remove-flags");
  console.run(Update{{change}}, show_update);
}

void show_move(const Console& /*console*/, const MoveResult& result) {
  print_summary(result.tick, "moved " + counted(result.moved, "monster"));
  print_ids("missing", result.missing);
}

void move(const Arguments& arguments, Console& console) {
  Placement placement{.pos = parse_position("POSITION", arguments.text("POSITION").value_or(""))};
  arguments.read("ID", placement.id);
  console.run(Move{{placement}}, show_move);
}

}  // namespace

TArray<Command> monster_commands() {
  const Option id{"ID", "", "The monster", Occurs::Required};
  const Option ids{"ID", "", "The monsters", Occurs::OneOrMore};
  return {
      {"spawn",
       "Add monsters",
       {"spawn --max-hp 800 --kind Goblin --count 20",
        "spawn --max-hp 90000 --kind Dragon --pos 10,-4 --flags 'Boss | Flying'"},
       {{"--max-hp", "N", "HP when unhurt", Occurs::Required},
        {"--hp", "N", "HP at first (default: --max-hp)"},
        {"--id", "ID", "The first one's id (default: one above the highest so far)"},
        {"--kind", "NAME", "Default: Monster"},
        {"--team", "N", "0 to 65535 (default 0)"},
        {"--pos", "X,Y[,Z]", "Default: 0,0,0"},
        {"--flags", "NAMES", "With | or commas between"},
        {"--respawn", "TICKS", "From death to return (default 0: never)"},
        {"--count", "N", "How many, with consecutive ids (default 1)"}},
       spawn},
      {"despawn", "Remove monsters, with no death", {"despawn 17 42"}, {ids}, despawn},
      {"get", "Show monsters by id", {"get 17 42"}, {ids}, get},
      {"list",
       "Show a page of monsters, by rising id",
       {"list --count 20", "list --after 1000 --waiting"},
       {{"--after", "ID", "Start above this id"},
        {"--count", "N", "How many (default 1000)"},
        {"--waiting", "", "Include the dead that wait to return"}},
       list},
      {"update",
       "Change some of a monster's fields",
       {"update 17 --team 2 --add-flags Elite", "update 17 --max-hp 2000 --hp 2000"},
       {id,
        {"--max-hp", "N", "HP when unhurt"},
        {"--hp", "N", "Cut to the monster's max HP"},
        {"--kind", "NAME", "Up to 64 bytes"},
        {"--team", "N", "0 to 65535"},
        {"--pos", "X,Y[,Z]", "Z is 0 if left out"},
        {"--flags", "NAMES", "Replace all of its flags; None clears them"},
        {"--add-flags", "NAMES", "Set these, after --flags"},
        {"--remove-flags", "NAMES", "Clear these, last"},
        {"--respawn", "TICKS", "From death to return; 0 for never"}},
       update},
      {"move",
       "Put a monster somewhere else",
       {"move 17 10,-4"},
       {id, {"POSITION", "", "X,Y or X,Y,Z", Occurs::Required}},
       move},
  };
}

}  // namespace lasthit::cli
