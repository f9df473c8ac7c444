// What is true of every world, however it came to be.
#pragma once

#include <string>

#include "server/engine/engine.hpp"

namespace lasthit::fuzz {

/// Small, so that monsters often enter and leave the heap.
inline constexpr int32 heap_size = 3;

void require_sound(const Engine& engine);

/// The digest, and what it leaves out.
std::string state_of(const Engine& engine);

}  // namespace lasthit::fuzz
