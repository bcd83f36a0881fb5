-- Ten-ball, to the WPA's rules: hit the lowest ball first, call each pot, and pot the 10 last to win.
local fouls = require("games.pool.fouls")

local WHO_SHOOTS = { { text = "Take the shot" }, { text = "Hand it back", pass = true } }

---@param shot pool.Shot
---@return string? foul
local function foul_in(shot)
  if shot.declared then -- a push-out need hit nothing
    return fouls.off_table(shot)
  end
  local lowest = shot.on_table[1]
  return fouls.standard(shot, { lowest }, ("the %s"):format(lowest)) or fouls.weak_break(shot)
end

---@type pool.Rules
return {
  title = "Ten-ball",
  calls = true,
  needs = { 10 },

  rack = function()
    return { { 1 }, { 0, 0 }, { 0, 10, 0 }, { 0, 0, 0, 0 } }
  end,

  targets = function(situation)
    return { situation.on_table[1] }
  end,

  declares = function(situation)
    return situation.after_break and "push-out" or nil
  end,

  judge = function(shot)
    local foul, potted = foul_in(shot), #shot.potted > 0
    local spot = fouls.is_down(shot, 10) and { 10 } or nil -- no other ball ever comes back
    if foul and shot.fouls == 2 then
      return { foul = foul, note = "That is three in a row", loses = true }
    elseif foul then
      local warning = shot.fouls == 1 and "That is two in a row, and a third loses" or nil
      return { foul = foul, note = warning, spot = spot, in_hand = "table" }
    elseif shot.declared then
      return { note = "A push-out", spot = spot, choice = WHO_SHOOTS }
    elseif shot.is_break then
      return { again = potted, spot = spot }
    elseif shot.made == 10 and #shot.on_table == 1 then
      return { wins = true }
    elseif shot.made then
      return { again = true, spot = spot }
    elseif potted then
      return { note = "That was not called", points = 0, spot = spot, choice = WHO_SHOOTS }
    end
    return {}
  end,
}
