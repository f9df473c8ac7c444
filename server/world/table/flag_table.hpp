// The names of the 32 flag bits: five built in, then the game's own.
#pragma once

#include <lasthit/containers/enum.hpp>
#include <lasthit/proto/monster.hpp>

namespace lasthit {

using FlagBits = uint32;

enum class Flag : uint8 { Elite = 1, Boss = 2, Flying = 4, Undead = 8, Invulnerable = 16 };
LASTHIT_FLAGS_ENUM(Flag, Elite, Boss, Flying, Undead, Invulnerable)

constexpr FlagBits bit_of(Flag flag) { return static_cast<FlagBits>(flag); }
constexpr bool has_flag(FlagBits bits, Flag flag) { return (bits & bit_of(flag)) != 0; }

class FlagTable {
 public:
  FlagTable();

  /// Gives a name the next bit, unless it has one. False if all are taken.
  bool declare(const FString& name);

  /// In the order of their bits.
  const FlagNames& names() const { return names_; }
  /// Every name must be in the table.
  FlagBits bits_of(const FlagNames& names) const;
  FlagNames names_of(FlagBits bits) const;

 private:
  FlagNames names_;
};

}  // namespace lasthit
