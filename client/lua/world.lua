---@meta
-- Generated from proto/openrpc.json by ./dev types.

world = {effect = {}, data = {}, path = {}}

--- The world's tick.
---@return integer
function world.tick() end

--- Adds the event `emit`. With a monster's id, its viewers get it.
---@param name string
---@param data? any
---@param id? integer
function world.emit(name, data, id) end

---@class (exact) lasthit.damage.params
---@field hits? lasthit.Hit[] The hits, which land in order
---@field source? integer The attacker's or healer's number
---@field detail? boolean Show each target afterwards
---@field type? string The type of the damage
---@field of? "max_hp"|"hp"|"deficit" Amounts are shares of this, in hundredths of a percent
---@field pure? boolean Ignore resistances, armour and shields
---@field id? integer The monster of a single hit, in place of hits
---@field amount? integer The HP of that hit

---@class (exact) lasthit.damage.result
---@field tick integer The tick now
---@field dealt integer HP really taken
---@field killed integer[] Those that died
---@field missing integer[] The ids that found no monster
---@field immune integer[] Those that take no damage
---@field targets? lasthit.Target[] With detail, one for each hit on a living monster
---@field absorbed? integer What shields took
---@field floored? integer[] Those that a hit took down to their floor

--- Take HP from monsters.
---@param params? lasthit.damage.params
---@return lasthit.damage.result
function world.damage(params) end

---@class (exact) lasthit.heal.params
---@field hits? lasthit.Hit[] The hits, which land in order
---@field source? integer The attacker's or healer's number
---@field detail? boolean Show each target afterwards
---@field of? "max_hp"|"hp"|"deficit" Amounts are shares of this, in hundredths of a percent
---@field id? integer The monster of a single hit, in place of hits
---@field amount? integer The HP of that hit

---@class (exact) lasthit.heal.result
---@field tick integer The tick now
---@field healed integer HP really given
---@field missing integer[] The ids that found no monster
---@field targets? lasthit.Target[] With detail, one for each heal of a living monster

--- Give HP to monsters.
---@param params? lasthit.heal.params
---@return lasthit.heal.result
function world.heal(params) end

---@class (exact) lasthit.lowest.params
---@field count? integer How many monsters
---@field by? "hp"|"percent"|"deficit"|"distance"|"score"|"remaining" The order; ties go to the lower id
---@field reverse? boolean Turn the order round
---@field where? lasthit.Filter Conditions, all of which must hold
---@field fields? ("hp"|"max_hp"|"kind"|"team"|"pos"|"flags"|"granted"|"shield"|"floor"|"score"|"armor"|"speed"|"motion"|"effects"|"data"|string)[] What each row has beside its id; by default hp and max_hp
---@field full? boolean Show every field

---@class (exact) lasthit.lowest.result
---@field tick integer The tick now
---@field monsters lasthit.ViewRow[]|lasthit.Monster[] In rank order

--- Show the monsters with the least HP, or first in another order.
---@param params? lasthit.lowest.params
---@return lasthit.lowest.result
function world.lowest(params) end

---@class (exact) lasthit.cast.params
---@field count integer How many monsters
---@field by? "hp"|"percent"|"deficit"|"distance"|"score"|"remaining" The order; ties go to the lower id
---@field reverse? boolean Turn the order round
---@field where? lasthit.Filter Conditions, all of which must hold
---@field damage? integer HP to take from each; skips the immune and the caster
---@field heal? integer HP to give to each; skips the unhurt
---@field effect? lasthit.Effect An effect to put on each; skips nobody
---@field source? integer The attacker's or healer's number
---@field type? string The type of the damage
---@field of? "max_hp"|"hp"|"deficit" The amount is a share of this, in hundredths of a percent
---@field pure? boolean With damage, ignore resistances, armour and shields
---@field fields? ("hp"|"max_hp"|"kind"|"team"|"pos"|"flags"|"granted"|"shield"|"floor"|"score"|"armor"|"speed"|"motion"|"effects"|"data"|string)[] What each target also has, as it was before the cast

