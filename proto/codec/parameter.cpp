#include "proto/codec/parameter.hpp"

#include <fmt/format.h>

#include <cmath>

namespace lasthit {

void Parameter::fail(std::string_view problem) const {
  const bool nested = parent_ != nullptr && parent_->parent_ != nullptr && !name_.empty();
  const std::string place = nested ? fmt::format("{}: {}", parent_->path(), name_) : path();
  throw RpcError(ErrorCode::BadParameter, fmt::format("{} {}", place, problem));
}

double Parameter::number() const { return as<double>("a number"); }
bool Parameter::boolean() const { return as<bool>("true or false"); }
std::string_view Parameter::text() const { return as<std::string_view>("a string"); }

FString Parameter::name() const {
  const std::string_view name = text();
  if (name.empty() || name.size() > limits::name_bytes) fail("must be 1 to 64 bytes long");
  return name;
}

/// Deals with a member that the method itself does not name.
void Parameter::take_guard(std::string_view name, simdjson::dom::element value) const {
  RequestGuards& guards = *context_->guards;
  Parameter guard(*this, name);
  guard.value_ = value;
  const bool at_top = parent_ == nullptr;
  if (at_top && name == "token") {
    guard.text();
  } else if (at_top && name == "epoch") {
    if (guards.epoch) guard.fail("is given twice");
    guards.epoch = guard.text();
  } else if (at_top && name == "once" && guards.takes_once) {
    if (guards.once) guard.fail("is given twice");
    const auto [writer, n] = guard.tuple(2, "[writer, n]", "writer", "n");
    guards.once = {writer.name(), static_cast<uint64>(n.integer(0, limits::id))};
  } else {
    throw RpcError(ErrorCode::BadParameter,
                   fmt::format("{}: unknown name {}", path(), quoted(name)));
  }
}

int32 Parameter::note_length(std::size_t length, int32 most) const {
  RequestGuards& guards = *context_->guards;
  const auto items = static_cast<int32>(length);
  guards.longest_list = std::max(guards.longest_list, items);
  if (items > most && !guards.long_list) {
    guards.long_list.emplace(Limit::List, fmt::format("{} has more than {} items", path(), most));
  }
  return std::min(items, most);
}

int64 Parameter::unusual_integer(int64 least, int64 most) const {
  // Every bound is below 2^53, so a double compares with it exactly.
  const auto value = as<double>("an integer");
  if (value != std::floor(value)) fail_as_not("an integer");
  if (value < static_cast<double>(least)) fail(fmt::format("must be {} or more", least));
  if (value > static_cast<double>(most)) fail(fmt::format("must be {} or less", most));
  return static_cast<int64>(value);
}

void Parameter::fail_as_not(const char* wanted) const {
  if (!value_) fail("is required");
  fail(fmt::format("must be {}{}", wanted, value_->is_null() ? ", not null" : ""));
}

std::string Parameter::path() const {
  if (parent_ == nullptr) return "params";
  if (name_.empty()) return fmt::format("{}[{}]", parent_->path(), index_);
  if (parent_->parent_ == nullptr) return std::string(name_);
  return fmt::format("{}.{}", parent_->path(), name_);
}

}  // namespace lasthit
