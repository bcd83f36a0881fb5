-- Which keys work a game's actions: its own, unless the person has chosen others.
local devices = require("shell.devices")
local settings = require("shell.settings")
local tables = require("lib.tables")

local bindings = {}

---@alias KeyList "keys"|"second_keys"

---The engine's own, in every game.
---@type Action[]
bindings.ENGINE = {
  { name = "pause", keys = { "escape", "pad start" }, help = "Pause" },
  { name = "help", keys = { "f1" }, help = "Show these keys" },
  { name = "rewind", keys = { "backspace", "pad back" }, help = "Hold to rewind; if there are turns, tap to undo one" },
  { name = "save", keys = { "f5" }, help = "Save the match" },
  { name = "edit", keys = { "f6" }, help = "Edit the level" },
  { name = "figures", keys = { "f2" }, help = "Show where the frame's time goes" },
  { name = "physics", keys = { "f3" }, help = "Show what the physics sees" },
  { name = "wireframe", keys = { "f4" }, help = "Wireframe" },
  { name = "console", keys = { "`", "f7" }, help = "The Lua console" },
  { name = "fullscreen", keys = { "f11" }, help = "Fill the screen" },
  { name = "screenshot", keys = { "f12" }, help = "Save a screenshot" },
}

---@param key string
---@return string? name of the engine's action; "kept" for a key that has none
function bindings.engine_action(key)
  for _, action in ipairs(bindings.ENGINE) do
    if tables.find(action.keys, key) then
      return action.name
    end
  end
  return key:find("^f%d") and "kept" or nil
end

---@param game string
---@param action Action
---@param list KeyList
---@return string[]
local function keys_of(game, action, list)
  local chosen = settings.of_game(game)[list]
  local keys = type(chosen) == "table" and chosen[action.name]
  for _, key in ipairs(type(keys) == "table" and keys or {}) do
    keys = type(key) == "string" and keys
  end
  return type(keys) == "table" and keys or action[list] or {}
end

---A game's actions that keys can work, each with the keys that it now has.
---@param facts GameFacts?
---@return Action[]
function bindings.actions(facts)
  local actions = {}
  for _, action in ipairs(facts and facts.actions or {}) do
    if facts and (not action.values or #action.keys > 0) then
      actions[#actions + 1] = tables.merge(
        action,
        { keys = keys_of(facts.name, action, "keys"), second_keys = keys_of(facts.name, action, "second_keys") }
      )
    end
  end
  return actions
end

---@param keys string[]
---@param on_pad boolean
---@return string[] those of one kind of device
function bindings.on_device(keys, on_pad)
  local kept = {}
  for _, key in ipairs(keys) do
    kept[#kept + 1] = devices.is_pad_key(key) == on_pad and key or nil
  end
  return kept
end

---The first key of one kind of device, or an axis's first pair, in words.
---@param action Action
---@param keys string[]
---@param on_pad boolean
---@return string?
function bindings.describe(action, keys, on_pad)
  local own = bindings.on_device(keys, on_pad)
  if action.kind ~= "axis" or #own < 2 then
    return own[1] and devices.key_name(own[1])
  end
  local device, way = own[1]:match("^(.+ stick) (.+)")
  if
    device and own[2]:find(device, 1, true)
    or (own[1]:find("^pad") and devices.key_name(own[1]):find("^D") and devices.key_name(own[2]):find("^D"))
  then
    way = way or own[1]:sub(5)
    return ("%s %s"):format(
      device and devices.key_name(device) or "D-pad",
      (way == "up" or way == "down") and "↕" or "↔"
    )
  end
  return devices.key_name(own[1]) .. " / " .. devices.key_name(own[2])
end

---Replaces an action's keys on the kind of device that the new ones are on.
---@param game string
---@param action Action
---@param list KeyList
---@param keys string[]
function bindings.set(game, action, list, keys)
  local kept, others =
    settings.of_game(game), bindings.on_device(keys_of(game, action, list), not devices.is_pad_key(keys[1]))
  kept[list] = type(kept[list]) == "table" and kept[list] or {}
  kept[list][action.name] = tables.join(keys, others)
  settings.save()
end

---@param game string
function bindings.reset(game)
  local kept = settings.of_game(game)
  kept.keys, kept.second_keys = nil, nil
  settings.save()
end

return bindings