---@class (exact) lasthit.cast.result
---@field tick integer The tick now
---@field targets lasthit.CastTarget[] In rank order
---@field dealt? integer With damage, HP really taken
---@field killed? integer[] With damage, those that died
---@field healed? integer With heal, HP really given
---@field absorbed? integer What shields took
---@field floored? integer[] Those that a hit took down to their floor

--- Pick targets and strike or heal them, in one step.
---@param params lasthit.cast.params
---@return lasthit.cast.result
function world.cast(params) end

---@class (exact) lasthit.move.params
---@field moves lasthit.Placement[] Each monster, and where it goes

---@class (exact) lasthit.move.result
---@field tick integer The tick now
---@field moved integer How many moves found their monster
---@field missing integer[] The ids that found no monster

--- Put monsters somewhere else.
---@param params lasthit.move.params
---@return lasthit.move.result
function world.move(params) end

---@class (exact) lasthit.get.params
---@field ids integer[] The monsters

---@class (exact) lasthit.get.result
---@field tick integer The tick now
---@field monsters lasthit.Monster[] In the order of the request
---@field missing integer[] The ids that found no monster

--- Show monsters by id.
---@param params lasthit.get.params
---@return lasthit.get.result
function world.get(params) end

---@class (exact) lasthit.spawn.params
---@field monsters lasthit.NewMonster[] One entry for each monster

---@class (exact) lasthit.spawn.result
---@field tick integer The tick now
---@field ids integer[] In the order of the request

--- Add all of these monsters, or none.
---@param params lasthit.spawn.params
---@return lasthit.spawn.result
function world.spawn(params) end

---@class (exact) lasthit.despawn.params
---@field ids integer[] The monsters

---@class (exact) lasthit.despawn.result
---@field tick integer The tick now
---@field removed integer How many were removed
---@field missing integer[] The ids that found no monster

--- Remove monsters, with no death.
---@param params lasthit.despawn.params
---@return lasthit.despawn.result
function world.despawn(params) end

---@class (exact) lasthit.update.params
---@field monsters lasthit.MonsterUpdate[] One entry for each monster

---@class (exact) lasthit.update.result
---@field tick integer The tick now
---@field updated integer How many entries found their monster
---@field missing integer[] The ids that found no monster

--- Change some fields of monsters.
---@param params lasthit.update.params
---@return lasthit.update.result
function world.update(params) end

---@class (exact) lasthit.list.params
---@field after? integer Start above this id
---@field count? integer How many monsters
---@field waiting? boolean Include the dead that wait to return

---@class (exact) lasthit.list.result
---@field tick integer The tick now
---@field monsters lasthit.Monster[] By rising id. One that waits has 0 HP
---@field last_death integer The number of the newest death, or 0
---@field cut_short? boolean Bulky monsters ended the page early, and more follow

--- Show a page of monsters, by rising id.
---@param params? lasthit.list.params
---@return lasthit.list.result
function world.list(params) end

---@class (exact) lasthit.effect.add.params
---@field ids integer[] The monsters
---@field effect lasthit.Effect It renews one with the same name and source
---@field source? integer The attacker's or healer's number

---@class (exact) lasthit.effect.add.result
---@field tick integer The tick now
---@field applied integer How many ids found their monster
---@field missing integer[] The ids that found no monster

--- Put an effect on monsters.
---@param params lasthit.effect.add.params
---@return lasthit.effect.add.result
function world.effect.add(params) end

---@class (exact) lasthit.effect.remove.params
---@field ids integer[] The monsters
---@field name string The effect's name
---@field source? integer End only this source's

---@class (exact) lasthit.effect.remove.result
---@field tick integer The tick now
---@field removed integer How many were removed
---@field missing integer[] The ids that found no monster

--- End an effect.
---@param params lasthit.effect.remove.params
---@return lasthit.effect.remove.result
function world.effect.remove(params) end

---@class (exact) lasthit.effect.list.params
---@field id integer The monster

---@class (exact) lasthit.effect.list.result
---@field tick integer The tick now
---@field effects lasthit.ActiveEffect[] Oldest first

