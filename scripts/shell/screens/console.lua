-- The console: lines of Lua run against the match, beside an outline of its state.
local bindings = require("shell.bindings")
local caret = require("shell.caret")
local desk = require("shell.desk")
local devices = require("shell.devices")
local maths = require("lib.maths")
local widgets = require("lib.widgets")

local colors = widgets.colors
local MARGIN, HEIGHT, PADDING, PITCH, SIZE, BAR = 16, 314, 18, 21, 15, 40
local ROWS = (HEIGHT - 2 * BAR) // PITCH
local STATE_SHARE, MOST_ROWS, MOST_HISTORY, LONGEST_LINE = 0.4, 1000, 200, 4000
local OUTLINE_PERIOD = 0.1 -- s
local KEY_COLOR = "#8fc1ff"

local console = {}

---A line of the log or the outline. What comes before a tab is a key.
---@alias ConsoleRow { text: string, color: Color }

---@type ConsoleRow[]
local log = {
  {
    text = "Lua, with match, state and world. Try world:bodies(), or world.gravity = vec(0, 0, -2)",
    color = colors.faint,
  },
}
---@type string[] these and the log last as long as the program
local history = {}

---@class Console
---@field playing Playthrough
---@field before string the line, up to the caret
---@field after string
---@field recalled integer the place in the history
---@field unsent string the line that was being typed before that was gone through
---@field outline ConsoleRow[]
---@field outlined number when
---@field scrolls { log: integer, outline: integer } rows from the log's end, and from the outline's start

---@return number left of the outline
local function divide()
  return MARGIN + (desk.hud.width - 2 * MARGIN) * (1 - STATE_SHARE)
end

