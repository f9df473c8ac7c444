#include "client/cli/value_text.hpp"

#include <fmt/ranges.h>

namespace lasthit::cli {

std::string position_text(const Position& pos) {
  return fmt::format("{},{},{}", pos.x, pos.y, pos.z);
}

std::string points_text(const TArray<Position>& points) {
  constexpr int32 most = 6;
  TArray<std::string> words;
  for (int32 at = 0; at < std::min(points.Num(), most); ++at) words.Add(position_text(points[at]));
  if (points.Num() > most) words.Add(fmt::format("and {} more", points.Num() - most));
  return fmt::to_string(fmt::join(words, " "));
}

std::string order_text(const Go& go) {
  if (go.to) return "to " + points_text(*go.to);
  if (go.path)
    return fmt::format("{} {} at {:g}", go.loop == true ? "loop" : "path", *go.path,
                       go.at.value_or(0));
  if (go.direction) return "direction " + position_text(*go.direction);
  return go.chase ? "chase " + json_text(*go.chase) : "";
}

std::string effects_text(const TArray<EffectSummary>& effects) {
  TArray<std::string> words;
  for (const auto& [name, stacks, ends] : effects) {
    words.Add(fmt::format("{}{}{}", std::string_view(name),
                          stacks > 1 ? fmt::format(" x{}", stacks) : "",
                          ends ? fmt::format(" until {}", *ends) : ""));
  }
  return fmt::to_string(fmt::join(words, ", "));
}

std::string flags_text(FlagNames flags, const FlagNames& granted) {
  for (const FString& name : granted) flags.Add("+" + name);
  return std::string(FString::Join(flags, " | "));
}

std::string resist_text(const Resistances& resist, std::string_view between) {
  TArray<std::string> members;
  for (const auto& [type, percent] : resist) members.Add(fmt::format("{}={}", *type, percent));
  return fmt::to_string(fmt::join(members, between));
}

std::string absorbed_text(Hp absorbed) {
  return absorbed > 0 ? fmt::format(", shields absorbed {}", absorbed) : "";
}

std::string credit_text(const TArray<Credit>& credit, int32 most) {
  TArray<std::string> entries;
  for (int32 index = 0; index < std::min(credit.Num(), most); ++index) {
    const auto& [source, hp] = credit[index];
    entries.Add(fmt::format("{}: {}", source ? std::to_string(*source) : "others", hp));
  }
  if (credit.Num() > most) entries.Add(fmt::format("{} more", credit.Num() - most));
  return fmt::to_string(fmt::join(entries, ", "));
}

}  // namespace lasthit::cli
