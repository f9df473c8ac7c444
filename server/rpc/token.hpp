// The secrets that a client must show, and what each allows.
#pragma once

#include <nettle/memops.h>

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
  /// Its time tells nothing of a token but its length.
  Rights rights_of(std::string_view given) const {
    const auto matches = [given](const std::string& token) {
      return token.size() == given.size() &&
             memeql_sec(token.data(), given.data(), given.size()) != 0;
    };
    if (!is_required() || matches(main)) return Rights::Write;
    return !read.empty() && matches(read) ? Rights::Read : Rights::None;
  }
};

}  // namespace lasthit
