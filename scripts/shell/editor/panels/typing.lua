-- A box of text that is being typed.
local caret = require("shell.caret")
local desk = require("shell.desk")
local devices = require("shell.devices")
local ui = require("shell.editor.panels.ui")
local widgets = require("lib.widgets")

local colors = widgets.colors
local STYLE = { size = 13, color = colors.text }
local WHEN_SELECTED = { left = "home", right = "end" } -- what the arrows do while all of the text is

---@class editor.Typing
---@field owner string tells which box it is
---@field before string the text to the left of the caret
---@field after string
---@field all boolean? it is all selected, so typing replaces it
---@field done fun(text: string, onward: boolean): string? may refuse it, with why
---@field options string[]? that it may be
---@field option integer? which of those that match has been stepped to
---@field problem string?
---@field scroll table

local typing = {}

---@param owner string
---@param text string
---@param done fun(text: string, onward: boolean): string?
---@param options string[]?
---@return editor.Typing
function typing.new(owner, text, done, options)
  return { owner = owner, before = text, after = "", all = true, done = done, options = options, scroll = {} }
end

---The options that hold what has been typed, with those that start with it first.
---@param self editor.Typing
---@return string[]
function typing.matches(self)
  local typed, found, starting = self.all and "" or (self.before .. self.after):lower(), {}, 0
  for _, option in ipairs(self.options or {}) do
    local at = option:lower():find(typed, 1, true)
    starting = starting + (at == 1 and 1 or 0)
    if at then
      table.insert(found, option == typed and 1 or at == 1 and starting or #found + 1, option)
    end
  end
  return found
end

---@param editor Editor
---@param text string? in place of what was typed
---@param onward boolean?
---@return boolean finished
function typing.finish(editor, text, onward)
  local self = editor.typing
  if self then
    editor.typing = nil
    self.problem =
      self.done(text or typing.matches(self)[self.option or 0] or self.before .. self.after, onward or false)
    editor.typing = self.problem and self or editor.typing
  end
  return not (self and self.problem)
end

---@param self editor.Typing
---@param key string
local function edit(self, key)
  local before, after = caret.edit(self.before, self.after, self.all and WHEN_SELECTED[key] or key)
  if self.all and (key == "backspace" or key == "delete") then
    before, after = "", ""
  end
  if before and after then
    self.before, self.after, self.all, self.problem = before, after, false, nil
  end
end

---@param editor Editor
---@param event WindowEvent
function typing.handle(editor, event)
  local self, key = assert(editor.typing), event.kind == "down" and event.key
  local typed = event.kind == "text" and event.key or key == "v" and devices.holds("ctrl") and desk.app.clipboard
  if typed then
    typed = typed:gsub("\r\n?", "\n")
    self.before, self.after =
      (self.all and "" or self.before) .. (utf8.len(typed) and typed or ""), self.all and "" or self.after
    self.all, self.option, self.problem = false, nil, nil
  elseif key == "return" or key == "keypad enter" or key == "tab" then
    typing.finish(editor, nil, key == "tab")
  elseif key == "up" or key == "down" then
    local count = #typing.matches(self)
    self.option = count > 0 and ((self.option or (key == "up" and 1 or 0)) - (key == "up" and 2 or 0)) % count + 1
      or nil
    self.scroll.wanted = self.option
  elseif key == "a" and devices.holds("ctrl") then
    self.all = true
  elseif key then
    edit(self, key)
  end
end

---The part of the text that is around the caret.
---@param self editor.Typing
---@param width number
---@return string before
---@return string after
local function in_view(self, width)
  local before, after = self.before:sub(-200):gsub("^[\x80-\xbf]+", ""), self.after:sub(1, 200)
  while before ~= "" and desk.hud:measure(before, STYLE) > width - math.min(desk.hud:measure(after, STYLE), 40) do
    before = before:gsub(caret.FIRST_LETTER, "")
  end
  while after ~= "" and desk.hud:measure(before .. after, STYLE) > width do
    after = after:sub(1, -2):gsub("[\xc0-\xff][\x80-\xbf]*$", "")
  end
  return before, after
end

---@param self editor.Typing
---@param box Area
function typing.draw(self, box)
  local hud, x, y = desk.hud, box.x + 7, box.y + box.height / 2
  local before, after = in_view(self, box.width - 14)
  local function click()
    local text, count = before .. after, 0
    for at in text:gmatch(utf8.charpattern .. "()") do
      count = ui.is_over({ x = x + hud:measure(text:sub(1, at - 1), STYLE) - 3, y = box.y, width = 1e4, height = 1e4 })
          and at - 1
        or count
    end
    local whole, place = self.before .. self.after, #self.before - #before + count
    self.before, self.after, self.all = whole:sub(1, place), whole:sub(place + 1), false
  end
  ui.region({ x = box.x, y = box.y, width = box.width, height = box.height, click = click, keeps_typing = true })
  hud:box(box.x, box.y, box.width, box.height, "#05070b", 6)
  hud:box(box.x, box.y, box.width, box.height, self.problem and colors.warning or colors.accent, 6, 1.5)
  if self.all then
    hud:box(x, y - 8, hud:measure(before .. after, STYLE), 16, "#3d8bff80", 2)
  end
  local caret_x = x + hud:measure(before, STYLE)
  hud:text(before .. after, x, y, STYLE)
  hud:box(caret_x, y - 8, 1.5, 16, desk.clock % 1 < 0.6 and colors.accent or "#00000000", 0)
end

return typing