--- Show a monster's effects.
---@param params lasthit.effect.list.params
---@return lasthit.effect.list.result
function world.effect.list(params) end

---@class (exact) lasthit.data.set.params
---@field data? lasthit.Data The members to set; the others stay
---@field unset? string[] Members to take out first

---@class (exact) lasthit.data.set.result
---@field tick integer The tick now

--- Change members of the world's data.
---@param params? lasthit.data.set.params
---@return lasthit.data.set.result
function world.data.set(params) end

---@class (exact) lasthit.data.get.params
---@field names? string[] Only these members

---@class (exact) lasthit.data.get.result
---@field tick integer The tick now
---@field data lasthit.Data Those that are set

--- Show the world's data.
---@param params? lasthit.data.get.params
---@return lasthit.data.get.result
function world.data.get(params) end

---@class (exact) lasthit.path.set.params
---@field name string The path's name
---@field points lasthit.Position[] Its corners, in order

---@class (exact) lasthit.path.set.result
---@field tick integer The tick now

--- Make a path, or change one that is not in use.
---@param params lasthit.path.set.params
---@return lasthit.path.set.result
function world.path.set(params) end

---@class (exact) lasthit.path.remove.params
---@field name string The path's name

---@class (exact) lasthit.path.remove.result
---@field tick integer The tick now
---@field removed integer 1, or 0 if there was no such path

--- Remove a path that is not in use.
---@param params lasthit.path.remove.params
---@return lasthit.path.remove.result
function world.path.remove(params) end

---@class (exact) lasthit.path.list.params

---@class (exact) lasthit.path.list.result
---@field tick integer The tick now
---@field paths lasthit.Path[] In the order of their names' bytes

--- Show every path.
---@param params? lasthit.path.list.params
---@return lasthit.path.list.result
function world.path.list(params) end

---@class (exact) lasthit.deaths.params
---@field after? integer Start above this record
---@field count? integer How many records

---@class (exact) lasthit.deaths.result
---@field tick integer The tick now
---@field deaths lasthit.Death[] Oldest first
---@field missed integer How many of those asked for are no longer kept
---@field epoch string Changes with every start of the server

--- Show death records, oldest first.
---@param params? lasthit.deaths.params
---@return lasthit.deaths.result
function world.deaths(params) end

---@alias lasthit.Hit integer[]

---@class (exact) lasthit.Target
---@field id integer The monster
---@field hp integer HP now
---@field max_hp integer HP when unhurt
---@field amount integer HP that the hit moved
---@field absorbed? integer What its shields took

---@alias lasthit.Position number[]

---@class (exact) lasthit.Near
---@field pos? lasthit.Position The centre, for a radius and for the order by distance
---@field radius? number Only those this close to the centre
---@field id? integer The centre is wherever this monster is
---@field facing? lasthit.Position Only those in a cone that opens this way from the centre
---@field angle? number The cone's full width, in degrees

---@class (exact) lasthit.Filter
---@field kind? string[]|string Only these kinds
---@field team? integer[]|integer Only these teams
---@field ids? integer[] Only these monsters
---@field not_ids? integer[] Not these monsters
---@field flags? string[]|string Only those with all of these flags
---@field not_flags? string[]|string Only those with none of these flags
---@field near? lasthit.Near A place, and how close to it
---@field injured? boolean Only those below full HP, or if false, those at full HP
---@field below_percent? integer Only those under this share of their HP
---@field going? boolean Only those with an order to walk, or if false, those with none

---@alias lasthit.Data table<string, number|boolean|string>

---@alias lasthit.Motion (number|integer)[]

---@class (exact) lasthit.EffectSummary
---@field name string The effect's name
---@field stacks integer How many stacks it has
---@field ends? integer The tick in which it ends

