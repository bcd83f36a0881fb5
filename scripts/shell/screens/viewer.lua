-- Watching a replay: a timeline with its events, and a camera of one's own.
local bindings = require("shell.bindings")
local camera = require("lib.camera")
local controls = require("shell.controls")
local desk = require("shell.desk")
local devices = require("shell.devices")
local maths = require("lib.maths")
local tables = require("lib.tables")
local units = require("lib.units")
local widgets = require("lib.widgets")

local colors = widgets.colors
local SPEEDS, USUAL_SPEED = { 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8 }, 4
local TICK, SKIP, LEAD_IN = units.TICK, 5, 2 -- s
local MARGIN, HEIGHT = 20, 104

---@type Action[]
local ACTIONS = tables.join({
  { name = "pause", keys = { "space", "pad a" }, help = "Pause, or play" },
  {
    name = "skip",
    kind = "axis",
    keys = { "left", "right", "pad left", "pad right" },
    help = "Back and on by 5 s; or click the timeline",
  },
  { name = "speed", kind = "axis", keys = { "down", "up", "pad down", "pad up" }, help = "Slower and faster" },
  { name = "step", kind = "axis", keys = { ",", ".", "pad ls", "pad rs" }, help = "One tick back, and on" },
  { name = "event", kind = "axis", keys = { "p", "n", "pad lb", "pad rb" }, help = "The event before, and the next" },
  { name = "camera", keys = { "c", "pad y" }, help = "Free camera, on and off" },
  { name = "take_over", keys = { "return", "pad x" }, help = "Play from here" },
}, camera.FREE_ACTIONS)

---@class Viewer
---@field controls shell.Controls
---@field marks { time: number, text: string }[]
---@field speed integer
---@field paused boolean?
---@field free boolean?
---@field scrubbing boolean?
---@field keys table<string, string>

local viewer = {}

---The viewer's actions as a game's are, so that they have help, and can be rebound.
---@type GameFacts
viewer.FACTS = {
  name = "replay viewer",
  title = "Replay",
  least = 0,
  most = 0,
  usual = 0,
  levels = {},
  bots = {},
  actions = ACTIONS,
}

---@param showing Showing
---@return Viewer
function viewer.new(showing)
  return {
    controls = controls.new(bindings.actions(viewer.FACTS)),
    marks = showing:marks(),
    speed = USUAL_SPEED,
    keys = {},
  }
end

---The buttons on the panel, each an action and the way that it goes.
---@param self Viewer
---@return { label: string, action: string, way: number?, x: number, width: number }[]
local function buttons_of(self)
  local buttons, x =
    {
      { label = "«", action = "event", way = -1, width = 40 },
      { label = "‹", action = "step", way = -1, width = 40 },
      { label = self.paused and "Play" or "Pause", action = "pause", width = 76 },
      { label = "›", action = "step", way = 1, width = 40 },
      { label = "»", action = "event", way = 1, width = 40 },
      { label = "Slower", action = "speed", way = -1, width = 76 },
      { label = "Faster", action = "speed", way = 1, width = 76 },
      { label = self.free and "Game's camera" or "Free camera", action = "camera", width = 136 },
      { label = "Play from here", action = "take_over", width = 136 },
    }, 2 * MARGIN
  for _, button in ipairs(buttons) do
    button.x, x = x, x + button.width + 6
  end
  return buttons
end

---@param status MatchStatus
---@return number time under the pointer
local function pointed_time(status)
  return status.first
    + maths.clamp((devices.x - 2 * MARGIN) / (desk.hud.width - 4 * MARGIN), 0, 1) * (status.last - status.first)
end

---@param self Viewer
---@param time number
---@param way number
---@return number
local function next_event(self, time, way)
  for index = way > 0 and 1 or #self.marks, way > 0 and #self.marks or 1, way do
    local start = self.marks[index].time - LEAD_IN
    if (start - time) * way > (way > 0 and TICK or 1) then
      return start
    end
  end
  return way * 1e9
end

---@param self Viewer
---@param events WindowEvent[]
---@param own Input
local function use_pointer(self, events, own)
  local top = desk.hud.height - MARGIN - HEIGHT
  for _, event in ipairs(events) do
    if event.kind == "down" and event.key == "mouse left" and devices.y > top then
      self.scrubbing = devices.y < top + 52
      for _, button in ipairs(self.scrubbing and {} or buttons_of(self)) do
        if devices.x >= button.x and devices.x <= button.x + button.width then
          own.pressed[button.action], own.held[button.action] = true, button.way
        end
      end
    end
  end
  self.scrubbing = self.scrubbing and own.pointer.down
