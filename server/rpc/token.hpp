// The secrets that a client must show, and what each allows.
#pragma once

#include <lasthit/containers/core.hpp>
#include <string>
#include <string_view>

namespace lasthit {

enum class Rights : uint8 { None, Ticket, Read, Write };

/// An empty one is not set. There is a `read` token only beside a `main` one.
struct Tokens {
  std::string main;
  std::string read;

  bool is_required() const { return !main.empty(); }
};

}  // namespace lasthit
