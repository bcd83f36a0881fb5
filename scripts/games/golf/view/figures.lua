-- The things on a course that move: balls, flags and the golfer.
local ball = require("games.golf.ball")
local cup = require("games.golf.course.cup")
local geometry = require("lib.geometry")
local guides = require("games.golf.view.guides")
local maths = require("lib.maths")
local tables = require("lib.tables")
local widgets = require("lib.widgets")

local figures = {}

local UP = vec(0, 0, 1)
local SMALLEST_BALL = 3.2 -- HUD units of radius
local SHOULDERS = vec(0, 0.72, 1.32) -- from the ball, for a stroke along +x
local FLAG_STRIPS = 4

---@class golf.Models
---@field ball Model
---@field stick Model
---@field cloth Model[]
---@field arms Model
---@field golfers Model[]

---@param from VecLike
---@param to VecLike
---@param radius number
---@param color Color
---@return Prop
local function limb(from, to, radius, color)
  return tables.merge(geometry.rod(from, to, radius), { color = color, detail = 3, roughness = 0.8 })
end

---@param shirt Color
---@return Prop[]
local function golfer(shirt)
  local props = {
    limb({ 0, 1, 0.98 }, { 0, 0.79, 1.27 }, 0.165, shirt),
    limb({ -0.15, 0.75, 1.33 }, { 0.15, 0.75, 1.33 }, 0.085, shirt),
    limb({ 0, 0.66, 1.5 }, { 0, 0.64, 1.53 }, 0.1, "#d9a57e"),
    limb({ 0, 0.645, 1.56 }, { 0, 0.64, 1.565 }, 0.102, "#f4f4f0"),
    {
      shape = "box",
      size = { 0.15, 0.14, 0.015 },
      position = { 0, 0.52, 1.52 },
      rotation = { 0.4, 0, 0 },
      color = "#f4f4f0",
    },
  }
  for side = -1, 1, 2 do
    props[#props + 1] = limb({ 0.09 * side, 1.02, 0.88 }, { 0.16 * side, 0.88, 0.5 }, 0.088, "#2c3547")
    props[#props + 1] = limb({ 0.16 * side, 0.88, 0.5 }, { 0.2 * side, 0.95, 0.1 }, 0.066, "#2c3547")
    props[#props + 1] = limb({ 0.2 * side, 0.98, 0.03 }, { 0.22 * side, 0.82, 0.02 }, 0.05, "#f4f4f0")
  end
  return props
end

---@param scene Scene
---@return golf.Models
function figures.make(scene)
  local hands, head = vec(0, -0.16, -0.55), vec(-0.04, 0.03, 0.01) - SHOULDERS
  local models = {
    ball = scene:model({ { shape = "sphere", radius = ball.RADIUS, color = "#ffffff", roughness = 0.3, glow = 0.15 } }),
    stick = scene:model({ limb({ 0, 0, -0.1 }, { 0, 0, cup.STICK.height }, 0.011, "#fff7d6") }),
    arms = scene:model({
      limb({ 0.19, 0, 0 }, hands, 0.042, "#d9a57e"),
      limb({ -0.19, 0, 0 }, hands, 0.042, "#d9a57e"),
      limb(hands, head, 0.008, "#c9ccd2"),
      limb(head, head - vec(0, 0.06, 0), 0.02, "#3a3f4a"),
    }),
    cloth = {},
    golfers = {},
  }
  for strip = 1, FLAG_STRIPS do
    local size = { 0.15, 0.004, 0.42 - 0.06 * strip }
    models.cloth[strip] = scene:model({
      { shape = "box", size = size, position = { 0.07, 0, 0 }, color = "#e8352b", glow = 0.25, bevel = 0 },
    })
  end
  for seat, team in ipairs(widgets.teams) do
    models.golfers[seat] = scene:model(golfer(team.color))
  end
  return models
end

---@param scene Scene
---@param models golf.Models
---@param at Vec the ball
---@param yaw number
---@param swing number the angle of the arms: positive is the backswing
---@param seat integer
function figures.golfer(scene, models, at, yaw, swing, seat)
  local turn = { 0, 0, yaw }
  scene:draw(models.golfers[seat], at, turn)
  -- The arms turn about the spine, which leans over the ball.
  local axis = vec(0, 0.88, -0.48):unit() * math.sin(swing / 2)
  local facing = { 0, 0, math.sin(yaw / 2), math.cos(yaw / 2) }
  local rotation = maths.compose(facing, { axis.x, axis.y, axis.z, math.cos(swing / 2) })
  scene:draw(models.arms, at + SHOULDERS:rotated(turn), rotation)
end

---A flag that streams in the wind, and grows with distance so that it can always be seen.
---@param view View
---@param models golf.Models
---@param match Match
---@param pin Vec
---@param scale number
function figures.flag(view, models, match, pin, scale)
  local scene, wind = view.scene, match.world.wind
  scale = scale * maths.clamp((scene.camera.position - pin):length() / 70, 1, 3)
  scene:draw(models.stick, pin, nil, scale)
  local at, droop = pin + UP * ((cup.STICK.height - 0.2) * scale), 0.7 / (1 + wind:length())
  for strip, cloth in ipairs(models.cloth) do
    local flutter = 0.12 * strip * math.sin(match.time * 7 - 1.3 * strip + pin.x)
    local rotation = { 0, droop * (strip - 1) / 3, maths.bearing(wind + vec(0, 0.01, 0)) + flutter }
    scene:draw(cloth, at, rotation, scale)
    at = at + vec(0.135 * scale, 0, 0):rotated(rotation)
  end
end

---A painted rim, so that the cup can be made out from across a green.
---@param match Match
---@param scene Scene
---@param pin Vec
function figures.cup(match, scene, pin)
  local rim = {}
  for step = 0, 20 do
    rim[step + 1] = guides.grounded(match, pin + maths.heading(step * math.pi / 10) * (1.1 * cup.RADIUS), 0.004)
  end
  scene:line(rim, { color = "#ffffff", width = 1.5 })
end

---A pointer over a distant pin, which shows through hills and trees.
---@param view View
---@param pin Vec
---@param text string
function figures.pin_label(view, pin, text)
  local x, y = view.scene:project(pin + UP * (1.5 * cup.STICK.height))
  if x then
    local hud, style = view.hud, { size = 13, bold = true, align = "center" }
    local width = hud:measure(text, style) + 14
    hud:box(x - width / 2, y - 36, width, 20, "#d8322af0", 5)
    hud:polygon({ { x - 5, y - 16.5 }, { x + 5, y - 16.5 }, { x, y - 8 } }, "#d8322af0")
    hud:text(text, x, y - 26, style)
  end
end

---Keeps a ball in sight: its shadow straight under it, and a dot or a ring over all else.
---@param match Match
---@param view View
---@param at Vec
---@param color Color of the ring
function figures.spot(match, view, at, color)
  local x, y, scale = view.scene:project(at)
  if not x then
    return
  end
  local radius, ground = math.max(ball.RADIUS * scale, SMALLEST_BALL), match.world:ground(at.x, at.y)
  if ground and at.z > ground.point.z then
    local size = math.max(1.7 * radius / scale, 0.012 * (at.z - ground.point.z))
    view.scene:sprite({
      position = ground.point + ground.normal * (0.1 * size),
      normal = ground.normal,
      radius = size,
      color = "#000000a0",
      softness = 0.6,
    })
  end
  if radius == SMALLEST_BALL then
    view.hud:circle(x, y, radius + 1, "#00000070")
    view.hud:circle(x, y, radius, "#ffffff")
  end
  view.hud:circle(x, y, radius + 5, color, 1.5)
end

return figures
