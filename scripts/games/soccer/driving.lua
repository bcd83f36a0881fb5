-- From a driver's buttons to the car: boost, jumps, dodges, air control and righting. The wheels are the engine's.
local maths = require("lib.maths")
local units = require("lib.units")

local driving = {}

---@class soccer.Car
---@field seat integer
---@field team integer
---@field body Body
---@field boost number the share of a full tank
---@field goals integer
---@field steer number? how far its wheels have turned
---@field boosting boolean?
---@field wants_jump boolean? the button went down in this tick
---@field jumped integer? the tick of its jump, until it lands
---@field spent boolean? it has used its second jump
---@field flip { ends: integer, spin: Vec }?
---@field stale_pitch number? held since the ground, where it meant the throttle
---@field stranded integer ticks for which it has lain on something other than its wheels

local TICK = units.TICK -- s
local STEER_TICKS = 14 -- from straight to full lock, so that a tap on a key is a small correction
local TANK = 3.2 -- s of boost
local LIFT_TICKS, LIFT = 24, 0.45 -- holding the button for this long adds this share to a jump
local LEAVING_TICKS = 12 -- after a jump, in which the wheels still reach the ground
local SECOND_JUMP_TICKS = 170
local FLIP_TICKS = 76
local FLIP_HANG = 0.32 -- s for which a dodge keeps rising, so that it ends as high as it began
local DEAD_ZONE = 0.4 -- of a stick, within which a second jump is no dodge
local AIR_SPIN = 3.6 -- rad/s
local SLIDE_SPIN, SLIDE_SPEED = 3.6, 10 -- rad/s, from this many m/s up
local LEVELLING = 4 -- rad/s for each radian of tilt, with hands off
local HELPED_TICKS, RIGHTED_TICKS = 12, 60 -- stranded before the jump button rights it, and before it rights itself

local AHEAD, UP = vec(1, 0, 0), vec(0, 0, 1)

---@param match Match
---@param car soccer.Car
---@param gain Vec
local function leap(match, car, gain)
  car.body.velocity = car.body.velocity + gain
  match:signal("jump", { seat = car.seat })
end

---@param match Match
---@param car soccer.Car
---@param pitch number
---@param steer number
local function dodge(match, car, pitch, steer)
  local body, way = car.body, vec(pitch, -steer, 0):unit()
  local rotation = body.rotation
  local nose = AHEAD:rotated(rotation)
  local gain = way:rotated({ 0, 0, maths.bearing(nose) }) * match.level.car.dodge
  leap(match, car, gain - match.world.gravity * FLIP_HANG - UP * body.velocity.z)
  car.flip = { ends = match.tick + FLIP_TICKS, spin = UP:cross(way) * (2 * math.pi / (FLIP_TICKS * TICK)) }
  body.spin = car.flip.spin:rotated(rotation)
end

---@param match Match
---@param car soccer.Car
---@param input table
---@param grounded boolean
local function jump(match, car, input, grounded)
  local pitch, steer = input.pitch or 0, input.steer or 0
  if not grounded and (car.spent or match.tick > (car.jumped or match.tick) + SECOND_JUMP_TICKS) then
    return
  end
  car.spent = not grounded or nil
  if grounded or math.max(math.abs(pitch), math.abs(steer)) < DEAD_ZONE then
    car.jumped = grounded and match.tick or car.jumped
    leap(match, car, UP:rotated(car.body.rotation) * match.level.car.jump)
  else
    dodge(match, car, pitch, steer)
  end
end

---A car that neither stands on its wheels nor falls is stranded. A hop gives it room to level itself.
---@param match Match
---@param car soccer.Car
local function right_if_stranded(match, car)
  local gravity = match.world.gravity
  local lying = math.abs(car.body.velocity.z) < gravity:length() * 0.04 and not car.boosting
  car.stranded = lying and car.stranded + 1 or 0
  if car.stranded >= (car.wants_jump and HELPED_TICKS or RIGHTED_TICKS) then
    leap(match, car, gravity * -0.55)
    car.stranded, car.spent, car.wants_jump = 0, true, nil
  end
