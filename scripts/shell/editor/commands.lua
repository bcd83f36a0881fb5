-- All that a key or a button does. The page of keys is made from this.
local desk = require("shell.desk")
local devices = require("shell.devices")
local draft = require("shell.editor.draft")
local eye = require("shell.editor.eye")
local filing = require("shell.editor.filing")
local handles = require("shell.editor.tools.handles")
local inspector = require("shell.editor.panels.inspector")
local level = require("shell.editor.text.level")
local lines = require("shell.editor.text.lines")
local maths = require("lib.maths")
local moves = require("shell.editor.moves")
local shapes = require("shell.editor.shapes")
local side = require("shell.editor.panels.side")
local space = require("shell.editor.space")
local tables = require("lib.tables")
local ui = require("shell.editor.panels.ui")

local TURN, GROWTH, PAN = math.rad(15), 1.25, 60
local VAST = 500 -- m: a world so wide is mostly distant scenery, so its entries are framed instead

---@class editor.Command
---@field name string?
---@field keys string[]
---@field help string
---@field run fun(self: Editor, key: string?)
---@field repeats boolean? while its key is held

local commands = {}

---@type string[] entries' texts
local clipboard = {}

---@param self Editor
---@param move table
local function move_selection(self, move)
  local items = draft.selected(self)
  move = tables.merge(move, { about = handles.pivot(items), grain = select(2, space.step(self)) })
  draft.change(self, moves.apply(items, move))
end

---Moves the selection along the axis that is most nearly an arrow's way; or with none, the view.
---@param self Editor
---@param key string
local function nudge(self, key)
  local across, along =
    key == "right" and 1 or key == "left" and -1 or 0, key == "up" and 1 or key == "down" and -1 or 0
  local item = draft.selected(self)[1]
  local shape = item and shapes.of(item)
  if not shape then
    return eye.pan(self.eye, -across * PAN, along * PAN)
  end
  local way = maths.heading(space.round(maths.bearing(self.eye.right) + math.atan(along, across), math.pi / 2))
  local step = shape.map and shape.map.cell or space.step(self, item, item.given.at)
  move_selection(self, { shift = (devices.holds("shift") and vec(0, 0, along) or way) * step })
end

---@param self Editor
local function delete(self)
  local point, item = self.point, draft.selected(self)[1]
  local shape = point and point.selection == self.selection and item and shapes.of(item)
  local path = point and shape and shape.paths[point.path]
  if point and path and path.values[point.index] then
    local splices = moves.remove_point(item, path, point.index)
    draft.change(self, splices or {})
    desk.say(not splices and "It cannot do with fewer points." or nil)
  else
    draft.delete(self)
  end
  self.point = nil
end

---@param self Editor
---@param key string
local function copy(self, key)
  clipboard = {}
  for index, item in ipairs(draft.selected(self)) do
    clipboard[index] = lines.text_of(item)
  end
  if key == "ctrl+x" then
    draft.delete(self)
  end
end

---@param self Editor
local function paste(self)
  if clipboard[1] then
    local before, point = draft.now(self), ui.is_over(self.eye.area) and space.footing(self)
    draft.insert(self, clipboard)
    if point then
      draft.put(self, point, (space.floor(self)), select(2, space.step(self)))
    end
    draft.commit(self, before)
  end
end

