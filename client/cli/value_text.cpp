#include "client/cli/value_text.hpp"

#include <fmt/ranges.h>

namespace lasthit::cli {

std::string position_text(const Position& pos) {
  return fmt::format("{},{},{}", pos.x, pos.y, pos.z);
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
