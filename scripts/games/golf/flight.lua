-- A launch monitor: it flies a shot over level ground, in a fork, and measures it.
local shot = require("games.golf.shot")
local units = require("lib.units")

local flight = {}

local TICK = units.TICK
local STRIDE = 12 * TICK -- s between looks at a ball that is far from landing

---@class golf.Flight
---@field carry number m in a straight line to where it lands
---@field apex number
---@field side number m to the right of +x, where it lands
---@field land number degrees below the level, as it lands
---@field time number s in the air
---@field total number m in a straight line to where it stops
---@field path Vec[] from where it started

---@param offset Vec
---@return number
local function reach(offset)
  return math.sqrt(offset.x ^ 2 + offset.y ^ 2)
end

---@param match Match
---@param from Vec the ball's centre, resting on the ground
---@param launch golf.Launch
---@return golf.Flight
function flight.measure(match, from, launch)
  local fork, current = shot.rehearse(match, from, launch)
  local body = fork.state.ball
  local offset, velocity, change, time, apex = vec(0, 0, 0), body.velocity, vec(0, 0, 0), 0, 0
  local path = { offset }
  while launch.angle > 0 and time < shot.LONGEST do
    local step = offset.z + 2 * STRIDE * (velocity.z - 10 * STRIDE) > 0 and STRIDE or TICK
    fork:step(step)
    if current.landing or current.ending or body.grounded then
      break
    end
    change = (body.velocity - velocity) / step
    if velocity.z > 0 and body.velocity.z <= 0 then
      apex = math.max(apex, offset.z - velocity.z ^ 2 / (2 * change.z))
    end
    offset, velocity, time = body.position - from, body.velocity, time + step
    path[#path + 1] = offset
  end
  local landing = current.landing
  if landing then
    offset, velocity, time = landing.point - from, velocity + change * (landing.time - time), landing.time
    path[#path + 1] = vec(offset.x, offset.y, 0)
  end
  for _ = 1, shot.moving(fork) and shot.LONGEST // STRIDE or 0 do
    fork:step(STRIDE)
    path[#path + 1] = body.position - from
    if current.ending then
      break
    end
  end
  return {
    carry = reach(offset),
    apex = apex,
    side = -offset.y,
    land = math.deg(math.atan(math.abs(velocity.z), reach(velocity))),
    time = time,
    total = reach(body.position - from),
    path = path,
  }
end

return flight
