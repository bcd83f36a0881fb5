-- A puck's life: it waits, is served from the centre spot, plays until it scores or dies, and waits again.
local equipment = require("games.hockey.equipment")
local layout = require("games.hockey.layout")

local PUCK = equipment.PUCK
local SPOT = vec(0, 0, PUCK.height / 2)
local SPOT_CLEARANCE = 3 * PUCK.radius -- m from other pucks' centres
local SERVE_SPEED = 0.25 -- m/s along the rink
local SERVE_SPIN = 12 -- rad/s at most
local SERVE_SPREAD = 0.5 -- how much farther out than a pivot it may be aimed, as a share
local STUCK = { distance = 0.04, seconds = 3 } -- a puck that stays so near one place for so long is dead
local UNPLAYED = 12 -- s without touching a flipper, after which it is dead too
local IN_NET = 1.3 -- s

---@class hockey.Puck
---@field body Body
---@field stage "spare"|"waiting"|"live"|"netted"
---@field since number when the stage began
---@field receiver integer the seat that it is served to
---@field played number when it was served, or last met a flipper
---@field hitter integer? the seat whose flipper it last met
---@field rally integer how often it has gone from one seat's flippers to the other's since its serve
---@field lull { place: Vec, since: number } where it has lingered

local pucks = { MOST = 6, WAIT = 1, SPOT = SPOT }

---@param match Match
---@param number integer 1 is the match puck, and the rest are bonus pucks
---@return hockey.Puck
function pucks.new(match, number)
  local body = match.world:add({
    name = "puck" .. number,
    shape = "cylinder",
    radius = PUCK.radius,
    height = PUCK.height,
    mass = PUCK.mass,
    upright = true,
    position = SPOT,
    material = "puck",
    layers = { equipment.UNSEEN },
  })
  body.in_play = false
  local lull = { place = SPOT, since = 0 }
  return { body = body, stage = "spare", since = 0, receiver = 1, played = 0, rally = 0, lull = lull }
end

---@param match Match
---@param body Body
---@return hockey.Puck?
function pucks.find(match, body)
  for _, puck in ipairs(match.state.pucks) do
    if puck.body == body then
      return puck
    end
  end
end

---@param match Match
---@param puck hockey.Puck
---@param stage "spare"|"waiting"|"live"|"netted"
---@param receiver integer?
function pucks.set_stage(match, puck, stage, receiver)
  puck.stage, puck.since, puck.receiver = stage, match.time, receiver or puck.receiver
  puck.body.in_play = stage == "live" or stage == "netted"
end

---@param match Match
---@param puck hockey.Puck
---@param position Vec
---@param velocity VecLike
---@param spin number
function pucks.launch(match, puck, position, velocity, spin)
  pucks.set_stage(match, puck, "live")
  puck.body.position, puck.body.velocity, puck.body.spin = position, vec(velocity), vec(0, 0, spin)
  puck.played, puck.lull = match.time, { place = position, since = match.time }
  puck.hitter, puck.rally = nil, 0
end

---Sends a puck to one of its receiver's guides, which feeds it to a flipper: never straight at the goal.
---@param match Match
---@param puck hockey.Puck
local function serve(match, puck)
  local rink = match.level.rink
  local pivot = layout.flipper(rink, puck.receiver, layout.FLIPPERS[math.random(2)])
  local run, pull = math.abs(pivot.x) - 3 * PUCK.radius, layout.pull(rink)
  local seconds = (math.sqrt(SERVE_SPEED ^ 2 + 2 * pull * run) - SERVE_SPEED) / pull
  local aside = pivot.y * (1 + SERVE_SPREAD * math.random())
  local velocity = vec(-layout.forward(puck.receiver) * SERVE_SPEED, aside / seconds, 0)
  pucks.launch(match, puck, SPOT, velocity, (2 * math.random() - 1) * SERVE_SPIN)
  match:signal("serve")
end

---@param match Match
---@return boolean
local function spot_is_clear(match)
  for _, puck in ipairs(match.state.pucks) do
    if puck.stage == "live" and (puck.body.position - SPOT):length() < SPOT_CLEARANCE then
      return false
    end
  end
  return true
end

---@param match Match
---@param puck hockey.Puck
---@return boolean
local function is_dead(match, puck)
  local position = puck.body.position
  if (position - puck.lull.place):length() > STUCK.distance then
    puck.lull = { place = position, since = match.time }
  end
  return match.time - puck.lull.since >= STUCK.seconds or match.time - puck.played >= UNPLAYED
end

---@param match Match
---@param puck hockey.Puck
---@return boolean died
function pucks.tick(match, puck)
  if puck.stage == "live" and is_dead(match, puck) then
    pucks.set_stage(match, puck, "waiting", 3 - layout.half(puck.body.position))
    return true
  elseif puck.stage == "netted" and match.time - puck.since >= IN_NET then
    pucks.set_stage(match, puck, "waiting")
  elseif puck.stage == "waiting" and match.time - puck.since >= pucks.WAIT and spot_is_clear(match) then
    serve(match, puck)
  end
  return false
end

return pucks