---Fits the selection into the view, or else the whole level.
---@param self Editor
function commands.frame(self)
  local selected, items = draft.selected(self), {}
  for _, item in ipairs(space.present(self)) do
    items[#items + 1] = (tables.find(selected, item) or selected[1] and level.is_in(item, selected[1])) and item or nil
  end
  local low, high = shapes.around(items)
  if low and high then
    local margin = vec(1, 1, 0) * (0.2 * (high - low):length())
    local lift = vec(0, 0, space.lifted(self, assert(shapes.of(items[1])), (low + high) / 2).z - (low.z + high.z) / 2)
    return eye.frame(self.eye, low - margin + lift, high + margin + lift)
  end
  local built, has_backdrop = self.picture, false
  for _, item in ipairs(space.present(self)) do
    has_backdrop = has_backdrop or assert(shapes.of(item)).is_backdrop == true
  end
  low, high = shapes.around(space.present(self))
  local is_vast = built.low
    and built.high
    and (built.high - built.low):length() > VAST
    and low ~= nil
    and (high - low):length() > 1
  if built.low and built.high and not (has_backdrop or is_vast) then
    low, high = built.low, built.high
  end
  if low and high then
    eye.frame(self.eye, low, high)
  end
end

---@param name string
---@return fun(self: Editor)
local function taking(name)
  return function(self)
    self.tool, self.eye.plan = name, name == "paint" or self.eye.plan
  end
end

-- stylua: ignore
---@type editor.Command[]
commands.ALL = {
  { name = "select", keys = { "v" }, help = "Select, move, turn and size", run = taking("select") },
  { name = "add", keys = { "a" }, help = "Add an entry", run = side.search },
  { name = "ground", keys = { "g" }, help = "Raise and lower the ground", run = taking("ground") },
  { name = "paint", keys = { "p" }, help = "Paint a map's cells", run = taking("paint") },
  { keys = { "[", "]" }, help = "Size the ground's brush", repeats = true, run = function(self, key)
    self.brush = maths.clamp(self.brush * GROWTH ^ (key == "]" and 1 or -1), 0.02, 0.5)
  end },
  { keys = { "left", "right", "up", "down" }, help = "Nudge, or with Shift lift; or pan", repeats = true, run = nudge },
  { keys = { "q", "e" }, help = "Turn", repeats = true, run = function(self, key)
    move_selection(self, { turn = key == "q" and TURN or -TURN })
  end },
  { keys = { "-", "+", "=", "keypad -", "keypad +" }, help = "Make smaller or larger", repeats = true,
    run = function(self, key) move_selection(self, { scale = key:find("-", 1, true) and 1 / GROWTH or GROWTH }) end },
  { keys = { "return" }, help = "Type in the entry's text", run = inspector.retype },
  { keys = { "ctrl+d" }, help = "Duplicate", run = function(self)
    local step, grain = space.step(self)
    draft.duplicate(self, vec(3 * step, -3 * step, 0), grain)
  end },
  { keys = { "ctrl+c", "ctrl+x" }, help = "Copy, or cut", run = copy },
  { keys = { "ctrl+v" }, help = "Paste at the pointer", run = paste },
  { keys = { "delete", "backspace" }, help = "Delete the selection, or the chosen point", run = delete },
  { name = "undo", keys = { "ctrl+z" }, help = "Undo", repeats = true, run = function(self)
    draft.travel(self, devices.holds("shift"))
  end },
  { name = "redo", keys = { "ctrl+y" }, help = "Redo", repeats = true, run = function(self) draft.travel(self, true) end },
  { name = "snap", keys = { "s" }, help = "Snap to a grid, or not; so does Ctrl in a drag", run = function(self)
    self.snapping = not self.snapping
  end },
  { name = "plan", keys = { "tab" }, help = "See it in 3D, or as a plan", run = function(self)
    self.eye.plan = not self.eye.plan
  end },
  { keys = { "f" }, help = "Fit the selection, or all, in the view", run = commands.frame },
  { keys = { "pageup", "pagedown" }, help = "Change floor", run = function(self, key)
    space.go_to_storey(self, math.min(self.storey, #space.storeys(self)) + (key == "pageup" and 1 or -1))
  end },
  { name = "save", keys = { "ctrl+s", "f5" }, help = "Save", run = filing.save },
  { name = "play", keys = { "f6" }, help = "Play it, and come back", run = filing.play },
  { name = "menu", keys = { "f1" }, help = "The menu, and these keys", run = function(self)
    filing.menu(self, commands.as_rows())
  end },
}

---@param key string
---@return string
function commands.key_name(key)
  return (key:gsub("^page", "page "):gsub("[^+]+", devices.key_name))
end

---@return string[][] rows some keys, and what they do
function commands.as_rows()
  local rows = {}
  for index, command in ipairs(commands.ALL) do
    local names = {}
    for number = 1, math.min(#command.keys, 2) do
      names[number] = commands.key_name(command.keys[number])
    end
    rows[index] = { command.keys[1] == "left" and "Arrows" or table.concat(names, " / "), command.help }
  end
  return rows
end

---@param name string
---@return editor.Command
function commands.named(name)
  for _, command in ipairs(commands.ALL) do
    if command.name == name then
      return command
    end
  end
  error("there is no command " .. name)
end

---@param event WindowEvent
---@return editor.Command?
---@return string key
function commands.for_key(event)
  local key = (devices.holds("ctrl") and "ctrl+" or "") .. event.key
  for _, command in ipairs(commands.ALL) do
    if tables.find(command.keys, key) and (command.repeats or not event.again) then
      return command, key
    end
  end
  return nil, key
end

return commands
