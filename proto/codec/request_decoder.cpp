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

FString read_name(const Parameter& p) { return p.name(); }

int32 read_period(const Parameter& p) {
  return static_cast<int32>(p.integer(1, limits::period_ticks));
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

FlagNames read_flags_up_to(const Parameter& p, int32 most) {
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

FlagNames read_flags(const Parameter& p) { return read_flags_up_to(p, limits::list_items); }

// Queries.

OrderBy read_order(const Parameter& p) {
  const auto* found = std::ranges::find(order_names, p.text());
  if (found == order_names.end()) p.fail(R"(must be "hp", "percent", "deficit" or "distance")");
  return static_cast<OrderBy>(found - order_names.begin());
}

Near read_near(const Parameter& p) {
  const auto [pos, radius] = p.members("pos", "radius");
  Near near{read_position(pos)};
  if (radius) near.radius = radius.number();
  if (near.radius && *near.radius < 0) radius.fail("must be 0 or more");
  return near;
}

template <typename T>
TArray<T> read_one_or_many(const Parameter& p, T (*read)(const Parameter&)) {
  return p.is_array() ? p.list(read, limits::where_items) : TArray<T>{read(p)};
}

Filter read_filter(const Parameter& p) {
  const auto [kind, team, ids, not_ids, flags, not_flags, near, injured, below_percent] = p.members(
      "kind", "team", "ids", "not_ids", "flags", "not_flags", "near", "injured", "below_percent");
  Filter where{.near = if_given(near, read_near), .injured = if_given(injured, read_switch)};
  if (kind) where.kind = read_one_or_many(kind, read_name);
  if (team) where.team = read_one_or_many(team, read_team);
  if (ids) where.ids = ids.list(read_id, limits::where_items);
  if (not_ids) where.not_ids = not_ids.list(read_id, limits::where_items);
  if (flags) where.flags = read_flags_up_to(flags, limits::where_items);
  if (not_flags) where.not_flags = read_flags_up_to(not_flags, limits::where_items);
  if (below_percent) where.below_percent = static_cast<int32>(below_percent.integer(1, 100));
  return where;
}

Query read_query(const Parameter& count, const Parameter& by, const Parameter& reverse,
                 const Parameter& where) {
  Query query{.reverse = read_switch(reverse)};
  if (count) query.count = read_count(count);
  if (by) query.by = read_order(by);
  if (where) query.where = read_filter(where);
  if (query.by == OrderBy::Distance && !query.where.near) by.fail(R"("distance" needs where.near)");
  return query;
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

MonsterUpdate read_update(const Parameter& p) {
  const auto [id, kind, hp, max_hp, team, pos, flags, add_flags, remove_flags, respawn] = p.members(
      "id", "kind", "hp", "max_hp", "team", "pos", "flags", "add_flags", "remove_flags", "respawn");
  return {.id = read_id(id),
          .kind = if_given(kind, read_name),
          .hp = if_given(hp, read_hp),
          .max_hp = if_given(max_hp, read_hp),
          .team = if_given(team, read_team),
          .pos = if_given(pos, read_position),
          .flags = if_given(flags, read_flags),
          .add_flags = if_given(add_flags, read_flags),
          .remove_flags = if_given(remove_flags, read_flags),
          .respawn_ticks = if_given(respawn, read_respawn)};
}

Placement read_placement(const Parameter& p) {
  const auto [id, x, y, z] = p.tuple(3, "[id, x, y] or [id, x, y, z]", "id", "x", "y", "z");
  return {read_id(id), read_coordinates(x, y, z)};
}

Effect read_effect(const Parameter& p) {
  const auto [name, damage, heal, every, times, restart] =
      p.members("name", "damage", "heal", "every", "times", "restart");
  if (bool{damage} == bool{heal}) p.fail("must have exactly one of damage and heal");
  return {.name = read_name(name),
          .damage = if_given(damage, read_amount),
          .heal = if_given(heal, read_amount),
          .every_ticks = read_period(every),
          .times = if_given(times, read_period),
          .restart = read_switch(restart)};
}

[[gnu::noinline]] Hit read_hit(const Parameter& p) {
  const auto [id, amount, source] =
      p.tuple(2, "[id, amount] or [id, amount, source]", "id", "amount", "source");
  return {read_id(id), read_amount(amount), if_given(source, read_id)};
}

// Requests.

void read(const Parameter& params, Is<Ping, Info, Heap, Digest, Save> auto& /*request*/) {
  params.members();
}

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

[[gnu::flatten]] void read(const Parameter& params, Is<Damage, Heal> auto& request) {
  const auto [hits, id, amount, source, detail] =
      params.members("hits", "id", "amount", "source", "detail");
  if (id || amount) {
    if (hits) hits.fail("cannot go with id or amount");
    request.hits.Add({read_id(id), read_amount(amount)});
  } else {
    if (!hits) hits.fail("is required, or else id and amount");
    request.hits = hits.list([](const Parameter& hit) {
      const auto pair = hit.plain_pair(limits::id, limits::hp);
      return pair ? Hit{pair->first, static_cast<Hp>(pair->second)} : read_hit(hit);
    });
  }
  request.source = if_given(source, read_id);
  request.detail = read_switch(detail);
}

void read(const Parameter& params, Update& request) {
  const auto [monsters] = params.members("monsters");
  request.monsters = monsters.list(read_update);
}

void read(const Parameter& params, Move& request) {
  const auto [moves] = params.members("moves");
  request.moves = moves.list(read_placement);
}

void read(const Parameter& params, AnyLowest& request) {
  const auto [count, by, reverse, where, full] =
      params.members("count", "by", "reverse", "where", "full");
  Query query = read_query(count, by, reverse, where);
  if (read_switch(full)) {
    request = LowestFull{MoveTemp(query)};
  } else {
    request = Lowest{MoveTemp(query)};
  }
}

void read(const Parameter& params, Cast& request) {
  const auto [count, by, reverse, where, damage, heal, effect, source] =
      params.members("count", "by", "reverse", "where", "damage", "heal", "effect", "source");
  if (!count) count.fail("is required");
  request = {.query = read_query(count, by, reverse, where),
             .damage = if_given(damage, read_amount),
             .heal = if_given(heal, read_amount),
             .effect = if_given(effect, read_effect),
             .source = if_given(source, read_id)};
  if (bool{damage} + bool{heal} + bool{effect} != 1) {
    params.fail("must have exactly one of damage, heal and effect");
  }
}

void read(const Parameter& params, Deaths& request) {
  const auto [after, count] = params.members("after", "count");
  if (after) request.after = read_id(after);
  if (count) request.count = read_count(count);
}

void read(const Parameter& params, AddEffect& request) {
  const auto [ids, effect, source] = params.members("ids", "effect", "source");
  request = {ids.list(read_id), read_effect(effect), if_given(source, read_id)};
}

void read(const Parameter& params, RemoveEffect& request) {
  const auto [ids, name, source] = params.members("ids", "name", "source");
  request = {ids.list(read_id), read_name(name), if_given(source, read_id)};
}

void read(const Parameter& params, ListEffects& request) {
  const auto [id] = params.members("id");
  request.id = read_id(id);
}

void read(const Parameter& params, AnySubscribe& request) {
  const auto [count, by, reverse, where, deaths, after] =
      params.members("count", "by", "reverse", "where", "deaths", "after");
  if (read_switch(deaths)) {
    for (const Parameter* part : {&count, &by, &reverse, &where}) {
      if (*part) part->fail("cannot go with deaths");
    }
    request = SubscribeDeaths{if_given(after, read_id)};
  } else {
    if (after) after.fail("needs deaths: true");
    request = Subscribe{read_query(count, by, reverse, where)};
  }
}

void read(const Parameter& params, Unsubscribe& request) {
  const auto [subscription] = params.members("subscription");
  request.subscription = read_id(subscription);
}

}  // namespace

template <typename Request>
Request RequestLine::decode(const FlagNames& flags, RequestGuards& guards) const {
  const Parameter::Context context{&flags, &guards};
  Request request;
  read(Parameter(state_->params, context), request);
  return request;
}

#define LASTHIT_DECODE(Request) \
  template Request RequestLine::decode(const FlagNames&, RequestGuards&) const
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
LASTHIT_DECODE(Digest);
LASTHIT_DECODE(Save);
LASTHIT_DECODE(Update);
LASTHIT_DECODE(Move);
LASTHIT_DECODE(Deaths);
LASTHIT_DECODE(AddEffect);
LASTHIT_DECODE(RemoveEffect);
LASTHIT_DECODE(ListEffects);
LASTHIT_DECODE(AnySubscribe);
LASTHIT_DECODE(Unsubscribe);

}  // namespace lasthit
