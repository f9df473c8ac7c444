#include "client/cli/arguments.hpp"

#include <fmt/format.h>

#include "client/cli/data_text.hpp"
#include "proto/schema/bad_member.hpp"

namespace lasthit::cli {

void reject(std::string_view name, std::string_view text, std::string_view expected) {
  throw UsageError(fmt::format("{}: expected {}, not '{}'", name, expected, text));
}

Position parse_position(std::string_view name, std::string_view text) {
  const TArray<FString> parts = parse_list(text);
  const int32 count = parts.Num();
  if (count != 2 && count != 3) reject(name, text, "X,Y or X,Y,Z");
  const auto coordinate = [&](int32 axis) {
    return axis < count ? parse_number<float>(name, parts[axis]) : 0.0F;
  };
  return {coordinate(0), coordinate(1), coordinate(2)};
}

Once parse_once(std::string_view name, std::string_view text) {
  const std::size_t comma = text.rfind(',');
  if (comma == std::string_view::npos) reject(name, text, "WRITER,N");
  return {FString(text.substr(0, comma)), parse_number<uint64>(name, text.substr(comma + 1))};
}

Resistances parse_resist(std::string_view name, std::string_view text) {
  Resistances resist;
  if (text.empty() || FStringView(text) == "none") return resist;
  for (const FString& item : parse_list(text)) {
    FString type;
    FString percent;
    if (!item.Split("=", &type, &percent)) reject(name, text, "TYPE=PERCENT,... or none");
    resist.Add({type.TrimStartAndEnd(), parse_number<int16>(name, percent.TrimStartAndEnd())});
  }
  return resist;
}

Data parse_data(std::string_view name, const TArray<std::string>& words) {
  Data data;
  for (const std::string& word : words) {
    try {
      data += word.starts_with('{') ? parse_data_object(word) : Data{parse_datum(word)};
    } catch (const BadMember& fault) {
      throw UsageError(fmt::format("{}: '{}' {}", name, word, fault.problem()));
    }
  }
  return data;
}

std::size_t parse_choice(std::string_view name, std::string_view text,
                         std::span<const std::string_view> names) {
  const auto found = find_name(names, text);
  if (!found) reject(name, text, one_of(names));
  return *found;
}

}  // namespace lasthit::cli
