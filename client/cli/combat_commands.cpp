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
  Cast request;
  arguments.read("--count", request.query.count);
  arguments.read("--damage", request.damage);
  arguments.read("--heal", request.heal);
  arguments.read("--source", request.source);
  if (request.damage.has_value() == request.heal.has_value()) {
    throw UsageError("cast takes exactly one of --damage and --heal");
  }
  console.run(request, show_cast);
}

}  // namespace

TArray<Command> combat_commands() {
  const Parameter source{"--source", "N", "The attacker's or healer's number"};
  const TArray<Parameter> hit{{"ID", "", "The monster", Occurs::Required},
                              {"AMOUNT", "", "In HP", Occurs::Required},
                              source,
                              {"--detail", "", "Show the monster afterwards"}};
  return {
      {"cast",
       "Strike or heal the monsters with the least HP, in one step",
       {"cast --count 100 --damage 500", "cast --count 5 --heal 200 --source 7"},
       {{"--count", "N", "How many targets", Occurs::Required},
        {"--damage", "N", "HP to take from each; passes over the Invulnerable"},
        {"--heal", "N", "HP to give to each; passes over the unhurt"},
        source},
       cast},
      {"damage", "Take HP from one monster", {"damage 17 250 --detail"}, hit, damage},
      {"heal", "Give HP to one monster", {"heal 17 250 --detail"}, hit, heal},
  };
}

}  // namespace lasthit::cli
