// A fault in a message. It is thrown with its problem alone, and learns its place as it unwinds, so
// that a sound message pays nothing for error texts.
#pragma once

#include <lasthit/containers/string.hpp>
#include <lasthit/proto/error.hpp>
#include <span>

#include "proto/schema/member.hpp"

namespace lasthit {

/// A member of a tuple, which has a name in a message and an index on the wire.
struct TupleItem {
  std::string_view name;
  int32 index = 0;
};

class BadMember : public std::exception {
 public:
  /// `name` is the member at fault, if that is not the value in hand.
  BadMember(Reason reason, std::string problem, std::string_view name = {});
  /// For a value that has passed `limit`.
  BadMember(int64 limit, std::string problem);
  /// `label` leads the message.
  static BadMember unknown_name(std::string_view name, std::string_view label = "unknown name");

  void is_within(std::string_view name);
  void is_within(int32 index);
  void is_within(TupleItem item);
  /// Such as "hits[3]: amount must be 0 or more".
  RpcError error() const;
  /// Such as "must be 0 or more".
  const std::string& problem() const { return problem_; }
  /// Such as "where.ids".
  std::string place() const;
  const ErrorPath& path() const { return data_.path; }

 private:
  void add_to_place(std::string_view name);

  Reason reason_;
  std::string problem_;
  std::string name_;
  std::string parents_;
  ErrorData data_;
};

/// `place` is a member's name, an item's index or a TupleItem.
[[gnu::always_inline]] inline void within(auto place, auto work) try {
  work();
} catch (BadMember& fault) {
  fault.is_within(place);
  throw;
}

/// The place of the member that a message of type T describes at this index.
template <typename T>
constexpr auto place_in(std::string_view name, int32 index) {
  if constexpr (Tuple<T>) {
    return TupleItem{name, index};
  } else {
    return name;
  }
}

// Each of these throws BadMember.

/// With "must be " and `wanted`.
[[noreturn]] void fail_as_not(Reason reason, std::string_view wanted);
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
