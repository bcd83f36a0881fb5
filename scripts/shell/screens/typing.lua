-- Typing a line of text, with the keyboard or a gamepad.
local caret = require("shell.caret")
local desk = require("shell.desk")
local devices = require("shell.devices")
local widgets = require("lib.widgets")

local LETTERS = "0123456789.:ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz- " -- that a gamepad steps through

local typing = {}

---@param text string
---@param meaning string? a way on a gamepad
---@return string
local function spelled(text, meaning)
  local stem, last = text:gsub(caret.LAST_LETTER, ""), LETTERS:find(text:sub(-1), 1, true) or 1
  if meaning == "up" or meaning == "down" then
    local index = (last - (meaning == "up" and 0 or 2)) % #LETTERS + 1
    return stem .. LETTERS:sub(index, index)
  end
  return meaning == "left" and stem or meaning == "right" and text .. LETTERS:sub(last, last) or text
end

---@param label string
---@param text string to start from
---@param longest integer bytes
---@param done fun(text: string)
function typing.open(label, text, longest, done)
  local opened = desk.clock
  desk.push({
    title = "type the " .. label:lower(),
    over = true,
    takes_text = true,
    handle = function(event)
      local meaning = event.key ~= "space" and devices.meaning(event) or nil
      local typed = event.kind == "text" and desk.clock > opened and text .. event.key
        or event.kind == "down" and event.key == "backspace" and spelled(text, "left")
        or spelled(text, event.pad > 0 and meaning or nil)
      text = #typed <= longest and typed or text
      if meaning == "choose" or meaning == "back" then
        desk.pop()
      end
      if meaning == "choose" then
        done(text:match("^%s*(.-)%s*$"))
      end
    end,
    frame = function()
      local hud, x = desk.hud, desk.hud.width / 2
      local bar = desk.clock % 1 < 0.6 and "|" or ""
      hud:box(x - 340, 270, 680, 170, "#171c27", 16)
      hud:text(label, x, 306, { size = 18, color = widgets.colors.faint, align = "center" })
      local width = hud:text(text, x, 355, { size = 28, bold = true, color = widgets.colors.text, align = "center" })
      hud:text(bar, x + width / 2, 354, { size = 28, color = widgets.colors.accent })
      hud:text(
        devices.on_pad and "Up and down change a letter · right adds one · left takes one away · A is done"
          or "Enter is done · Esc leaves it as it was",
        x,
        408,
        { size = 15, color = widgets.colors.faint, align = "center" }
      )
    end,
  })
end

return typing
