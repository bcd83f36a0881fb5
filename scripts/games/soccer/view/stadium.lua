-- The floodlit stadium: a bowl of stands with a crowd in each team's colours, and four masts.
local arena = require("games.soccer.arena")
local geometry = require("lib.geometry")
local maths = require("lib.maths")
local widgets = require("lib.widgets")

local stadium = {}

---@type soccer.Theme
stadium.theme = {
  stripes = { "#24702f", "#2f8539" },
  pattern = "grass",
  lines = "#f4f7f2",
  glow = 0.15,
  curves = { "#27457c", "#84502a" },
}

local ROWS, ROW_DEPTH, ROW_RISE = 12, 2.1, 1.35
local GANGWAY = 4 -- m from the glass to the first row
local BOARDS = 2.6 -- m: the height of the wall in front of it, above the curves
local SEAT = 1.5 -- m along a row
local CORNER, CORNER_FACETS = 8, 5 -- m: the radius of the first row's corners
local MAST = 46 -- m high
local COATS = { "#e8e8ee", "#39425c", "#c8403c", "#e6c64a" }
local SLOGANS = { "CAROM", "CAR SOCCER" }

local UP = vec(0, 0, 1)

---Points all round the bowl, `out` m behind its front, at a height.
---@param size soccer.Arena
---@param out number
---@param z number
---@return Vec[]
local function ring(size, out, z)
  local x = size.length / 2 + math.max(size.goal[1], size.curve) + GANGWAY - CORNER
  local y = size.width / 2 + arena.MARGIN + size.curve + GANGWAY - CORNER
  local points = {}
  for quarter, signs in ipairs({ { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } }) do
    for i = 0, CORNER_FACETS do
      local way = maths.heading((quarter - 1 + i / CORNER_FACETS) * math.pi / 2)
      points[#points + 1] = vec(signs[1] * x, signs[2] * y, z) + way * (CORNER + out)
    end
  end
  points[#points + 1] = points[1]
  return points
end

---Each person is a coat and a face, flat toward the pitch.
---@param crowd table<Color, Vec[]>
---@param row Vec[]
local function seat_row(crowd, row)
  local function patch(color, base, along, width, height, taper)
    crowd[color] = crowd[color] or {}
    local top = base + UP * height
    geometry.quad(
      crowd[color],
      base - along * width,
      base + along * width,
      top + along * (width * taper),
      top - along * (width * taper)
    )
  end
  for i = 2, #row do
    local span = row[i] - row[i - 1]
    local seats, along = span:length() // SEAT, span:unit()
    for seat = 1, seats do
      local base = row[i - 1] + span * ((seat - 0.7 + 0.4 * math.random()) / seats)
      if math.random() < 0.88 and seat % 14 ~= 0 then
        local height, team = 0.85 + 0.35 * math.random(), base.x + maths.gaussian(14) < 0 and 1 or 2
        patch(
          math.random() < 0.6 and widgets.teams[team].color or COATS[math.random(#COATS)],
          base,
          along,
          0.5,
          height,
          0.8
        )
        patch(math.random() < 0.6 and "#e2b48f" or "#94623f", base + UP * height, along, 0.22, 0.46, 0.9)
      end
    end
  end
end

---@param scene Scene
---@param size soccer.Arena
local function raise_stands(scene, size)
  local steps, boards, trim, crowd, front = {}, {}, {}, {}, size.curve + BOARDS
  geometry.strip(boards, ring(size, 0, 0), ring(size, 0, front))
  for row = 0, ROWS - 1 do
    local out, z = row * ROW_DEPTH, front + row * ROW_RISE
    geometry.strip(steps, ring(size, out, z), ring(size, out + ROW_DEPTH, z + ROW_RISE))
    seat_row(crowd, ring(size, out + ROW_DEPTH / 4, z + ROW_RISE / 4))
  end
  local back, top = ROWS * ROW_DEPTH, front + ROWS * ROW_RISE
  geometry.strip(boards, ring(size, back, top), ring(size, back, top + 4))
  geometry.strip(steps, ring(size, back, top + 4), ring(size, back - 9, top + 6))
  geometry.strip(trim, ring(size, back - 9, top + 5.6), ring(size, back - 9, top + 6.1))
  geometry.strip(trim, ring(size, -0.05, front - 0.15), ring(size, -0.05, front + 0.1))
  local apron = {}
  geometry.strip(apron, ring(size, 0, -0.3), ring(size, -GANGWAY - size.curve - math.max(size.goal[1], CORNER), -0.3))
  for color, corners in pairs({ ["#1d2338"] = steps, ["#10152a"] = boards, ["#182a22"] = apron }) do
    scene:prop({ shape = "mesh", corners = corners, color = color, roughness = 1, shadow = false })
  end
  scene:prop({ shape = "mesh", corners = trim, color = "#dfe9ff", glow = 1.3, shadow = false })
  for color, corners in pairs(crowd) do
    scene:prop({ shape = "mesh", corners = corners, color = color, roughness = 1, shadow = false })
  end
end

---@param scene Scene
---@param size soccer.Arena
local function hang_slogans(scene, size)
  local front = ring(size, -0.1, size.curve + BOARDS / 2 + 0.1)
  for i = 2, #front do
    local span = front[i] - front[i - 1]
    local count = span:length() // 36 * 2 -- an even number, so that none is behind a goal
    for board = 1, count do
      scene:mark({
        text = SLOGANS[board % #SLOGANS + 1],
        height = 1.3,
        position = front[i - 1] + span * ((board - 0.5) / count),
        rotation = { math.pi / 2, 0, maths.bearing(-span) },
        color = "#cfe0ff",
        glow = 0.9,
      })
    end
  end
end

---Where the four banks of lamps are.
---@param size soccer.Arena
---@return Vec[]
local function lamps(size)
  local round, places = ring(size, ROWS * ROW_DEPTH - 10, MAST), {}
  for quarter = 0, 3 do
    local middle = quarter * (CORNER_FACETS + 1) + (CORNER_FACETS + 1) // 2
    places[quarter + 1] = (round[middle] + round[middle + 1]) / 2
  end
  return places
end

---@param match Match
---@param scene Scene
---@return Sprite[] halos to draw in every frame
function stadium.draw(match, scene)
  local size, halos = match.level.arena, {}
  raise_stands(scene, size)
  hang_slogans(scene, size)
  for _, place in ipairs(lamps(size)) do
    local rotation = { 0, 0.4, maths.bearing(-place) }
    scene:prop({
      shape = "cylinder",
      radius = 0.8,
      height = MAST,
      taper = 0.5,
      detail = 2,
      position = place * 1.012 - UP * (MAST / 2),
      color = "#566080",
      shadow = false,
    })
    scene:prop({
      shape = "box",
      size = { 0.8, 14, 7.4 },
      position = place,
      rotation = rotation,
      color = "#20263a",
      shadow = false,
    })
    for lamp = 0, 14 do
      local offset = vec(0.5, (lamp % 5 - 2) * 2.7, (lamp // 5 - 1) * 2.3):rotated(rotation)
      scene:prop({
        shape = "box",
        size = { 0.3, 2.1, 1.7 },
        position = place + offset,
        rotation = rotation,
        color = "#fffaf0",
        glow = 6,
        shadow = false,
      })
    end
    halos[#halos + 1] = { position = place * 0.95, radius = 17, color = "#cfdcff70", glowing = true }
  end
  return halos
end

return stadium
