#include "client/cli/arguments.hpp"

#include <fmt/core.h>

namespace lasthit::cli {

void reject(std::string_view name, std::string_view text, std::string_view expected) {
  throw UsageError(fmt::format("{}: expected {}, not '{}'", name, expected, text));
}

Position parse_position(std::string_view name, std::string_view text) {
  TArray<FString> parts;
  const int32 count = FString(text).ParseIntoArray(parts, ",", false);
  if (count != 2 && count != 3) reject(name, text, "X,Y or X,Y,Z");
  const auto coordinate = [&](int32 axis) {
    return axis < count ? parse_number<float>(name, parts[axis].TrimStartAndEnd()) : 0.0F;
  };
  return {coordinate(0), coordinate(1), coordinate(2)};
}

FlagNames parse_flags(std::string_view text) {
  const FString list = FString(text).TrimStartAndEnd();
  FlagNames names;
  if (list != "None") list.Replace("|", ",").ParseIntoArray(names, ",", false);
  for (FString& name : names) name = name.TrimStartAndEnd();
  return names;
}

}  // namespace lasthit::cli
