// A monster's fields as people read them.
#pragma once

#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/monster.hpp>
#include <string>

namespace lasthit::cli {

/// `10,-4,0`.
std::string position_text(const Position& pos);
/// `Elite | Flying | +Stunned`, where the last is granted by an effect.
std::string flags_text(FlagNames flags, const FlagNames& granted = {});
/// `all=10,fire=50`.
std::string resist_text(const Resistances& resist, std::string_view between = ",");
/// `, shields absorbed 30`, or nothing for 0.
std::string absorbed_text(Hp absorbed);
/// `7: 60, others: 40`. Past `most` entries it only counts.
std::string credit_text(const TArray<Credit>& credit, int32 most = limits::credit_sources + 1);

}  // namespace lasthit::cli
