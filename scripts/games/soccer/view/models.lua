-- The model of a car.
local equipment = require("games.soccer.equipment")
local geometry = require("lib.geometry")

local models = {}

local DRAWN = vec(4, 3, 2) -- the size of car that the figures below are for, standing on z = 0

-- Cross-sections from tail to nose: x, the half width and height of the bottom, and those of the top.
local BODY = {
  { -2, 0.8, 0.7, 0.75, 1.25 },
  { -1.8, 0.95, 0.45, 0.9, 1.4 },
  { 0.6, 0.95, 0.4, 0.9, 1.3 },
  { 1.7, 0.95, 0.4, 0.8, 1.02 },
  { 2, 0.8, 0.52, 0.7, 0.82 },
}
local GLASS = {
  { -1.55, 0.8, 1.3, 0.78, 1.39 },
  { -0.95, 0.84, 1.3, 0.64, 1.9 },
  { 0.05, 0.84, 1.3, 0.64, 1.9 },
  { 0.95, 0.8, 1.15, 0.76, 1.22 },
}
local ROOF = {
  { -1.05, 0.68, 1.84, 0.62, 1.9 },
  { -0.85, 0.68, 1.87, 0.6, 1.98 },
  { -0.05, 0.68, 1.87, 0.6, 1.98 },
  { 0.16, 0.68, 1.83, 0.62, 1.88 },
}
local FENDER = {
  { -0.5, 0.17, 1.14, 0.15, 1.22 },
  { -0.25, 0.2, 1.28, 0.17, 1.4 },
  { 0.3, 0.2, 1.28, 0.17, 1.38 },
  { 0.66, 0.17, 0.98, 0.15, 1.08 },
}
local STRIPE = { { 0.9, 0.16, 1.2, 0.16, 1.24 }, { 1.7, 0.16, 1, 0.16, 1.035 }, { 2.012, 0.16, 0.6, 0.16, 0.83 } }

models.EXHAUST = vec(-0.55, 0, 0.02) -- from the centre of mass, in car lengths

---A closed skin over cross-sections.
---@param sections number[][]
---@param place fun(x: number, y: number, z: number): Vec
---@return Vec[]
local function loft(sections, place)
  local corners, last = {}, {}
  for index, section in ipairs(sections) do
    local x, low_y, low_z, high_y, high_z = table.unpack(section)
    local ring =
      { place(x, -low_y, low_z), place(x, low_y, low_z), place(x, high_y, high_z), place(x, -high_y, high_z) }
    for i = 1, #last do
      geometry.quad(corners, last[i], last[i % 4 + 1], ring[i % 4 + 1], ring[i])
    end
    if index == 1 or index == #sections then
      geometry.quad(corners, table.unpack(ring))
    end
    last = ring
  end
  return corners
end

---@param scene Scene
---@param model soccer.Model
---@param color Color
---@return Model
function models.car(scene, model, color)
  local scale = vec(model.size[1] / DRAWN.x, model.size[2] / DRAWN.y, model.size[3] / DRAWN.z)
  local props = {}
  local paint, dark = { color = color, roughness = 0.3, glow = 0.12 }, { color = "#1b1e26", roughness = 0.6 }
  local function skin(sections, look, dx, dy)
    local corners = loft(sections, function(x, y, z)
      return vec((x + (dx or 0)) * scale.x, (y + (dy or 0)) * scale.y, z * scale.z - equipment.ride_height(model))
    end)
    props[#props + 1] =
      { shape = "mesh", corners = corners, color = look.color, roughness = look.roughness, glow = look.glow }
  end
  local function block(x, y, z, length, width, height, look)
    local top, bottom = z + height / 2, z - height / 2
    skin(
      { { -length / 2, width / 2, bottom, width / 2, top }, { length / 2, width / 2, bottom, width / 2, top } },
      look,
      x,
      y
    )
  end
  skin(BODY, paint)
  skin(ROOF, paint)
  skin(GLASS, { color = "#0c1622", roughness = 0.08 })
  skin(STRIPE, { color = "#f4f6fa", roughness = 0.3 })
  block(-0.45, 0, 1.98, 0.8, 0.32, 0.02, { color = "#f4f6fa" })
  block(0, 0, 0.4, 3.5, 1.8, 0.12, dark) -- the floor
  block(1.9, 0, 0.45, 0.36, 2, 0.1, dark) -- the splitter
  block(-1.85, 0, 1.92, 0.5, 2.6, 0.08, dark) -- the wing
  block(-2.04, 0, 0.95, 0.25, 0.62, 0.42, dark) -- the rocket
  block(-2.17, 0, 0.95, 0.02, 0.44, 0.26, { color = "#ffb347", glow = 1.2 })
  for side = -1, 1, 2 do
    skin(FENDER, paint, 1.32, side * 1.04)
    skin(FENDER, paint, -1.27, side * 1.04)
    block(0, side * 1.12, 0.62, 1.25, 0.5, 0.36, dark) -- the sill
    block(-1.8, side * 0.6, 1.62, 0.2, 0.08, 0.55, dark)
    block(-1.85, side * 1.32, 1.88, 0.62, 0.06, 0.3, paint)
    block(1.99, side * 0.5, 0.7, 0.05, 0.36, 0.15, { color = "#fff6dc", glow = 3 })
    block(-2, side * 0.57, 1.1, 0.05, 0.34, 0.16, { color = "#ff2b2b", glow = 2.5 })
  end
  return scene:model(props)
end

return models
