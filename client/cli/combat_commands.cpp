// damage, heal and cast.
#include <fmt/core.h>

#include "client/cli/command.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"

namespace lasthit::cli {
namespace {

template <typename Request>
Request one_hit(const Arguments& arguments) {
  Hit hit;
  arguments.read("ID", hit.id);
  arguments.read("AMOUNT", hit.amount);
  Request request{.hits = {hit}, .detail = arguments.has("--detail")};
  arguments.read("--source", request.source);
  return request;
}

void show_damage(const Console& console, const DamageResult& result) {
  if (result.targets) print_targets(console, *result.targets, "DEALT");
  print_summary(result.tick, fmt::format("dealt {} HP", result.dealt));
  print_ids("killed", result.killed);
  print_ids("missing", result.missing);
  print_ids("immune", result.immune);
}

void damage(const Arguments& arguments, Console& console) {
  console.run(one_hit<Damage>(arguments), show_damage);
}

void show_heal(const Console& console, const HealResult& result) {
  if (result.targets) print_targets(console, *result.targets, "HEALED");
  print_summary(result.tick, fmt::format("healed {} HP", result.healed));
  print_ids("missing", result.missing);
}

void heal(const Arguments& arguments, Console& console) {
  console.run(one_hit<Heal>(arguments), show_heal);
}

void show_cast(const Console& console, const CastResult& result) {
  print_targets(console, result.targets, result.healed ? "HEALED" : "DEALT");
  std::string summary = counted(result.targets.Num(), "target");
  if (result.dealt) summary += fmt::format(", dealt {} HP", *result.dealt);
  if (result.killed) summary += fmt::format(", killed {}", result.killed->Num());
  if (result.healed) summary += fmt::format(", healed {} HP", *result.healed);
  print_summary(result.tick, summary);
}

void cast(const Arguments& arguments, Console& console) {
  Cast request{.query = read_query(arguments)};
  arguments.read("--source", request.source);
  if (arguments.has("--damage") == arguments.has("--heal")) {
    throw UsageError("cast takes exactly one of --damage and --heal");
  }
  if (const auto name = arguments.text("--effect")) {
    request.effect = read_effect(arguments, *name);
  } else {
    for (const Option& pulse : pulse_options()) {
      if (arguments.has(pulse.name)) throw UsageError(pulse.name + " needs --effect");
    }
    arguments.read("--damage", request.damage);
    arguments.read("--heal", request.heal);
  }
  console.run(request, show_cast);
}

}  // namespace

TArray<Command> combat_commands() {
  const Option source{"--source", "N", "The attacker's or healer's number"};
  const TArray<Option> hit{{"ID", "", "The monster", Occurs::Required},
                           {"AMOUNT", "", "In HP", Occurs::Required},
                           source,
                           {"--detail", "", "Show the monster afterwards"}};
  TArray<Option> spell{
      {"--damage", "N", "HP to take from each; passes over the Invulnerable"},
      {"--heal", "N", "HP to give to each; passes over the unhurt"},
      source,
      {"--effect", "NAME", "Give the damage or heal in pulses; passes over nobody"}};
  spell += pulse_options();
  return {
      {"cast",
       "Pick targets and strike or heal them, in one step",
       {"cast --count 100 --damage 500",
        "cast --heal 500 --count 5 --by deficit --team 2 --near 10,20 --radius 30",
        "cast --count 3 --effect Poison --damage 20 --every 60 --times 5"},
       query_options({"--count", "N", "How many targets", Occurs::Required}, spell),
       cast},
      {"damage", "Take HP from one monster", {"damage 17 250 --detail"}, hit, damage},
      {"heal", "Give HP to one monster", {"heal 17 250 --detail"}, hit, heal},
  };
}

}  // namespace lasthit::cli
