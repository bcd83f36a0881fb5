-- What there is to draw in a frame, and the last few seconds of that, for the replay of a goal.
local maths = require("lib.maths")
local referee = require("games.soccer.referee")
local units = require("lib.units")

local footage = {}

local AFTER_GOAL = 0.9 -- s at which a replay ends
local KEPT = 10 -- s

---@class soccer.Pose
---@field position Vec
---@field rotation Rotation
---@field velocity Vec
---@field wheels WheelState[]?
---@field boosting boolean?

---@class soccer.Frame
---@field time number
---@field ball soccer.Pose
---@field cars soccer.Pose[]

---@type soccer.Frame[]
local frames = {}

---@param match Match
---@param scene Scene
---@return soccer.Frame
local function look(match, scene)
  local function pose_of(body)
    local position, rotation = scene:pose(body)
    return { position = position, rotation = rotation, velocity = body.velocity }
  end
  local cars = {}
  for seat, car in ipairs(match.state.cars) do
    cars[seat] = pose_of(car.body)
    cars[seat].wheels, cars[seat].boosting = car.body.wheels, car.boosting
  end
  return { time = match.time, ball = pose_of(match.state.ball), cars = cars }
end

---@param from soccer.Pose
---@param to soccer.Pose
---@param share number
---@return soccer.Pose
local function between(from, to, share)
  return {
    position = from.position + (to.position - from.position) * share,
    rotation = maths.blend(from.rotation, to.rotation, share),
    velocity = from.velocity,
    wheels = from.wheels,
    boosting = from.boosting,
  }
end

---@param time number
---@return soccer.Frame?
local function recall(time)
  for i = 2, #frames do
    local from, to = frames[i - 1], frames[i]
    if to.time >= time then
      local share, cars = math.max((time - from.time) / (to.time - from.time), 0), {}
      for seat, car in ipairs(from.cars) do
        cars[seat] = between(car, to.cars[seat], share)
      end
      return { time = time, ball = between(from.ball, to.ball, share), cars = cars }
    end
  end
end

---The frame to draw now: the match as it stands, or during a replay a moment from before the goal.
---@param match Match
---@param scene Scene
---@return soccer.Frame
function footage.frame(match, scene)
  local state, now = match.state, look(match, scene)
  if state.phase == "replay" then
    local left = referee.SECONDS.replay - (match.tick - state.since) / units.TICK_RATE
    return recall(state.goal.tick / units.TICK_RATE + AFTER_GOAL - left) or now
  end
  local last = frames[#frames]
  if state.phase == "countdown" or last and last.time > now.time then
    frames = {}
  elseif not last or last.time < now.time then
    frames[#frames + 1] = now
    if frames[1].time < now.time - KEPT then
      table.remove(frames, 1)
    end
  end
  return now
end

return footage
