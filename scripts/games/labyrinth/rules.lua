-- A tick of the game, and what touching each thing does.
local author = require("games.labyrinth.author")
local balls = require("games.labyrinth.balls")
local explored = require("games.labyrinth.explored")
local grid = require("games.labyrinth.grid")
local lifts = require("games.labyrinth.lifts")
local locks = require("games.labyrinth.locks")
local news = require("games.labyrinth.news")
local player = require("games.labyrinth.player")
local things = require("games.labyrinth.things")
local widgets = require("lib.widgets")

local rules = {}

rules.OPENING = 0.9 -- s that a door takes to sink

local MAP_EVERY = 15 -- ticks

---@param match Match
function rules.start(match)
  local state = match.state
  state.coins, state.taken, state.unlocked, state.opened, state.seen, state.jumps = 0, {}, {}, {}, {}, {}
  player.add(match)
  balls.add(match)
end

---The time since the player's first step.
---@param match Match
---@return number seconds
function rules.elapsed(match)
  return (match.state.ended or match.time) - (match.state.began or match.state.ended or match.time)
end

---Starts a door or a gate sinking.
---@param match Match
---@param id integer
function rules.open(match, id)
  match.state.opened[id] = match.time
  match:after(rules.OPENING * 0.7, "clear", id)
  match:signal("door", id)
end

---It has sunk far enough to step over.
---@param match Match
---@param id integer
function rules.clear(match, id)
  match.state.doors[id].in_play = false
end

---@param match Match
---@param doorway labyrinth.Thing
---@param result table
local function finish(match, doorway, result)
  local state = match.state
  result.ending, result.coins, result.linger = doorway.kind, state.coins, 3
  state.notice, state.ended, state.left_by = nil, match.time, doorway.id
  match:announce(result.title .. ". " .. result.text)
  match:finish(result)
end

---@type table<labyrinth.Kind, fun(match: Match, thing: labyrinth.Thing, asked: boolean)>
local touch = { lift = lifts.stand }

function touch.coin(match, coin)
  local state = match.state
  state.taken[coin.id], state.coins = true, state.coins + 1
  match:signal("coin", coin.id)
  if state.coins == #match.level.all.coin then
    news.tell(match, "You have every coin.", locks.GOLD)
  end
end

function touch.key(match, key)
  match.state.taken[key.id], match.state.unlocked[key.lock] = true, true
  local use = key.lock:match("^lift") and key.floor < #match.level.floors and " Now find the lift." or ""
  news.tell(match, ("You have %s.%s"):format(locks.title(key.lock), use), match.level.colors[key.lock])
  match:signal("key", key.id)
end

function touch.door(match, door)
  if not match.state.unlocked[door.lock] then
    news.refuse(match, ("This %s needs %s."):format(door.kind, locks.title(door.lock)))
  elseif door.kind == "door" and not match.state.opened[door.id] then
    rules.open(match, door.id)
  end
end

touch.gate = touch.door

function touch.entrance(match, entrance)
  finish(match, entrance, {
    record = false,
    title = "You turned back",
    text = "You left by the entrance. The labyrinth keeps its secret.",
  })
end

function touch.exit(match, exit)
  local state, seconds = match.state, rules.elapsed(match)
  local text = ("Time %s, with %d of %d coins."):format(widgets.stopwatch(seconds), state.coins, #match.level.all.coin)
  finish(match, exit, {
    winner = 1,
    scores = { seconds },
    record = not (state.assisted or match.level.by_chance),
    title = "You escaped",
    text = state.assisted and text .. " The author's mode sets no record." or text,
  })
end

---@param match Match
---@param floor labyrinth.Floor
---@param feet Vec
---@param asked boolean the player has just pressed `use`
local function touch_things(match, floor, feet, asked)
  local state, on_lift = match.state, false
  for _, id in ipairs(things.near(floor, feet)) do
    local thing = match.level.things[id]
    local is_due = touch[thing.kind] and not (state.taken[id] or state.ride or match.result)
    if is_due and things.touches(match, thing, feet) then
      on_lift = on_lift or thing.kind == "lift"
      touch[thing.kind](match, thing, asked)
    end
  end
  if not on_lift then
    state.arrived, state.stopped = nil, nil
  end
end

---@param match Match
---@param inputs table<string, any>[]
function rules.tick(match, inputs)
  local state, input = match.state, inputs[1]
  local asked = input.use and not state.using
  state.using = input.use
  player.steer(match, input)
  state.began = state.began or (state.pace:length() > 0 and match.time or nil)
  if state.ride then
    return lifts.carry(match)
  elseif author.fly(match, input.fly) then
    return
  end
  state.body:walk(balls.roll(match, input.use))
  local feet = player.feet(match)
  local floor = grid.floor_at(match, feet.z)
  if match.tick % MAP_EVERY == 0 then
    explored.look_around(match, floor, feet)
  end
  touch_things(match, floor, feet, asked and not balls.in_grasp(match))
end

return rules
