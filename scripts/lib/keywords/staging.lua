-- Keywords for how a level is lit and seen. A level that has none is framed and lit for you.
local fields = require("lib.keywords.fields")
local looks = require("lib.looks")
local tables = require("lib.tables")

---@type Field[]
local sky = {
  { name = "zenith", type = "color", help = "The colour overhead." },
  { name = "horizon", type = "color", help = "The colour at the horizon, and of haze." },
  { name = "ambient", type = "color", help = "The soft light from above." },
  { name = "ground", type = "color", help = "The soft light from below." },
  { name = "visibility", type = "length", least = 0.01, help = "The distance at which haze hides half." },
  { name = "clouds", type = "number", least = 0, most = 1, help = "How much of it they cover." },
  { name = "stars", type = "number", least = 0, most = 1, help = "How bright they are." },
  { name = "exposure", type = "number", least = 0.001, most = 1000, help = "A factor on all light." },
}

---@type table<string, Keyword>
local keywords = {}

keywords.about = {
  help = "A line about the level, for the menu.",
  once = true,
  fields = { { name = "text", type = "text", plain = true, required = true, help = "What it says." } },
  build = function(match, entry)
    match.looks.about = entry.text
  end,
}

keywords.light = {
  help = "A sun, or with `at` a lamp. The first that is a sun, or has a `spread`, casts the shadows.",
  example = "at=(0, 0, 2)",
  fields = {
    { name = "at", type = "point", help = "Where a lamp is." },
    {
      name = "direction",
      type = "direction",
      default = { 0, 0, -1 },
      help = "The way that a sun or a beam shines.",
    },
    { name = "color", type = "color", default = "#ffffff", help = "Its colour." },
    {
      name = "strength",
      type = "number",
      least = 0,
      default = 1,
      help = "1 lights white as white; a lamp's is at 1 m.",
    },
    { name = "spread", type = "angle", help = "Half the angle of a lamp's beam; without it, it shines all round." },
    { name = "range", type = "length", least = 0.01, help = "Where a lamp has faded to nothing." },
    { name = "softness", type = "angle", least = 0, help = "The angle that it spans, which blurs its shadows." },
  },
  build = function(match, entry)
    looks.light(match, {
      position = entry.at,
      direction = entry.direction,
      color = entry.color,
      strength = entry.strength,
      spread = entry.spread,
      range = entry.range,
      softness = entry.softness,
    })
  end,
}

keywords.sky = {
  help = "The sky, its haze, and the light of a level that has none of its own.",
  once = true,
  fields = tables.join({
    {
      name = "kind",
      type = "choice",
      choices = { "day", "dusk", "night", "indoors" },
      plain = true,
      help = "What to start from.",
    },
  }, sky),
  build = function(match, entry)
    match.looks.sky_kind, match.looks.sky = entry.kind, fields.pick(entry, sky)
  end,
}

keywords.camera = {
  help = "Where the view starts.",
  example = "at=(0, -6, 3)",
  once = true,
  fields = {
    { name = "at", type = "point", required = true, help = "Where the eye is." },
    { name = "target", type = "point", default = { 0, 0, 0 }, help = "What it looks at." },
    {
      name = "fov",
      type = "angle",
      least = math.rad(1),
      most = math.rad(170),
      default = math.rad(40),
      help = "Its field of view, from top to bottom.",
    },
  },
  build = function(match, entry)
    match.looks.camera = { position = entry.at, target = entry.target, fov = entry.fov }
  end,
}

return keywords
