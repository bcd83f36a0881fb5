-- Scores and the order of play, as pure functions of the players' cards.
local tables = require("lib.tables")

local scoring = {}

local NAMES =
  { [-3] = "Albatross", [-2] = "Eagle", [-1] = "Birdie", [0] = "Par", "Bogey", "Double bogey", "Triple bogey" }

---@class golf.Player
---@field at Vec the ball's centre
---@field lie string
---@field strokes integer on this hole, with penalties
---@field done boolean? holed out, or picked up
---@field card integer[] strokes on the holes that are over
---@field won integer holes, in match play
---@field bag string[]
---@field before { at: Vec, lie: string }? where the last stroke was played from

---@param strokes integer
---@param par integer
---@return string
function scoring.name(strokes, par)
  return strokes == 1 and "Hole in one" or NAMES[strokes - par] or ("%+d"):format(strokes - par)
end

---@param card integer[]
---@param holes golf.Hole[]
---@return integer strokes
---@return integer over par, for the holes on the card
function scoring.total(card, holes)
  local strokes, par = 0, 0
  for number, score in ipairs(card) do
    strokes, par = strokes + score, par + holes[number].par
  end
  return strokes, strokes - par
end

---@param over integer
---@return string
function scoring.to_par(over)
  return over == 0 and "E" or ("%+d"):format(over)
end

---@param scores number[]
---@return integer index of the lowest, or 0 if it is shared
function scoring.lowest(scores)
  local least, found = math.min(table.unpack(scores)), nil
  for index, score in ipairs(scores) do
    found = score == least and (found and 0 or index) or found
  end
  return found or 0
end

---The order on the next tee: lowest score first, and ties as they were (Rule 6.4).
---@param order integer[]
---@param scores integer[]
function scoring.give_honour(order, scores)
  table.sort(order, function(a, b)
    return scores[a] < scores[b]
  end)
end

---Those who have not teed off go in order, and then the ball farthest from the hole (Rule 6.4).
---@param players golf.Player[]
---@param order integer[]
---@param pin Vec
---@return integer? seat
function scoring.next_to_play(players, order, pin)
  local farthest, most = nil, -1
  for _, seat in ipairs(order) do
    local player = players[seat]
    local distance = player.strokes == 0 and math.huge or (player.at - pin):length()
    if not player.done and distance > most then
      farthest, most = seat, distance
    end
  end
  return farthest
end

---In match play: the leader, or 0 if there is none, and by how many holes.
---@param won integer[]
---@return integer side
---@return integer lead
function scoring.standing(won)
  local ranked = tables.join(won)
  table.sort(ranked)
  return tables.leader(won) or 0, ranked[#ranked] - ranked[#ranked - 1]
end

return scoring
