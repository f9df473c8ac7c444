// The world's own random numbers. The nth is SplitMix64's for the seed, so the whole state is a
// count.
#pragma once

#include <lasthit/containers/core.hpp>

namespace lasthit {

struct RandomNumbers {
  uint64 next() {
    uint64 mixed = seed + (++draws * 0x9E37'79B9'7F4A'7C15);
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58'476D'1CE4'E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D0'49BB'1331'11EB;
    return mixed ^ (mixed >> 31);
  }

  uint64 seed = 0;
  uint64 draws = 0;
};

}  // namespace lasthit
