-- Balls, which the player pushes or leads, and the switches that they press.
local grid = require("games.labyrinth.grid")
local locks = require("games.labyrinth.locks")
local maths = require("lib.maths")
local news = require("games.labyrinth.news")
local player = require("games.labyrinth.player")
local things = require("games.labyrinth.things")
local units = require("lib.units")

local balls = {}

balls.RADIUS = 0.5 -- m
balls.GRASP = 2.2 -- m from which one can be led

local TICK = units.TICK
local MASS = 60 -- kg
local LEAD = 1.5 -- m ahead of the player that a led ball is drawn to
local STRONGEST = 14 -- m/s² that hands, or a switch's hollow, give it
local SHOVE = 0.08 -- m/s that the player may outpace a ball by, so that it takes a moment to get going
local LAYERS = grid.LAYERS

---Lists their bodies by thing in match.state.balls.
---@param match Match
function balls.add(match)
  match.state.balls = {}
  for number, id in ipairs(match.level.all.ball) do
    match.state.balls[id] = match.world:add({
      name = "ball" .. number,
      shape = "sphere",
      radius = balls.RADIUS,
      mass = MASS,
      material = "boulder",
      position = match.level.things[id].position + vec(0, 0, balls.RADIUS),
      layers = { LAYERS.movers },
    })
  end
end

---@param ball Body
---@return Vec
function balls.foot(ball)
  return ball.position - vec(0, 0, balls.RADIUS)
end

---The nearest ball that the player could lead.
---@param match Match
---@return Body?
function balls.in_grasp(match)
  local feet, nearest, least = player.feet(match), nil, balls.GRASP
  for _, id in ipairs(match.level.all.ball) do
    local ball = match.state.balls[id]
    local offset = balls.foot(ball) - feet
    if offset:length() < least and things.in_sight(match, feet, offset) then
      nearest, least = ball, offset:length()
    end
  end
  return nearest
end

---Pulls as a damped spring would.
---@param ball Body
---@param offset Vec to where it should be
---@param velocity Vec that it should have
local function draw(ball, offset, velocity)
  local pull = offset * 30 + (velocity - ball.velocity) * 10
  pull.z = 0
  if pull:length() > 0.5 then -- less would not beat the rolling resistance, and would keep it from resting
    ball:push(pull * (MASS * TICK * math.min(1, STRONGEST / pull:length())))
  end
end

---Where a led ball goes, from the player's feet: ahead, or onto a switch that is at hand and still up.
---@param match Match
---@param feet Vec
---@return Vec
local function lead_to(match, feet)
  for _, id in ipairs(match.level.all.switch) do
    local offset = match.level.things[id].position - feet
    if not match.state.taken[id] and offset:length() < LEAD and things.in_sight(match, feet, offset) then
      return offset
    end
  end
  return maths.heading(match.state.yaw) * LEAD
end

---@param match Match
---@param switch labyrinth.Thing
local function press(match, switch)
  local state = match.state
  state.taken[switch.id] = true
  match:signal("switch", switch.id)
  if not locks.all_pressed(match, switch.lock, state.taken) then
    return news.tell(match, "The switch sinks, but its gate needs another.", locks.RUNE)
  end
  state.unlocked[switch.lock] = true
  news.tell(match, "The switch sinks, and a gate opens.", locks.RUNE)
  for _, id in ipairs(match.level.all.gate) do
    if match.level.things[id].lock == switch.lock then
      match:after(0, "open", id)
    end
  end
end

---@param match Match
---@param ball Body
---@param is_free boolean nobody leads or leans on it
local function try_switches(match, ball, is_free)
  local foot = balls.foot(ball)
  for _, id in ipairs(things.near(grid.floor_at(match, foot.z), foot)) do
    local thing = match.level.things[id]
    if thing.kind == "switch" and things.touches(match, thing, foot) then
      if not match.state.taken[id] then
        press(match, thing)
      elseif is_free then
        draw(ball, things.offset(thing, foot), vec(0, 0, 0))
      end
    end
  end
end

---A tick of all the balls. A walker yields to nothing, so its pace is cut to what a ball in its way allows.
---@param match Match
---@param leading boolean
---@return Vec pace
function balls.roll(match, leading)
  local state, feet = match.state, player.feet(match)
  local led, pace = leading and balls.in_grasp(match) or nil, state.pace
  for _, id in ipairs(match.level.all.ball) do
    local ball = state.balls[id]
    local offset = balls.foot(ball) - feet
    local gap, toward = offset:length() - balls.RADIUS - player.RADIUS, offset:unit()
    local allowed = math.max(0, math.max(0, ball.velocity:dot(toward)) + math.max(gap, 0) / TICK + SHOVE)
    allowed = gap < -0.02 and 0 or allowed
    pace = pace - toward * math.max(0, pace:dot(toward) - allowed)
    if ball == led then
      draw(ball, lead_to(match, feet) - offset, state.pace)
    end
    try_switches(match, ball, ball ~= led and gap > 0.1)
  end
  return pace
end

return balls