end

---Reads the person's wishes for one frame.
---@param self Viewer
---@param status MatchStatus
---@param events WindowEvent[]
---@param seconds number
---@return number time to go to
---@return ShellInput own the viewer's
function viewer.steer(self, status, events, seconds)
  local own = controls.read(self.controls, tables.merge(status, { players = { { human = true } } }), events, seconds)
  use_pointer(self, events, own)
  local function way(name)
    return own.pressed[name] and (own.held[name] > 0 and 1 or -1) or 0
  end
  local time, at_end = status.time, status.time >= status.last
  self.keys, self.speed = own.keys, maths.clamp(self.speed + way("speed"), 1, #SPEEDS)
  self.free = (self.free or false) ~= own.pressed.camera
  if own.pressed.pause then
    self.paused, time = not self.paused and not at_end, at_end and status.first or time
  end
  self.paused = self.paused or way("step") ~= 0 or (at_end and time == status.time)
  if self.scrubbing then
    own.pointer.down = false
    return pointed_time(status), own
  elseif way("event") ~= 0 then
    return next_event(self, time, way("event")), own
  end
  return time + way("skip") * SKIP + way("step") * TICK + (self.paused and 0 or seconds * SPEEDS[self.speed]), own
end

---@param self Viewer
---@param status MatchStatus
---@param top number
local function draw_timeline(self, status, top)
  local hud, left, width = desk.hud, 2 * MARGIN, desk.hud.width - 4 * MARGIN
  local function x_of(time)
    return left + width * maths.clamp((time - status.first) / math.max(status.last - status.first, TICK), 0, 1)
  end
  local y, last_x = top + 36, -math.huge
  local hovering = devices.y > top and devices.y < top + 52 and not devices.on_pad
  local wanted, named = hovering and pointed_time(status) + (status.last - status.first) * 4 / width or status.time, nil
  hud:box(left, y - 3, width, 6, colors.track, 3)
  hud:box(left, y - 3, x_of(status.time) - left, 6, colors.accent, 3)
  for _, mark in ipairs(self.marks) do
    named = mark.time <= wanted and mark or named
    if x_of(mark.time) > last_x + 3 then
      last_x = x_of(mark.time)
      hud:box(last_x - 1, y - 8, 2, 16, "#ffffffb0")
    end
  end
  hud:circle(x_of(status.time), y, 8, colors.accent)
  widgets.fit(
    hud,
    named and widgets.clock(named.time) .. "  " .. named.text or "",
    left,
    top + 15,
    width,
    { size = 14, color = colors.text }
  )
end

---@param self Viewer
---@param status MatchStatus
function viewer.draw(self, status)
  local hud = desk.hud
  local top, speed = hud.height - MARGIN - HEIGHT, SPEEDS[self.speed]
  hud:box(MARGIN, top, hud.width - 2 * MARGIN, HEIGHT, "#10141cf0", 12)
  draw_timeline(self, status, top)
  for _, button in ipairs(buttons_of(self)) do
    hud:box(button.x, top + 58, button.width, 34, "#ffffff14", 8)
    hud:text(button.label, button.x + button.width / 2, top + 75, { size = 15, color = colors.text, align = "center" })
  end
  local pace = speed < 1 and ("1/%d×"):format(1 // speed) or ("%d×"):format(speed)
  hud:text(
    ("%s    %s / %s"):format(pace, widgets.clock(status.time), widgets.clock(status.last)),
    hud.width - 2 * MARGIN,
    top + 75,
    { size = 17, color = colors.text, align = "right" }
  )
  local note = status.from_track and "This match no longer plays out as it did, so you see its recorded track"
    or status.is_cut and "This replay was cut short, and plays as far as it goes"
  if note then
    widgets.notice(hud, note, hud.width / 2, top - 24, 14, colors.warning)
  elseif self.free then
    widgets.notice(
      hud,
      ("%s and %s fly · drag to look · F1 shows all keys"):format(self.keys.fly_ahead, self.keys.fly_aside),
      hud.width / 2,
      top - 24,
      14
    )
  end
end

return viewer
