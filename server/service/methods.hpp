// The table of methods.
#pragma once

#include <span>

#include "server/service/call.hpp"

namespace lasthit {

/// Whether a short request can take long, as a scan of the world does.
enum class Cost : uint8 { LikeItsText, Open };

struct Method {
  std::string_view name;
  Access access;
  Cost cost;
  void (*handle)(Call&);
};

std::span<const Method> methods();

}  // namespace lasthit
