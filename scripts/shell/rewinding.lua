-- Taking a match in the window back in time while the rewind key is held, or back by one turn for a tap.
local bindings = require("shell.bindings")
local controls = require("shell.controls")
local devices = require("shell.devices")

local TAP_TIME = 0.3 -- s: in a game with turns, a shorter press of the rewind key undoes one
local FASTEST_REWIND = 8 -- times the match's speed, which it reaches when held

local rewinding = {}

---@return boolean
local function key_is_held()
  for _, values in pairs(devices.values) do
    for key in pairs(values) do
      if bindings.engine_action(key) == "rewind" then
        return true
      end
    end
  end
  return false
end

---Call it in each frame from when the key goes down, for as long as `playing.rewinding` is set.
---@param playing Playthrough
---@param seconds number
---@return string? problem
function rewinding.follow(playing, seconds)
  local held = assert(playing.rewinding) - (playing.status.can_undo and TAP_TIME or 0)
  if key_is_held() then
    playing.rewinding = playing.rewinding + seconds
    return held >= 0 and playing.showing:seek(playing.status.time - seconds * math.min(1 + 1.5 * held, FASTEST_REWIND))
      or nil
  end
  playing.rewinding, playing.ended = nil, nil
  controls.forget(playing.controls)
  return held < 0 and playing.showing:undo() or playing.showing:resume() or playing.showing:mend_view()
end

return rewinding
