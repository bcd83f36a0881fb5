-- The tool that adds an entry of any keyword.
local desk = require("shell.desk")
local devices = require("shell.devices")
local draft = require("shell.editor.draft")
local eye = require("shell.editor.eye")
local handles = require("shell.editor.tools.handles")
local select_tool = require("shell.editor.tools.select")
local shapes = require("shell.editor.shapes")
local space = require("shell.editor.space")
local ui = require("shell.editor.panels.ui")
local widgets = require("lib.widgets")

local tool = {}

---One that has a place waits for a click to say where. Any other is added now, unless the level has its only one.
---@param self Editor
---@param keyword string
function tool.choose(self, keyword)
  local before = draft.now(self)
  for _, item in ipairs(draft.level(self).items) do
    if item.keyword.once and item.entry.keyword == keyword then
      self.selection, self.tool = { item.id }, "select"
      return desk.say(("A level has only one %s. It is selected."):format(keyword))
    end
  end
  draft.add(self, keyword, eye.span(self.eye), select(2, space.step(self)))
  local added = draft.selected(self)[1]
  local shape = added and shapes.of(added)
  if shape and (shape.has_at or shape.paths[1]) and not shape.map and keyword ~= "repeat" then
    self.document.texts, self.selection, self.adding = before.texts, before.selection, keyword
  else
    self.tool = "select"
    space.reveal(self, added)
    draft.commit(self, before)
  end
end

---@param self Editor
---@return editor.Gesture?
function tool.press(self)
  if self.adding then
    local point, grain = space.footing(self), select(2, space.step(self))
    draft.add(self, self.adding, eye.span(self.eye), grain)
    draft.put(self, point, (space.floor(self)), grain)
    self.tool = devices.holds("shift") and "add" or "select"
    desk.sound("click")
    local added = draft.selected(self)[1]
    return added and shapes.of(added) and select_tool.dragging(self, handles.slide(self, added))
      or { move = function() end }
  end
end

---@param self Editor
---@param is_pointing boolean
---@return string hint
function tool.draw(self, is_pointing)
  local spot = is_pointing and self.adding and eye.project(self.eye, space.footing(self))
  if spot then
    desk.hud:circle(spot[1], spot[2], 11, widgets.colors.accent, 2)
    desk.hud:circle(spot[1], spot[2], 2.5, widgets.colors.accent)
    ui.tag(self.adding)
  end
  return self.adding and ("Click where the %s goes · with Shift, go on to add more"):format(self.adding)
    or "Choose what to add from the list, or type its name and press Enter"
end

return tool