---@class (exact) lasthit.ViewRow
---@field id integer The monster
---@field kind? string What it is, such as Goblin
---@field hp? integer HP now, which is at most its max HP
---@field max_hp? integer HP when unhurt
---@field team? integer Its team's number
---@field pos? lasthit.Position Where it stands
---@field flags? string[] All of its flags
---@field floor? integer Damage takes its HP no lower
---@field score? number The game's own number to rank by
---@field shield? integer What its effects can still absorb
---@field granted? string[] The flags of its effects
---@field armor? integer A hit is cut to 100 / (100 + armor)
---@field speed? number Units that it walks in a tick
---@field data? lasthit.Data The game's own values
---@field motion? lasthit.Motion The straight leg that it is on
---@field effects? lasthit.EffectSummary[] Oldest first

---@alias lasthit.Resist table<string, integer>

---@alias lasthit.Credit (integer|nil|integer)[]

---@class (exact) lasthit.Go
---@field to? lasthit.Position[] Walk through these positions
---@field path? string Be put on this path, and walk along it
---@field at? number With path, the distance from its start
---@field loop? boolean With path, go on from its last point to its first
---@field direction? lasthit.Position Walk this way until told otherwise
---@field chase? integer|lasthit.Filter Chase this monster, or the nearest that matches
---@field stop_distance? number With chase, halt this close; by default 0
---@field every? integer With chase, ticks between aims; by default 10
---@field offset? lasthit.Position With chase, how far the goal lies from the target

---@class (exact) lasthit.Monster
---@field id integer The monster
---@field kind string What it is, such as Goblin
---@field hp integer HP now, which is at most its max HP
---@field max_hp integer HP when unhurt
---@field team integer Its team's number
---@field pos lasthit.Position Where it stands
---@field flags string[] All of its flags
---@field respawn integer Ticks from death to return; 0 for never
---@field resist? lasthit.Resist The percentage that it resists, by type or of all
---@field floor? integer Damage takes its HP no lower
---@field score? number The game's own number to rank by
---@field home? lasthit.Position Where it returns to
---@field ledger? boolean Keep count of the HP that each source takes
---@field shield? integer What its effects can still absorb
---@field granted? string[] The flags of its effects
---@field credit? lasthit.Credit[] The first to take any HP comes first
---@field armor? integer A hit is cut to 100 / (100 + armor)
---@field speed? number Units that it walks in a tick
---@field data? lasthit.Data The game's own values
---@field go? lasthit.Go Its order to walk
---@field motion? lasthit.Motion The straight leg that it is on

---@class (exact) lasthit.Effect
---@field name string The effect's name
---@field damage? integer HP that each pulse takes
---@field heal? integer HP that each pulse gives
---@field every? integer Ticks between pulses, if it has any
---@field times? integer How many pulses; by default until it is removed
---@field restart? boolean If it is there already, put off its next pulse
---@field absorb? integer A shield that takes this much damage
---@field resist? lasthit.Resist The percentage that it resists, by type or of all
---@field flags? string[]|string Flags that it grants
---@field lasts? integer Ticks until it ends
---@field max_stacks? integer Adding it again stacks it up to this
---@field type? string Of its damage, and the only type that it absorbs
---@field of? "max_hp"|"hp"|"deficit" A pulse is a share of this, in hundredths of a percent
---@field armor? integer Armour that it adds, or takes away
---@field speed_percent? integer A haste, or below 0 a slow
---@field permanent? boolean It outlives reset and death
---@field on_pulse? string The script's function that each pulse calls

---@class (exact) lasthit.CastTarget
---@field id integer The monster
---@field kind? string What it is, such as Goblin
---@field hp integer HP now, which is at most its max HP
---@field max_hp integer HP when unhurt
---@field team? integer Its team's number
---@field pos? lasthit.Position Where it stands
---@field flags? string[] All of its flags
---@field floor? integer Damage takes its HP no lower
---@field score? number The game's own number to rank by
---@field shield? integer What its effects can still absorb
---@field granted? string[] The flags of its effects
---@field armor? integer A hit is cut to 100 / (100 + armor)
---@field speed? number Units that it walks in a tick
---@field data? lasthit.Data The game's own values
---@field motion? lasthit.Motion The straight leg that it is on
---@field effects? lasthit.EffectSummary[] Oldest first
---@field amount integer HP that the hit moved
---@field absorbed? integer What its shields took

