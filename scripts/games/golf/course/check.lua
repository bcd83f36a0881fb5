-- What `carom check` warns of: a hole that breaks a course architect's guides. It measures the ground as built.
local earthworks = require("games.golf.course.earthworks")
local gauge_for = require("games.golf.course.gauge")
local maths = require("lib.maths")
local outline = require("games.golf.course.outline")

local GREEN_AREA, BUNKER_AREA = { 350, 700 }, { 45, 120 } -- m², about 500 and 75
local GREEN_SLOPE, BANK_SLOPE, TEE_SLOPE = 1 / 8, 1 / 4, 1 / 100
local FACE = { 30, 40 } -- degrees
local TEE_RISE = { 0.15, 0.45 } -- m
local ROUNDEST = 1.15 -- the least that a green's farthest edge should exceed its nearest by
local BANK_REACH = 10 -- m around an area

---@param hit Hit
---@return number
local function slope_of(hit)
  return math.sqrt(1 - hit.normal.z ^ 2) / hit.normal.z
end

---Calls `visit` for the ground at points `stride` apart, out to `reach` from the area.
---@param world World
---@param area golf.Area
---@param reach number
---@param stride number
---@param visit fun(hit: Hit)
local function survey(world, area, reach, stride, visit)
  local low, high = outline.bounds(area.outline)
  local gauge = gauge_for(area.outline)
  for y = low.y - reach + stride / 2, high.y + reach, stride do
    for x = low.x - reach + stride / 2, high.x + reach, stride do
      local hit = gauge(x, y, reach - 1e-6, reach) < reach and world:ground(x, y)
      if hit then
        visit(hit)
      end
    end
  end
end

---@param world World
---@param hit Hit
---@param test fun(neighbour: Hit): boolean
---@return boolean holds for the ground all round, 1.5 m away
local function all_round(world, hit, test)
  for eighth = 1, 8 do
    local point = hit.point + maths.heading(eighth * math.pi / 4) * 1.5
    local neighbour = world:ground(point.x, point.y)
    if not (neighbour and test(neighbour)) then
      return false
    end
  end
  return true
end

---@alias golf.Warn fun(format: string, ...: any)

---@param area golf.Area
---@param limits number[]
---@param usual number
---@param warn golf.Warn
local function check_size(area, limits, usual, warn)
  local size = math.abs(outline.area(area.outline))
  if size < limits[1] or size > limits[2] then
    warn("covers %.0f m²; about %d is usual, so change its size", size, usual)
  end
end

---@type table<string, fun(world: World, area: golf.Area, warn: golf.Warn)>
local GUIDES = {}

function GUIDES.green(world, area, warn)
  check_size(area, GREEN_AREA, 500, warn)
  local middle, nearest, farthest, steepest, hollow = outline.middle(area.outline), math.huge, 0, 0, nil
  for _, point in ipairs(area.outline) do
    nearest, farthest = math.min(nearest, (point - middle):length()), math.max(farthest, (point - middle):length())
  end
  survey(world, area, 0, 1, function(hit)
    steepest = math.max(steepest, hit.material == "green" and slope_of(hit) or 0)
    hollow = hollow
      or all_round(world, hit, function(neighbour)
          return hit.material == "green" and neighbour.point.z > hit.point.z + 1e-6
        end)
        and hit.point
  end)
  if farthest < ROUNDEST * nearest then
    warn("is nearly a circle; give it an irregular outline")
  end
  if steepest > GREEN_SLOPE then
    warn("is as steep as 1 in %.1f; keep it within 1 in 8", 1 / steepest)
  end
  if hollow then
    warn("has a hollow at (%.0f, %.0f), where water would stand; tilt it", hollow.x, hollow.y)
  end
end

function GUIDES.bunker(world, area, warn)
  check_size(area, BUNKER_AREA, 75, warn)
  local faces = {}
  for inward = 0.3, 3, 0.3 do
    for index, point in ipairs(outline.grown(area.outline, -inward)) do
      local hit = world:ground(point.x, point.y)
      faces[index] = math.max(faces[index] or 0, hit and math.deg(math.atan(slope_of(hit))) or 0)
    end
  end
  table.sort(faces)
  local face = faces[(#faces + 1) // 2]
  if face < FACE[1] or face > FACE[2] then
    warn("has faces of about %.0f°, not 30° to 40°; change its depth, or the terrain's spacing", face)
  end
end

function GUIDES.tee(world, area, warn)
  local steepest, around, count = 0, 0, 0
  survey(world, area, 0, 1, function(hit)
    steepest = math.max(steepest, slope_of(hit))
  end)
  for _, point in ipairs(outline.grown(area.outline, earthworks.TEE_SURROUND)) do
    local hit = world:ground(point.x, point.y)
    around, count = around + (hit and hit.point.z or 0), count + (hit and 1 or 0)
  end
  local rise = world:ground(area.at.x, area.at.y).point.z - around / math.max(count, 1)
  if steepest > TEE_SLOPE then
    warn("is not flat; move it away from the green, bunker or tee that cuts into it")
  elseif rise < TEE_RISE[1] or rise > TEE_RISE[2] then
    warn("stands %.2f m above the ground around it, not 0.3 m; change its height, or move it", rise)
  end
end

---@param world World
---@param area golf.Area
---@param warn golf.Warn
local function check_banks(world, area, warn)
  local steepest, where = BANK_SLOPE, nil
  survey(world, area, BANK_REACH, area.kind == "fairway" and 3 or 1.5, function(hit)
    local function is_grass(neighbour)
      return neighbour.material ~= "sand"
    end
    if slope_of(hit) > steepest and is_grass(hit) and all_round(world, hit, is_grass) then
      steepest, where = slope_of(hit), hit.point
    end
  end)
  if where then
    warn("has a bank of 1 in %.1f at (%.0f, %.0f); keep banks within 1 in 4", 1 / steepest, where.x, where.y)
  end
end

---@param match Match
---@return Finding[]
return function(match)
  local findings = {}
  for _, area in ipairs(match.level.areas) do
    local hole = match.level.holes[area.hole]
    local function warn(format, ...)
      findings[#findings + 1] =
        { text = ("this %s "):format(area.kind) .. format:format(...), warning = true, place = area.place }
    end
    if hole and not hole.mini and area.kind ~= "out" then
      if GUIDES[area.kind] then
        GUIDES[area.kind](match.world, area, warn)
      end
      if area.kind ~= "bunker" then
        check_banks(match.world, area, warn)
      end
    end
  end
  return findings
end
