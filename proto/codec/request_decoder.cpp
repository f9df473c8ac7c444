// Each method's parameters, with their ranges and the rules between them.
#include <cmath>

#include "proto/codec/parameter.hpp"
#include "proto/codec/request_state.hpp"

namespace lasthit {
namespace {

// Values.

Id read_id(const Parameter& p) { return static_cast<Id>(p.integer(0, limits::id)); }
Hp read_hp(const Parameter& p) { return p.integer(1, limits::hp); }
Hp read_amount(const Parameter& p) { return p.integer(0, limits::hp); }
Team read_team(const Parameter& p) { return static_cast<Team>(p.integer(0, limits::team)); }
int32 read_count(const Parameter& p) { return static_cast<int32>(p.integer(1, limits::count)); }
bool read_switch(const Parameter& p) { return p && p.boolean(); }

int32 read_respawn(const Parameter& p) {
  return static_cast<int32>(p.integer(0, limits::period_ticks));
}

template <typename Read>
auto if_given(const Parameter& p, Read read) {
  return p ? std::optional(read(p)) : std::nullopt;
}

FString read_name(const Parameter& p) {
  const std::string_view name = p.text();
  if (name.empty() || name.size() > limits::name_bytes) p.fail("must be 1 to 64 bytes long");
  return name;
}

float read_coordinate(const Parameter& p) {
  const double value = p.number();
  if (std::abs(value) > limits::coordinate) p.fail("must be between -1e9 and 1e9");
  return static_cast<float>(value) + 0.0F;  // The sum turns -0 into 0.
}

Position read_coordinates(const Parameter& x, const Parameter& y, const Parameter& z) {
  return {read_coordinate(x), read_coordinate(y), z ? read_coordinate(z) : 0};
}

Position read_position(const Parameter& p) {
  const auto [x, y, z] = p.tuple(2, "[x, y] or [x, y, z]", "x", "y", "z");
  return read_coordinates(x, y, z);
}

/// Adds one flag's name to a list, in its declared spelling. "None" adds nothing.
void add_flag(const Parameter& p, std::string_view text, FlagNames& names) {
  const FString name = FString(text).TrimStartAndEnd();
  if (const FString* known = p.known_flags().FindByKey(name)) {
    names.AddUnique(*known);
  } else if (name != "None") {
    p.fail("has the unknown flag " + quoted(name) + "; the flags are " +
           *FString::Join(p.known_flags(), ", "));
  }
}

FlagNames read_flags(const Parameter& p, int32 most = limits::list_items) {
  FlagNames names;
  if (p.is_array()) {
    p.list([&](const Parameter& item) { return add_flag(item, item.text(), names), 0; }, most);
    return names;
  }
  const std::string_view text = p.text();
  if (text.find_first_not_of(' ') == std::string_view::npos) return names;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("|,", start), text.size());
    add_flag(p, text.substr(start, end - start), names);
    start = end + 1;
  }
  return names;
}

// Parts.

NewMonster read_new_monster(const Parameter& p) {
  const auto [id, kind, hp, max_hp, team, pos, flags, respawn] =
      p.members("id", "kind", "hp", "max_hp", "team", "pos", "flags", "respawn");
  NewMonster monster{
      .id = if_given(id, read_id), .hp = if_given(hp, read_hp), .max_hp = read_hp(max_hp)};
  if (monster.hp > monster.max_hp) hp.fail("must not be above max_hp");
  if (kind) monster.kind = read_name(kind);
  if (team) monster.team = read_team(team);
  if (pos) monster.pos = read_position(pos);
  if (flags) monster.flags = read_flags(flags);
  if (respawn) monster.respawn_ticks = read_respawn(respawn);
  return monster;
}

Hit read_hit(const Parameter& p) {
  const auto [id, amount, source] =
      p.tuple(2, "[id, amount] or [id, amount, source]", "id", "amount", "source");
  return {read_id(id), read_amount(amount), if_given(source, read_id)};
}

// Requests.

void read(const Parameter& params, Is<Ping, Info, Heap> auto& /*request*/) { params.members(); }

void read(const Parameter& params, Step& request) {
  const auto [ticks] = params.members("ticks");
  if (ticks) request.ticks = static_cast<int32>(ticks.integer(1, limits::step_ticks));
}

void read(const Parameter& params, Spawn& request) {
  const auto [monsters] = params.members("monsters");
  request.monsters = monsters.list(read_new_monster);
}

void read(const Parameter& params, Is<Despawn, Get> auto& request) {
  const auto [ids] = params.members("ids");
  request.ids = ids.list(read_id);
}

void read(const Parameter& params, List& request) {
  const auto [after, count, waiting] = params.members("after", "count", "waiting");
  request.after = if_given(after, read_id);
  if (count) request.count = read_count(count);
  request.waiting = read_switch(waiting);
}

void read(const Parameter& params, Is<Damage, Heal> auto& request) {
  const auto [hits, id, amount, source, detail] =
      params.members("hits", "id", "amount", "source", "detail");
  if (id || amount) {
    if (hits) hits.fail("cannot go with id or amount");
    request.hits.Add({read_id(id), read_amount(amount)});
  } else {
    if (!hits) hits.fail("is required, or else id and amount");
    request.hits = hits.list([](const Parameter& hit) { return read_hit(hit); });
  }
  request.source = if_given(source, read_id);
  request.detail = read_switch(detail);
}

void read(const Parameter& params, AnyLowest& request) {
  const auto [count, full] = params.members("count", "full");
  Query query;
  if (count) query.count = read_count(count);
  if (read_switch(full)) {
    request = LowestFull{query};
  } else {
    request = Lowest{query};
  }
}

void read(const Parameter& params, Cast& request) {
  const auto [count, damage, heal, source] = params.members("count", "damage", "heal", "source");
  request.query.count = read_count(count);
  request.damage = if_given(damage, read_amount);
  request.heal = if_given(heal, read_amount);
  request.source = if_given(source, read_id);
  if (request.damage.has_value() == request.heal.has_value()) {
    params.fail("must have exactly one of damage and heal");
  }
}

}  // namespace

template <typename Request>
Request RequestLine::decode(const FlagNames& flags, Guards& guards) const {
  const Parameter::Context context{&flags, &guards};
  Request request;
  read(Parameter(state_->params, context), request);
  return request;
}

#define LASTHIT_DECODE(Request) \
  template Request RequestLine::decode(const FlagNames&, Guards&) const
LASTHIT_DECODE(Ping);
LASTHIT_DECODE(Info);
LASTHIT_DECODE(Step);
LASTHIT_DECODE(Spawn);
LASTHIT_DECODE(Despawn);
LASTHIT_DECODE(Get);
LASTHIT_DECODE(List);
LASTHIT_DECODE(Damage);
LASTHIT_DECODE(Heal);
LASTHIT_DECODE(AnyLowest);
LASTHIT_DECODE(Cast);
LASTHIT_DECODE(Heap);

}  // namespace lasthit
