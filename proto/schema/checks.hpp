// The rules that a description cannot state, which are mostly between members. Each throws
// BadMember.
#pragma once

#include "proto/schema/bad_member.hpp"

namespace lasthit {

void check(const auto& /*message*/) {}

/// Any text, by its form or else by its length.
void check_name(std::string_view name, const Rule& rule);
/// A type, or `all`.
void check_resist_name(std::string_view name);
void check(const Resistances& resist);
void check(const Data& data);

void check(const Is<Monster, NewMonster> auto& m) {
  if (m.hp > m.max_hp)
    throw BadMember(Reason::ConflictingParameters, "must not be above max_hp", "hp");
}

/// For an amount that goes with `of`.
void check_share(std::optional<Hp> amount);
void check(const Damage& damage);
void check(const Heal& heal);

void check(const Effect& effect);
void check(const ActiveEffect& effect);
void check(const Near& near);
void check(const Query& query);
void check(const Is<Lowest, LowestFull> auto& m) { check(m.query); }
void check(const Subscribe& request);
void check(const Go& go);
void check(const SetPath& path);
void check(const Cast& cast);

void check_tick_rate(std::optional<double> rate);
inline void check(const SetWorld& request) { check_tick_rate(request.tick_rate); }
void check(const CreateWorld& request);
void check(const ImportWorld& request);

}  // namespace lasthit
