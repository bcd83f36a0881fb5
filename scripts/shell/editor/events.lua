-- Turns the window's events into gestures, clicks on panels, typing and commands.
local commands = require("shell.editor.commands")
local desk = require("shell.desk")
local devices = require("shell.devices")
local draft = require("shell.editor.draft")
local eye = require("shell.editor.eye")
local typing = require("shell.editor.panels.typing")
local ui = require("shell.editor.panels.ui")

local SLACK = 4 -- units of the HUD that the pointer may move in a click

---@class editor.Gesture what happens from a press of the left button to its release
---@field move fun()
---@field click fun()? instead, if the pointer never moved
---@field draw fun()?
---@field holds_picture boolean? the level is not built again until it ends
---@field before editor.Step? this and the rest are set for it
---@field start number[]?
---@field moved_at number?
---@field is_due boolean? the pointer has moved since `move` was called

---@class editor.Tool
---@field press fun(editor: Editor): editor.Gesture?
---@field draw fun(editor: Editor, is_pointing: boolean): string gives a hint

local events = {}

---@type table<string, editor.Tool>
events.TOOLS = {
  select = require("shell.editor.tools.select"),
  add = require("shell.editor.tools.add"),
  ground = require("shell.editor.tools.ground"),
  paint = require("shell.editor.tools.paint"),
}

---Lets a gesture follow the pointer, once for all of a frame's movement.
---@param self Editor
function events.catch_up(self)
  if self.gesture and self.gesture.is_due then
    self.gesture.is_due = false
    self.gesture.move()
  end
end

---@param self Editor
function events.release(self)
  local gesture = self.gesture
  if gesture then
    events.catch_up(self)
    if gesture.click and not gesture.moved_at then
      gesture.click()
    end
    self.gesture = nil
    draft.commit(self, gesture.before)
  end
end

---@param self Editor
local function press(self)
  local region = ui.pointed()
  local was_searching = self.typing ~= nil and self.typing == self.search
  self.typing = not (was_searching and not (region and region.keeps_typing)) and self.typing or nil
  if not (region and region.keeps_typing) and not typing.finish(self) then
    return
  elseif region then
    return region.click and region.click()
  end
  local before = draft.now(self)
  self.gesture = events.TOOLS[self.tool].press(self)
  if self.gesture then
    self.gesture.before, self.gesture.start = before, { devices.x, devices.y }
  end
end

---@param self Editor
---@param event WindowEvent
local function move(self, event)
  local gesture, held = self.gesture, devices.values[0]
  local grabs = held["mouse middle"] or held["mouse right"] or self.steering and held["mouse left"]
  if gesture then
    local is_far = math.abs(event.x - gesture.start[1]) + math.abs(event.y - gesture.start[2]) > SLACK
    gesture.is_due = is_far or gesture.moved_at ~= nil
    gesture.moved_at = gesture.is_due and desk.clock or nil
  elseif grabs and (self.eye.plan or devices.holds("shift") or not held["mouse right"]) then
    eye.pan(self.eye, event.dx, event.dy)
  elseif grabs then
    eye.orbit(self.eye, event.dx, event.dy)
  end
end

---Backs out of one thing at a time.
---@param self Editor
local function escape(self)
  if self.gesture then
    self.document.texts, self.selection, self.gesture = self.gesture.before.texts, self.gesture.before.selection, nil
  elseif self.typing and self.typing ~= self.search then
    self.typing = nil
  elseif self.tool ~= "select" then
    self.tool, self.typing = "select", nil
  elseif self.selection[1] then
    self.selection = {}
  else
    commands.named("menu").run(self)
  end
end

---@param self Editor
---@param event WindowEvent
local function strike(self, event)
  local command, key = commands.for_key(event)
  local works_in_text = command and (command.name == "save" or command.name == "play")
  self.swallows_text = self.typing == nil -- the letter of a key that starts some typing is not part of it
  if event.key == "escape" then
    return not event.again and escape(self)
  elseif self.typing and not works_in_text then
    typing.handle(self, event)
  elseif command and not self.gesture and typing.finish(self) then
    command.run(self, key)
    eye.settle(self.eye)
  end
end

---@param self Editor
---@param event WindowEvent
function events.handle(self, event)
  local kind, is_left = event.kind, event.key == "mouse left"
  if kind == "move" then
    move(self, event)
  elseif kind == "wheel" and ui.pointed() then
    local region = ui.pointed("wheel")
    return region and region.wheel(event.y)
  elseif kind == "wheel" and not self.gesture then
    eye.zoom(self.eye, event.y, devices.x, devices.y)
  elseif kind == "down" and is_left then
    self.steering = devices.values[0].space ~= nil and not self.typing
    return not self.steering and press(self)
  elseif kind == "blur" or (kind == "up" and is_left) then
    events.release(self)
  elseif kind == "down" and event.pad == 0 then
    strike(self, event)
  elseif kind == "down" and devices.meaning(event) == "back" then
    commands.named("menu").run(self)
  elseif kind == "text" and self.typing and not self.swallows_text then
    typing.handle(self, event)
  end
end

return events
