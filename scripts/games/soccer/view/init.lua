-- What a driver sees. All that moves is drawn from a frame of `footage`, so that a goal can be shown again.
local cameras = require("games.soccer.view.cameras")
local effects = require("games.soccer.view.effects")
local footage = require("games.soccer.view.footage")
local hud = require("games.soccer.view.hud")
local pitch = require("games.soccer.view.pitch")
local players = require("games.soccer.view.players")

local SETTINGS = { stadium = require("games.soccer.view.stadium"), moon = require("games.soccer.view.moon") }

---@type Sprite[]
local halos

---@type ViewModule
return {
  start = function(match, view)
    local size = match.level.arena
    local setting, corner =
      SETTINGS[size.style], vec(size.length / 2 + size.goal[1], size.width / 2 + 2 * size.curve, 0)
    halos = setting.draw(match, view.scene)
    pitch.draw(match, view.scene, setting.theme)
    players.start(match, view.scene)
    view.scene:set_lighting({ low = -corner, high = corner + vec(0, 0, size.height) })
    cameras.start(match, view)
  end,

  frame = function(match, view, input)
    local frame = footage.frame(match, view.scene)
    cameras.frame(match, view, input, frame, function(screen)
      if not input.backdrop then
        hud.driver(match, view, input, frame, screen)
      end
    end)
    players.draw(match, view.scene, frame, input.seconds)
    for _, halo in ipairs(halos) do
      view.scene:sprite(halo)
    end
    effects.frame(match, view, frame)
    if not input.backdrop then
      hud.match(match, view, input)
    end
  end,
}