---@alias lasthit.Placement (integer|number)[]

---@class (exact) lasthit.NewMonster
---@field id? integer The id; by default one above the highest so far
---@field kind? string What it is, such as Goblin
---@field hp? integer HP at first; by default its max HP
---@field max_hp integer HP when unhurt
---@field team? integer Its team's number
---@field pos? lasthit.Position Where it stands
---@field flags? string[]|string All of its flags
---@field respawn? integer Ticks from death to return; 0 for never
---@field resist? lasthit.Resist The percentage that it resists, by type or of all
---@field floor? integer Damage takes its HP no lower
---@field score? number The game's own number to rank by
---@field home? lasthit.Position|table Where it returns to
---@field ledger? boolean Keep count of the HP that each source takes
---@field armor? integer A hit is cut to 100 / (100 + armor)
---@field speed? number Units that it walks in a tick
---@field data? lasthit.Data The game's own values
---@field go? lasthit.Go Its order to walk

---@class (exact) lasthit.MonsterUpdate
---@field id integer The monster
---@field kind? string What it is, such as Goblin
---@field hp? integer HP now, which is at most its max HP
---@field max_hp? integer HP when unhurt
---@field team? integer Its team's number
---@field pos? lasthit.Position Where it stands
---@field flags? string[]|string All of its flags
---@field respawn? integer Ticks from death to return; 0 for never
---@field add_flags? string[]|string Flags to set, after all are replaced
---@field remove_flags? string[]|string Flags to clear, last of all
---@field resist? lasthit.Resist The percentage that it resists, by type or of all
---@field floor? integer Damage takes its HP no lower
---@field score? number The game's own number to rank by
---@field home? lasthit.Position|table Where it returns to
---@field ledger? boolean Keep count of the HP that each source takes
---@field reset? boolean End its effects and credit, heal it and send it home
---@field armor? integer A hit is cut to 100 / (100 + armor)
---@field speed? number Units that it walks in a tick
---@field data? lasthit.Data The game's own values
---@field unset? string[] Members to take out of its data first
---@field go? lasthit.Go Its order to walk

---@class (exact) lasthit.ActiveEffect
---@field name string The effect's name
---@field source integer|nil Who put it there
---@field damage? integer HP that each pulse takes
---@field heal? integer HP that each pulse gives
---@field every integer Ticks between pulses, or 0
---@field times integer|nil The pulses that are left
---@field next integer The tick of its next pulse, or 0
---@field absorb? integer What it can still absorb
---@field resist? lasthit.Resist What one stack resists
---@field flags? string[] The flags that it grants
---@field type? string Of its damage and its shield
---@field of? "max_hp"|"hp"|"deficit" What a pulse is a share of
---@field ends? integer The tick in which it ends
---@field stacks? integer How many stacks it has
---@field max_stacks? integer How many it may have
---@field armor? integer The armour of one stack
---@field speed_percent? integer Of one stack
---@field permanent? boolean It outlives reset and death
---@field on_pulse? string The script's function that each pulse calls

---@class (exact) lasthit.Path
---@field name string The path's name
---@field points lasthit.Position[] Its corners, in order
---@field length number From the first point to the last

---@class (exact) lasthit.Death
---@field seq integer Counts from 1, without gaps
---@field tick integer When it died
---@field id integer The monster
---@field kind string Its kind
---@field team integer Its team
---@field pos lasthit.Position Where it died
---@field source integer|nil Who dealt the last hit or pulse
---@field overkill integer The part of that hit which was not needed
---@field credit? lasthit.Credit[] If it had a ledger, who took its HP
---@field score? number Its score
---@field data? lasthit.Data Its data
---@field go? lasthit.Go The order that it had

---@class (exact) lasthit.Row
---@field id integer The monster
---@field hp integer HP now
---@field max_hp integer HP when unhurt

---@class (exact) lasthit.Moment
---@field tick integer The tick then
---@field last_death integer The number of the newest death, or 0

