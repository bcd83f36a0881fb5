-- How each kind of area reshapes the land under it, in the order that they are dug.
local gauge_for = require("games.golf.course.gauge")
local land = require("games.golf.course.land")
local maths = require("lib.maths")
local outline = require("games.golf.course.outline")

local abs, ease = math.abs, maths.ease

local earthworks = {}

earthworks.COLLAR = 1.8 -- m of level ground around a green or a tee
earthworks.TEE_SURROUND = 7 -- m out to the ground that a tee is raised above

local BANK = 0.17 -- the slope from a green, a tee or a pond to the land around it
local ROUNDING = 0.5 -- m of height over which a bank blends into the land
local FACE = 0.74 -- the steepest slope of a bunker's face, before the terrain's smoothing takes a little off
local POND_DEPTH = 0.7 -- m
local SHORE = 0.08 -- m above the water at its outline
local VERGE = 0.9 -- m in which a lane's shape fades into the ground

---A difference in height, held within a limit, with the corner rounded.
---@param difference number
---@param limit number
---@return number
local function within(difference, limit)
  local size, blend = abs(difference), limit < ROUNDING and limit or ROUNDING
  local held, near = size < limit and size or limit, blend - abs(size - limit)
  held = near > 0 and held - near * near / (4 * blend + 1e-9) or held
  return difference < 0 and -held or held
end

---Gives an area its own heights, and banks the land around to meet them.
---@param ground golf.Land
---@param points Vec[]
---@param edge number how far out the banks start
---@param height fun(x: number, y: number): number
---@param dip number? m by which the banks go on down, inside the outline
local function terrace(ground, points, edge, height, dip)
  local step, gauge = 0, gauge_for(points)
  for _, point in ipairs(points) do
    step = math.max(step, abs(land.height(ground, point) - height(point.x, point.y)))
  end
  local reach, innermost = edge + 6 + 1.6 * step / BANK, edge - (dip or 0) / BANK
  land.reshape(ground, points, reach, function(x, y, natural)
    local wanted = height(x, y)
    local outermost = edge + (abs(natural - wanted) + ROUNDING) / BANK
    outermost = outermost < reach and outermost or reach
    local distance = gauge(x, y, innermost, outermost)
    if distance == outermost then
      return natural
    elseif distance <= edge then
      return wanted + BANK * (distance - edge)
    end
    local banked = wanted + within(natural - wanted, BANK * (distance - edge))
    return banked + (natural - banked) * ease(3 * distance / reach - 2)
  end)
end

---The area's formula, in the course's x and y.
---@param area golf.Area
---@return fun(x: number, y: number): number
local function formula_of(area)
  local formula, ahead, left, bottom = assert(area.formula), area.ahead, area.at.x, area.at.y
  local cosine, sine = ahead.x, ahead.y
  return function(x, y)
    return formula((x - left) * cosine + (y - bottom) * sine, (y - bottom) * cosine - (x - left) * sine)
  end
end

---@type table<string, fun(ground: golf.Land, area: golf.Area)>
local DIG = {}

function DIG.lane(ground, area)
  if area.formula then
    local height, gauge = formula_of(area), gauge_for(area.outline)
    land.reshape(ground, area.outline, VERGE, function(x, y, natural)
      return natural + height(x, y) * ease((VERGE - gauge(x, y, 0, VERGE)) / (0.75 * VERGE))
    end)
  end
end

function DIG.mound(ground, area)
  local at, cosine, sine, size = area.at, area.ahead.x, area.ahead.y, assert(area.size)
  local left, bottom, length, width = at.x, at.y, size[1] / 2, size[2] / 2
  local corner = vec(vec(length * cosine, width * sine, 0):length(), vec(length * sine, width * cosine, 0):length(), 0)
  land.reshape(ground, { at - corner, at + corner }, 0, function(x, y, natural)
    local u, v =
      ((x - left) * cosine + (y - bottom) * sine) / length, ((y - bottom) * cosine - (x - left) * sine) / width
    local inside = 1 - u * u - v * v
    return inside > 0 and natural + area.height * inside * inside * inside or natural
  end)
end

function DIG.water(ground, area)
  local level = math.huge
  for _, point in ipairs(area.outline) do
    level = math.min(level, land.height(ground, point) - 0.2)
  end
  area.level = level
  terrace(ground, area.outline, 0, function()
    return level + SHORE
  end, POND_DEPTH)
end

-- Unless it has a formula, a green tilts toward the player, with waves too gentle to hold a puddle.
function DIG.green(ground, area)
  local middle = outline.middle(area.outline)
  local base, turn = land.height(ground, middle) + area.height, math.sin(middle.x + 2 * middle.y)
  local rise = maths.heading(maths.bearing(area.approach) + turn) * 0.018
  local left, bottom, rise_x, rise_y = middle.x, middle.y, rise.x, rise.y
  local shape = area.formula and formula_of(area)
    or function(x, y)
      x, y = x - left, y - bottom
      return rise_x * x + rise_y * y + 0.03 * math.sin(x / 4.1 + turn) + 0.03 * math.sin(y / 3.7 + x / 11)
    end
  terrace(ground, area.outline, earthworks.COLLAR, function(x, y)
    return base + shape(x, y)
  end)
end

function DIG.tee(ground, area)
  local around, level = outline.grown(area.outline, earthworks.TEE_SURROUND), area.height
  for _, point in ipairs(around) do
    level = level + land.height(ground, point) / #around
  end
  terrace(ground, area.outline, earthworks.COLLAR, function()
    return level
  end)
end

function DIG.bunker(ground, area)
  local face, gauge = 1.5 * area.depth / FACE, gauge_for(area.outline)
  land.reshape(ground, area.outline, 0, function(x, y, natural)
    return natural - area.depth * ease(-gauge(x, y, -face, 0) / face)
  end)
end

---Clears away any bank that was later pushed out into the water.
---@param ground golf.Land
---@param area golf.Area
local function dredge(ground, area)
  local gauge = gauge_for(area.outline)
  land.reshape(ground, area.outline, 0, function(x, y, height)
    local distance = height > area.level - POND_DEPTH / 2 and gauge(x, y, -POND_DEPTH / BANK, 0) or 0
    return distance < 0 and math.min(height, area.level + SHORE + BANK * distance) or height
  end)
end

---@param ground golf.Land
---@param areas golf.Area[]
function earthworks.dig(ground, areas)
  for _, kind in ipairs({ "lane", "mound", "water", "tee", "green", "bunker" }) do
    for _, area in ipairs(areas) do
      if area.kind == kind and not area.mat then
        DIG[kind](ground, area)
      end
    end
  end
  for _, area in ipairs(areas) do
    if area.kind == "water" then
      dredge(ground, area)
    end
  end
end

return earthworks
