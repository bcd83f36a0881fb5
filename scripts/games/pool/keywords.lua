-- The lines that a pool level adds to the usual ones.
local balls = require("games.pool.balls")
local build_table = require("games.pool.table")
local equipment = require("games.pool.equipment")
local fields = require("lib.keywords.fields")
local layout = require("games.pool.layout")
local core = require("lib.keywords")
local stroke = require("games.pool.stroke")
local tables = require("lib.tables")

local ROUNDING = 1e-4 -- m that touching balls may overlap as written
local HIGHEST_HILL = 0.05 -- m

---@param named table<string, any>
---@return string[]
local function names_in(named)
  local names = {}
  for name in pairs(named) do
    names[#names + 1] = name
  end
  return names
end

---Loads one of pool's modules, and says in a level's terms if there is none.
---@param folder string
---@param name string
---@param missing string
---@return string? problem
local function problem_loading(folder, name, missing)
  local found, problem = pcall(require, ("games.pool.%s.%s"):format(folder, name))
  local words = missing:format(name):gsub("%%", "%%%%")
  return not found and (tostring(problem):gsub("^.-there is no file [^;]*", words, 1):gsub('%.lua"%?', '"?')) or nil
end

---@type table<string, Keyword>
local keywords = {}

keywords.material = tables.merge(core.material, {
  help = "As in any game. What it says of cloth, shelf, cushion, rail or pocket is how a ball meets that.",
  build = function(match, entry)
    core.material.build(match, entry)
    if equipment.SURFACES[entry.name] then
      local given = fields.pick(entry, fields.surface) or {}
      match.world:set_pair("ball", entry.name, given)
      match.level.cushion_given = entry.name == "cushion" and given or match.level.cushion_given
    end
  end,
})

-- stylua: ignore
keywords.table = {
  help = "The table and its balls; nine-foot if not given.",
  early = true,
  once = true,
  fields = {
    { name = "kind", type = "choice", choices = names_in(equipment.TABLES), plain = true, required = true,
      help = "The standard that the other fields change." },
    { name = "length", type = "length", least = 1.2, most = 3.6, help = "Between the noses; the width is half of it." },
    { name = "pockets", type = "boolean", help = "Off, it has none." },
    { name = "corner", type = "length", least = 0.08, most = 0.13, help = "The width of a corner pocket's mouth." },
    { name = "side", type = "length", least = 0.08, most = 0.14, help = "That of a side pocket's." },
    { name = "cushion", type = "choice", choices = names_in(equipment.CUSHIONS), help = "Its profile and rubber." },
    { name = "ball_diameter", type = "length", least = 0.045, most = 0.062, help = "The balls' diameter." },
    { name = "ball_mass", type = "mass", least = 0.05, most = 0.5, help = "A ball's." },
    { name = "uneven", type = "formula", help = "The cloth's height, in x and y. It levels out toward the cushions." },
  },
  build = function(match, entry)
    local size = tables.merge(equipment.TABLES[entry.kind], {
      length = entry.length, pockets = entry.pockets, corner = entry.corner, side = entry.side,
      cushion = entry.cushion, radius = entry.ball_diameter and entry.ball_diameter / 2, mass = entry.ball_mass,
    })
    size.width, match.level.size, match.level.table = size.length / 2, size, entry.kind
    local rubber = tables.merge(equipment.CUSHIONS[size.cushion].surface, match.level.cushion_given)
    match.world:set_pair("ball", "cushion", rubber)
    local problem
    build_table(match, entry.uneven and function(x, y)
      local height = entry.uneven(x, y)
      if math.abs(height) <= HIGHEST_HILL then
        return height
      end
      problem = ("the cloth must stay within %g m of level, but this is %g at (%.2f, %.2f)")
        :format(HIGHEST_HILL, height, x, y)
      return 0
    end)
    return problem, problem and "uneven"
  end,
}

-- stylua: ignore
keywords.rules = {
  help = "The rule set; nine-ball if not given, or drill in a level with a goal.",
  example = "nine-ball",
  once = true,
  fields = {
    { name = "name", type = "name", plain = true, required = true, help = "A file in scripts/games/pool/rules." },
    { name = "points", type = "integer", least = 1, help = "How many win a game that is played for points." },
    { name = "innings", type = "integer", least = 1, help = "After so many visits each, the higher score wins." },
  },
  build = function(match, entry)
    local level = match.level
    level.rules, level.rules_place = entry.name, entry.place
    level.terms.points, level.terms.innings = entry.points, entry.innings
    local problem = problem_loading("rules", entry.name, 'there are no rules "%s"')
    return problem, problem and "name"
  end,
}

local BALL_NAME = { name = "name", type = "name", plain = true, required = true, help = "cue, or its number." }

---@param name string
---@return string? problem
local function misnamed(name)
  return not balls.number(name) and ('a ball is named cue, or by a number from 1, not "%s"'):format(name) or nil
end

keywords.ball = {
  help = "A ball on the cloth. A level that lists none gets a rack.",
  example = "1 at=(0, 0)",
  defines = "body",
  fields = tables.join({
    BALL_NAME,
    { name = "at", type = "point2", required = true, help = "From the table's centre, with the foot end at +x." },
  }, fields.launch),
  build = function(match, entry)
    local size, position = match.level.size, layout.on_cloth(match, entry.at.x, entry.at.y)
    local half_x, half_y, beyond = size.length / 2, size.width / 2, size.pockets and equipment.CUSHION_WIDTH or 0
    if misnamed(entry.name) then
      return misnamed(entry.name), "name"
    elseif math.abs(position.x) > half_x + beyond or math.abs(position.y) > half_y + beyond then
      return ("this is off the table, which reaches %g along x and %g along y from its centre"):format(half_x, half_y),
        "at"
    end
    for _, other in ipairs(match.world:bodies()) do
      if other.material == "ball" and (other.position - position):length() < 2 * size.radius - ROUNDING then
        return ("this ball overlaps ball %s; their centres must be %g apart"):format(other.name, 2 * size.radius), "at"
      end
    end
    local ball = balls.put(match, balls.number(entry.name) --[[@as integer]], position)
    ball.velocity, ball.spin, match.level.has_balls = entry.velocity or ball.velocity, entry.spin or ball.spin, true
  end,
}

keywords.stroke = {
  help = "Strikes the cue ball at the start.",
  once = true,
  fields = stroke.FIELDS,
  build = function(match, entry)
    match.level.stroke, match.level.stroke_place = stroke.from_entry(entry), entry.place
    return stroke.problem(match.level.stroke, 1, math.huge)
  end,
}

keywords.figure = {
  help = "Draws a ball as an animated figure. It still collides as a sphere.",
  example = "1 ladybird",
  fields = {
    BALL_NAME,
    { name = "figure", type = "name", plain = true, required = true, help = "A file in scripts/games/pool/figures." },
  },
  build = function(match, entry)
    if misnamed(entry.name) then
      return misnamed(entry.name), "name"
    end
    match.level.figures[balls.number(entry.name)] = entry.figure
    local problem = problem_loading("figures", entry.figure, 'there is no figure "%s"')
    return problem, problem and "figure"
  end,
}

return keywords
