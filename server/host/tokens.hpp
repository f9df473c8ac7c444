// Checks a token against the server's own.
#pragma once

#include <nettle/memops.h>

#include "server/rpc/token.hpp"

namespace lasthit {

/// Its time tells nothing of a token but its length.
inline Rights rights_of(const Tokens& tokens, std::string_view given) {
  const auto matches = [given](const std::string& token) {
    return token.size() == given.size() &&
           memeql_sec(token.data(), given.data(), given.size()) != 0;
  };
  if (!tokens.is_required() || matches(tokens.main)) return Rights::Write;
  return !tokens.read.empty() && matches(tokens.read) ? Rights::Read : Rights::None;
}

}  // namespace lasthit