end

---The spin, about the car's own axes, that its driver asks for in the air. With hands off, it levels itself.
---@param car soccer.Car
---@param input table
---@return VecLike
local function air_spin(car, input)
  local pitch, steer = input.pitch or 0, input.steer or 0
  if pitch * (car.stale_pitch or 0) > 0 then
    pitch = 0
  else
    car.stale_pitch = nil
  end
  local x, y, z, w = table.unpack(car.body.rotation)
  local sky = UP:rotated({ -x, -y, -z, w })
  local roll, dip = -LEVELLING * math.atan(sky.y, sky.z), sky.z > 0 and LEVELLING * sky.x or 0
  if pitch ~= 0 or car.boosting then
    roll, dip = car.boosting and pitch == 0 and roll * sky.z * sky.z or 0, pitch * AIR_SPIN
  end
  if input.slide then
    return { steer * AIR_SPIN * 1.5, dip, 0 }
  end
  return { roll, dip, -steer * AIR_SPIN }
end

---@param match Match
---@param car soccer.Car
---@param input table
---@return VecLike? spin
local function fly(match, car, input)
  local body, flip = car.body, car.flip
  if not flip then
    if car.jumped and not car.spent and match.tick < car.jumped + LIFT_TICKS and (input.jump or input.kick) then
      body.velocity = body.velocity + UP:rotated(body.rotation) * (match.level.car.jump * LIFT / LIFT_TICKS)
    end
    return air_spin(car, input)
  elseif match.tick < flip.ends then
    return flip.spin
  end
  car.flip, car.stale_pitch, body.spin = nil, input.pitch, vec()
end

---@param car soccer.Car
---@param steer number
---@return VecLike
local function slide_spin(car, steer)
  local body = car.body
  local velocity = body.velocity
  local backing = velocity:unit():dot(AHEAD:rotated(body.rotation)) < -0.9
  return { 0, 0, (backing and steer or -steer) * SLIDE_SPIN * math.min(velocity:length() / SLIDE_SPEED, 1) }
end

---@param match Match
---@param car soccer.Car
---@param input table the seat's
function driving.tick(match, car, input)
  local body, steer = car.body, input.steer or 0
  local grounded = body.grounded and not (car.jumped and match.tick < car.jumped + LEAVING_TICKS)
  car.boosting = input.boost and car.boost > 0 or nil
  if car.boosting then
    car.boost = math.max(car.boost - TICK / TANK, 0)
  end
  if grounded then
    car.jumped, car.spent, car.flip, car.stale_pitch, car.stranded = nil, nil, nil, input.pitch, 0
  else
    right_if_stranded(match, car)
  end
  if car.wants_jump then
    jump(match, car, input, grounded)
    car.wants_jump = nil
  end
  local spin
  if not grounded then
    spin = fly(match, car, input)
  elseif input.slide then
    spin = slide_spin(car, steer)
  end
  car.steer =
    maths.clamp(steer, math.min(car.steer or 0, 0) - 1 / STEER_TICKS, math.max(car.steer or 0, 0) + 1 / STEER_TICKS)
  body:control({
    throttle = car.boosting and 1 or input.throttle,
    steer = car.steer,
    boost = car.boosting,
    slide = input.slide,
    spin = spin,
  })
end

---Stands a car on the pitch, at rest.
---@param car soccer.Car
---@param position Vec
---@param bearing number
function driving.place(car, position, bearing)
  local body = car.body
  body.position, body.rotation, body.velocity, body.spin = position, { 0, 0, bearing }, vec(), vec()
  body:control({})
  car.boosting, car.wants_jump, car.jumped, car.spent, car.flip, car.stranded = nil, nil, nil, nil, nil, 0
end

return driving
