// What the user has said about a roster.
#pragma once

#include <lasthit/proto/monster.hpp>

#include "client/cli/roster/columns.hpp"
#include "client/cli/roster/numbers.hpp"

namespace lasthit::cli::roster {

struct ReadOptions {
  Choices columns;
  std::optional<DecimalMark> decimal;
  std::string encoding = "UTF-8";     ///< Of a file with no byte-order mark.
  std::optional<int32> first_row;     ///< The line of a table's first monster.
  std::optional<bool> skip_comments;  ///< For a row that may be a comment or a monster.
  bool skip_without_hp = false;
  std::optional<FlagNames> known_flags;  ///< Without them, any name passes.
};

}  // namespace lasthit::cli::roster
