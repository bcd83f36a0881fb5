-- The author's mode, for trying out a maze. A match in which it was ever on sets no record.
local grid = require("games.labyrinth.grid")
local maths = require("lib.maths")
local news = require("games.labyrinth.news")
local player = require("games.labyrinth.player")
local units = require("lib.units")

local author = {}

local CLIMB = 5 -- m/s
local HEADROOM = 30 -- m over the top floor
local LANDING = 0.5 -- m from a floor within which a flight ends

---The middle of the open cell nearest to a point, searched ring by ring.
---@param match Match
---@param point Vec
---@return Vec
local function nearest_ground(match, point)
  local floor, column, row = grid.floor_at(match, point.z), grid.cell_at(point)
  if grid.is_open(floor, column, row) then
    return vec(point.x, point.y, floor.z)
  end
  for ring = 1, math.max(floor.width, floor.depth) do
    for dy = -ring, ring do
      for dx = -ring, ring, math.abs(dy) == ring and 1 or 2 * ring do
        if grid.is_open(floor, column + dx, row + dy) then
          return grid.centre(floor, column + dx, row + dy)
        end
      end
    end
  end
  return match.level.start.position
end

---@param match Match
---@param feet Vec
local function land(match, feet)
  local state = match.state
  state.flying, state.ride, state.arrived, state.stopped = nil, nil, nil, nil
  player.put(match, feet)
end

---@param match Match
---@return boolean
local function is_on(match)
  if not match.state.author then
    news.refuse(match, "That works only in the author's mode.", "author")
  end
  return match.state.author == true
end

---@param match Match
function author.toggle(match)
  local state = match.state
  state.author, state.assisted = not state.author, true
  news.tell(match, state.author and "Author's mode is on. This run sets no record." or "Author's mode is off.")
  if state.flying then
    land(match, nearest_ground(match, player.feet(match)))
  end
end

---Jumps to the next key or lift: the first after the last one jumped to.
---@param match Match
---@param kind "key"|"lift"
function author.jump(match, kind)
  if not is_on(match) then
    return
  end
  local state, all = match.state, match.level.all[kind]
  if #all == 0 then
    return news.refuse(match, ("This maze has no %s."):format(kind))
  end
  state.jumps[kind] = (state.jumps[kind] or 0) % #all + 1
  land(match, match.level.things[all[state.jumps[kind]]].position)
end

---A tick of flight, if there is one. It passes through everything, and ends when let go near open ground.
---@param match Match
---@param climb number
---@return boolean flying
function author.fly(match, climb)
  local state, feet = match.state, player.feet(match)
  if not (climb ~= 0 and is_on(match) or state.flying) then
    return false
  end
  local floor, top = grid.floor_at(match, feet.z), match.level.floors[#match.level.floors]
  if climb == 0 and math.abs(feet.z - floor.z) < LANDING and grid.is_open(floor, grid.cell_at(feet)) then
    land(match, vec(feet.x, feet.y, floor.z))
    return false
  end
  feet = feet + (state.pace + vec(0, 0, climb * CLIMB)) * units.TICK
  feet.z = maths.clamp(feet.z, 0, top.z + HEADROOM)
  state.flying = true
  player.put(match, feet, true)
  return true
end

return author
