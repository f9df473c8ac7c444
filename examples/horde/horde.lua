-- All the rules of a co-op tower defence. Heroes, towers and the gate are monsters too, and each
-- acts through an effect whose pulses call a function here. So the world holds every timer.
local game = {}

local team = {creeps = 0, heroes = 1, buildings = 2}
local seats, gate, first_plot, plots = 4, 5, 100, 30 -- A hero's id is its player's.
local side, sight, range, ticks_a_wave = 200, 30, 20, 400
local lane = {{0, 10}, {190, 10}, {190, 55}, {10, 55}, {10, 100}, {190, 100}, {190, 145},
              {10, 145}, {10, 190}, {200, 190}}
local lane_length = 1100
local everyone = 10000

local creeps = {
  Grunt    = {odds = 27, hp = 400, armor = 10,  speed = 0.6,  gold = 1},
  Knight   = {odds = 8,  hp = 900, armor = 150, speed = 0.4,  gold = 3},
  Bomber   = {odds = 4,  hp = 200, armor = 0,   speed = 0.7,  gold = 2},
  Splitter = {odds = 4,  hp = 500, armor = 25,  speed = 0.5,  gold = 2},
  Half     = {odds = 0,  hp = 150, armor = 0,   speed = 0.8,  gold = 1},
  Healer   = {odds = 1,  hp = 350, armor = 5,   speed = 0.5,  gold = 4},
  Chaser   = {odds = 6,  hp = 300, armor = 20,  speed = 0.35, gold = 2},
}
local deck = {}
for kind, creep in pairs(creeps) do
  for _ = 1, creep.odds do table.insert(deck, kind) end
end

local guns = {
  Arrow  = {price = 20, cooldown = 8,  damage = 120, about = "Shoots fast"},
  Cannon = {price = 45, cooldown = 30, damage = 150, about = "Hits a crowd"},
  Frost  = {price = 25, cooldown = 20, damage = 40,  about = "Slows a crowd"},
  Tesla  = {price = 50, cooldown = 25, damage = 200, about = "Jumps four times"},
  Reaper = {price = 30, cooldown = 15, damage = 100, about = "Ends the weak, for gold"},
}
local gun_names = {"Arrow", "Cannon", "Frost", "Tesla", "Reaper"}
local aims = { -- Plots take these in turn.
  {name = "the first", by = "remaining"},
  {name = "the weakest", by = "hp"},
  {name = "the strongest", by = "hp", reverse = true},
  {name = "the nearest", by = "distance"},
}

---@param query lasthit.lowest.params
---@return lasthit.ViewRow?
local function first(query)
  query.count = 1
  return world.lowest(query).monsters[1]
end

---@param pos lasthit.Position
---@param radius number
---@param spared? integer[]
---@return lasthit.Filter
local function creeps_near(pos, radius, spared)
  return {team = team.creeps, near = {pos = pos, radius = radius}, not_ids = spared}
end

---@param name string
---@return integer
local function get(name) return world.data.get{names = {name}}.data[name] end

---@param name string
---@param amount integer
local function add(name, amount) world.data.set{data = {[name] = get(name) + amount}} end

--- From now on, the monster's timer calls the function of that name with (id, source).
---@param id integer
---@param name string
---@param every integer
---@param source? integer
local function start_timer(id, name, every, source)
  world.effect.add{ids = {id}, source = source,
                   effect = {name = name, on_pulse = name, every = every}}
end

---@param distance number
---@return number x, number y
local function along_lane(distance)
  for at = 2, #lane do
    local from, to = lane[at - 1], lane[at]
    local dx, dy = to[1] - from[1], to[2] - from[2]
    local length = math.sqrt(dx * dx + dy * dy)
    if distance <= length then
      return from[1] + dx * distance / length, from[2] + dy * distance / length
    end
    distance = distance - length
  end
  error("that is beyond the lane's end")
end

-- The start.

