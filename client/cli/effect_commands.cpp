// effect add, effect remove and effect list.
#include <fmt/core.h>

#include "client/cli/command.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"

namespace lasthit::cli {
namespace {

void show_add(const Console& /*console*/, const AddEffectResult& result) {
  print_summary(result.tick, "applied to " + counted(result.applied, "monster"));
  print_ids("missing", result.missing);
}

void add(const Arguments& arguments, Console& console) {
  AddEffect request{.ids = arguments.numbers<Id>("ID"),
                    .effect = read_effect(arguments, arguments.text("--name").value_or(""))};
  arguments.read("--source", request.source);
  console.run(request, show_add);
}

void show_remove(const Console& /*console*/, const RemoveResult& result) {
  print_summary(result.tick, "removed " + counted(result.removed, "effect"));
  print_ids("missing", result.missing);
}

void remove(const Arguments& arguments, Console& console) {
  RemoveEffect request{.ids = arguments.numbers<Id>("ID"),
                       .name = FString(arguments.text("--name").value_or(""))};
  arguments.read("--source", request.source);
  console.run(request, show_remove);
}

void show_list(const Console& console, const ListEffectsResult& result) {
  Table table({{"NAME"},
               {"SOURCE", Align::Right},
               {"PULSE"},
               {"EVERY", Align::Right},
               {"TIMES", Align::Right},
               {"NEXT", Align::Right}});
  for (const ActiveEffect& effect : result.effects) {
    table.add({{std::string(effect.name)},
               {effect.source ? std::to_string(*effect.source) : "none"},
               {effect.damage ? fmt::format("damage {}", *effect.damage)
                              : fmt::format("heal {}", effect.heal.value_or(0))},
               {std::to_string(effect.every_ticks)},
               {effect.times ? std::to_string(*effect.times) : "endless"},
               {std::to_string(effect.next)}});
  }
  console.print(table);
  print_summary(result.tick, counted(result.effects.Num(), "effect"));
}

void list(const Arguments& arguments, Console& console) {
  ListEffects request;
  arguments.read("ID", request.id);
  console.run(request, show_list);
}

}  // namespace

TArray<Option> pulse_options() {
  return {{"--every", "TICKS", "Between pulses; an effect needs it"},
          {"--times", "N", "How many pulses (default: until removed)"},
          {"--restart", "", "If it is there already, put off its next pulse"}};
}

Effect read_effect(const Arguments& arguments, const std::string& name) {
  if (arguments.has("--damage") == arguments.has("--heal")) {
    throw UsageError("an effect takes exactly one of --damage and --heal");
  }
  if (!arguments.has("--every")) throw UsageError("an effect needs --every");
  Effect effect{.name = FString(name), .restart = arguments.has("--restart")};
  arguments.read("--damage", effect.damage);
  arguments.read("--heal", effect.heal);
  arguments.read("--every", effect.every_ticks);
  arguments.read("--times", effect.times);
  return effect;
}

TArray<Command> effect_commands() {
  const Option ids{"ID", "", "The monsters", Occurs::OneOrMore};
  const Option name{"--name", "NAME", "The effect's name", Occurs::Required};
  TArray<Option> effect{ids,
                        name,
                        {"--damage", "N", "HP that each pulse takes"},
                        {"--heal", "N", "HP that each pulse gives"},
                        {"--source", "N", "The attacker's or healer's number"}};
  effect += pulse_options();
  return {
      {"effect.add",
       "Put an effect on monsters",
       {"effect add 17 42 --name Poison --damage 20 --every 60 --times 5"},
       effect,
       add},
      {"effect.remove",
       "End an effect",
       {"effect remove 17 42 --name Poison"},
       {ids, name, {"--source", "N", "End only this source's"}},
       remove},
      {"effect.list",
       "Show a monster's effects, oldest first",
       {"effect list 17"},
       {{"ID", "", "The monster", Occurs::Required}},
       list},
  };
}

}  // namespace lasthit::cli
