-- The settings.
local desk = require("shell.desk")
local keys = require("shell.screens.keys")
local maths = require("lib.maths")
local menu = require("shell.menu")
local network = require("shell.screens.network")
local settings = require("shell.settings")
local tables = require("lib.tables")

local options = {}

---@param value string|boolean
---@return string
local function name_of(value)
  return value == "auto" and ("Automatic (%s)"):format(desk.app.quality)
    or type(value) == "string" and desk.titled(value)
    or value and "On"
    or "Off"
end

---@param label string
---@param name string
---@return MenuItem
local function item_for(label, name)
  local choices = settings.CHOICES[name]
  return {
    label = label,
    value = function()
      return name_of(settings.get(name))
    end,
    change = function(step)
      settings.set(name, choices[(tables.find(choices, settings.get(name)) - 1 + step) % #choices + 1])
    end,
  }
end

local function choose_game()
  local items = {}
  for _, name in ipairs(desk.games()) do
    local facts = desk.facts(name)
    items[#items + 1] = facts
      and {
        label = facts.title,
        run = function()
          keys.open(facts)
        end,
      }
  end
  items[#items + 1] = { label = "Back", run = desk.pop }
  desk.push(
    menu.screen(
      "controls of",
      { title = "Controls", note = "Each game has its own.", items = items, back = desk.pop },
      desk.stack[#desk.stack].over
    )
  )
end

function options.open()
  local volume = {
    label = "Volume",
    value = function()
      return ("%.0f%%"):format(100 * settings.get("volume"))
    end,
    change = function(step)
      settings.set("volume", maths.clamp(math.floor(10 * settings.get("volume") + 0.5) + step, 0, 10) / 10)
    end,
  }
  local items = {
    item_for("Quality", "quality"),
    item_for("Fullscreen", "fullscreen"),
    volume,
    item_for("Units", "units"),
    item_for("Rumble", "rumble"),
    network.setting_item("Your name", "name", 24),
    { label = "Controls", run = choose_game },
    { label = "Back", run = desk.pop },
  }
  desk.push(
    menu.screen(
      "settings",
      { title = "Settings", note = "Each is kept as soon as it changes.", items = items, back = desk.pop },
      desk.stack[#desk.stack].over
    )
  )
end

return options
