// Numbers and lists as they are typed on a command line or in a variable.
#pragma once

#include <charconv>
#include <cmath>
#include <lasthit/proto/values.hpp>

namespace lasthit {

/// The whole text as a finite number in plain decimal: `010` is ten, and `0x10`, `+1` and `1k` are
/// errors. As with std::from_chars, std::errc{} is success.
template <typename Number>
std::errc parse_decimal(std::string_view text, Number& number) {
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{}) return error;
  return stop == end && std::isfinite(number) ? std::errc{} : std::errc::invalid_argument;
}

/// `a,b,c`, each without the spaces round it. Empty items are kept.
inline TArray<FString> parse_list(std::string_view text) {
  TArray<FString> items;
  FString(text).ParseIntoArray(items, ",", false);
  for (FString& item : items) item = item.TrimStartAndEnd();
  return items;
}

/// `Elite | Flying`, `elite,flying` or `None`. The server judges the names.
inline FlagNames parse_flags(std::string_view text) {
  const FString list = FString(text).TrimStartAndEnd();
  return list == "None" ? FlagNames() : parse_list(list.Replace("|", ","));
}

}  // namespace lasthit
