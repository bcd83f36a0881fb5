-- Boost pads. A car that drives over one takes its boost, and it comes back after a while.
local units = require("lib.units")

local pads = {}

local TICKS_BETWEEN_LOOKS = 4
local HIGHEST = 3.5 -- m at which a car still collects one

---@class soccer.Pad
---@field x number
---@field y number
---@field boost number the share of a full tank
---@field reach number m from a car's centre
---@field wait integer ticks until it is back

local LARGE = { boost = 1, reach = 4, wait = 10 * units.TICK_RATE }
local SMALL = { boost = 0.15, reach = 3, wait = 4 * units.TICK_RATE }
local BOTH = { -1, 1 }

-- One quarter of the pitch, in shares of its half length and half width.
local LAYOUT = {
  { 0.82, 0.85, LARGE },
  { 0, 0.92, LARGE },
  { 0.82, 0, SMALL },
  { 0.6, 0.3, SMALL },
  { 0.42, 0.7, SMALL },
  { 0.32, 0, SMALL },
  { 0, 0.42, SMALL },
}

---@param match Match
function pads.lay(match)
  local size, laid = match.level.arena, {}
  for _, spot in ipairs(LAYOUT) do
    local along, across, kind = table.unpack(spot)
    for _, end_ in ipairs(along > 0 and BOTH or { 1 }) do
      for _, side in ipairs(across > 0 and BOTH or { 1 }) do
        local x, y = end_ * along * size.length / 2, side * across * size.width / 2
        laid[#laid + 1] = { x = x, y = y, boost = kind.boost, reach = kind.reach, wait = kind.wait }
      end
    end
  end
  match.level.pads = laid
end

---@param match Match
---@param index integer
---@return boolean
function pads.is_ready(match, index)
  return (match.state.taken[index] or 0) <= match.tick
end

---@param match Match
---@param car soccer.Car
function pads.collect(match, car)
  if car.boost == 1 or (match.tick + car.seat) % TICKS_BETWEEN_LOOKS ~= 0 then
    return
  end
  local x, y, z = table.unpack(car.body.position)
  for index, pad in ipairs(z < HIGHEST and match.level.pads or {}) do
    local dx, dy = pad.x - x, pad.y - y
    if dx * dx + dy * dy < pad.reach * pad.reach and pads.is_ready(match, index) then
      car.boost = math.min(car.boost + pad.boost, 1)
      match.state.taken[index] = match.tick + pad.wait
      match:signal("pad", { seat = car.seat, index = index })
    end
  end
end

return pads
