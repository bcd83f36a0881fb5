-- A column of choices at the left of the window, for the keyboard, the mouse or a gamepad.
local desk = require("shell.desk")
local devices = require("shell.devices")
local maths = require("lib.maths")
local widgets = require("lib.widgets")

local colors = widgets.colors
local LEFT, WIDTH, TOP, ROW, MOST_ROWS = 48, 380, 208, 50, 9

---@class MenuItem
---@field label string
---@field run fun()? what choosing it does
---@field value (fun(): string)? shown at its right
---@field change fun(step: integer)? steps through its values

---@class Menu
---@field title string
---@field note string?
---@field items MenuItem[]
---@field back fun()?
---@field selected integer?
---@field scroll integer?
---@field width number?
---@field aside fun(left: number, width: number)? draws in the rest of the window

local menu = {}

---@param self Menu
---@param index integer
local function select(self, index)
  if index ~= (self.selected or 1) then
    desk.sound("click")
  end
  self.selected = index
  self.scroll = math.max(index - MOST_ROWS, math.min(self.scroll or 0, index - 1))
end

---@param self Menu
---@return integer?
local function pointed_row(self)
  local row = math.floor((devices.y - TOP) / ROW) + 1
  local index = row + (self.scroll or 0)
  local inside = devices.x >= LEFT and devices.x <= LEFT + (self.width or WIDTH) and row >= 1 and row <= MOST_ROWS
  return inside and self.items[index] and index or nil
end

---@param self Menu
---@param event WindowEvent
function menu.handle(self, event)
  local pointed, meaning = pointed_row(self), devices.meaning(event)
  local clicked = event.kind == "down" and event.key == "mouse left" and pointed
  if pointed and (event.kind == "move" or clicked) then
    select(self, pointed)
  end
  local selected = self.selected or 1
  local item = self.items[selected]
  if meaning == "up" or meaning == "down" then
    select(self, (selected - (meaning == "up" and 2 or 0)) % #self.items + 1)
  elseif event.kind == "wheel" then
    select(self, maths.clamp(selected + (event.y > 0 and -1 or 1), 1, #self.items))
  elseif item.change and (clicked or meaning == "choose" or meaning == "left" or meaning == "right") then
    item.change((meaning == "left" or (clicked and devices.x < LEFT + (self.width or WIDTH) * 0.5)) and -1 or 1)
    desk.sound("click")
  elseif clicked or meaning == "choose" then
    desk.sound(item.run == self.back and "back" or "confirm")
    item.run()
  elseif meaning == "back" and self.back then
    desk.sound("back")
    self.back()
  end
end

---An item that steps through a list.
---@generic T
---@param label string
---@param values T[]
---@param index integer
---@param name_of fun(value: T): string
---@param chosen fun(value: T)
---@return MenuItem
function menu.choice(label, values, index, name_of, chosen)
  return {
    label = label,
    value = function()
      return name_of(values[index])
    end,
    change = function(step)
      index = (index - 1 + step) % #values + 1
      chosen(values[index])
    end,
  }
end

---@param text string for the keyboard
---@param for_pad string
function menu.draw_footer(text, for_pad)
  desk.hud:text(devices.on_pad and for_pad or text, LEFT, desk.hud.height - 30, { size = 14, color = colors.faint })
end

---@param item MenuItem
---@param y number
---@param width number
---@param selected boolean
local function draw_item(item, y, width, selected)
  local hud, color = desk.hud, selected and colors.ink or colors.text
  hud:box(LEFT, y - ROW / 2 + 3, width, ROW - 6, selected and colors.accent or "#ffffff12", 10)
  widgets.fit(
    hud,
    item.label,
    LEFT + 18,
    y,
    width * (item.change and 0.33 or item.value and 0.52 or 0.9),
    { size = 19, bold = selected, color = color }
  )
  if item.change and item.value then
    hud:text("‹", LEFT + width * 0.4, y - 2, { size = 24, color = color })
    widgets.fit(hud, item.value(), LEFT + width * 0.68, y, width * 0.48, { size = 17, color = color, align = "center" })
    hud:text("›", LEFT + width - 16, y - 2, { size = 24, color = color, align = "right" })
  elseif item.value then
    widgets.fit(
      hud,
      item.value(),
      LEFT + width - 18,
      y,
      width * 0.4,
      { size = 16, color = selected and color or colors.accent, align = "right" }
    )
  end
end

---@param self Menu
function menu.draw(self)
  local hud, width = desk.hud, self.width or WIDTH
  local right, count = 2 * LEFT + width, #self.items
  hud:shade(0, 0, right, hud.height, "#111623f4", "#0b0e14f4")
  widgets.fit(hud, self.title, LEFT, 84, width, { size = 50, bold = true, color = colors.text })
  for row, line in ipairs(widgets.wrap(hud, self.note or "", width, { size = 16 })) do
    hud:text(row <= 3 and line or "", LEFT, 114 + 23 * row, { size = 16, color = colors.faint })
  end
  for row = 1, math.min(count, MOST_ROWS) do
    local index = row + (self.scroll or 0)
    draw_item(self.items[index], TOP + (row - 0.5) * ROW, width, index == (self.selected or 1))
  end
  if count > MOST_ROWS then
    local pitch = MOST_ROWS * ROW / count
    hud:box(LEFT + width + 12, TOP + (self.scroll or 0) * pitch, 4, MOST_ROWS * pitch, colors.faint, 2)
  end
  menu.draw_footer(
    "Arrows and Enter, or the mouse" .. (self.back and " · Esc goes back" or ""),
    "A chooses" .. (self.back and " · B goes back" or "")
  )
  if self.aside then
    self.aside(right + 32, hud.width - right - 64)
  end
end

---A screen that is only a menu. One that lies `over` another is drawn only while it is on top.
---@param title string for the window
---@param self Menu
---@param over boolean?
---@return Screen
function menu.screen(title, self, over)
  return {
    title = title,
    over = over,
    handle = function(event)
      menu.handle(self, event)
    end,
    frame = function(_, on_top)
      if on_top then
        menu.draw(self)
      end
    end,
  }
end

return menu
