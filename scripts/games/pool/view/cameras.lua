-- The three views of the table, and the lamp that must stay out of their way.
local camera = require("lib.camera")
local equipment = require("games.pool.equipment")
local maths = require("lib.maths")
local room = require("games.pool.room")
local tables = require("lib.tables")

local WALL_GAP = 0.5 -- m that the camera keeps from the room's walls
local SIDE, BEHIND, ABOVE = 1, 2, 3

---@type Orbit
local SHOWPIECE = {
  target = vec(0.1, 0.05, 0.2),
  yaw = math.rad(32),
  pitch = math.rad(13),
  distance = 3.1,
  fov = math.rad(42),
  distant = true,
}

local cameras = {}

local rig, mode = camera.rig(), SIDE
---@type Orbit[]
local orbits

---@param match Match
function cameras.start(match)
  -- The rails are as wide on any table, so the distance is not quite in step with its length.
  local length = 0.88 * match.level.size.length + 0.12 * equipment.TABLES["nine-foot"].length
  local given = match.looks.camera
  orbits = {
    [SIDE] = given and camera.from(given.position, given.target, given.fov) or {
      target = vec(0, -0.12, 0),
      yaw = math.pi / 2,
      pitch = math.rad(50),
      distance = 1.3 * length,
      fov = math.rad(34),
      distant = true,
    },
    [BEHIND] = {
      target = vec(0, 0, 0),
      yaw = 0,
      pitch = math.rad(15),
      distance = 1.15,
      fov = math.rad(46),
      distant = true,
    },
    [ABOVE] = {
      target = vec(0, 0, 0),
      yaw = math.pi / 2,
      pitch = math.pi / 2,
      distance = 2.4 * length,
      fov = math.rad(20),
    },
  }
end

---@return boolean
function cameras.is_behind_cue()
  return mode == BEHIND
end

---@param match Match
---@param view View
---@param input Input
---@param stroke pool.Stroke?
function cameras.move(match, view, input, stroke)
  mode = input.pressed.camera and mode % #orbits + 1 or mode
  local following = mode == BEHIND and stroke
  local orbit = orbits[(mode == BEHIND and not following) and SIDE or mode]
  if input.held.look then
    camera.drag(orbit, input.pointer)
  end
  camera.zoom(orbit, input.pointer.wheel)
  local wanted = tables.merge(orbit)
  if following then
    wanted.yaw = math.rad(following.aim)
    wanted.target = match.state.cue.position + maths.heading(wanted.yaw) * 0.35
  else
    wanted.distance = orbit.distance * math.max(1, 16 / 9 * view.hud.height / view.hud.width)
  end
  if input.backdrop then
    wanted = SHOWPIECE
  end
  local back = maths.heading(wanted.yaw) * -math.cos(wanted.pitch)
  for axis = 1, 2 do
    local to_wall = (room.HALF[axis] - WALL_GAP - wanted.target[axis] * (back[axis] < 0 and -1 or 1))
      / math.abs(back[axis])
    wanted.distance = math.min(wanted.distance, to_wall)
  end
  camera.orbit(rig, match, view, input, wanted)
  if view.scene.camera.position.z < room.LAMP_HEIGHT then -- from above it, it would hide the table
    view.scene:draw(view.models.lamp, { 0, 0, room.LAMP_HEIGHT })
  end
end

return cameras
