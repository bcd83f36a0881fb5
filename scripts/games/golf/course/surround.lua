-- The country around the course, out to wooded hills on the horizon. All of it is out of bounds.
local dice = require("games.golf.course.dice")
local geometry = require("lib.geometry")
local land = require("games.golf.course.land")
local looks = require("lib.looks")
local plants = require("games.golf.course.plants")

local surround = {}

local POINTS_A_SIDE = 18
local RINGS = { { -0.5, 0 }, { 40, 1 }, { 130, 9 }, { 260, 26 }, { 420, 62 }, { 600, 95 }, { 800, 60 } } -- m out, and up
local WOODED = 3 -- rings

---@param ground golf.Land
---@param index integer
---@return Vec point on the border, going anticlockwise
---@return Vec outward
local function border(ground, index)
  local side, share = index // POINTS_A_SIDE % 4 + 1, 2 * (index % POINTS_A_SIDE) / POINTS_A_SIDE - 1
  local unit = ({ vec(share, -1, 0), vec(1, share, 0), vec(-share, 1, 0), vec(-1, -share, 0) })[side]
  local middle, half = (ground.low + ground.high) / 2, (ground.high - ground.low) / 2
  local point = middle + vec(unit.x * half.x, unit.y * half.y, 0)
  return point + vec(0, 0, land.height(ground, point) - 0.02 * ground.step_x), unit:unit()
end

---@param match Match
---@param ground golf.Land
function surround.build(match, ground)
  local count, rings, corners, roll = 4 * POINTS_A_SIDE, {}, {}, dice.at(ground.high)
  for number, ring in ipairs(RINGS) do
    rings[number] = {}
    for index = 1, count do
      local point, outward = border(ground, index)
      local angle = 2 * math.pi * index / count
      local swell = 1 + 0.4 * math.sin(5 * angle + 2 * number) + 0.25 * math.sin(11 * angle + number)
      rings[number][index] = point + outward * ring[1] + vec(0, 0, ring[2] * swell)
    end
  end
  for number = 2, #rings do
    for index = 1, count do
      local inner, outer, after = rings[number - 1], rings[number], index % count + 1
      local a, b, c, d = inner[index], outer[index], outer[after], inner[after]
      geometry.quad(corners, a, b, c, d)
      for _ = 1, number <= WOODED and 3 or 0 do
        local out = roll(0.6, 1)
        local foot = a + (b - a) * out + (c - b) * (out * roll(0, 1))
        plants.draw(match, roll(0, 1) < 0.6 and "far pine" or "far oak", foot, roll(11, 15) + 2 * number)
      end
    end
  end
  local body = match.world:add({ shape = "mesh", corners = corners, material = "out" })
  looks.dress(match, body, { smooth = true, color = "#4a7838", shadow = false })
end

return surround
