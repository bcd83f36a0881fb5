-- People's best scores and wins, by game and level.
local desk = require("shell.desk")
local tables = require("lib.tables")
local widgets = require("lib.widgets")

local KEPT = 5
local LONGEST_TIME = 1e9 -- s that can be shown as a clock

local scores = {}

---@class Standing
---@field best { score: number, date: string }[] best first
---@field played number
---@field won number

---@return table stored read each time, in case another window has added to it
local function load()
  local stored, problem = desk.app:load("scores")
  desk.say(problem)
  stored = stored or {}
  stored.games = type(stored.games) == "table" and stored.games or {}
  return stored
end

---@param entry any
---@return Standing
local function repaired(entry)
  entry = type(entry) == "table" and entry or {}
  local best = {}
  for _, row in ipairs(type(entry.best) == "table" and entry.best or {}) do
    best[#best + 1] = type(row) == "table" and type(row.score) == "number" and type(row.date) == "string" and row or nil
  end
  entry.best, entry.played, entry.won = best, math.tointeger(entry.played) or 0, math.tointeger(entry.won) or 0
  return entry
end

---@param stored table
---@param game string
---@return table<string, Standing>
local function levels_of(stored, game)
  stored.games[game] = type(stored.games[game]) == "table" and stored.games[game] or {}
  for level, entry in pairs(stored.games[game]) do
    stored.games[game][level] = repaired(entry)
  end
  return stored.games[game]
end

---A game's own levels go by their names, and others by their paths.
---@param status MatchStatus
---@return string
function scores.level_of(status)
  local folder, name = status.level:match("^levels/([^/]+)/(.+)%.level$")
  return folder == status.game and name or status.level
end

---@param game string
---@return table<string, Standing>
function scores.of_game(game)
  return levels_of(load(), game)
end

---@param record Record?
---@param score number
---@return string
function scores.format(record, score)
  if record and record.time and math.abs(score) < LONGEST_TIME then
    return widgets.stopwatch(score)
  end
  return ("%.10g"):format(score)
end

---@param result Result
---@return integer[] seats
function scores.winners(result)
  return tables.join({ result.winner ~= 0 and result.winner or nil }, result.winners or {})
end

---@param status MatchStatus
---@param result Result
---@return boolean
function scores.is_won_by_person(status, result)
  for _, seat in ipairs(scores.winners(result)) do
    if status.players[seat] and status.players[seat].human then
      return true
    end
  end
  return false
end

---Counts a finished match for the people who played it.
---@param status MatchStatus
---@param result Result
---@param record Record?
---@return boolean is_best
function scores.add(status, result, record)
  local stored, level = load(), scores.level_of(status)
  local levels = levels_of(stored, status.game)
  local standing = levels[level] or repaired(nil)
  local before, best = standing.best[1], standing.best
  levels[level], standing.played = standing, standing.played + 1
  standing.won = standing.won + (scores.is_won_by_person(status, result) and 1 or 0)
  for seat, player in ipairs(record and type(result.scores) == "table" and status.players or {}) do
    local score = result.scores[seat]
    best[#best + 1] = player.human and type(score) == "number" and { score = score, date = desk.app.date } or nil
  end
  table.sort(best, function(a, b)
    return record ~= nil and (a.score - b.score) * (record.best == "lowest" and 1 or -1) < 0
  end)
  standing.best = table.move(best, 1, KEPT, 1, {})
  desk.say(desk.app:save("scores", stored))
  return best[1] ~= before
end

return scores