function game.begin()
  world.path.set{name = "lane", points = lane}
  world.data.set{data = {lives = 50, wave = 1}}
  world.spawn{monsters = {
    {id = gate, kind = "Gate", team = team.buildings, max_hp = 1, pos = lane[1]}}}
  start_timer(gate, "release", 1)
  for plot = 0, plots - 1 do
    local x, y = along_lane((plot + 0.5) * lane_length / plots)
    world.spawn{monsters = {{id = first_plot + plot, kind = "Plot", team = team.buildings,
                             max_hp = 1, pos = {x + 4, y + 4}}}}
  end
  for hero = 1, seats do
    world.spawn{monsters = {{id = hero, kind = "Bot", team = team.heroes, max_hp = 5000,
                             speed = 0.6, pos = {20 + 25 * hero, 24}}}}
    world.data.set{data = {["gold " .. hero] = 50}}
    start_timer(hero, "strike", 10)
    start_timer(hero, "think", 20)
  end
end

--- What a page needs to draw a match.
function game.rules()
  return {lane = lane, lane_length = lane_length, side = side, range = range,
          creeps = creeps, guns = guns, gun_names = gun_names, aims = aims}
end

-- Creeps.

--- By default it is of a random kind, and at the gate.
---@param wanted {kind: string?, at: number?}
function game.add_creep(wanted)
  local kind, at = wanted.kind or deck[math.random(#deck)], wanted.at or 0
  local creep = creeps[kind]
  local monster = {kind = kind, max_hp = creep.hp, armor = creep.armor, speed = creep.speed,
                   go = {path = "lane", at = at}}
  if kind == "Chaser" then
    monster.pos, monster.go = {along_lane(at)}, {chase = {team = team.heroes}, stop_distance = 2}
  end
  local id = world.spawn{monsters = {monster}}.ids[1]
  if kind == "Healer" then start_timer(id, "mend", 40) end
end

--- The gate spreads each wave evenly over its ticks.
function game.release()
  local wave, tick = world.tick() // ticks_a_wave + 1, world.tick() % ticks_a_wave
  if tick == 0 then world.data.set{data = {wave = wave}} end
  local size = 40 + 6 * wave * wave
  for _ = size * tick // ticks_a_wave + 1, size * (tick + 1) // ticks_a_wave do game.add_creep{} end
end

---@param healer integer
function game.mend(healer)
  world.cast{count = 3, heal = 60, source = healer,
             where = {team = team.creeps, near = {id = healer, radius = 10}, not_ids = {healer}}}
end

--- Only creeps die, and every hit has a player as its source.
---@param death lasthit.Death
function game.on_death(death)
  add("gold " .. death.source, creeps[death.kind].gold)
  if death.kind == "Bomber" then
    world.cast{count = everyone, damage = 100, source = death.source,
               where = creeps_near(death.pos, 4)}
  elseif death.kind == "Splitter" then
    for _ = 1, 2 do game.add_creep{kind = "Half", at = death.go and death.go.at or lane_length} end
  end
end

--- A reset ends a monster's order and its timers.
local function stop_everyone()
  local changes = {}
  for at, row in ipairs(world.lowest{count = everyone}.monsters) do
    changes[at] = {id = row.id, hp = row.hp, reset = true}
  end
  world.update{monsters = changes}
end

--- Heroes and chasers arrive too, but only the lane leaves a creep at the edge with no order.
---@param event lasthit.Event
---@return lasthit.ViewRow? leaked
function game.on_arrive(event)
  local creep = event.pos[1] == side and
    first{where = {ids = {event.id}, team = team.creeps, going = false}, fields = {"kind"}}
  if not creep then return nil end
  world.despawn{ids = {creep.id}}
  local lives = get("lives") - 1
  world.data.set{data = {lives = math.max(lives, 0)}}
  if lives == 0 then stop_everyone() end
  return creep
end

-- Towers.

---@param tower {plot: integer, gun: string, owner: integer}
function game.add_tower(tower)
  world.update{monsters = {{id = tower.plot, kind = tower.gun, data = {owner = tower.owner}}}}
  start_timer(tower.plot, tower.gun, 1, tower.owner)
end

--- What each gun does beside its hit.
---@type table<string, fun(target: lasthit.ViewRow, damage: integer, owner: integer)>
local extras = {}

function extras.Cannon(target, damage, owner)
  world.cast{count = everyone, damage = damage // 2, source = owner,
             where = creeps_near(target.pos, 5, {target.id})}
end

function extras.Frost(target)
  world.cast{count = everyone, where = creeps_near(target.pos, 4),
             effect = {name = "Frost", speed_percent = -50, lasts = 40}}
end

function extras.Tesla(target, damage, owner)
  local struck = {target.id}
  for jump = 1, 4 do
    damage = damage * 7 // 10
    target = world.cast{count = 1, by = "distance", damage = damage, source = owner,
                        where = creeps_near(target.pos, 8, struck), fields = {"pos"}}.targets[1]
    if not target then return end
    world.emit("arc", struck[jump], target.id)
    struck[jump + 1] = target.id
  end
end

function extras.Reaper(target, _, owner)
  if target.hp * 100 >= target.max_hp * 15 then return end
  world.damage{id = target.id, amount = target.hp, pure = true, source = owner}
  add("gold " .. owner, 5)
end

--- With no target, it tries again in the next tick.
---@param gun string
---@param tower integer
---@param owner integer
---@return integer? cooldown
local function fire(gun, tower, owner)
  local aim = aims[tower % #aims + 1]
  local target = first{by = aim.by, reverse = aim.reverse, fields = {"hp", "max_hp", "pos"},
                       where = {team = team.creeps, near = {id = tower, radius = range}}}
  if not target then return nil end
  local damage = guns[gun].damage * (math.random(5) == 1 and 2 or 1)
  world.emit("shot", tower, target.id)
  world.damage{id = target.id, amount = damage, source = owner}
  if extras[gun] then extras[gun](target, damage, owner) end
  return guns[gun].cooldown
end

for gun in pairs(guns) do
  game[gun] = function(tower, owner) return fire(gun, tower, owner) end
end

-- Heroes.

---@param hero integer
function game.strike(hero)
  local blow = world.cast{count = 3, by = "distance", damage = 150, source = hero,
                          where = {team = team.creeps, near = {id = hero, radius = 8}}}
  if blow.dealt == 0 then return end
  world.heal{id = hero, amount = blow.dealt // 5}
  world.emit("strike", nil, hero)
end

--- A ticket may call the next three. The player chooses the first argument, but not the second.
---@param goal number[]
---@param hero integer
function game.walk(goal, hero)
  local x, y = math.max(0, math.min(goal[1], side)), math.max(0, math.min(goal[2], side))
  world.update{monsters = {{id = hero, go = {to = {{x, y}}}}}}
end

---@param wish {plot: integer, gun: string}
---@param hero integer
---@return string? refusal
function game.build(wish, hero)
  if get("lives") == 0 then return "The match is over." end
  if not first{where = {ids = {wish.plot}, kind = "Plot", near = {id = hero, radius = sight}}} then
    return "Build on an empty plot in sight."
  end
  if get("gold " .. hero) < guns[wish.gun].price then return "You lack the gold." end
  add("gold " .. hero, -guns[wish.gun].price)
  game.add_tower{plot = wish.plot, gun = wish.gun, owner = hero}
end

---@param hero integer
function game.sit(_, hero)
  world.update{monsters = {{id = hero, kind = "Hero", go = {}}}}
end

--- A bot plays the seat. Its score is the tick until which the seat is held for a player.
---@param hero integer
local function hold_seat(hero)
  world.update{monsters = {{id = hero, kind = "Bot", score = world.tick() + 200}}}
end

game.on_leave = hold_seat

---@return integer? hero
function game.offer_seat()
  local bot = first{by = "score", where = {kind = "Bot"}, fields = {"score"}}
  if not bot or bot.score > world.tick() then return nil end
  hold_seat(bot.id)
  return bot.id
end

--- A bot builds on the nearest plot when it can pay, and otherwise goes for the nearest creep.
---@param hero integer
function game.think(hero)
  if not first{where = {ids = {hero}, kind = "Bot"}} then return end
  local go = {chase = {team = team.creeps}, stop_distance = 6}
  local plot = first{by = "distance", where = {kind = "Plot", near = {id = hero}}}
  local gun = plot and gun_names[plot.id % #gun_names + 1]
  if plot and get("gold " .. hero) >= guns[gun].price then
    go = {chase = plot.id}
    game.build({plot = plot.id, gun = gun}, hero)
  end
  world.update{monsters = {{id = hero, go = go}}}
end

return game
