// What was typed after a command, and strict ways to read it.
#pragma once

#include <lasthit/containers/map.hpp>
#include <span>
#include <string>

#include "client/cli/usage_error.hpp"
#include "proto/codec/flag_text.hpp"
#include "proto/schema/member.hpp"

namespace lasthit::cli {

[[noreturn]] void reject(std::string_view name, std::string_view text, std::string_view expected);

template <typename Number>
Number parse_number(std::string_view name, std::string_view text) {
  using Range = std::numeric_limits<Number>;
  Number number{};
  const std::errc error = parse_decimal(text, number);
  if (error == std::errc{}) return number;
  if (error == std::errc::result_out_of_range) {
    throw UsageError(std::string(name) + ": " + std::string(text) + " is out of range");
  }
  if (!Range::is_integer) reject(name, text, "a number");
  reject(name, text, Range::is_signed ? "a whole number" : "a whole number, 0 or more");
}

/// `X,Y` or `X,Y,Z`.
Position parse_position(std::string_view name, std::string_view text);
/// `WRITER,N`. The name may hold commas.
Once parse_once(std::string_view name, std::string_view text);
/// `fire=50,all=10`, or `none`.
Resistances parse_resist(std::string_view name, std::string_view text);
/// Each word is `NAME=VALUE`, or a JSON object.
Data parse_data(std::string_view name, const TArray<std::string>& words);

/// The text's place among the names, in any letter case.
std::size_t parse_choice(std::string_view name, std::string_view text,
                         std::span<const std::string_view> names);

/// One value, by its type. An enum needs a names_of().
template <typename T>
T parse_value(std::string_view name, std::string_view text) {
  if constexpr (Is<T, bool>) {
    return true;  // A switch has no text.
  } else if constexpr (Text<T>) {
    return T(text);
  } else if constexpr (Is<T, Quarry>) {
    return parse_number<Id>(name, text);
  } else if constexpr (Is<T, Position>) {
    return parse_position(name, text);
  } else if constexpr (Is<T, Once>) {
    return parse_once(name, text);
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(parse_choice(name, text, names_of(T{})));
  } else {
    return parse_number<T>(name, text);
  }
}

/// Looked up by the names in the command's table: `--count`, `ID`.
class Arguments {
 public:
  void add(std::string_view name, const std::string& word) { words_.FindOrAdd(name).Add(word); }

  bool has(std::string_view name) const { return words_.Contains(name); }

  std::optional<std::string> text(std::string_view name) const {
    const TArray<std::string>* const words = words_.Find(name);
    return words == nullptr ? std::nullopt : std::optional(words->Last());
  }

  TArray<std::string> texts(std::string_view name) const { return words_.FindRef(name); }

  /// Each of these leaves `out` as it is if the argument is absent.
  template <typename T>
  void read(std::string_view name, T& out) const {
    if (const auto word = text(name)) out = parse_value<T>(name, *word);
  }
  template <typename T>
  void read(std::string_view name, std::optional<T>& out) const {
    if (has(name)) read(name, out.emplace());
  }
  void read(std::string_view name, Resistances& out) const {
    if (const auto word = text(name)) out = parse_resist(name, *word);
  }
  void read(std::string_view name, Data& out) const { out += parse_data(name, texts(name)); }
  /// Each position is a word of its own.
  void read(std::string_view name, TArray<Position>& out) const {
    for (const std::string& word : texts(name)) out.Add(parse_position(name, word));
  }
  /// A flag's items have commas between them, and a positional's are words of their own.
  template <typename T>
  void read(std::string_view name, TArray<T>& out) const {
    for (const std::string& word : texts(name)) {
      for (const FString& item :
           name.starts_with("--") ? parse_list(word) : TArray<FString>{word}) {
        out.Add(parse_value<T>(name, item));
      }
    }
  }
  /// For a number that the server never sees, and so cannot check.
  template <typename Number>
  void read(std::string_view name, Number& out, Number least, Number most) const {
    read(name, out);
    if (out < least || out > most) {
      reject(name, text(name).value_or(""), LexToString(least) + " to " + LexToString(most));
    }
  }

 private:
  TMap<FString, TArray<std::string>> words_;
};

}  // namespace lasthit::cli
