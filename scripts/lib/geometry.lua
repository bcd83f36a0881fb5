-- Pieces to build bodies and props from. A mesh is a list of corners, three for each triangle.
local maths = require("lib.maths")

local geometry = {}

---Adds the two triangles of a four-sided face to a mesh. Its corners go round in order.
---@param corners Vec[]
---@param a Vec
---@param b Vec
---@param c Vec
---@param d Vec
function geometry.quad(corners, a, b, c, d)
  table.move({ a, b, c, a, c, d }, 1, 6, #corners + 1, corners)
end

---Adds the faces between two lines to a mesh. The lines have the same number of points.
---@param corners Vec[]
---@param first Vec[]
---@param second Vec[]
function geometry.strip(corners, first, second)
  for i = 2, #first do
    geometry.quad(corners, first[i - 1], first[i], second[i], second[i - 1])
  end
end

---A capsule whose round ends are centred on two points.
---@param from VecLike
---@param to VecLike
---@param radius number
---@return Prop
function geometry.rod(from, to, radius)
  local span = vec(to) - vec(from)
  return {
    shape = "capsule",
    radius = radius,
    height = span:length() + 2 * radius,
    position = vec(from) + span / 2,
    rotation = maths.tilt_to(span),
  }
end

return geometry
