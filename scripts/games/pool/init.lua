-- Pool: `scribe` notes each shot, a rule set in `rules/` judges it, and `referee` carries out the verdict.
local balls = require("games.pool.balls")
local build_table = require("games.pool.table")
local drills = require("games.pool.drills")
local equipment = require("games.pool.equipment")
local finish = require("games.pool.finish")
local practice = require("games.pool.practice")
local referee = require("games.pool.referee")
local room = require("games.pool.room")
local rulebook = require("games.pool.rulebook")
local scribe = require("games.pool.scribe")
local tables = require("lib.tables")

---@type Game
local game = {
  title = "Pool",
  about = "Eight-ball, nine-ball and three-cushion, with drills and a practice table.",
  hint = "{turn} aims, {power} sets the power, and {strike} shoots.\n{menu} has hints, calls and the practice tools.",
  record = { title = "Attempts", best = "lowest" },
  players = { least = 1, most = 2, default = 2 },
  level = "nine-ball",
  keywords = tables.merge(require("games.pool.keywords"), drills.keywords),
  actions = require("games.pool.actions"),
  on = { contact = referee.contact, enter = scribe.enter, rest = referee.rest },
  timers = { reset = referee.reset },
  check = drills.check,
  bot = "games.pool.bot",
  view = "games.pool.view",
}

function game.prepare(match)
  local level = match.level
  level.size, level.terms, level.figures = tables.merge(equipment.TABLES["nine-foot"]), {}, {}
  equipment.define_materials(match.world)
  finish.dress_materials(match)
end

function game.start(match)
  local rules = rulebook.of(match)
  if not match.level.pockets then
    build_table(match)
  end
  drills.paint_goal(match)
  finish.polish(match)
  room.furnish(match)
  referee.start(match)
  if rules.free_play then
    practice.start(match)
  end
  balls.dress(match, rules.colors)
end

return game
