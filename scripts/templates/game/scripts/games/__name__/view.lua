-- What a player sees. It can keep variables of its own, and changes the match only by giving it inputs.
local aiming = require("lib.aiming")
local game = require("games.__name__")
local widgets = require("lib.widgets")

local hand = aiming.new(game.actions[1], { guide = 0.6 })

---@type ViewModule
return {
  frame = function(match, view, input)
    view.scene.camera = { position = vec(-8.6, 0, 4.2), target = vec(-0.6, 0, -0.3) }
    local waiting = match.state.balls[match.state.rolled + 1]
    aiming.frame(hand, match, view, input, waiting and waiting.body)
    local sides = {}
    for seat, score in ipairs(match.state.scores) do
      sides[seat] = { name = widgets.player_name(view, seat), score = score, active = match.turn == seat }
    end
    widgets.scoreboard(view.hud, sides, ("%d left"):format(#match.state.balls - match.state.rolled))
  end,
}
