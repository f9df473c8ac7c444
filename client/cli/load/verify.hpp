// Checks the server's ranking after a run.
#pragma once

#include <lasthit/client/streams.hpp>

#include "client/cli/console.hpp"

namespace lasthit::cli::load {

enum class Verdict : uint8 { Agrees, Differs, Undecided };
inline constexpr std::array<std::string_view, 3> verdict_names{"agrees", "differs", "undecided"};

struct Verification {
  Verdict verdict = Verdict::Undecided;
  std::string detail;
};

/// Whether the view has the answer's rows, and its motion gives their `pos`, which it lacks.
bool shows(const LiveView& view, LowestResult answer);

/// Checks `lowest` against a sort of `list`. It changes nothing, and the clock may run.
Verification verify(Console& console);

}  // namespace lasthit::cli::load
