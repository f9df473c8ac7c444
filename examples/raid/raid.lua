-- The rules of a raid: forty bots and their healers fight a boss among 10,000 walking monsters.
-- Clients only say who acts. Cooldowns are functions of the tick, so there are no timers to keep.
local raid = {}

local team = {horde = 0, raid = 1, boss = 2, banner = 3}
local horde_size, rings = 10000, 100 -- The horde circles the lair on so many paths.
local boss = 20000
local banner = 20001 -- The raid gathers round it, and the boss goes for it.
local boss_order = {chase = banner, every = 2}
-- Damage stops at each floor, and the boss enters its next phase.
local first_floor, next_floor = 600000, {[600000] = 300000, [300000] = 0}
local leash_length = 150
local gold = 10000
local ticks_a_turn = 6

---@param angle number
---@param radius number
---@return lasthit.Position
local function around(angle, radius) return {radius * math.cos(angle), radius * math.sin(angle)} end

---@param ring integer
local function ring_radius(ring) return 60 + 44 * math.sqrt(ring + 1) end

---@param id integer
local function role_of(id)
  return id > 10100 and "Healer" or ({"Warrior", "Rogue", "Mage", "Hunter"})[id % 4 + 1]
end

-- The start.

---@param id integer
---@return lasthit.NewMonster
local function new_horde_monster(id)
  local ring = id % rings
  local at = id * 0.618034 % 1 * 6.28 * ring_radius(ring)
  return {id = id, kind = ({"Whelp", "Cultist", "Drake"})[id % 3 + 1], max_hp = 300 + id * 37 % 700,
          respawn = 600, speed = 0.1, go = {path = "ring " .. ring, at = at, loop = true}}
end

---@param id integer
---@return lasthit.NewMonster
local function new_player(id)
  local role = role_of(id)
  local place = role == "Healer" and around(id * 0.785, 48) or around(id * 2.39996, 14 + id % 4 * 8)
  return {id = id, kind = role, max_hp = 6000, team = team.raid, respawn = 180, speed = 1,
          go = {chase = banner, offset = place}}
end

---@param ring integer
local function lay_ring(ring)
  local points, turning = {}, ring % 2 == 1 and 1 or -1
  for at = 1, 48 do points[at] = around(turning * (at - 1) * math.pi / 24, ring_radius(ring)) end
  world.path.set{name = "ring " .. ring, points = points}
end

--- Sets the stage afresh. At first the raid drags the boss too far from its lair.
function raid.begin()
  local monsters = {
    {id = banner, kind = "Banner", max_hp = 1000000, team = team.banner, speed = 0.7,
     go = {to = {{170, 0}, {0, 0}}}},
    {id = boss, kind = "Dragon", max_hp = 900000, team = team.boss, flags = "Boss", ledger = true,
     floor = first_floor, home = {0, 0}, speed = 0.7, go = boss_order},
  }
  for id = 1, horde_size do monsters[2 + id] = new_horde_monster(id) end
  for id = 10001, 10040 do table.insert(monsters, new_player(id)) end
  for id = 10101, 10108 do table.insert(monsters, new_player(id)) end
  local ids = {}
  for at, monster in ipairs(monsters) do ids[at] = monster.id end
  world.despawn{ids = ids}
  for ring = 0, rings - 1 do lay_ring(ring) end
  world.spawn{monsters = monsters}
end

-- The players.

---@param player integer
---@return lasthit.cast.params
local function spell_of(player)
  local role, turn = role_of(player), world.tick() // ticks_a_turn
  local function is_ready(cooldown) return (turn + 11 * player) % cooldown == 0 end
  local at_boss = {ids = {boss}, near = {id = player, radius = 60}}
  if role == "Healer" then
    return {count = 4, by = "deficit", heal = 120,
            where = {team = team.raid, near = {id = player, radius = 90}}}
  elseif role == "Rogue" and is_ready(5) then
    return {count = 1, where = at_boss, effect = {
      name = "Poison", damage = 25, type = "nature", every = 15, lasts = 240, max_stacks = 5}}
  elseif role == "Warrior" and is_ready(440) then
    return {count = 1, where = at_boss,
            effect = {name = "Bash", flags = "Stunned", speed_percent = -100, lasts = 60}}
  elseif role == "Mage" and is_ready(7) then
    local near = {pos = around(player + turn, math.random(100, 500)), radius = 60}
    return {count = 300, damage = 220, type = "fire", where = {team = team.horde, near = near}}
  elseif role == "Hunter" and is_ready(200) then
    return {count = 100, damage = 10000, of = "hp", pure = true,
            where = {team = team.horde, below_percent = 35}}
  end
  return {count = 1, where = at_boss, damage = math.random(60, 109),
          type = role == "Mage" and "fire" or "physical"}
end

--- One player's turn.
---@param player integer
function raid.play(player)
  if not world.get{ids = {player}}.monsters[1] then return end
  local spell = spell_of(player)
  spell.source = player
  world.cast(spell)
end

-- The boss.

---@param tick integer
function raid.on_tick(tick)
  local dragon = world.get{ids = {boss}}.monsters[1]
  if not dragon then return end
  local x, y = dragon.pos[1], dragon.pos[2]
  if x * x + y * y > leash_length * leash_length then
    world.update{monsters = {
      {id = boss, reset = true, floor = first_floor, resist = {}, go = boss_order}}}
    world.emit("leash", nil, boss)
  elseif tick % (3 * ticks_a_turn) == 0 and not dragon.granted then -- Only a stun grants a flag.
    local cone = {id = boss, radius = 55, facing = around(tick * 0.035, 1), angle = 70}
    world.cast{count = 48, damage = 1500, of = "max_hp", type = "fire", source = boss,
               where = {team = team.raid, near = cone}}
  end
end

--- No hit can come between the floor and the shield.
---@param event lasthit.Event
function raid.on_floor(event)
  local floor = next_floor[event.hp]
  world.effect.add{ids = {boss}, source = boss,
                   effect = {name = "Scales", absorb = 60000, lasts = 1200}}
  world.update{monsters = {
    {id = boss, floor = floor, resist = floor > 0 and {fire = 50} or {all = -25}}}}
  world.emit("phase", event.hp, boss)
end

--- Whole coins by share of credit; the change goes to the first who hit.
---@param credit integer[][]
local function split_loot(credit)
  local total, left, shares = 0, gold, {}
  for _, entry in ipairs(credit) do total = total + entry[2] end
  for at, entry in ipairs(credit) do
    shares[at] = {source = entry[1], hp = entry[2], gold = gold * entry[2] // total}
    left = left - shares[at].gold
  end
  shares[1].gold = shares[1].gold + left
  return shares
end

--- Death ends an order, so each of the dead gets its own again, for when it respawns.
---@param death lasthit.Death
function raid.on_death(death)
  if death.id == boss then
    world.emit("loot", {slayer = death.source, shares = split_loot(death.credit)}, boss)
  elseif death.go then
    world.update{monsters = {{id = death.id, go = death.go}}}
  end
end

return raid
