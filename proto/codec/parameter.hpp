// One value inside `params`, which knows where it stands so that an error can name the place.
#pragma once

#include <simdjson.h>

#include <array>
#include <lasthit/proto/limits.hpp>

#include "proto/codec/request_line.hpp"

namespace lasthit {

/// May be absent, in which case reading it fails with "is required". It must not outlive the
/// parameter that it was taken from.
class Parameter {
 public:
  struct Context {
    const FlagNames* flags;
    RequestGuards* guards;
  };

  /// `params` itself.
  Parameter(std::optional<simdjson::dom::element> params, const Context& context)
      : value_(params), context_(&context) {}

  explicit operator bool() const { return value_.has_value(); }
  bool is_array() const { return value_ && value_->is_array(); }
  const FlagNames& known_flags() const { return *context_->flags; }

  /// Throws BadParameter, as "hits[3]: amount " + problem.
  [[noreturn]] void fail(std::string_view problem) const;

  /// 5.0 and 5e3 count as integers.
  int64 integer(int64 least, int64 most) const {
    int64 number = 0;
    if (value_ && value_->get(number) == simdjson::SUCCESS && number >= least && number <= most) {
      return number;
    }
    return unusual_integer(least, most);
  }
  double number() const;
  bool boolean() const;
  std::string_view text() const;
  /// Text of 1 to 64 bytes.
  FString name() const;

  /// The members of an object, one for each name. Any other member is an error.
  template <typename... Names>
  [[gnu::always_inline]] std::array<Parameter, sizeof...(Names)> members(
      const Names&... names) const {
    std::array<Parameter, sizeof...(Names)> found{Parameter(*this, names)...};
    if (parent_ == nullptr && !value_) return found;
    for (const auto [name, value] : object()) {
      std::size_t at = 0;
      // Unrolled, so that each comparison is against a constant.
      if (((name == std::string_view(names) || (++at, false)) || ...)) {
        found.data()[at].give(value);
      } else {
        take_guard(name, value);
      }
    }
    return found;
  }

  /// The items of a short array, which must have from `least` to all of the names.
  template <typename... Names>
  std::array<Parameter, sizeof...(Names)> tuple(std::size_t least, const char* shape,
                                                const Names&... names) const {
    std::array<Parameter, sizeof...(Names)> found{Parameter(*this, names)...};
    const simdjson::dom::array items = array(shape);
    if (items.size() < least || items.size() > found.size()) fail_as_not(shape);
    auto* next = found.data();
    for (const simdjson::dom::element item : items) (next++)->value_ = item;
    return found;
  }

  /// A short cut for the commonest item of all: two integers, each from 0 to its `most`. If it is
  /// anything else this fails quietly, and tuple can take a closer look.
  [[gnu::flatten]] std::optional<std::pair<uint64, uint64>> plain_pair(uint64 most_first,
                                                                       uint64 most_second) const {
    simdjson::dom::array items;
    if (value_->get(items) != simdjson::SUCCESS || items.size() != 2) return std::nullopt;
    auto item = items.begin();
    uint64 first = 0;
    uint64 second = 0;
    if ((*item).get(first) != simdjson::SUCCESS || first > most_first ||
        (*++item).get(second) != simdjson::SUCCESS || second > most_second) {
      return std::nullopt;
    }
    return std::pair(first, second);
  }

  /// read(item) for each item of an array. More than `most` is noted in the guards, and the
  /// excess is checked but not kept, so that a refusal takes little memory.
  template <typename Read>
  auto list(Read read, int32 most = limits::list_items) const {
    const simdjson::dom::array items = array("an array");
    TArray<decltype(read(*this))> values;
    values.Reserve(note_length(items.size(), most));
    Parameter item(*this, {});
    for (const simdjson::dom::element value : items) {
      item.value_ = value;
      if (item.index_ < most) [[likely]] {
        values.Add(read(item));
      } else {
        read(item);
      }
      ++item.index_;
    }
    return values;
  }

 private:
  Parameter(const Parameter& parent, std::string_view name)
      : parent_(&parent), context_(parent.context_), name_(name) {}

  template <typename T>
  T as(const char* wanted) const {
    T value{};
    if (!value_ || value_->get(value) != simdjson::SUCCESS) fail_as_not(wanted);
    return value;
  }
  simdjson::dom::object object() const { return as<simdjson::dom::object>("an object"); }
  simdjson::dom::array array(const char* wanted) const { return as<simdjson::dom::array>(wanted); }

  void give(simdjson::dom::element value) {
    if (value_) fail("is given twice");
    value_ = value;
  }
  void take_guard(std::string_view name, simdjson::dom::element value) const;
  int32 note_length(std::size_t length, int32 most) const;
  int64 unusual_integer(int64 least, int64 most) const;
  [[noreturn]] void fail_as_not(const char* wanted) const;
  std::string path() const;

  std::optional<simdjson::dom::element> value_;
  const Parameter* parent_ = nullptr;
  const Context* context_;
  std::string_view name_;  ///< Empty for an item of a list.
  int32 index_ = 0;
};

}  // namespace lasthit
