-- The engine runs every view through this: it sets the scene as the level describes it, then calls the view.
local acoustics = require("lib.internal.acoustics")
local camera = require("lib.camera")
local skies = require("lib.internal.skies")
local tables = require("lib.tables")
local wheels = require("lib.wheels")

local BALL_COLORS = { "#e2483d", "#f2b632", "#2f7fd8", "#35a868", "#8b5bd0", "#ee7d31", "#24b3bd" }
local FELT_HIT = 0.25 -- the loudness from which a hit shakes a gamepad

local stage = {}

local started = false
---@type Rig?
local free_rig -- a replay's own camera
---@type Model?
local wheel -- for the bodies that the `vehicle` keyword made
---@type table<string, Model>, table<string, Look>, table<Body, Look>, table<Body, Color>
local models, materials, dressed, trails = {}, {}, {}, {}
---@type table<string, boolean>
local switches = {} -- as the shell last set them

---@param look Look|Prop
---@return any
local function with_model(look)
  local name = look.model
  if type(name) ~= "string" then
    return look
  end
  return tables.merge(look, { model = models[name] or error(('there is no model "%s"'):format(name), 0) })
end

---@type Dresser
local function look_of(body, material)
  local own = dressed[body]
  return (material or body.material) == body.material and own or materials[material or body.material] or {}
end

---@param match Match
---@param scene Scene
local function dress(match, scene)
  for _, note in ipairs(match.looks.materials or {}) do
    materials[note[1]] = tables.merge(materials[note[1]], note[2])
    scene:dress(note[1], with_model(materials[note[1]]))
  end
  for _, note in ipairs(match.looks.bodies or {}) do
    local body = note[1]
    if body.exists then
      dressed[body] = tables.merge(look_of(body), note[2])
      scene:dress(body, with_model(dressed[body]))
    end
  end
  for index, body in ipairs(match.world:bodies()) do
    local look = look_of(body)
    trails[body] = look.trail
    if not (look.color or look.texture or look.model) then
      local color = BALL_COLORS[(index - 1) % #BALL_COLORS + 1]
      dressed[body] = tables.merge({ color = color, band = "#f4f1e8", pattern = "spots", roughness = 0.25 }, look)
      scene:dress(body, dressed[body])
    end
  end
end

---@param match Match
---@param scene Scene
local function set_scene(match, scene)
  local looks = match.looks
  for name, parts in pairs(looks.models or {}) do
    models[name] = scene:model(parts[1], parts[2])
  end
  dress(match, scene)
  for _, prop in ipairs(looks.props or {}) do
    scene:prop(with_model(prop))
  end
  for _, mark in ipairs(looks.marks or {}) do
    scene:mark(mark)
  end
  local low, high = scene:bounds()
  local margin = vec(1, 1, 1) * (0.1 * (high - low):length())
  local extent = { low = low - margin, high = high + margin, visibility = 30 + 8 * (high - low):length() }
  local sky = looks.sky_kind and skies[looks.sky_kind] or looks.usual_sky or skies.day
  scene:set_lighting(
    tables.merge(
      extent,
      looks.sky_kind and tables.merge(looks.usual_sky, { clouds = 0, stars = 0 }),
      sky,
      { lights = looks.lights },
      looks.sky
    )
  )
end

---What the level keeps going by itself.
---@param match Match
---@param scene Scene
---@param seconds number
local function animate(match, scene, seconds)
  for body, color in pairs(trails) do
    if body.exists and body.in_play then
      scene:trail(body, { color = color, thickness = body.radius })
    end
  end
  for _, emitter in ipairs(match.looks.emitters or {}) do
    emitter.due = (emitter.due or 0) + emitter.rate * seconds
    emitter.burst.count, emitter.due = math.min(math.floor(emitter.due), 1000), emitter.due % 1
    scene:burst(emitter.burst)
  end
  for _, body in ipairs(match.looks.vehicles or {}) do
    if body.exists and body.in_play then
      wheel = wheel or wheels.model(scene, 0.7, "#d5d9e0")
      wheels.place(scene, wheel, body.wheels, scene:pose(body))
    end
  end
end

---@param view View
---@return ShellInput
local function still_input(view)
  local pointer = { x = 0, y = 0, dx = 0, dy = 0, wheel = 0 }
  local input = { seconds = 0, held = {}, pressed = {}, keys = {}, seats = {}, pointer = pointer }
  for seat, player in ipairs(view.players) do
    input.seats[seat] = player.human and input or nil
    input.seat = input.seat or (player.human and seat or nil)
  end
  return input
end

---Shows the level through the editor's camera, with no haze in the way.
---@param scene Scene
---@param seen Camera
local function show_to_editor(scene, seen)
  local low, high = scene:bounds()
  scene:viewport(1)
  scene.camera = seen
  scene:set_lighting({ visibility = 8 * ((seen.target - seen.position):length() + (high - low):length()) })
end

---@param match Match
---@param view View
---@param input Input
---@return Told
local function tell(match, view, input)
  local result = match.result
  return {
    bounds = input.editor and { view.scene:bounds() },
    ask = view.ask,
    save_level = view.save_level,
    capture = view.capture,
    rumble = view.rumble,
    about = match.looks.about,
    seats = match.level.seats,
    result = result and {
      winner = result.winner,
      winners = result.winners,
      scores = result.scores,
      title = result.title,
      text = result.text,
      linger = result.linger,
      record = result.record,
    },
  }
end

---@param module ViewModule
---@param match Match
---@param view View
---@param given ShellInput? none for a still picture
---@return number speed how fast the match should run
---@return Told
function stage.frame(module, match, view, given)
  local input = given or still_input(view)
  local shell = input.shell or {}
  input.shell, input.bare = nil, nil
  view.speed, view.capture, view.ask, view.save_level, view.rumble = 1, false, nil, nil, {}
  view.units, view.fps, view.record = shell.units or "metric", shell.fps or 60, shell.best
  if not started then
    started, view.models = true, models
    set_scene(match, view.scene)
    if module.start then
      module.start(match, view)
    end
  end
  for name, on in pairs(shell.switches or {}) do
    if on ~= (switches[name] or false) then
      view.scene[name], switches[name] = on, on
    end
  end
  module.frame(match, view, input)
  free_rig = shell.free_camera and (free_rig or camera.rig())
  if free_rig then
    view.scene:viewport(1)
    camera.free(free_rig, match, view, shell.free_camera)
  end
  if input.editor then
    show_to_editor(view.scene, input.editor.camera)
  end
  animate(match, view.scene, input.seconds)
  local loudness = input.seconds > 0 and not input.backdrop and acoustics.frame(match, view, look_of) or 0
  for seat = 1, loudness > FELT_HIT and #view.players or 0 do
    view.rumble[seat] = view.rumble[seat] or loudness
  end
  return view.speed, tell(match, view, input)
end

return stage
