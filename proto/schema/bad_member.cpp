#include "proto/schema/bad_member.hpp"

#include <fmt/format.h>

#include <cmath>

namespace lasthit {
namespace {

std::string joined(std::string_view outer, const std::string& inner) {
  const bool needs_dot = !outer.empty() && !inner.empty() && !inner.starts_with('[');
  return fmt::format("{}{}{}", outer, needs_dot ? "." : "", inner);
}

/// Whole characters, and no more bytes than a name may have.
std::string_view start_of(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), limits::name_bytes);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  return text.substr(0, length);
}

}  // namespace

BadMember::BadMember(Reason reason, std::string problem, std::string_view name)
    : reason_(reason), problem_(std::move(problem)) {
  if (!name.empty()) is_within(name);
}

BadMember::BadMember(int64 limit, std::string problem)
    : reason_(Reason::OutOfRange), problem_(std::move(problem)), data_{.limit = limit} {}

BadMember BadMember::unknown_name(std::string_view name, std::string_view label) {
  BadMember fault(Reason::UnknownParameter, lasthit::quoted(name));
  fault.name_ = label;
  fault.data_.path.Emplace(FString(start_of(name)));
  return fault;
}

void BadMember::add_to_place(std::string_view name) {
  if (name_.empty() && parents_.empty()) {
    name_ = name;
  } else {
    parents_ = joined(name, parents_);
  }
}

void BadMember::is_within(std::string_view name) {
  add_to_place(name);
  data_.path.Insert(FString(name), 0);
}

void BadMember::is_within(int32 index) {
  parents_ = joined(fmt::format("[{}]", index), parents_);
  data_.path.Insert(index, 0);
}

void BadMember::is_within(TupleItem item) {
  add_to_place(item.name);
  data_.path.Insert(item.index, 0);
}

std::string BadMember::place() const { return joined(parents_, name_); }

RpcError BadMember::error() const {
  const std::string place = parents_ + (parents_.empty() || name_.empty() ? "" : ": ") + name_;
  return {reason_, (place.empty() ? "params" : place) + " " + problem_, data_};
}

void fail_as_not(Reason reason, std::string_view wanted) {
  throw BadMember(reason, fmt::format("must be {}", wanted));
}

// Every bound is below 2^53, so a double compares with it exactly.
void check_number(double number, const Rule& rule) {
  const bool low = !(number >= static_cast<double>(rule.least));
  const bool high = rule.most != Rule::unbounded && number > static_cast<double>(rule.most);
  if (!low && !high) return;
  const int64 limit = low ? rule.least : rule.most;
  if (static_cast<double>(rule.most) == limits::coordinate)
    throw BadMember(limit, "must be between -1e9 and 1e9");
  throw BadMember(limit, fmt::format("must be {} or {}", limit, low ? "more" : "less"));
}

void check_text(std::string_view text, const Rule& rule) {
  if (std::ssize(text) >= rule.least && std::ssize(text) <= rule.most) return;
  throw BadMember(std::clamp<int64>(std::ssize(text), rule.least, rule.most),
                  fmt::format("must be {} to {} bytes long", rule.least, rule.most));
}

const FString& check_flag(FStringView name, const FlagNames& known) {
  if (const FString* declared = known.FindByKey(name)) return *declared;
  throw BadMember(Reason::UnknownFlag,
                  fmt::format("has the unknown flag {}; the flags are {}", lasthit::quoted(name),
                              *FString::Join(known, ", ")));
}

std::optional<std::size_t> find_name(std::span<const std::string_view> names, FStringView name) {
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (name == names[place]) return place;
  }
  return std::nullopt;
}

std::string quoted(std::string_view text) {
  const std::string_view start = start_of(text);
  return fmt::format("\"{}{}\"", start, start.size() < text.size() ? "..." : "");
}

std::string one_of(std::span<const std::string_view> names, std::string_view quote) {
  std::string text;
  for (const std::string_view& name : names) {
    if (!text.empty()) text += &name == &names.back() ? " or " : ", ";
    text += fmt::format("{0}{1}{0}", quote, name);
  }
  return text;
}

}  // namespace lasthit
