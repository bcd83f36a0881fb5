-- A hole's route: the line of play from the tee to the pin, as a list of points. All is measured in plan.
local maths = require("lib.maths")

local route = {}

---@param a VecLike
---@param b VecLike
---@return number
function route.apart(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2)
end

---@param points Vec[]
---@param first integer? the point to measure from
---@return number
function route.length(points, first)
  local length = 0
  for index = (first or 1) + 1, #points do
    length = length + route.apart(points[index - 1], points[index])
  end
  return length
end

---The point this far along.
---@param points Vec[]
---@param distance number
---@return Vec point
---@return Vec ahead of length 1
function route.at(points, distance)
  local index, length = 2, route.apart(points[1], points[2])
  while index < #points and distance > length do
    distance, index = distance - length, index + 1
    length = route.apart(points[index - 1], points[index])
  end
  local leg = points[index] - points[index - 1]
  return points[index - 1] + leg * math.min(distance / math.max(length, 1e-9), 1), maths.heading(maths.bearing(leg))
end

---The point that ends the leg nearest to `from`.
---@param points Vec[]
---@param from Vec
---@return integer index
local function leg_of(points, from)
  local nearest, least = 2, math.huge
  for index = 2, #points do
    local a, b = points[index - 1], points[index]
    local along = (from[1] - a[1]) * (b[1] - a[1]) + (from[2] - a[2]) * (b[2] - a[2])
    local distance = route.apart(from, a + (b - a) * maths.clamp(along / math.max(route.apart(a, b) ^ 2, 1e-9), 0, 1))
    if distance <= least + 1e-9 then
      nearest, least = index, distance
    end
  end
  return nearest
end

---@param points Vec[]
---@param from Vec
---@return Vec
function route.next_turn(points, from)
  return points[leg_of(points, from)]
end

---How far it is to the pin, by way of the turns that are still to come.
---@param points Vec[]
---@param from Vec
---@return number
function route.left(points, from)
  local index = leg_of(points, from)
  return route.apart(from, points[index]) + route.length(points, index)
end

---The last point of the route that is within reach, or if none is, the next turn.
---@param points Vec[]
---@param from Vec
---@param reach number
---@return Vec point
---@return Vec ahead
function route.within(points, from, reach)
  for distance = route.length(points), 0, -2 do
    local point, ahead = route.at(points, distance)
    if route.apart(point, from) <= reach then
      return point, ahead
    end
  end
  local turn = route.next_turn(points, from)
  return turn, maths.heading(maths.bearing(turn - from))
end

return route
