-- Keywords for the course as a whole, and for starting each hole.
local ball = require("games.golf.ball")
local fields = require("lib.keywords.fields")
local land = require("games.golf.course.land")
local core = require("lib.keywords")
local surfaces = require("games.golf.surfaces")
local survey = require("games.golf.course.survey")
local tables = require("lib.tables")

local MOST_SAMPLES = 2048 -- along a side

---@type table<string, Keyword>
local keywords = {}

-- stylua: ignore
keywords.course = {
  help = "The conditions of play.",
  once = true,
  early = true,
  fields = {
    { name = "clubs", type = "name", help = "A file in scripts/games/golf/clubs; amateur if not given." },
    { name = "stimp", type = "length", least = 1, most = 6, help = "The greens' stimpmeter reading; 10ft if not given." },
    { name = "wind", type = "speed", least = 0, most = 30, help = "Each hole draws a gusty wind of up to this." },
    { name = "altitude", type = "length", least = -500, most = 5000, help = "Thins the air." },
    { name = "scatter", type = "number", least = 0, most = 3, help = "A factor on how far strokes stray." },
  },
  build = function(match, entry)
    match.level.course = tables.merge(match.level.course, fields.pick(entry, keywords.course.fields))
    surfaces.set_stimp(match.world, entry.stimp or surfaces.USUAL_STIMP)
    match.world.air = { density = ball.air_at(entry.altitude or 0) }
    local found, problem = pcall(require, "games.golf.clubs." .. match.level.course.clubs)
    if not found then
      return ('the clubs "%s" cannot be loaded: %s'):format(entry.clubs, problem), "clubs"
    end
  end,
}

-- stylua: ignore
keywords.rules = {
  help = "What is played; stroke play if not given.",
  once = true,
  fields = {
    { name = "name", type = "choice", choices = { "stroke", "match", "range" }, plain = true, required = true,
      help = "The form of play, or a driving range with no holes." },
    { name = "out", type = "choice", choices = { "replay", "drop" }, default = "replay", help = "The relief from out of bounds." },
    { name = "limit", type = "integer", least = 2, most = 99, default = 10, help = "The most that a hole can score." },
  },
  build = function(match, entry)
    local level, is_range = match.level, entry.name == "range"
    level.range, level.course.play = is_range or nil, is_range and "stroke" or entry.name
    level.course.out, level.course.limit = entry.out, entry.limit
  end,
}

keywords.material = tables.merge(core.material, {
  help = "As in any game. What it says of green, fairway, rough, sand, felt and the like is how the ball meets that.",
  build = function(match, entry)
    core.material.build(match, entry)
    if surfaces.MATERIALS[entry.name] then
      match.world:set_pair("ball", entry.name, fields.pick(entry, fields.surface) or {})
    end
  end,
})

-- stylua: ignore
keywords.terrain = {
  help = "The natural ground, which is all rough. A level that has none gets level ground around its holes.",
  example = "size=(400, 400)",
  once = true,
  early = true,
  fields = {
    { name = "at", type = "point|point2", default = { 0, 0, 0 }, help = "Its centre." },
    { name = "size", type = "size2", required = true, help = "Its full extent along x and y." },
    { name = "formula", type = "formula", help = "The height, in x and y from its centre; it adds to a grid or an image." },
    { name = "grid", type = "grid", help = "A block of heights, with the highest y first." },
    { name = "image", type = "heightmap", help = "A PNG file, from black at 0 to white at 1." },
    { name = "scale", type = "length", default = 1, help = "The height that 1 stands for." },
    { name = "spacing", type = "length", least = 0.02, default = 1, help = "Between samples; 10cm suits mini-golf." },
  },
  build = function(match, entry)
    local grid, size = entry.grid or entry.image, entry.size
    if entry.grid and entry.image then
      return "terrain takes a grid or an image, not both"
    elseif math.min(size[1], size[2]) < entry.spacing or math.max(size[1], size[2]) > MOST_SAMPLES * entry.spacing then
      return ("each side must be from 1 to %d times the spacing, which is %g m"):format(MOST_SAMPLES, entry.spacing), "size"
    elseif grid and (#grid < 2 or #grid[1] < 2) then
      return "it needs at least two rows of two heights", entry.grid and "grid" or "image"
    end
    local formula, base = entry.formula, land.through(grid or { { 0, 0 }, { 0, 0 } }, size)
    local function sum(x, y)
      return base(x, y) + formula(x, y)
    end
    local height = grid and formula and sum or formula or base
    local ground, problem = land.new(entry.at, size, entry.spacing, height, entry.scale)
    match.level.plan.land = ground
    return problem, "formula"
  end,
}

keywords.hole = {
  help = "Starts a hole. The lines that follow belong to it.",
  fields = {
    { name = "name", type = "text", plain = true, help = "What it is called." },
    { name = "par", type = "integer", least = 1, most = 9, help = "Follows from its length if not given." },
    { name = "via", type = "point2", list = true, help = "The turns in its line of play; its fairways' if not given." },
  },
  build = function(match, entry)
    local hole = { name = entry.name, par = entry.par, place = entry.place, route = entry.via or {} }
    table.insert(match.level.holes, hole)
    match.level.plan.routed = entry.via ~= nil
  end,
  complete = survey.complete,
}

keywords.pin = {
  help = "Where the cup is cut; the middle of the green if not given.",
  fields = { { name = "at", type = "point2", required = true, help = "Its centre." } },
  build = function(match, entry)
    local hole = match.level.holes[#match.level.holes]
    if not hole or hole.pin then
      return hole and "this hole already has a pin" or 'a pin needs a "hole" line before it'
    end
    hole.pin = entry.at
  end,
}

return keywords
