#include "proto/schema/bad_member.hpp"

#include <fmt/format.h>

#include <cmath>

namespace lasthit {
namespace {

std::string joined(std::string_view outer, const std::string& inner) {
  const bool needs_dot = !outer.empty() && !inner.empty() && !inner.starts_with('[');
  return fmt::format("{}{}{}", outer, needs_dot ? "." : "", inner);
}

}  // namespace

void BadMember::is_within(std::string_view name) {
  if (name_.empty() && parents_.empty()) {
    name_ = name;
  } else {
    parents_ = joined(name, parents_);
  }
}

void BadMember::is_within(int32 index) { parents_ = joined(fmt::format("[{}]", index), parents_); }

std::string BadMember::path() const { return joined(parents_, name_); }

RpcError BadMember::error() const {
  const std::string place = parents_ + (parents_.empty() || name_.empty() ? "" : ": ") + name_;
  return {ErrorCode::BadParameter, (place.empty() ? "params" : place) + " " + problem_};
}

void fail_as_not(std::string_view wanted) { throw BadMember(fmt::format("must be {}", wanted)); }

// Every bound is below 2^53, so a double compares with it exactly.
void check_number(double number, const Rule& rule) {
  const bool low = !(number >= static_cast<double>(rule.least));
  const bool high = rule.most != Rule::unbounded && number > static_cast<double>(rule.most);
  if (!low && !high) return;
  if (static_cast<double>(rule.most) == limits::coordinate) fail_as_not("between -1e9 and 1e9");
  fail_as_not(low ? fmt::format("{} or more", rule.least) : fmt::format("{} or less", rule.most));
}

void check_text(std::string_view text, const Rule& rule) {
  if (std::ssize(text) >= rule.least && std::ssize(text) <= rule.most) return;
  fail_as_not(fmt::format("{} to {} bytes long", rule.least, rule.most));
}

const FString& check_flag(FStringView name, const FlagNames& known) {
  if (const FString* declared = known.FindByKey(name)) return *declared;
  throw BadMember(fmt::format("has the unknown flag {}; the flags are {}", lasthit::quoted(name),
                              *FString::Join(known, ", ")));
}

std::optional<std::size_t> find_name(std::span<const std::string_view> names, FStringView name) {
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (name == names[place]) return place;
  }
  return std::nullopt;
}

std::string quoted(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), limits::name_bytes);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  return fmt::format("\"{}{}\"", text.substr(0, length), length < text.size() ? "..." : "");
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
