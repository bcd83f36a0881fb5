-- Numbers, directions and rotations that `math` and `vec` lack.
local maths = {}

---The nearest number within limits.
---@param value number
---@param least number
---@param most number
---@return number
function maths.clamp(value, least, most)
  return math.max(least, math.min(most, value))
end

---Goes from 0 to 1 as a share does, but starts and ends gently (smoothstep). Beyond those it stays level.
---@param share number
---@return number
function maths.ease(share)
  return share <= 0 and 0 or share >= 1 and 1 or share * share * (3 - 2 * share)
end

---A normally distributed number about 0 (Box and Muller's method).
---@param deviation number
---@return number
function maths.gaussian(deviation)
  return deviation * math.sqrt(-2 * math.log(1 - math.random())) * math.cos(2 * math.pi * math.random())
end

---The level unit vector at an angle anticlockwise from +x.
---@param angle number
---@return Vec
function maths.heading(angle)
  return vec(math.cos(angle), math.sin(angle), 0)
end

---The opposite of `heading`.
---@param direction Vec
---@return number angle anticlockwise from +x
function maths.bearing(direction)
  return math.atan(direction.y, direction.x)
end

---The same direction, as an angle from -pi to pi.
---@param angle number
---@return number
function maths.wrap(angle)
  return (angle + math.pi) % (2 * math.pi) - math.pi
end

---The shortest rotation that turns +z to a direction.
---@param direction Vec
---@return Rotation
function maths.tilt_to(direction)
  local unit = direction:unit()
  if unit.z < -1 + 1e-12 then
    return { 1, 0, 0, 0 }
  end
  return { -unit.y, unit.x, 0, 1 + unit.z }
end

---The turn `second`, made within something that has been turned by `first`. Both are quaternions.
---@param first Rotation
---@param second Rotation
---@return Rotation
function maths.compose(first, second)
  local a, b = vec(first), vec(second)
  local axis = b * first[4] + a * second[4] + a:cross(b)
  return { axis.x, axis.y, axis.z, first[4] * second[4] - a:dot(b) }
end

---Part of the way from one quaternion to another, the short way round. The engine makes it of unit length when it is used.
---@param from Rotation
---@param to Rotation
---@param share number
---@return Rotation
function maths.blend(from, to, share)
  local taken, blended = vec(from):dot(vec(to)) + from[4] * to[4] < 0 and -share or share, {}
  for i = 1, 4 do
    blended[i] = from[i] * (1 - share) + to[i] * taken
  end
  return blended
end

return maths