---@param text string
---@param color Color
local function add_to_log(text, color)
  for paragraph in text:gmatch("[^\n]+") do
    local width = divide() - MARGIN - 2 * PADDING
    for _, line in
      ipairs(paragraph:find("\t") and { paragraph } or widgets.wrap(desk.hud, paragraph, width, { size = SIZE }))
    do
      log[#log + 1] = { text = line, color = color }
    end
  end
  log = #log > MOST_ROWS and table.move(log, #log - MOST_ROWS + 1, #log, 1, {}) or log
end

---The line itself is no place worth naming.
---@param problem string
---@return string
local function tidied(problem)
  return (
    problem
      :gsub("\n +console%.lua:%d+[^\n]*", "")
      :gsub("\n +scripts/lib/internal/console[^\n]*", "")
      :gsub("[%w/]*console%.lua:%d+: ", "")
      :gsub("\nstack traceback:$", "")
  )
end

---@param self Console
local function run_line(self)
  local line = (self.before .. self.after):match("^%s*(.-)%s*$")
  if line == "" then
    return
  end
  history[#history + 1] = line ~= history[#history] and line or nil
  if #history > MOST_HISTORY then
    table.remove(history, 1)
  end
  local text, problem, change = self.playing.showing:evaluate(line)
  print(("> %s\n%s"):format(line, text or tidied(problem or ""))) -- where it can be copied from
  add_to_log("› " .. line, colors.accent)
  add_to_log(text or tidied(problem or ""), text and colors.text or colors.warning)
  add_to_log(
    change and ("Changed %s. This match now sets no record."):format((change:gsub("^world.*", "the world"))) or "",
    colors.faint
  )
  self.before, self.after, self.recalled, self.scrolls.log, self.outlined = "", "", #history + 1, 0, -math.huge
end

---@param self Console
---@param step integer
local function recall(self, step)
  self.unsent = self.recalled > #history and self.before .. self.after or self.unsent
  self.recalled = maths.clamp(self.recalled + step, 1, #history + 1)
  self.before, self.after = history[self.recalled] or self.unsent, ""
end

---@param self Console
---@param text string
local function insert(self, text)
  self.before = #self.before + #self.after + #text <= LONGEST_LINE and self.before .. text:gsub("%c", " ")
    or self.before
end

---@param self Console
---@param rows integer upward
local function scroll(self, rows)
  local scrolls = self.scrolls
  if devices.x > divide() then
    scrolls.outline = maths.clamp(scrolls.outline - rows, 0, #self.outline - ROWS)
  else
    scrolls.log = maths.clamp(scrolls.log + rows, 0, #log - ROWS)
  end
end

---@param self Console
---@param key string
local function edit(self, key)
  local before, after = caret.edit(self.before, self.after, key)
  if before and after then
    self.before, self.after = before, after
  elseif key == "v" and devices.holds("ctrl") then
    insert(self, desk.app.clipboard)
  end
end

---@param self Console
---@param event WindowEvent
local function handle(self, event)
  local key = event.kind == "down" and event.key or ""
  local action = not event.again and bindings.engine_action(key)
  local is_shifted = devices.holds("shift") -- as for ~=
  if action == "pause" or (action == "console" and not is_shifted) then
    desk.pop()
  elseif event.kind == "text" then
    insert(self, event.key == "`" and "" or event.key)
  elseif key == "return" or key == "keypad enter" then
    run_line(self)
  elseif key == "up" or key == "down" then
    recall(self, key == "up" and -1 or 1)
  elseif key == "tab" then
    self.playing.runs_behind = not self.playing.runs_behind
  elseif event.kind == "wheel" or key == "pageup" or key == "pagedown" then
    scroll(self, key == "" and math.floor(3 * event.y) or key == "pageup" and ROWS - 1 or 1 - ROWS)
  else
    edit(self, key)
  end
end

---@param self Console
local function take_outline(self)
  local text, problem = self.playing.showing:outline()
  self.outline, self.outlined = {}, desk.clock
  for line in (text == "" and "It is empty." or text or tidied(problem or "")):gmatch("[^\n]+") do
    self.outline[#self.outline + 1] = { text = line, color = text and colors.text or colors.warning }
  end
  self.scrolls.outline = maths.clamp(self.scrolls.outline, 0, #self.outline - ROWS)
end

---@param rows ConsoleRow[]
---@param first integer
---@param left number
---@param width number
local function draw_rows(rows, first, left, width)
  local hud, top = desk.hud, MARGIN + BAR
  for index = first, math.min(#rows, first + ROWS - 1) do
    local x, y, style = left, top + (index - first + 0.5) * PITCH, { size = SIZE, color = KEY_COLOR }
    local indent, key, value = rows[index].text:match("^( *)(.-)\t(.*)$")
    if key then
      x = x + 8 * #indent
      x = x + hud:text(desk.shorten(key, width / 2, style), x, y, style) + 10
    end
    style.color = rows[index].color
    hud:text(desk.shorten(value or rows[index].text, left + width - x, style), x, y, style)
  end
  if #rows > ROWS then
    local pitch = ROWS * PITCH / #rows
    hud:box(left + width + 6, top + (first - 1) * pitch, 3, math.max(ROWS * pitch, 6), "#ffffff50", 1.5)
  end
end

---@param self Console
---@param left number
---@param width number
local function draw_line(self, left, width)
  local hud, style, y = desk.hud, { size = 16, color = colors.text }, MARGIN + HEIGHT - BAR / 2 - 4
  local before, x, room = self.before:sub(-400), left + 18, width - 18
  while hud:measure(before, style) > room - 40 and before ~= "" do
    before = before:sub(#before // 16 + 2):gsub("^[\x80-\xbf]+", "")
  end
  hud:box(left - 10, y - 16, width + 20, 32, "#ffffff14", 8)
  hud:text("›", left, y - 1, { size = 20, bold = true, color = colors.accent })
  local caret_x = x + hud:text(before, x, y, style)
  hud:text(desk.shorten(self.after, x + room - caret_x, style), caret_x, y, style)
  hud:box(caret_x, y - 10, 2, 20, widgets.faded(colors.accent, desk.clock % 1 < 0.6 and 1 or 0.2))
end

---@param self Console
local function draw(self)
  local hud, middle, status = desk.hud, divide(), self.playing.status
  local left, right, y = MARGIN + PADDING, hud.width - MARGIN - PADDING, MARGIN + BAR / 2 + 4
  local heading, note =
    { size = 17, bold = true, color = colors.text }, { size = 13, color = colors.faint, align = "right" }
  local runs = status.network or self.playing.runs_behind
  hud:box(MARGIN, MARGIN, hud.width - 2 * MARGIN, HEIGHT, "#10141cfb", 14)
  hud:box(middle, MARGIN + 14, 1, HEIGHT - BAR - 22, colors.track)
  hud:text("Console", left, y, heading)
  local keys = status.network and "" or runs and "Tab pauses · " or "Tab runs the match · "
  hud:text(keys .. "↑ ↓ earlier lines · Esc closes", middle - PADDING, y, note)
  hud:text("state", middle + PADDING, y, heading)
  hud:text(("%s %.2f s"):format(runs and "running," or "paused at", status.time), right, y, note)
  draw_rows(log, math.max(#log - ROWS + 1 - self.scrolls.log, 1), left, middle - left - PADDING)
  draw_rows(self.outline, self.scrolls.outline + 1, middle + PADDING, right - middle - PADDING)
  draw_line(self, left, right - left)
end

---@param playing Playthrough
function console.open(playing)
  ---@type Console
  local self = {
    playing = playing,
    before = "",
    after = "",
    recalled = #history + 1,
    unsent = "",
    outline = {},
    outlined = -math.huge,
    scrolls = { log = 0, outline = 0 },
  }
  desk.push({
    title = "console",
    over = true,
    takes_text = true,
    handle = function(event)
      handle(self, event)
    end,
    frame = function()
      if desk.clock > self.outlined + OUTLINE_PERIOD then
        take_outline(self)
      end
      draw(self)
    end,
    close = function()
      playing.runs_behind = nil
    end,
  })
end

return console
