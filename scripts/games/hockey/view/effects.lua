-- What makes play good to watch: trails, sparks, the drop of a serve, confetti, flags, and their sounds.
local crowd = require("games.hockey.decor.crowd")
local equipment = require("games.hockey.equipment")
local layout = require("games.hockey.layout")
local pieces = require("games.hockey.decor.pieces")
local pucks = require("games.hockey.pucks")
local sounds = require("lib.sounds")
local widgets = require("lib.widgets")

local RADIUS = equipment.PUCK.radius
local DROP = 0.16 -- m that a puck falls onto the centre spot
local SPARKING = 0.9 -- m/s of approach
local FLASH = 0.3 -- s
local CHEER, WAVE = 2.5, 11 -- s that flags are up; rad/s
local UP, ON_ICE = vec(0, 0, 1), vec(0, 0, 0.001)

---@type Tone[]
local CLACK = {
  { wave = "noise", pitch = 1500, to = 700, seconds = 0.06, volume = 0.2 },
  { pitch = 190, to = 110, seconds = 0.08, volume = 0.25 },
}
---@type Tone[]
local HORN = {
  { wave = "saw", pitch = 220, seconds = 1.6, attack = 0.03, volume = 0.1 },
  { wave = "saw", pitch = 277, seconds = 1.6, attack = 0.03, volume = 0.08 },
  { wave = "saw", pitch = 330, seconds = 1.6, attack = 0.03, volume = 0.08 },
}

local effects = {}

---@type { position: Vec, radius: number, color: Color, age: number }[]
local flashes = {}

---@type table<string, fun(match: Match, view: View, event: Happening)>
local react = {}

function react.contact(match, view, event)
  local bumper = match.level.bumpers[event.other.name or ""]
  if bumper then
    flashes[#flashes + 1] = { position = bumper.position, radius = bumper.radius, color = bumper.color, age = 0 }
    view.sound:play(sounds.coin, { position = event.point, pitch = 0.02 / bumper.radius, volume = 0.7 })
  end
  if bumper or event.other.material == "flipper" and event.speed > SPARKING then
    view.scene:burst({
      position = event.point + UP * 0.01,
      count = 10,
      velocity = event.normal * 0.3 + UP * 0.2,
      speed = 0.45,
      radius = 0.0045,
      color = bumper and bumper.color or widgets.teams[layout.half(event.point)].color,
      seconds = 0.35,
      gravity = 1.5,
    })
  end
end

function react.flip(_, view, event)
  view.sound:play(CLACK, { position = event.data.position, pitch = 0.8 + 0.04 * event.data.force })
end

function react.serve(_, view)
  view.sound:play(sounds.beep, { pitch = 1.5, volume = 0.6 })
end

function react.dead(_, view)
  view.sound:play(sounds.whistle)
end

function react.goal(match, view, event)
  local mouth = layout.goal(match.level.rink, 3 - event.data)
  view.sound:play(HORN)
  view.sound:play(sounds.cheer)
  view.rumble[3 - event.data] = 1
  flashes[#flashes + 1] = { position = mouth, radius = 0.08, color = widgets.teams[event.data].color, age = 0 }
  for _, color in ipairs({ widgets.teams[event.data].color, "#ff5fa8", widgets.colors.accent }) do
    view.scene:burst({
      position = mouth + UP * 0.05,
      count = 45,
      velocity = UP * 0.8 - mouth:unit() * 0.35,
      speed = 0.75,
      radius = 0.008,
      color = color,
      seconds = 1.5,
      gravity = 1.1,
      damping = 2.2,
    })
  end
end

---A puck that waits hangs over the centre spot, above any that are ahead of it, and drops as its time comes.
---@param match Match
---@param view View
local function draw_pucks(match, view)
  local scene = view.scene
  local queue = 0
  for number, puck in ipairs(match.state.pucks) do
    local color = pieces.PUCK_COLORS[number]
    if puck.stage == "live" then
      scene:trail(puck.body, { color = color .. "b0", thickness = 1.1 * RADIUS, seconds = 0.22 })
    elseif puck.stage == "waiting" or number == 1 and not match.state.started then
      local share = match.state.started and math.min((match.time - puck.since) / pucks.WAIT, 1) or 0
      local height = DROP * (1 - share ^ 4) + queue * RADIUS
      scene:draw(view.models["puck" .. number], pucks.SPOT + UP * height, { 0, 0, 3 * match.time })
      scene:sprite({ position = ON_ICE, normal = UP, radius = RADIUS * (4.4 - 3 * share), ring = 0.2, color = color })
      queue = queue + 1
    end
  end
end

---@param scene Scene
---@param seconds number
local function draw_flashes(scene, seconds)
  for index = #flashes, 1, -1 do
    local flash = flashes[index]
    local share = flash.age / FLASH
    scene:sprite({
      position = flash.position + ON_ICE,
      normal = UP,
      radius = flash.radius * (1.5 + 2.5 * share),
      ring = 0.45,
      color = widgets.faded(flash.color, 1 - share),
    })
    flash.age = flash.age + seconds
    if flash.age >= FLASH then
      table.remove(flashes, index)
    end
  end
end

---@param view View
---@param seat integer
---@param age number s since it scored
local function wave_flags(view, seat, age)
  local lowered = 1 - math.min(6 * age, 3 * (CHEER - age), 1)
  for group = 1, crowd.GROUPS do
    local phase = WAVE * age + 2 * group
    local offset = vec(0.008 * math.sin(phase / 2), 0, 0.012 * math.sin(phase) - 0.05 * lowered)
    view.scene:draw(view.models[crowd.flags(seat, group)], offset)
  end
end

---@param match Match
---@param view View
---@param input Input
---@param goal_age number s since the last goal
function effects.frame(match, view, input, goal_age)
  for _, event in ipairs(view.events) do
    if react[event.name] then -- a mod may add signals of its own
      react[event.name](match, view, event)
    end
  end
  if match.state.goal and goal_age < CHEER then
    wave_flags(view, match.state.goal.seat, goal_age)
  end
  draw_pucks(match, view)
  draw_flashes(view.scene, input.seconds)
end

return effects
