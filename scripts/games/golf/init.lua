-- Golf: `keywords/` plan a course and `course/` builds it. Then `round` and `referee` run the play, or `range` does.
local ball = require("games.golf.ball")
local course = require("games.golf.course")
local foliage = require("games.golf.course.foliage")
local looks = require("lib.looks")
local range = require("games.golf.range")
local referee = require("games.golf.referee")
local round = require("games.golf.round")
local shot = require("games.golf.shot")
local surfaces = require("games.golf.surfaces")

---@type Game
local game = {
  title = "Golf",
  about = "Nine holes in the wind, mini-golf, or a range with a launch monitor.",
  hint = "Click on the ground or the map to aim there, then press {strike}. Allow for the wind and the slope.",
  players = { least = 1, most = 4, default = 1 },
  level = "parkland",
  record = { title = "Strokes", best = "lowest" },
  keywords = require("games.golf.keywords"),
  actions = require("games.golf.actions"),
  check = require("games.golf.course.check"),
  bot = "games.golf.bot",
  view = "games.golf.view",
  on = shot.handlers,
  timers = {
    watch = shot.watch,
    creep = shot.creep,
    next_hole = round.next_hole,
    settle = function(match)
      (match.level.range and range or referee).settle(match)
    end,
  },
  tools = {
    flight = {
      help = "Flies each shot in a file over level fairway in still air, and prints the results as CSV",
      run = "games.golf.tools.flight",
      arguments = {
        {
          name = "file",
          value = "FILE.csv",
          help = "ball_speed_mps, launch_deg and spin_rpm, or a Trackman or Garmin export",
        },
        { name = "air-density", option = true, value = "KG_M3", least = 0, most = 5, help = "1.184 if not given" },
        {
          name = "plot",
          option = true,
          value = "FILE.png",
          help = "draws the flights from the side, the top and the front",
        },
      },
    },
  },
}

function game.prepare(match)
  local level = match.level
  level.course = { play = "stroke", clubs = "amateur", out = "replay", limit = 10, scatter = 1 }
  level.holes, level.areas, level.cover, level.plan = {}, {}, {}, { things = {} }
  match.world.air = { density = ball.USUAL_AIR }
  surfaces.define(match)
  foliage.define(match)
end

function game.start(match)
  match.state.ball = ball.add(match.world)
  looks.sky(match, "day", { visibility = 1500 })
  if match.level.range then
    range.start(match)
  else
    course.build(match)
    round.start(match)
  end
  match.level.plan = nil
end

return game
