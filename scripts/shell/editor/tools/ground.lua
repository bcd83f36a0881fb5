-- The tool that raises and lowers the ground of any entry with a formula or a grid.
local desk = require("shell.desk")
local devices = require("shell.devices")
local draft = require("shell.editor.draft")
local eye = require("shell.editor.eye")
local hills = require("shell.editor.text.hills")
local maths = require("lib.maths")
local poses = require("shell.editor.poses")
local shapes = require("shell.editor.shapes")
local sketch = require("shell.editor.sketch")
local space = require("shell.editor.space")
local tables = require("lib.tables")
local ui = require("shell.editor.panels.ui")
local values = require("shell.editor.text.values")
local widgets = require("lib.widgets")

local STEP = 1 / 200 -- of its radius: the least that a hill changes by
local PULL, CLICK = 3, 10 -- units of the HUD to such a step; and the steps of a click
local SIDES = 40

local tool = {}

---The smallest thing at a point whose ground can be shaped. One with no outline is everywhere.
---@param self Editor
---@param point Vec
---@return editor.Item?
local function ground_at(self, point)
  local found, least = nil, math.huge
  for _, item in ipairs(draft.level(self).items) do
    local shape = shapes.of(item)
    local outline = shape and (shape.loops[1] or shape.paths[1] and shape.paths[1].points)
    local is_here = hills.field_of(item)
      and not item.entry.broken
      and (not outline or shapes.encloses(outline, point.x, point.y))
    local size = is_here and (shape and outline and (shape.high - shape.low):length() or math.huge)
    if size and size <= least then
      found, least = item, size
    end
  end
  return found
end

---@param self Editor
---@return number m
local function radius_of(self)
  local radius = self.brush * eye.span(self.eye)
  return space.round(radius, values.round_step(radius / 10))
end

---@param self Editor
---@param point Vec
---@param radius number
---@param height number
local function draw_hill(self, point, radius, height)
  for _, share in ipairs(height == 0 and { 1 } or { 1, 0.7, 0.45, 0.2 }) do
    local ring = {}
    for index = 1, SIDES do
      ring[index] =
        space.lifted(self, { flat = true }, point + maths.heading(2 * math.pi * index / SIDES) * (radius * share))
      ring[index].z = ring[index].z + height * (1 - share * share) ^ 2
    end
    sketch.line(space.project(self, { flat = false }, ring), true, widgets.colors.accent, share == 1 and 2 or 1)
  end
end

---@param self Editor
---@return string
local function nothing_here(self)
  local names = {}
  for name, keyword in pairs(draft.level(self).keywords) do
    names[#names + 1] = keyword.typed.formula and name or nil
  end
  return ("There is no ground to shape here. First add an entry that has some: %s."):format(table.concat(names, ", "))
end

---@param self Editor
---@return editor.Gesture?
function tool.press(self)
  local point, radius, base, start = space.ground(self), radius_of(self), draft.now(self), devices.y
  local item, step, height = ground_at(self, point), values.round_step(STEP * radius), 0
  if not item then
    desk.say(nothing_here(self))
    return nil
  end
  local at, pitch = poses.from_world(poses.own(item), point), values.round_step(radius / 10)
  at = vec(space.round(at.x, pitch), space.round(at.y, pitch), 0)
  local function raise(steps)
    height = steps * step
    draft.try(self, hills.raise(item, { at = at, radius = radius, height = height, grain = step / 10 }), base)
  end
  self.selection = { item.id }
  return {
    holds_picture = true,
    move = function()
      raise(space.round((start - devices.y) / PULL, 1))
    end,
    click = function()
      raise(devices.holds("shift") and -CLICK or CLICK)
    end,
    draw = function()
      draw_hill(self, point, radius, height)
      ui.tag(("%s%s m"):format(height > 0 and "+" or "", values.digits(height, step)))
    end,
  }
end

---@param self Editor
---@param is_pointing boolean
---@return string hint
function tool.draw(self, is_pointing)
  if is_pointing then
    local point = space.ground(self)
    local item = ground_at(self, point)
    draw_hill(self, point, radius_of(self), 0)
    ui.tag(
      table.concat(
        tables.join({ item and item.entry.keyword }, { values.digits(2 * radius_of(self)) .. " m across" }),
        " · "
      )
    )
  end
  return "Drag up to raise the ground and down to lower it, or click and Shift-click · [ and ] size the brush"
end

return tool
