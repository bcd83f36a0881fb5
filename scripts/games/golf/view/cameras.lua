-- Where a course is seen from.
local camera = require("lib.camera")
local maths = require("lib.maths")
local route = require("games.golf.course.route")
local tables = require("lib.tables")

local cameras = {}

cameras.MODES = { "Behind the ball", "At the target", "Overhead", "Free" }
cameras.FREE = 4

local BEHIND, TARGET, OVERHEAD = 1, 2, 3
local FOV = math.rad(46)
local STICK = 300 -- HUD units of dragging that a stick is worth in a second
local UP = vec(0, 0, 1)

---What the camera is to show.
---@class golf.Subject
---@field hole golf.Hole
---@field from Vec where the stroke is played
---@field yaw number
---@field finish Vec where it is expected to end
---@field putting boolean?
---@field ball Vec? if it is on its way
---@field seconds number? since it was struck

---@class golf.Lens
---@field mode integer
---@field rig Rig
---@field look Orbit the person's own turn, tilt and zoom, on top of the mode's

---@return Orbit
local function straight_look()
  return { target = vec(0, 0, 0), yaw = 0, pitch = math.pi / 6, distance = 1, fov = FOV }
end

---@return golf.Lens
function cameras.new()
  return { mode = BEHIND, rig = camera.rig(), look = straight_look() }
end

---@param lens golf.Lens
function cameras.reset(lens)
  lens.mode, lens.look = lens.mode == TARGET and BEHIND or lens.mode, straight_look()
end

---@param subject golf.Subject
---@return Orbit
local function behind(subject)
  local ahead, reach = maths.heading(subject.yaw), route.apart(subject.from, subject.hole.pin)
  local orbit =
    { target = subject.from + ahead * 13, yaw = subject.yaw, pitch = math.rad(12), distance = 23, fov = FOV }
  if subject.hole.mini then
    local lead = maths.clamp(0.3 * reach, 0.3, 1.3)
    orbit.target, orbit.pitch, orbit.distance = subject.from + ahead * lead, math.rad(21), 1.4 + 2.1 * lead
  elseif subject.putting or reach < 30 then
    local lead = maths.clamp(0.35 * reach, 0.4, 5)
    orbit.target, orbit.pitch, orbit.distance = subject.from + ahead * lead, math.rad(18 - lead), 2.6 + 1.9 * lead
  end
  return orbit
end

---It watches the ball go from where it stands, then sets off after it.
---@param subject golf.Subject
---@return Orbit
local function following(subject)
  local orbit, ball = behind(subject), assert(subject.ball)
  local share = maths.ease((subject.seconds - 0.25) / 1.6)
  if subject.putting or subject.hole.mini then
    orbit.target = orbit.target + (ball - orbit.target) * share
    orbit.pitch = orbit.pitch + 0.15 * share
    return orbit
  end
  local stand = orbit.target
    - (maths.heading(orbit.yaw) * math.cos(orbit.pitch) - UP * math.sin(orbit.pitch)) * orbit.distance
  local gone = math.min(route.apart(ball, subject.from) / 60, 1)
  local chase = ball
    - maths.heading(subject.yaw + 0.25 * gone) * (8 + 9 * gone)
    + UP * (2.5 + 2 * gone + 0.2 * math.max(ball.z - subject.hole.pin.z, 0))
  return camera.from(
    stand + (chase - stand) * share,
    orbit.target + (ball - orbit.target) * math.min(subject.seconds * 1.5, 1),
    FOV
  )
end

---@param lens golf.Lens
---@param subject golf.Subject
---@return Orbit
local function framing(lens, subject)
  local small = subject.putting or subject.hole.mini
  if lens.mode == OVERHEAD then
    local far = subject.ball or subject.finish
    local span = math.max(route.apart(subject.from, far), route.apart(subject.from, subject.finish), small and 3 or 40)
    return {
      target = (subject.from + far) / 2,
      yaw = subject.yaw,
      pitch = math.rad(80),
      distance = 1.8 * span,
      fov = FOV,
    }
  elseif lens.mode == TARGET then
    local distance = small and 4 or 48
    return {
      target = subject.ball or subject.finish,
      yaw = subject.yaw,
      pitch = math.rad(30),
      distance = distance,
      fov = FOV,
    }
  end
  return subject.ball and following(subject) or behind(subject)
end

---@param lens golf.Lens
---@param match Match
---@param view View
---@param input Input
---@param subject golf.Subject
function cameras.show(lens, match, view, input, subject)
  if input.pressed.camera then
    lens.mode, lens.look = lens.mode % #cameras.MODES + 1, straight_look()
  end
  if lens.mode == cameras.FREE then
    return camera.free(lens.rig, match, view, input)
  elseif input.held.look then
    camera.drag(lens.look, input.pointer)
  end
  local stick = STICK * input.seconds
  camera.drag(
    lens.look,
    tables.merge(input.pointer, { dx = -(input.held.fly_turn or 0) * stick, dy = (input.held.fly_tilt or 0) * stick })
  )
  camera.zoom(lens.look, input.pointer.wheel)
  local wanted = framing(lens, subject)
  wanted.yaw, wanted.distance = wanted.yaw + lens.look.yaw, wanted.distance * lens.look.distance
  wanted.pitch = math.min(wanted.pitch + lens.look.pitch - math.pi / 6, math.pi / 2)
  wanted.distant = true
  camera.orbit(
    lens.rig,
    match,
    view,
    tables.merge(input, { seconds = input.seconds * math.max(view.speed, 1) }),
    wanted
  )
end

---A slow turn about a green, or a whole mini-golf garden, for the menu.
---@param lens golf.Lens
---@param match Match
---@param view View
---@param input Input
---@param hole golf.Hole
function cameras.tour(lens, match, view, input, hole)
  local level = match.level
  local yaw = maths.bearing(hole.green.approach) + 0.55 + 0.25 * math.cos(match.time / 12)
  local orbit =
    { target = hole.pin - hole.green.approach:unit() * 2 + UP, yaw = yaw, pitch = math.rad(9), distance = 9, fov = FOV }
  if hole.mini then
    orbit.target, orbit.pitch, orbit.distance =
      (level.low + level.high) / 2, math.rad(30), 0.5 * (level.high - level.low):length()
  end
  camera.orbit(lens.rig, match, view, input, tables.merge(orbit, { distant = true }))
end

return cameras
