-- Flipper hockey: `rink` builds what `layout` measures out, and `referee` runs the flippers and the pucks.
local build_rink = require("games.hockey.rink")
local decor = require("games.hockey.decor")
local equipment = require("games.hockey.equipment")
local referee = require("games.hockey.referee")

---@type Game
local game = {
  title = "Flipper hockey",
  about = "Two flippers each, one puck or six, and first to five goals.",
  players = 2,
  level = "classic",
  keywords = require("games.hockey.keywords"),
  actions = require("games.hockey.actions"),
  bot = "games.hockey.bot",
  view = "games.hockey.view",
  check = require("games.hockey.check"),
  tick = referee.tick,
  on = { contact = referee.contact, enter = referee.enter },
}

function game.prepare(match)
  match.level.pucks, match.level.bumpers = {}, {}
  equipment.define_materials(match.world)
  decor.dress_materials(match)
end

function game.start(match)
  if not match.level.rink then
    build_rink(match, equipment.RINK)
  end
  referee.set_up(match)
  decor.furnish(match)
end

return game
