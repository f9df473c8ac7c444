// damage, heal, cast, and the commands for effects.
#include <fmt/format.h>

#include "client/cli/request_options.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"

namespace lasthit::cli {
namespace {

void require_damage_or_heal(const Arguments& arguments, const std::string& subject) {
  if (arguments.has("--damage") == arguments.has("--heal")) {
    throw UsageError(subject + " takes exactly one of --damage and --heal");
  }
}

/// `flags` is the option for the flags that it grants.
void check_effect(const Arguments& arguments, const std::string& flags) {
  if (arguments.has("--damage") || arguments.has("--heal") || arguments.has("--on-pulse")) {
    if (!arguments.has("--on-pulse")) require_damage_or_heal(arguments, "an effect");
    if (!arguments.has("--every")) throw UsageError("an effect needs --every");
    return;
  }
  const TArray<std::string> strengths{"--absorb", "--resist", "--armor", "--speed-percent", flags};
  if (!strengths.ContainsByPredicate(
          [&](const std::string& option) { return arguments.has(option); })) {
    throw UsageError(
        "an effect needs --damage, --heal, --on-pulse, --absorb, --resist, --armor, "
        "--speed-percent or " +
        flags);
  }
  for (const std::string option : {"--every", "--times", "--restart"}) {
    if (arguments.has(option)) throw UsageError(option + " needs --damage, --heal or --on-pulse");
  }
}

void show_damage(const Console& console, const DamageResult& result) {
  if (result.targets) print_targets(console, *result.targets, "DEALT");
  print_summary(result.tick,
                fmt::format("dealt {} HP{}", result.dealt, absorbed_text(result.absorbed)));
  print_ids("killed", result.killed);
  print_ids("floored", result.floored);
  print_ids("missing", result.missing);
  print_ids("immune", result.immune);
}

void show_heal(const Console& console, const HealResult& result) {
  if (result.targets) print_targets(console, *result.targets, "HEALED");
  print_summary(result.tick, fmt::format("healed {} HP", result.healed));
  print_ids("missing", result.missing);
}

void show_cast(const Console& console, const CastResult& result) {
  print_targets(console, result.targets, result.healed ? "HEALED" : "DEALT");
  std::string summary = counted(result.targets.Num(), "target");
  if (result.dealt) summary += fmt::format(", dealt {} HP", *result.dealt);
  if (result.killed) summary += fmt::format(", killed {}", result.killed->Num());
  if (result.healed) summary += fmt::format(", healed {} HP", *result.healed);
  print_summary(result.tick, summary + absorbed_text(result.absorbed));
  print_ids("floored", result.floored);
}

void cast(const Arguments& arguments, Console& console) {
  Cast request = read_request<Cast>(arguments);
  if (request.effect) {
    check_effect(arguments, "--effect-flags");
    std::swap(request.damage, request.effect->damage);
    std::swap(request.heal, request.effect->heal);
    std::swap(request.type, request.effect->type);
    std::swap(request.of, request.effect->of);
  } else {
    require_damage_or_heal(arguments, "cast");
  }
  console.run(request, show_cast);
}

void show_add_effect(const Console& /*console*/, const AddEffectResult& result) {
  print_summary(result.tick, "applied to " + counted(result.applied, "monster"));
  print_ids("missing", result.missing);
}

void add_effect(const Arguments& arguments, Console& console) {
  check_effect(arguments, "--flags");
  console.run(read_request<AddEffect>(arguments), show_add_effect);
}

void show_remove_effect(const Console& /*console*/, const RemoveResult& result) {
  print_summary(result.tick, "removed " + counted(result.removed, "effect"));
  print_ids("missing", result.missing);
}

void show_effects(const Console& console, const ListEffectsResult& result) {
  console.print(effect_table(result.effects));
  print_summary(result.tick, counted(result.effects.Num(), "effect"));
}

}  // namespace

TArray<Command> combat_commands() {
  const TArray<Option> hit{one_id, {"AMOUNT", "", "In HP", Occurs::Required}};
  return {
      command_for<Cast>(
          {.examples = {"cast --count 100 --damage 500",
                        "cast --heal 500 --count 5 --by deficit --team 2 --near 10,20 --radius 30",
                        "cast --count 3 --effect Poison --damage 20 --every 60 --times 5",
                        "cast --count 8 --damage 300 --type fire --near-id 7 --radius 12",
                        "cast --count 8 --damage 300 --near-id 7 --facing 1,0 --angle 60",
                        "cast --count 5 --effect Stun --effect-flags Stunned --lasts 90"},
           .options = {{"--effect", "NAME",
                        "Put this effect on each; damage or heal comes in pulses"},
                       fields_option},
           .run = cast}),
      command_for<Damage>(show_damage, {.summary = "Take HP from one monster",
                                        .examples = {"damage 17 250 --detail",
                                                     "damage 17 1000 --of max_hp --type fire"},
                                        .options = hit}),
      command_for<Heal>(show_heal, {.summary = "Give HP to one monster",
                                    .examples = {"heal 17 250 --detail"},
                                    .options = hit}),
  };
}

TArray<Command> effect_commands() {
  return {
      command_for<AddEffect>(
          {.examples = {"effect add 17 42 --name Poison --damage 20 --every 60 --times 5",
                        "effect add 17 --name Ward --absorb 500 --lasts 120",
                        "effect add 17 --name Frost --speed-percent -50 --lasts 40"},
           .options = {many_ids},
           .run = add_effect}),
      command_for<RemoveEffect>(
          show_remove_effect,
          {.examples = {"effect remove 17 42 --name Poison"}, .options = {many_ids}}),
      command_for<ListEffects>(show_effects, {.examples = {"effect list 17"}, .options = {one_id}}),
  };
}

}  // namespace lasthit::cli
