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

/// For a rule between members.
void require(bool holds, const char* problem, std::string_view name = {}) {
  if (!holds) throw BadMember(Reason::ConflictingParameters, problem, name);
}

void check_shares(const TArray<Hit>& hits) {
  within("hits", [&] {
    for (int32 index = 0; index < hits.Num(); ++index) {
      within(index,
             [&] { within(TupleItem{"amount", 1}, [&] { check_share(hits[index].amount); }); });
    }
  });
}

/// What a cast, an effect and a running effect have in common.
void check_amounts(const auto& m) {
  require(!m.of || m.damage || m.heal, "needs damage or heal", "of");
  if (!m.of) return;
  within("damage", [&] { check_share(m.damage); });
  within("heal", [&] { check_share(m.heal); });
}

void check_effect(const auto& m) {
  require(!m.damage || !m.heal, "must have exactly one of damage and heal");
  require(!m.times || m.damage || m.heal, "needs damage or heal", "times");
  require(!m.type || m.damage || m.absorb, "needs damage or absorb", "type");
  check_amounts(m);
}

}  // namespace

void check_type(std::string_view name) {
  if (!is_spelt_as_type(name)) fail_as_not(Reason::BadValue, type_spelling);
  if (FStringView(name) == "all") throw BadMember(Reason::BadValue, R"(cannot be "all")");
}

void check_resist_name(std::string_view name) {
  if (is_spelt_as_type(name)) return;
  throw BadMember(Reason::BadValue,
                  fmt::format("has {}, but a type is {}", lasthit::quoted(name), type_spelling));
}

void check(const Resistances& resist) {
  if (resist.Num() > limits::resist_members) {
    throw BadMember(limits::resist_members,
                    fmt::format("must have at most {} members", limits::resist_members));
  }
  for (const Resistance& member : resist) {
    check_resist_name(member.type);
    within(member.type, [&] { check_number(member.percent, resistance_range); });
    if (&member != &*std::ranges::find(resist, member.type, &Resistance::type))
      throw BadMember(Reason::RepeatedParameter, "is given twice", member.type);
  }
}

void check_share(std::optional<Hp> amount) {
  if (amount <= limits::whole_share) return;
  throw BadMember(limits::whole_share,
                  "must be 10000 or less with of, as it is in hundredths of a percent");
}

void check(const Damage& damage) {
  require(!damage.pure || !damage.type, "cannot go with pure", "type");
  if (damage.of) check_shares(damage.hits);
}

void check(const Heal& heal) {
  if (heal.of) check_shares(heal.hits);
}

void check(const Effect& effect) {
  const bool pulses = effect.damage || effect.heal;
  if (pulses && !effect.every_ticks)
    throw BadMember(Reason::MissingParameter, "is required", "every");
  require(pulses || !effect.every_ticks, "needs damage or heal", "every");
  require(pulses || !effect.restart, "needs damage or heal", "restart");
  if (!effect.damage && !effect.heal && !effect.absorb && !effect.resist && !effect.flags) {
    throw BadMember(Reason::MissingParameter,
                    "must have one of damage, heal, absorb, resist and flags");
  }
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
  if (!near.pos && !near.id) throw BadMember(Reason::MissingParameter, "is required", "pos");
  require(!near.pos || !near.id, "cannot go with id", "pos");
  require(!near.facing || near.angle, "needs angle", "facing");
  require(!near.angle || near.facing, "needs facing", "angle");
  if (near.facing == Position()) throw BadMember(Reason::BadValue, "must not be zero", "facing");
}

void check(const Query& query) {
  require(query.by != OrderBy::Distance || query.where.near, R"("distance" needs where.near)",
          "by");
}

void check(const Cast& cast) {
  check(cast.query);
  if (const int given = bool{cast.damage} + bool{cast.heal} + bool{cast.effect}; given != 1) {
    throw BadMember(given == 0 ? Reason::MissingParameter : Reason::ConflictingParameters,
                    "must have exactly one of damage, heal and effect");
  }
  require(!cast.type || cast.damage, "needs damage", "type");
  require(!cast.pure || cast.damage, "needs damage", "pure");
  require(!cast.pure || !cast.type, "cannot go with pure", "type");
  check_amounts(cast);
}

}  // namespace lasthit