---@class (exact) lasthit.Histogram
---@field bounds_ms number[] The upper bound of each bucket
---@field counts integer[] One for each bucket, and one for all above
---@field sum_ms number The sum of all durations

---@class (exact) lasthit.RunningFigures
---@field uptime_seconds number Time since the start
---@field requests integer Requests received
---@field errors integer Errors sent
---@field hits integer Hits and heals, those of casts included
---@field heap_refills integer Scans that refilled the heap's reserve
---@field dropped_ticks integer Ticks given up after a stall
---@field tick_overruns integer Ticks that took longer than a tick
---@field tick_time lasthit.Histogram How long ticks took
---@field tick_lateness lasthit.Histogram From when a tick was due until it began

---@class (exact) lasthit.Start
---@field epoch string The epoch that began
---@field tick integer The tick then
---@field last_death integer The number of the newest death then, or 0

---@class (exact) lasthit.HistorySpan
---@field first_tick integer Where it starts
---@field last_tick integer Where it ends so far
---@field full? boolean The recording has stopped for lack of memory

---@class (exact) lasthit.WorldSummary
---@field name string The world's name
---@field tick integer Its tick
---@field tick_rate number Ticks a second, or 0
---@field monsters integer How many live
---@field connections integer How many are in it
---@field thread integer The one that runs it, from 0
---@field bytes integer What it counts against --world-memory
---@field locked? boolean It takes no ticks or writes
---@field replay? boolean It plays its history
---@field history? lasthit.HistorySpan If it is recorded, or a replay

---@alias lasthit.Once (string|integer)[]

---@class (exact) lasthit.Event
---@field event "damage"|"heal"|"expire"|"floor"|"death"|"return"|"reset"|"arrive"|"emit"|"print"|"script_error" What happened
---@field tick integer When
---@field id? integer The monster, unless it is a script's event about none
---@field source? integer|nil For damage, heal and expire, who caused it
---@field amount? integer The HP that moved
---@field hp? integer The HP that is left
---@field absorbed? integer What shields took
---@field type? string The type of the damage
---@field effect? string The effect that pulsed, or that expired
---@field seq? integer The number of the death record
---@field pos? lasthit.Position Where it arrived
---@field name? string The name that a script has emitted
---@field data? any What it has emitted with that
---@field text? string What a script has printed
---@field ["function"]? string The hook that has failed
---@field message? string Why it has

---@class (exact) lasthit.ErrorData
---@field reason "not_json"|"not_a_request"|"wrong_framing"|"token_missing"|"token_wrong"|"token_late"|"ticket_ended"|"no_such_method"|"read_only"|"replay"|"locked"|"not_in_ticket"|"missing_parameter"|"unknown_parameter"|"repeated_parameter"|"conflicting_parameters"|"wrong_type"|"out_of_range"|"bad_value"|"unknown_flag"|"bad_file"|"not_applied"|"number_reused"|"forgotten"|"id_taken"|"wrong_epoch"|"no_such_death"|"no_such_subscription"|"clock_running"|"no_data_folder"|"end_of_replay"|"no_such_path"|"path_in_use"|"no_such_function"|"world_exists"|"no_such_world"|"default_world"|"no_history"|"no_transfer"|"no_server_token"|"line_too_long"|"nesting_too_deep"|"batch_too_long"|"list_too_long"|"reply_too_long"|"step_too_long"|"too_many_monsters"|"too_many_kinds"|"too_many_resists"|"too_many_effects"|"too_many_paths"|"too_much_data"|"too_many_writers"|"world_full"|"too_many_worlds"|"too_many_tickets"|"too_many_requests"|"too_many_subscriptions"|"too_many_connections"|"buffers_full"|"out_of_memory"|"storage_failed"|"snapshot_failed"|"script_failed"|"script_budget" The cause. A later server may add others
---@field path? (string|integer)[] The way from params to the parameter that is at fault
---@field limit? integer The bound that was passed
---@field last? integer The writer's highest applied number
---@field traceback? string A script's calls that were under way
