// What a program can know of a refusal, which is all but its wording.
#pragma once

#include <lasthit/proto/error.hpp>

namespace lasthit::test {

/// Its reason, path and limit, as in "out_of_range/hits/1/1 0".
inline std::string cause_of(const RpcError& error) {
  std::string cause(name_of(error.reason()));
  for (const auto& step : error.path()) {
    const int32* const index = std::get_if<int32>(&step);
    cause +=
        "/" + (index != nullptr ? std::to_string(*index) : std::string(std::get<FString>(step)));
  }
  return error.limit() ? cause + " " + std::to_string(*error.limit()) : cause;
}

std::string cause_of(std::invocable auto action) try {
  action();
  return "no refusal";
} catch (const RpcError& error) {
  return cause_of(error);
}

}  // namespace lasthit::test
