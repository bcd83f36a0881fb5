-- How to play, made from what a game declares: its keys, and its hint for the first time.
local bindings = require("shell.bindings")
local desk = require("shell.desk")
local devices = require("shell.devices")
local tables = require("lib.tables")
local widgets = require("lib.widgets")

local colors = widgets.colors
local MARGIN, WIDEST, MOST_IN_A_COLUMN, HINT_WIDTH = 20, 760, 22, 230

local help = {}

---Each row is a key, and what it does. They are those of the device that was used last.
---@param facts GameFacts?
---@return string[][]
local function rows_of(facts)
  local rows = {}
  for _, action in ipairs(tables.join(bindings.actions(facts), bindings.ENGINE)) do
    local own, second =
      bindings.describe(action, action.keys, devices.on_pad), bindings.describe(action, action.second_keys or {}, false)
    local other = action.kind ~= "axis" and bindings.on_device(action.keys, devices.on_pad)[2]
    own = other and ("%s or %s"):format(own, devices.key_name(other)) or own
    local what = action.help ~= "" and action.help or desk.titled(action.name)
    rows[#rows + 1] = own
      and { own, second and not devices.on_pad and ("%s (second person: %s)"):format(what, second) or what }
  end
  return rows
end

---@param facts GameFacts?
---@param left number
---@param room number
function help.draw_keys(facts, left, room)
  help.draw_rows(rows_of(facts), left, room)
end

---@param rows string[][] each some keys, and what they do
---@param left number
---@param room number
function help.draw_rows(rows, left, room)
  local hud = desk.hud
  local columns = #rows > MOST_IN_A_COLUMN and room > 1.2 * WIDEST and 2 or 1
  local count, width = math.ceil(#rows / columns), math.min(room / columns, WIDEST)
  local pitch = math.min(28, (hud.height - 4 * MARGIN) / count)
  local x, top, size =
    left + (room - columns * width) / 2, (hud.height - count * pitch) / 2, math.min(16, math.floor(pitch * 0.74))
  hud:box(x, top - MARGIN, columns * width, count * pitch + 2 * MARGIN, "#10141cf6", 14)
  for index, row in ipairs(rows) do
    local edge, y = x + (index - 1) // count * width, top + ((index - 1) % count + 0.5) * pitch
    widgets.fit(
      hud,
      row[1],
      edge + width * 0.24,
      y,
      width * 0.22,
      { size = size, bold = true, color = colors.accent, align = "right" }
    )
    widgets.fit(hud, row[2], edge + width * 0.27, y, width * 0.71, { size = size, color = colors.text })
  end
end

---@param facts GameFacts?
---@param keys table<string, string>
---@param left number s until it goes
function help.draw_hint(facts, keys, left)
  local hud, style = desk.hud, { size = 16 }
  local text = tostring(facts and facts.hint or ""):gsub("{([^}]*)}", keys)
  local lines = widgets.wrap(hud, text, HINT_WIDTH, style)
  lines[#lines + 1] = devices.on_pad and "Start shows all the buttons." or "F1 shows all the keys."
  local width, height = 0, 23 * #lines + 22
  for _, line in ipairs(lines) do
    width = math.max(width, hud:measure(line, style) + 32)
  end
  -- Games keep the middle for the play, and the corners for their panels.
  local top = 0.58 * hud.height - height / 2
  hud:box(MARGIN, top, width, height, widgets.faded(colors.panel, left), 12)
  for row, line in ipairs(lines) do
    style.color = widgets.faded(row == #lines and colors.accent or colors.text, left)
    hud:text(line, MARGIN + 16, top + 23 * row - 1, style)
  end
end

---Any key closes it.
---@param facts GameFacts?
function help.open(facts)
  desk.push({
    title = "help",
    over = true,
    handle = function(event)
      if event.kind == "down" and not event.again then
        desk.pop()
      end
    end,
    frame = function()
      help.draw_keys(facts, MARGIN, desk.hud.width - 2 * MARGIN)
    end,
  })
end

return help
