-- Turns the game of examples/horde into a steady load. All its towers stand, the heroes walk round
-- the middle, and a creep that goes is replaced at a random place on the lane. `game` is the table
-- that the game's own script has returned.
local rules, on_death, on_arrive = game.rules(), game.on_death, game.on_arrive

local function add_anywhere() game.add_creep{at = math.random() * rules.lane_length} end

function game.begin_drill()
  game.begin()
  world.despawn{ids = {world.lowest{where = {kind = "Gate"}}.monsters[1].id}}
  world.data.set{data = {lives = 1000000000}}
  for at, plot in ipairs(world.lowest{where = {kind = "Plot"}}.monsters) do
    local gun, owner = rules.gun_names[(at - 1) % 5 + 1], (at - 1) % 4 + 1
    game.add_tower{plot = plot.id, gun = gun, owner = owner}
  end
  world.path.set{name = "round", points = {{60, 60}, {140, 60}, {140, 140}, {60, 140}}}
  for hero = 1, 4 do
    world.effect.remove{ids = {hero}, name = "think"}
    world.update{monsters = {{id = hero, go = {path = "round", at = 80 * (hero - 1), loop = true}}}}
  end
end

---@param count integer
function game.add_creeps(count)
  for _ = 1, count do add_anywhere() end
end

---@param death lasthit.Death
function game.on_death(death)
  on_death(death)
  if death.kind ~= "Half" then add_anywhere() end
end

---@param event lasthit.Event
function game.on_arrive(event)
  local creep = on_arrive(event)
  if creep and creep.kind ~= "Half" then add_anywhere() end
end

return game
