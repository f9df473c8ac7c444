#include "client/cli/refusal.hpp"

#include <fmt/format.h>

#include "client/cli/console.hpp"
#include "client/cli/text.hpp"
#include "proto/schema/validate.hpp"

namespace lasthit::cli {
namespace {

template <typename Item>
RpcError about_item(const RpcError& error, const TArray<Item>& items, Console& console) {
  const int32* const index =
      error.path().Num() > 1 ? std::get_if<int32>(&error.path()[1]) : nullptr;
  if (index == nullptr || !items.IsValidIndex(*index)) return error;
  const Item& item = items[*index];
  if constexpr (Is<Item, NewMonster>) {
    if (error.reason() == Reason::IdTaken && item.id) {
      return error.with_message(fmt::format("id {} is taken", *item.id));
    }
  }
  if (error.code() != ErrorCode::BadParameter) return error;
  try {
    const FlagNames flags = console.call(Info{}).flags;
    Validator(flags).validate(item);
  } catch (const RpcError& own) {
    if (own.reason() == error.reason()) return error.with_message(own.what());
  }
  return error;
}

}  // namespace

RpcError as_typed(const RpcError& error, detail::Requests::Pointer request, Console& console) {
  const auto reword = [&]<typename Request>(const Request* typed) {
    if constexpr (Is<Request, Damage, Heal>) {
      return about_item(error, typed->hits, console);
    } else if constexpr (Is<Request, Spawn, Update>) {
      return about_item(error, typed->monsters, console);
    } else if constexpr (Is<Request, Move>) {
      return about_item(error, typed->moves, console);
    } else {
      return error;
    }
  };
  return std::visit(reword, request);
}

std::string describe_refusal(const RpcError& error) {
  return fmt::format("{} (error {}, {})", error.what(), static_cast<int>(error.code()),
                     name_of(error.reason()));
}

void warn_of_refusal(const RpcError& error) {
  Console::warn(describe_refusal(error));
  for (const FString& line : lines_of(error.traceback().value_or(""))) Console::warn("  " + line);
}

}  // namespace lasthit::cli
