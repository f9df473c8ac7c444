// A monster's HP as a bar of characters.
#pragma once

#include "client/cli/table.hpp"

namespace lasthit::cli {

struct Health {
  int64 hp = 0;
  int64 max_hp = 0;
  int64 floor = 0;
  int64 shield = 0;
};

/// How many places each part of a bar takes, from left to right.
struct BarParts {
  int32 floor = 0;  ///< The HP that damage cannot take.
  int32 hp = 0;     ///< The rest of it.
  int32 shield = 0;
  int32 empty = 0;
};

/// How many of a bar's places are filled: none only at 0 HP, and all only at full HP.
int32 filled_places(int64 hp, int64 max_hp, int32 places);
/// A shield that reaches past full HP squeezes the rest.
BarParts bar_parts(const Health& health, int32 places);
Style health_style(int64 hp, int64 max_hp);
/// A bar of ten places.
Span hp_bar(const Health& health);

}  // namespace lasthit::cli
