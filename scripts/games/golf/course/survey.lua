-- Looks over the holes once all their lines are read: it fills in what they left unsaid, and finds what they lack.
local cup = require("games.golf.course.cup")
local outline = require("games.golf.course.outline")
local route = require("games.golf.course.route")
local tables = require("lib.tables")

local survey = {}

local APPROACH = 40 -- m from the pin, within which a fairway's points are no turns in the line of play
local LONGEST_PAR_3, LONGEST_PAR_4 = 200, 390 -- m

---@param hole golf.Hole
---@return integer
local function usual_par(hole)
  return hole.mini and 2 or hole.length < LONGEST_PAR_3 and 3 or hole.length < LONGEST_PAR_4 and 4 or 5
end

---A hole's route so far holds only the turns.
---@param hole golf.Hole
local function fill_in(hole)
  hole.pin = hole.pin or outline.middle(hole.green.outline)
  local turns = {}
  for _, turn in ipairs(hole.route) do
    turns[#turns + 1] = (hole.mini or route.apart(turn, hole.pin) > APPROACH) and turn or nil
  end
  hole.route = tables.join({ hole.tee.at }, turns, { hole.pin })
  hole.length = route.length(hole.route)
  hole.par = hole.par or usual_par(hole)
  hole.green.approach, hole.tee.mat = hole.pin - hole.route[#hole.route - 1], hole.mini
end

---@param hole golf.Hole
---@return string? problem
local function complete_hole(hole)
  if not (hole.tee and hole.green) then
    return ("this hole needs a %s line after it"):format(hole.tee and '"green" or "lane"' or '"tee"')
  end
  fill_in(hole)
  if outline.distance(hole.green.outline, hole.pin.x, hole.pin.y) > -2 * cup.RADIUS then
    return 'the pin of this hole is not on its green; move it with "pin at=(x, y)"'
  end
end

---@param match Match
---@return Finding[]? problems
function survey.complete(match)
  local level, problems = match.level, {}
  if level.range then
    local text = 'a range has no holes; remove this one, or the line "rules range"'
    return level.holes[1] and { { text = text, place = level.holes[1].place } }
  elseif #level.holes == 0 then
    return { { text = 'a golf level needs a "hole" line, followed by its tee and its green; or "rules range"' } }
  end
  for _, hole in ipairs(level.holes) do
    local problem = complete_hole(hole)
    problems[#problems + 1] = problem and { text = problem, place = hole.place }
  end
  return problems
end

return survey
