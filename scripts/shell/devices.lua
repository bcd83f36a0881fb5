-- The keyboard, the mouse and the gamepads: what is held on each, and their events in a form that screens can use.
local maths = require("lib.maths")
local tables = require("lib.tables")

local DEAD_ZONE, FULL_LEAN = 0.18, 0.95 -- of a stick's travel
local PRESSED, RELEASED = 0.55, 0.35 -- how far a stick leans to count as a key
local REPEAT_DELAY, REPEAT_GAP = 0.4, 0.11 -- s

local HALVES = { x = { "left", "right" }, y = { "up", "down" } }

---What a key means in a menu.
local MEANINGS = {
  ["return"] = "choose",
  ["keypad enter"] = "choose",
  space = "choose",
  ["pad a"] = "choose",
  escape = "back",
  ["pad b"] = "back",
  ["pad start"] = "back",
  ["mouse right"] = "back",
}
for _, way in ipairs({ "left", "right", "up", "down" }) do
  MEANINGS[way], MEANINGS["pad " .. way], MEANINGS["left stick " .. way] = way, way, way
end

---@class Devices
---@field values table<integer, table<string, number>> by gamepad, with 0 for the keyboard; then by key, from 0 to 1
---@field pads integer[] in the order in which they came
---@field on_pad boolean a gamepad was used last
---@field x number the pointer
---@field y number
local devices = { values = { [0] = {} }, pads = {}, on_pad = false, x = 0, y = 0 }

---@type WindowEvent[], table<string, boolean>, { event: WindowEvent, wait: number }?
local waiting, leaning, repeating = {}, {}, nil

---@param key string
---@return boolean
function devices.is_pad_key(key)
  return key:find("^pad ") ~= nil or key:find(" stick ") ~= nil
end

---@param key string
---@return string
function devices.key_name(key)
  local side, button = key:match("^mouse (.+)"), key:match("^pad (.+)")
  if button then
    return #button <= 2 and button ~= "up" and button:upper()
      or MEANINGS[key] == button and "D-pad " .. button
      or devices.key_name(button)
  end
  return ((side and side .. " button" or key == "return" and "enter" or key):gsub("^.", string.upper))
end

---Whether the key on either side of the keyboard is down.
---@param modifier "ctrl"|"shift"|"alt"
---@return boolean
function devices.holds(modifier)
  return (devices.values[0]["left " .. modifier] or devices.values[0]["right " .. modifier]) ~= nil
end

---@param event WindowEvent
---@return string? meaning "choose", "back", "left", "right", "up" or "down"
function devices.meaning(event)
  local meaning = event.kind == "down" and MEANINGS[event.key] or nil
  return not (event.again and (meaning == "choose" or meaning == "back")) and meaning or nil
end

---Each half of a stick is a key, which also says how far it is pushed.
---@param event WindowEvent
local function queue_lean(event)
  local stick, axis = event.key:match("^(.+ stick) (.)$")
  for half = stick and 1 or 2, 2 do
    local key = stick and stick .. " " .. HALVES[axis][half] or event.key
    local share = maths.clamp(((2 * half - 3) * event.y - DEAD_ZONE) / (FULL_LEAN - DEAD_ZONE), 0, 1)
    local was = leaning[event.pad .. key] or false
    local is = share > (was and RELEASED or PRESSED)
    leaning[event.pad .. key] = is
    waiting[#waiting + 1] =
      tables.merge(event, { kind = is == was and "lean" or is and "down" or "up", key = key, x = share, y = 0 })
  end
end

---@param events WindowEvent[]
---@param seconds number
function devices.queue(events, seconds)
  for _, event in ipairs(events) do
    if event.kind == "lean" then
      queue_lean(event)
    else
      event.x = event.kind == "down" and 1 or event.x
      waiting[#waiting + 1] = event
    end
  end
  if repeating then -- as a keyboard does by itself
    repeating.wait = repeating.wait - seconds
    if repeating.wait < 0 and #waiting == 0 then
      repeating.wait, waiting[1] = REPEAT_GAP, repeating.event
    end
  end
end

---Lets go of everything.
function devices.release()
  for pad in pairs(devices.values) do
    devices.values[pad] = {}
  end
  repeating = nil
end

---@param event WindowEvent
local function absorb(event)
  local kind, values = event.kind, devices.values[event.pad] or {}
  if kind == "plug" then
    devices.values[event.pad], devices.pads[#devices.pads + 1] = {}, event.pad
  elseif kind == "unplug" and devices.values[event.pad] then
    table.remove(devices.pads, tables.find(devices.pads, event.pad))
    devices.values[event.pad], devices.on_pad, repeating = nil, devices.on_pad and #devices.pads > 0, nil
  elseif kind == "move" then
    devices.x, devices.y = event.x, event.y
  elseif kind == "blur" then
    devices.release()
  elseif (kind == "down" and not event.again) or kind == "up" or kind == "lean" then
    values[event.key] = event.x > 0 and event.x or nil
    if kind == "down" then
      devices.on_pad = event.pad > 0
      repeating = event.pad > 0 and { event = tables.merge(event, { again = true }), wait = REPEAT_DELAY } or nil
    elseif kind == "up" and repeating and repeating.event.key == event.key then
      repeating = nil
    end
  end
end

---This frame's events. It stops after a mouse button, and before a key changes a second time, so that a slow frame never
---loses a tap or merges a click with the move that follows it.
---@param all boolean? it does not wait for those keys, as suits typing
---@return fun(): WindowEvent?
function devices.events(all)
  local changed, stopped = {}, false
  return function()
    local event = waiting[1]
    local key = event and (event.kind == "down" or event.kind == "up") and not event.again and event.pad .. event.key
    if not event or stopped or (key and changed[key] and not all) then
      return nil
    elseif key then
      changed[key], stopped = true, event.key:find("^mouse") ~= nil
    end
    absorb(table.remove(waiting, 1))
    return event
  end
end

return devices
