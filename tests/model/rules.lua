-- The script that random traffic sets. model.hpp has the same rules in C++.
local game = {}

--- With `fails`, all that it has done must be taken back.
function game.drain(args)
  local hit = world.cast{count = 1, damage = args.damage, source = args.hero}
  world.heal{id = args.hero, amount = hit.dealt // 5}
  if args.fails then error(math.random()) end
  return hit.dealt
end

--- A coin for each death. Every third one hurts the weakest two, and so may cause more.
function game.on_death(death)
  local coins = world.data.get{names = {"coins"}}.data.coins or 0
  world.data.set{data = {coins = coins + 1}}
  if death.seq % 3 == 0 then world.cast{count = 2, damage = 2} end
end

function game.on_floor(event) world.emit("floor", event.hp, event.id) end

function game.on_reset(event)
  world.despawn{ids = {event.id}}
  error("it is undone")
end

function game.on_tick(tick)
  if tick % 7 == 0 then world.data.set{data = {week = tick // 7}} end
end

function game.drip(id, source)
  world.damage{id = id, amount = 1, source = source}
  return world.tick() % 3
end

return game
