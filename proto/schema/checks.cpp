#include "proto/schema/checks.hpp"

#include <fmt/format.h>

#include <cmath>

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

bool has_pulses(const auto& effect) { return effect.damage || effect.heal || effect.on_pulse; }

void check_effect(const auto& m) {
  require(!m.damage || !m.heal, "must have exactly one of damage and heal");
  require(!m.on_pulse || (!m.damage && !m.heal), "cannot go with damage or heal", "on_pulse");
  require(!m.times || has_pulses(m), "needs damage, heal or on_pulse", "times");
  require(!m.type || m.damage || m.absorb, "needs damage or absorb", "type");
  require(!m.permanent || !m.times, "cannot go with permanent", "times");
  require(!m.permanent || !m.absorb, "cannot go with permanent", "absorb");
  check_amounts(m);
}

void check_type(std::string_view name) {
  if (!is_spelt_as_type(name)) fail_as_not(Reason::BadValue, type_spelling);
  if (FStringView(name) == "all") throw BadMember(Reason::BadValue, R"(cannot be "all")");
}

void check_field(std::string_view name) {
  const bool is_of_data = name.starts_with(RowField::data_prefix);
  if (is_of_data) return check_text(name.substr(RowField::data_prefix.size()), name_range);
  if (!find_name(row_field_names, name))
    fail_as_not(Reason::BadValue, R"("data.NAME", )" + one_of(row_field_names, "\""));
}

void check_value(const DataValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) check_text(*text, data_text_range);
  // The request's reader gives the greatest of these in place of one that no double holds.
  if (const auto* number = std::get_if<double>(&value); number && !(std::abs(*number) < 1e308))
    fail_as_not(Reason::OutOfRange, "between -1e308 and 1e308");
}

void check_chase(const Quarry& quarry) {
  const Filter* const where = std::get_if<Filter>(&quarry);
  if (where == nullptr || !where->near) return;
  require(*where->near == Near{.radius = where->near->radius}, "may only give a radius", "near");
}

}  // namespace

void check_name(std::string_view name, const Rule& rule) {
  if (rule.form == Form::DamageType) return check_type(name);
  if (rule.form == Form::WorldName &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string_view::npos)
    fail_as_not(Reason::BadValue, "made of lower-case ASCII letters, digits, - and _");
  rule.form == Form::Field ? check_field(name) : check_text(name, rule);
}

void check_tick_rate(std::optional<double> rate) {
  if (rate > 0 && rate < 0.001)
    throw BadMember(Reason::OutOfRange, "must be 0, or 0.001 or more", "tick_rate");
}

void check(const CreateWorld& request) {
  check_tick_rate(request.tick_rate);
  if (!request.replay) return;
  require(request.from.has_value(), "needs from", "replay");
  require(!request.k && !request.flags && !request.seed && !request.record,
          "cannot go with k, flags, seed or record", "replay");
}

void check(const ImportWorld& request) {
  require(!request.at || request.replay, "needs replay", "at");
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

void check(const Data& data) {
  for (const Datum& datum : data) {
    if (datum.name.empty() || std::ssize(datum.name) > limits::name_bytes) {
      throw BadMember(datum.name.empty() ? 1 : limits::name_bytes,
                      fmt::format("has {}, but a name is 1 to {} bytes long",
                                  lasthit::quoted(datum.name), limits::name_bytes));
    }
    within(std::string_view(datum.name), [&] { check_value(datum.value); });
  }
  if (data.Num() < 2) return;
  TArray<std::string_view> names;
  for (const Datum& datum : data) names.Add(datum.name);
  names.Sort();
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end())
    throw BadMember(Reason::RepeatedParameter, "is given twice", *twice);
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
  const bool pulses = has_pulses(effect);
  if (pulses && !effect.every_ticks)
    throw BadMember(Reason::MissingParameter, "is required", "every");
  require(pulses || !effect.every_ticks, "needs damage, heal or on_pulse", "every");
  require(pulses || !effect.restart, "needs damage, heal or on_pulse", "restart");
  if (!pulses && !effect.absorb && !effect.resist && !effect.flags && !effect.armor &&
      !effect.speed_percent) {
    throw BadMember(
        Reason::MissingParameter,
        "must have one of damage, heal, on_pulse, absorb, resist, flags, armor and speed_percent");
  }
  require(!effect.permanent || !effect.lasts_ticks, "cannot go with permanent", "lasts");
  check_effect(effect);
}

void check(const ActiveEffect& effect) {
  check_effect(effect);
  const bool pulses = has_pulses(effect);
  require(pulses == (effect.every_ticks > 0) && pulses == (effect.next > 0),
          "must have every and next if it pulses, and only then");
  require(bool{effect.stacks} == (effect.max_stacks > 1) && effect.stacks <= effect.max_stacks,
          "must agree with max_stacks", "stacks");
  require(!effect.permanent || !effect.ends, "cannot go with permanent", "ends");
}

void check(const Near& near) {
  require(!near.pos || !near.id, "cannot go with id", "pos");
  require(!near.facing || near.angle, "needs angle", "facing");
  require(!near.angle || near.facing, "needs facing", "angle");
  if (near.facing == Position()) throw BadMember(Reason::BadValue, "must not be zero", "facing");
}

void check(const Query& query) {
  if (const std::optional<Near>& near = query.where.near; near && !near->pos && !near->id) {
    within("where", [] {
      within("near", [] { throw BadMember(Reason::MissingParameter, "is required", "pos"); });
    });
  }
  require(query.by != OrderBy::Distance || query.where.near, R"("distance" needs where.near)",
          "by");
}

void check(const Subscribe& request) {
  check(request.query);
  require(!request.kinds || request.delta, "needs delta: true, or events: true", "kinds");
}

void check(const Go& go) {
  require(bool{go.to} + bool{go.path} + bool{go.direction} + bool{go.chase} <= 1,
          "must have at most one of to, path, direction and chase");
  require(!go.at || go.path, "needs path", "at");
  require(!go.loop || go.path, "needs path", "loop");
  require(!go.stop_distance || go.chase, "needs chase", "stop_distance");
  require(!go.every_ticks || go.chase, "needs chase", "every");
  require(!go.offset || go.chase, "needs chase", "offset");
  if (go.to && go.to->IsEmpty()) throw BadMember(Reason::BadValue, "must have a position", "to");
  if (go.direction == Position())
    throw BadMember(Reason::BadValue, "must not be zero", "direction");
  if (go.chase) within("chase", [&] { check_chase(*go.chase); });
}

void check(const SetPath& path) {
  if (std::ranges::adjacent_find(path.points, std::not_equal_to()) == path.points.end())
    throw BadMember(Reason::BadValue, "must have two positions that differ", "points");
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
