-- What all of the shell shares: the engine's objects, the stack of screens, and passing messages.
local sounds = require("lib.sounds")
local untrusted = require("shell.untrusted")
local widgets = require("lib.widgets")

local MESSAGE_TIME = 5 -- s

---@class Screen
---@field title string for the window
---@field handle fun(event: WindowEvent)
---@field frame fun(seconds: number, on_top: boolean)
---@field over boolean? the screen under it shows too
---@field raw boolean? it takes even the engine's own keys
---@field takes_text boolean? it gets every key at once, however slow the frames are
---@field close fun()?

---@class Desk
---@field app App
---@field hud Hud
---@field speaker Speaker
---@field stack Screen[]
---@field changes integer counts changes of screen
---@field clock number
---@field fps number
---@field switches table<string, boolean> of every scene
---@field open fun(request: Request) goes to a match
---@field edit fun(level: string, players: string?) goes to the editor
---@field home fun() goes to the main menu, or back to the editor
---@field home_name string what to call that
local desk = { stack = {}, changes = 0, clock = 0, fps = 60, switches = { physics = false, wireframe = false } }
desk.home_name = "Main menu"

---@type { text: string, ends: number }?
local message
---@type table<string, GameFacts|false>
local described = {}

---@param name string
function desk.sound(name)
  desk.speaker:play(sounds[name])
end

---@param screen Screen
function desk.push(screen)
  desk.stack[#desk.stack + 1], desk.changes = screen, desk.changes + 1
end

---@param holding boolean? what is held stays held
function desk.pop(holding)
  local screen = table.remove(desk.stack)
  desk.changes = desk.changes + (holding and 0 or 1)
  if screen.close then
    screen.close()
  end
end

---Closes every screen, or those above one.
---@param kept Screen?
function desk.clear(kept)
  while #desk.stack > 0 and desk.stack[#desk.stack] ~= kept do
    desk.pop()
  end
end

---@param game string
---@return GameFacts? facts none if it does not load
function desk.facts(game)
  if described[game] == nil then
    described[game] = untrusted.facts(desk.app:describe(game)) or false
  end
  return described[game] or nil
end

---Has their facts read again, since their files have changed.
function desk.forget_games()
  described = {}
end

---The games, with those that nobody plays last.
---@return string[]
function desk.games()
  local function rank(name)
    local facts = desk.facts(name)
    return facts and facts.usual == 0 and 1 or 0
  end
  local names = desk.app:games()
  table.sort(names, function(a, b)
    return rank(a) < rank(b)
  end)
  return names
end

---@param name string of a file or an action
---@return string
function desk.titled(name)
  return (name:gsub("^(%a+)%-0*(%d+)%-", "%1 %2: "):gsub("[_-]", " "):gsub("^.", string.upper))
end

---Cuts the end off text that is wider than `width`.
---@param text string
---@param width number
---@param style TextStyle
---@return string
function desk.shorten(text, width, style)
  local wanted, kept = desk.hud:measure(text, style), text
  while wanted > width + 1 and kept ~= "" do
    kept = kept:sub(1, math.floor(#kept * math.max(width, 0) / wanted)):gsub("[^\x80-\xbf]?[\x80-\xbf]*$", "")
    wanted = desk.hud:measure(kept .. "…", style)
  end
  return kept == text and text or kept .. "…"
end

---Shows a few lines for a while, over any screen.
---@param text string?
function desk.say(text)
  message = text and { text = text, ends = desk.clock + MESSAGE_TIME } or message
end

function desk.hush()
  message = nil
end

function desk.draw_message()
  local hud = desk.hud
  if message and desk.clock < message.ends then
    local lines = widgets.wrap(hud, message.text:sub(1, 600), hud.width - 120, { size = 15 })
    for row, line in ipairs(lines) do
      widgets.notice(hud, line, hud.width / 2, hud.height - 76 - 32 * (#lines - row), 15)
    end
  end
end

---A bar that keeps moving, for work whose length is not known.
---@param x number its middle
---@param y number
---@param width number
function desk.draw_progress(x, y, width)
  local share = (1 - math.cos(desk.clock * 3.5)) / 2
  desk.hud:box(x - width / 2, y - 2, width, 4, widgets.colors.track, 2)
  desk.hud:box(x - width / 2 + share * width * 0.7, y - 2, width * 0.3, 4, widgets.colors.accent, 2)
end

return desk
