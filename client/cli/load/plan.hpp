// What a load run is asked to do.
#pragma once

#include <array>
#include <chrono>
#include <lasthit/client/address.hpp>
#include <lasthit/containers/string.hpp>
#include <lasthit/proto/messages.hpp>
#include <optional>
#include <span>

namespace lasthit::cli::load {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

enum class Pattern : uint8 { Uniform, Focus, Area, Execute, Mixed, Zone, Horde };
inline constexpr std::array<std::string_view, 7> pattern_names{
    "uniform", "focus", "area", "execute", "mixed", "zone", "horde"};
constexpr std::span<const std::string_view> names_of(Pattern /*any*/) { return pattern_names; }

struct Plan {
  Address server;
  std::string token;  ///< Empty for none.
  std::optional<FString> epoch;
  Pattern pattern = Pattern::Uniform;
  std::optional<int64> hits_per_second;  ///< As fast as the server answers, if absent.
  int32 batch = 100;
  int32 connections = 4;
  int32 subscribers = 0;
  double duration_seconds = 10;
  uint64 seed = 1;
  int32 players = 100;  ///< Of the zone pattern.
  /// The connections take these in turn. With none, they stay in the default one.
  TArray<std::string> worlds;
  /// What a subscriber watches, by its number.
  Subscribe (*subscription)(const Plan&, int32) = [](const Plan&, int32) { return Subscribe(); };
};

}  // namespace lasthit::cli::load
