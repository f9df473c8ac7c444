// What kind of method a request is.
#pragma once

#include "proto/schema/parts.hpp"

namespace lasthit {

enum class Access : uint8 {
  Status,  ///< Works even when storage has failed.
  Read,
  Connection,  ///< Changes only its own connection.
  Write,
  Directory,  ///< Of the server's worlds or tickets, which its directory keeps.
  DirectoryWrite,
};

constexpr bool takes_once(Access access) {
  return access == Access::Write || access == Access::DirectoryWrite;
}

struct About {
  Access access;
  const char* summary;
  /// A write's type of journal record, which it keeps for good. The next free one is 24.
  uint8 record = 0;
};

/// Each request has its own, beside its description.
template <typename Request>
inline constexpr About about = Request::lacks_an_about;

constexpr void describe_tick(auto& m, auto& field) {
  field({"tick", 1}, m.tick, {}, "The tick now");
}

}  // namespace lasthit
