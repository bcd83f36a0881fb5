-- What the tools share about the view: what the pointer is over, where that is in the world, and snapping.
local devices = require("shell.devices")
local draft = require("shell.editor.draft")
local eye = require("shell.editor.eye")
local maths = require("lib.maths")
local picture = require("shell.editor.picture")
local poses = require("shell.editor.poses")
local shapes = require("shell.editor.shapes")
local values = require("shell.editor.text.values")

local SNAP, FINE = 4, 0.7 -- the least units of the HUD to a step, with snapping and without
local NEAR = 8 -- units of the HUD

local space = {}

---@param self Editor
---@return boolean
function space.snaps(self)
  return self.snapping ~= (self.gesture ~= nil and devices.holds("ctrl"))
end

---What lengths are rounded to: a round number that suits the zoom, in the unit of a value if one is given.
---@param self Editor
---@param item editor.Item?
---@param value LevelValue?
---@return number step m
---@return number grain the least difference that is worth writing
function space.step(self, item, value)
  local first = item and value and (values.resolve(item, value)[1] or value)
  local unit = item and first and select(3, values.number(item, first)) or 1
  local least = (space.snaps(self) and SNAP or FINE) * eye.span(self.eye) / self.eye.area.height
  local step = values.round_step(least / unit) * unit
  return step, step / 100
end

---@param number number
---@param step number
---@return number
function space.round(number, step)
  return math.floor(number / step + 0.5) * step
end

---Rounds a point that has moved to the grid of a pose. What has hardly changed stays as it was.
---@param pose editor.Pose
---@param from Vec
---@param to Vec
---@param step number
---@return Vec
function space.snap(pose, from, to, step)
  local old, new = poses.from_world(pose, from), poses.from_world(pose, to)
  for axis = 1, 3 do
    new[axis] = math.abs(new[axis] - old[axis]) < step / 2 and old[axis] or space.round(new[axis], step)
  end
  return poses.to_world(pose, new)
end

