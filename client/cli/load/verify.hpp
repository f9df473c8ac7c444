// The two walks through the server's world: to find targets before a run, and to check the ranking
// after it.
#pragma once

#include <lasthit/client.hpp>

namespace lasthit::cli::load {

struct Population {
  TArray<Row> monsters;  ///< The living. Never empty.
  Position least;        ///< With `most`, the corners of the box that holds them.
  Position most;
};

/// Throws if nobody lives.
Population list_population(Client& client, const Guards& guards);

enum class Verdict : uint8 { Agrees, Differs, Undecided };
inline constexpr std::array<std::string_view, 3> verdict_names{"agrees", "differs", "undecided"};

struct Verification {
  Verdict verdict = Verdict::Undecided;
  std::string detail;
};

/// Checks `lowest` against a sort of `list`. It changes nothing, and the clock may run.
Verification verify(Client& client, const Guards& guards);

}  // namespace lasthit::cli::load
