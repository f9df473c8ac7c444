#include "proto/schema/checks.hpp"

#include <fmt/format.h>

#include "proto/schema/parts.hpp"

namespace lasthit {
namespace {

constexpr const char* type_spelling = "1 to 32 ASCII letters, digits, _ or .";

bool is_spelt_as_type(std::string_view name) {
  const auto is_allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '.';
  };
  return !name.empty() && std::ssize(name) <= limits::type_bytes &&
         std::ranges::all_of(name, is_allowed);
}

void require(bool holds, const char* problem, std::string_view name = {}) {
  if (!holds) throw BadMember(problem, name);
}

/// What a cast, an effect and a running effect have in common.
void check_amounts(const auto& m) {
  require(!m.of || m.damage || m.heal, "needs damage or heal", "of");
  check_share(m.of, m.damage, "damage");
  check_share(m.of, m.heal, "heal");
}

void check_effect(const auto& m) {
  require(!m.damage || !m.heal, "must have exactly one of damage and heal");
  require(!m.times || m.damage || m.heal, "needs damage or heal", "times");
  require(!m.type || m.damage || m.absorb, "needs damage or absorb", "type");
  check_amounts(m);
}

}  // namespace

void check_type(std::string_view name) {
  if (!is_spelt_as_type(name)) fail_as_not(type_spelling);
  require(FStringView(name) != "all", R"(cannot be "all")");
}

void check_resist_name(std::string_view name) {
  if (is_spelt_as_type(name)) return;
  throw BadMember(fmt::format("has {}, but a type is {}", lasthit::quoted(name), type_spelling));
}

void check(const Resistances& resist) {
  if (resist.Num() > limits::resist_members) {
    throw BadMember(fmt::format("must have at most {} members", limits::resist_members));
  }
  for (const Resistance& member : resist) {
    check_resist_name(member.type);
    within(member.type, [&] { check_number(member.percent, resistance_range); });
    require(&member == &*std::ranges::find(resist, member.type, &Resistance::type),
            "is given twice", member.type);
  }
}

void check_share(std::optional<ShareOf> of, std::optional<Hp> amount, std::string_view name) {
  require(!of || amount <= limits::whole_share,
          "must be 10000 or less with of, as it is in hundredths of a percent", name);
}

void check(const Effect& effect) {
  require(effect.damage || effect.heal || effect.absorb || effect.resist || effect.flags,
          "must have one of damage, heal, absorb, resist and flags");
  check_effect(effect);
}

void check(const ActiveEffect& effect) {
  check_effect(effect);
  const bool pulses = effect.damage || effect.heal;
  require(pulses == (effect.every_ticks > 0) && pulses == (effect.next > 0),
          "must have every and next if it pulses, and only then");
  require(bool{effect.stacks} == (effect.max_stacks > 1) && effect.stacks <= effect.max_stacks,
          "must agree with max_stacks", "stacks");
}

void check(const Near& near) {
  require(!near.facing || near.angle, "needs angle", "facing");
  require(!near.angle || near.facing, "needs facing", "angle");
  require(near.facing != Position(), "must not be zero", "facing");
}

void check(const Query& query) {
  require(query.by != OrderBy::Distance || query.where.near, R"("distance" needs where.near)",
          "by");
}

void check(const Cast& cast) {
  check(cast.query);
  require(bool{cast.damage} + bool{cast.heal} + bool{cast.effect} == 1,
          "must have exactly one of damage, heal and effect");
  require(!cast.type || cast.damage, "needs damage", "type");
  check_amounts(cast);
}

}  // namespace lasthit