---The items whose maps are stacked, from the lowest.
---@param self Editor
---@return editor.Item[]
function space.storeys(self)
  local read = draft.level(self)
  if not read.storeys then
    read.storeys = {}
    for _, item in ipairs(read.items) do
      local shape = item.keyword.typed.map and shapes.of(item)
      read.storeys[#read.storeys + 1] = shape and shape.map and shape.map.field.storey and item or nil
    end
  end
  return read.storeys
end

---@param self Editor
---@return number floor the height that is being worked at
---@return number? storey m to the next, if maps are stacked
function space.floor(self)
  local storeys = space.storeys(self)
  local shape = storeys[1] and shapes.of(storeys[math.min(self.storey, #storeys)])
  return shape and shape.pose.position.z or 0, shape and shape.map.field.storey
end

---@param self Editor
---@param number integer
function space.go_to_storey(self, number)
  local before = space.floor(self)
  self.storey = maths.clamp(number, 1, math.max(#space.storeys(self), 1))
  self.eye.target = self.eye.target + vec(0, 0, space.floor(self) - before)
end

---@param self Editor
---@return fun(shape: editor.Shape): integer above how many storeys it is over this one
local function storey_gauge(self)
  local floor, storey = space.floor(self)
  return function(shape)
    return storey and math.floor((shape.middle.z - floor) / storey + 0.05) or 0
  end
end

---Goes to the storey that an item is on.
---@param self Editor
---@param item editor.Item?
function space.reveal(self, item)
  local shape = item and shapes.of(item)
  if shape then
    space.go_to_storey(self, math.min(self.storey, #space.storeys(self)) + storey_gauge(self)(shape))
  end
end

---The items that have a place, but for those on other storeys.
---@param self Editor
---@return editor.Item[]
function space.present(self)
  local read = draft.level(self)
  if not read.present[self.storey] then
    local found, above = {}, storey_gauge(self)
    for _, item in ipairs(read.items) do
      local shape = shapes.of(item)
      found[#found + 1] = shape and above(shape) == 0 and item or nil
    end
    read.present[self.storey] = found
  end
  return read.present[self.storey]
end

---Where one of a shape's points is seen to be.
---@param self Editor
---@param shape { flat: boolean }
---@param point Vec
---@return Vec
function space.lifted(self, shape, point)
  return shape.flat and vec(point.x, point.y, picture.ground(self.picture, point) or point.z) or point
end

---@param self Editor
---@param shape { flat: boolean }
---@param points Vec[]
---@return editor.Spot[] spots those that are before the eye
function space.project(self, shape, points)
  local spots = {}
  for _, point in ipairs(points) do
    spots[#spots + 1] = eye.project(self.eye, space.lifted(self, shape, point))
  end
  return spots
end

---The terrain under the pointer, or else the floor.
---@param self Editor
---@return Vec
function space.ground(self)
  local floor = space.floor(self)
  local point = eye.point(self.eye, devices.x, devices.y, floor)
  for try = 1, 8 do
    local z = picture.ground(self.picture, point) or floor
    point = eye.point(self.eye, devices.x, devices.y, try == 1 and z or (z + point.z) / 2)
  end
  return space.lifted(self, { flat = true }, point)
end

---@param spots editor.Spot[]
---@param closed boolean?
---@return number distance from the pointer to a line through them
local function distance_to(spots, closed)
  local least, pointer = math.huge, vec(devices.x, devices.y, 0)
  for index, spot in ipairs(spots) do
    local other = spots[index + 1] or closed and spots[1] or spot
    local from, along = vec(spot[1], spot[2], 0), vec(other[1] - spot[1], other[2] - spot[2], 0)
    local share = maths.clamp((pointer - from):dot(along) / (along:dot(along) + 1e-9), 0, 1)
    least = math.min(least, (pointer - from - along * share):length())
  end
  return least
end

---@param self Editor
---@param shape editor.Shape
---@return boolean
local function is_pointed(self, shape)
  local x, y, middle = devices.x, devices.y, eye.project(self.eye, space.lifted(self, shape, shape.middle))
  local apart = middle and math.sqrt((middle[1] - x) * (middle[1] - x) + (middle[2] - y) * (middle[2] - y)) or math.huge
  if apart < (shape.solid and NEAR / 2 or NEAR) then
    return true
  elseif middle and (shape.is_ball or (apart > 1.5 * shape.reach * middle.scale + NEAR and not shape.paths[1])) then
    return shape.is_ball == true and apart < shape.half.x * middle.scale
  end
  local faces = {}
  for index, loop in ipairs(shape.loops) do
    faces[index] = space.project(self, shape, loop)
  end
  local bottom, top = faces[1], faces[2]
  for index = 1, top and #top == #bottom and #top or 0 do
    faces[#faces + 1] = { bottom[index], top[index], top[index % #top + 1], bottom[index % #top + 1] }
  end
  for _, face in ipairs(faces) do
    if shapes.encloses(face, x, y) or distance_to(face, true) < NEAR / 3 then
      return true
    end
  end
  for _, path in ipairs(shape.paths) do
    local spots = space.project(self, shape, path.points)
    local band = math.max(NEAR, (shape.width or 0) * (middle and middle.scale or 0) / 2)
    if distance_to(spots, path.closed) < band or (path.closed and shapes.encloses(spots, x, y)) then
      return true
    end
  end
  return false
end

---The items under the pointer, with the smallest first.
---@param self Editor
---@return editor.Item[]
function space.pointed(self)
  local found, sizes = {}, {}
  for _, item in ipairs(space.present(self)) do
    local shape = shapes.of(item) --[[@as editor.Shape]]
    if is_pointed(self, shape) then
      local size = shape.reach
      found[#found + 1], sizes[item.id] = item, size + ((shape.is_backdrop or item.inner) and 1e6 or 0)
    end
  end
  table.sort(found, function(a, b)
    return sizes[a.id] < sizes[b.id]
  end)
  return found
end

---Where something new would stand: on top of a solid under the pointer, or on the ground. It is on the grid.
---@param self Editor
---@return Vec
function space.footing(self)
  local point, step = space.ground(self), space.step(self)
  for _, item in ipairs(space.pointed(self)) do
    local shape = shapes.of(item) --[[@as editor.Shape]]
    local top = shape.solid and not shape.is_ball and item.keyword.named.material and shape.loops[2]
    local there = top and eye.point(self.eye, devices.x, devices.y, shape.high.z)
    if top and there and there.z > point.z and shapes.encloses(top, there.x, there.y) then
      point = there
    end
  end
  return vec(space.round(point.x, step), space.round(point.y, step), point.z)
end

return space
