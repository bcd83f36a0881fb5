-- What a person has chosen. What the file holds that is not understood is kept as it is.
local desk = require("shell.desk")
local maths = require("lib.maths")
local tables = require("lib.tables")

local SLOW_FPS, SLOW_FOR = 28, 3 -- an automatic quality steps down after so many seconds under this rate

local settings = {}

---The first of each is the usual one.
settings.CHOICES = {
  quality = { "auto", "low", "medium", "high" },
  units = { "metric", "imperial" },
  fullscreen = { false, true },
  rumble = { true, false },
}

local stored, slow = {}, 0
---@type string, table<string, string>, string
local automatic, forced, usual_name

---@param name string
---@return any
function settings.get(name)
  local value, choices = stored[name], settings.CHOICES[name]
  if name == "volume" then
    return type(value) == "number" and maths.clamp(value, 0, 1) or 0.8
  elseif forced[name] then
    return forced[name]
  elseif not choices then
    return type(value) == "string" and value or name == "name" and usual_name or ""
  end
  return choices[tables.find(choices, value) or 1]
end

local function apply()
  desk.app.quality = settings.get("quality") == "auto" and automatic or settings.get("quality")
  desk.app:set_fullscreen(settings.get("fullscreen"))
  desk.app:set_volume(settings.get("volume") ^ 2)
end

function settings.save()
  desk.say(desk.app:save("settings", stored))
end

---@param name string
---@param value any
function settings.set(name, value)
  stored[name], forced[name] = value, nil
  apply()
  settings.save()
end

---What is kept for one game: its `keys` and `second_keys` by action, its last `level` and `players`, and `hinted`.
---@param game string
---@return table
function settings.of_game(game)
  stored.games = type(stored.games) == "table" and stored.games or {}
  stored.games[game] = type(stored.games[game]) == "table" and stored.games[game] or {}
  return stored.games[game]
end

---@param asked Request from the command line, whose quality and name hold for this run only
function settings.load(asked)
  local loaded, problem = desk.app:load("settings")
  stored, automatic, forced = loaded or {}, desk.app.quality, { quality = asked.quality, name = asked.name }
  usual_name = asked.usual_name or ""
  desk.say(problem)
  apply()
end

---Call it in each frame of play.
---@param seconds number
function settings.watch_speed(seconds)
  slow = desk.fps < SLOW_FPS and slow + seconds or 0
  if slow > SLOW_FOR and settings.get("quality") == "auto" and automatic ~= "low" then
    automatic, slow = automatic == "high" and "medium" or "low", 0
    apply()
  end
end

return settings
