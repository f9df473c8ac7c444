// A fault in a message. It is thrown with its problem alone, and learns its place as it unwinds, so
// that a sound message pays nothing for error texts.
#pragma once

#include <lasthit/containers/string.hpp>
#include <lasthit/proto/error.hpp>
#include <span>

#include "proto/schema/member.hpp"

namespace lasthit {

class BadMember : public std::exception {
 public:
  /// `name` is the member at fault, if that is not the value in hand.
  explicit BadMember(std::string problem, std::string_view name = {})
      : problem_(std::move(problem)), name_(name) {}

  void is_within(std::string_view name);
  void is_within(int32 index);
  /// Such as "hits[3]: amount must be 0 or more".
  RpcError error() const;
  /// Such as "where.ids".
  std::string path() const;

 private:
  std::string problem_;
  std::string name_;
  std::string parents_;
};

/// `place` is a member's name or an item's index.
[[gnu::always_inline]] inline void within(auto place, auto work) try {
  work();
} catch (BadMember& fault) {
  fault.is_within(place);
  throw;
}

// Each of these throws BadMember.

/// With "must be " and `wanted`.
[[noreturn]] void fail_as_not(std::string_view wanted);
void check_number(double number, const Rule& rule);
void check_text(std::string_view text, const Rule& rule);
/// Returns the declared spelling.
const FString& check_flag(FStringView name, const FlagNames& known);

/// The place of a name in any letter case.
std::optional<std::size_t> find_name(std::span<const std::string_view> names, FStringView name);
/// Cuts a client's text to a length fit for an error message, and quotes it.
std::string quoted(std::string_view text);
/// Such as `a, b or c`, with `quote` round each.
std::string one_of(std::span<const std::string_view> names, std::string_view quote = "");

}  // namespace lasthit
