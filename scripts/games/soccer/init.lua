-- Car soccer: `arena` builds the pitch, `referee` runs the match, and `driving` turns buttons into motion.
local arena = require("games.soccer.arena")
local equipment = require("games.soccer.equipment")
local hits = require("games.soccer.hits")
local looks = require("lib.looks")
local referee = require("games.soccer.referee")
local skies = require("games.soccer.skies")

---@type Game
local game = {
  title = "Car soccer",
  about = "Rocket cars knock a huge ball into goals, up to three against three.",
  hint = "Knock the ball into the far goal.",
  players = { least = 1, most = 6, default = 4 },
  level = "match",
  actions = require("games.soccer.actions"),
  keywords = require("games.soccer.keywords"),
  bot = "games.soccer.bot",
  view = "games.soccer.view",
  tick = referee.tick,
  on = { contact = hits.contact },
}

function game.prepare(match)
  equipment.define_materials(match.world)
end

function game.start(match)
  local level = match.level
  level.arena = level.arena or arena.STANDARD
  level.ball = level.ball or equipment.BALL
  level.car = level.car or equipment.CAR
  level.rules = level.rules or referee.STANDARD
  arena.build(match)
  looks.sky(match, "night", skies[level.arena.style])
  referee.start(match)
end

return game
