-- What a rule set is, and how the rest of the game asks it things. Each is one file in rules/.
local balls = require("games.pool.balls")

---What the level asks for, in `match.level.terms`.
---@class pool.Terms
---@field points integer? that win
---@field innings integer? visits that each player gets
---@field goal pool.Goal

---@class pool.Option
---@field text string
---@field rack boolean? the game starts again
---@field pass boolean? the other player shoots
---@field in_hand "kitchen"|"table"|nil

---@class pool.Verdict
---@field foul string?
---@field note string? a sentence, with no full stop, that is shown after the foul or the pots
---@field again boolean? the same player goes on
---@field wins boolean?
---@field loses boolean?
---@field result Result? more for the results page
---@field points integer? scored; if not given, one for each fair pot
---@field groups string[]? the shooter's from now on, and the other player's
---@field spot integer[]? balls to put back
---@field reset boolean? every ball goes back to where it began
---@field in_hand "kitchen"|"table"|nil for whoever goes next
---@field choice pool.Option[]? that they must make first

---@class pool.Rules
---@field title string
---@field targets fun(situation: pool.Situation, terms: pool.Terms): integer[] the balls that may be hit first
---@field judge fun(shot: pool.Shot, terms: pool.Terms): pool.Verdict
---@field rack (fun(): integer[][])? rows from the apex; 0 is any other ball
---@field spots table<integer, number[]>? or where each ball starts, as shares of the table's length and width
---@field declares (fun(situation: pool.Situation): string?)? the kind of shot that may be declared now
---@field calls boolean? shots are called
---@field group_of (fun(number: integer): string?)?
---@field cues integer[]? the ball that each seat strikes, if they have one each
---@field colors table<integer, Color>? for balls with no number on them
---@field points integer? that win, if the game is played for points
---@field caroms boolean? the computer should play for caroms, rather than pots
---@field solo boolean? only the first seat plays
---@field free_play boolean? it has no end, and the table can be rearranged
---@field needs integer[]? balls without which nobody can win
---@field needs_goal boolean?

local rulebook = {}

---@param match Match
---@return pool.Rules
function rulebook.of(match)
  return (require("games.pool.rules." .. match.level.rules))
end

---@param match Match
---@param seat integer
---@return pool.Situation
function rulebook.situation(match, seat)
  local state = match.state
  return {
    seat = seat,
    on_table = balls.on_table(match),
    is_break = state.is_break,
    after_break = state.after_break,
    group = state.groups[seat],
    score = state.scores[seat],
    fouls = state.fouls[seat],
    run = state.run,
  }
end

---The balls that a seat may hit first.
---@param match Match
---@param seat integer
---@return integer[]
function rulebook.targets(match, seat)
  return rulebook.of(match).targets(rulebook.situation(match, seat), match.level.terms)
end

---@param match Match
---@param seat integer
---@return string? kind of shot that it may declare
function rulebook.declarable(match, seat)
  local declares = rulebook.of(match).declares
  return declares and declares(rulebook.situation(match, seat))
end

return rulebook
