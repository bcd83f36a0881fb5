-- Runs a game: sets the balls up, starts each shot, and carries out what the rule set makes of it.
local balls = require("games.pool.balls")
local layout = require("games.pool.layout")
local rulebook = require("games.pool.rulebook")
local scribe = require("games.pool.scribe")
local stroke = require("games.pool.stroke")
local tables = require("lib.tables")

local PAUSE = 1.2 -- s in which to see how an attempt ended, before the balls are set up again

---@class pool.State
---@field cue Body? the ball to be struck
---@field in_hand "kitchen"|"table"|nil where it may be put
---@field is_break boolean
---@field after_break boolean
---@field choice pool.Option[]? that is awaited
---@field call { ball: integer, pocket: integer }?
---@field declared boolean?
---@field aim pool.Stroke? what the player has shown
---@field shot pool.Shot? while the balls are moving
---@field shots integer how many have been played
---@field run integer and how many at this visit
---@field visits integer? how many have ended, if the level limits the innings
---@field scores integer[] by seat, as the next two are
---@field fouls integer[] in a row
---@field groups string[]
---@field message string
---@field foul boolean? the last shot was one

local referee = {}

---@param match Match
---@param seat integer
---@return integer
function referee.opponent(match, seat)
  return rulebook.of(match).solo and seat or seat % match.seats + 1
end

---@param match Match
---@param number integer
---@return Vec? place where the rule set starts it
local function own_spot(match, number)
  local spots, size = rulebook.of(match).spots, match.level.size
  local spot = spots and spots[number]
  return spot and layout.on_cloth(match, spot[1] * size.length, spot[2] * size.width)
end

---@param match Match
---@param number integer
local function spot(match, number)
  local ball, place = balls.find(match, number), own_spot(match, number)
  balls.put(match, number, place and layout.is_clear(match, place, ball) and place or layout.free_spot(match, ball))
end

---@param match Match
function referee.rack(match)
  local rules, state = rulebook.of(match), match.state
  local position = rules.rack and balls.racked(match, rules.rack()) or {}
  for number in pairs(rules.spots or {}) do
    position[number] = own_spot(match, number)
  end
  balls.arrange(match, position)
  state.is_break, state.after_break, state.groups, state.run = true, false, {}, 0
  state.in_hand = rules.free_play and "table" or rules.rack and "kitchen" or nil
end

---With ball in hand behind the head string and every fair ball there too, the one nearest the string is spotted.
---@param match Match
---@param seat integer
local function clear_kitchen(match, seat)
  local position, nearest = balls.position(match), nil
  for _, number in ipairs(rulebook.targets(match, seat)) do
    nearest = position[number] and (not nearest or position[number].x > position[nearest].x) and number or nearest
  end
  if nearest and position[nearest].x < layout.head_string(match.level.size) then
    spot(match, nearest)
  end
end

---@param match Match
---@param seat integer
function referee.give_turn(match, seat)
  local state, cues = match.state, rulebook.of(match).cues
  state.cue = cues and balls.find(match, cues[seat]) or state.cue
  if state.in_hand == "kitchen" and not state.choice then
    clear_kitchen(match, seat)
  end
  match.turn = seat
end

---@param match Match
---@param seat integer
---@param played pool.Stroke? nil if the level has set the balls moving
function referee.begin_shot(match, seat, played)
  local state = match.state --[[@as pool.State]]
  state.shot = scribe.begin(match, rulebook.situation(match, seat))
  state.in_hand, state.call, state.declared, state.aim, state.foul, state.message = nil, nil, nil, nil, nil, ""
  match.turn = nil
  if played then
    state.shot.miscue = stroke.is_miscue(played)
    stroke.strike(state.cue, played)
    match:signal("stroke", played)
  end
end

---@param match Match
function referee.start(match)
  local rules, level, state = rulebook.of(match), match.level, match.state --[[@as pool.State]]
  state.shots, state.run, state.scores, state.fouls, state.groups = 0, 0, {}, {}, {}
  state.is_break, state.after_break, state.visits = false, false, level.terms.innings and 0
  for seat = 1, match.seats do
    state.scores[seat], state.fouls[seat] = 0, 0
  end
  state.in_hand = (rules.free_play or level.terms.goal and level.terms.goal.in_hand) and "table" or nil
  if not level.has_balls then
    referee.rack(match)
  end
  state.cue = balls.find(match, 0)
  state.message = state.cue and "" or "This level has no ball named cue, so nobody can play"
  level.endless = rules.free_play or not state.cue or #balls.on_table(match) == 0 and not level.terms.goal
  for _, number in ipairs(rules.needs or {}) do
    level.endless = level.endless or not balls.find(match, number)
  end
  level.seats, level.terms.points = rules.solo and 1 or nil, level.terms.points or rules.points
  level.opening = { position = balls.position(match), in_hand = state.in_hand }
  match.turn = state.cue and 1
  local moving = false
  for _, ball in ipairs(match.world:bodies()) do
    moving = moving or ball.material == "ball" and ball.velocity:length() + ball.spin:length() > 0
  end
  if moving or level.stroke then
    referee.begin_shot(match, 1, level.stroke)
  end
end

---@param match Match
---@param shot pool.Shot
---@param number integer
---@return boolean
local function is_fair(match, shot, number)
  return tables.find(rulebook.of(match).targets(shot, match.level.terms), number) ~= nil
end

---@param match Match
---@param event ContactEvent
function referee.contact(match, event)
  scribe.contact(match, event, is_fair)
end

---@param match Match
---@param shot pool.Shot
---@param verdict pool.Verdict
local function tell(match, shot, verdict)
  local parts = { shot.miscue and "A miscue" or nil }
  parts[#parts + 1] = verdict.foul and "Foul: " .. verdict.foul
    or #shot.potted > 0 and "Potted the " .. table.concat(shot.potted, ", "):gsub(", (%d+)$", " and %1")
    or nil
  parts[#parts + 1] = verdict.note
  match.state.message, match.state.foul = table.concat(parts, ". "), verdict.foul and true
  local missed = shot.call and "Missed the " .. shot.call.ball or "No pot"
  local told = #parts > 0 and match.state.message or shot.declared and "Played as declared" or missed
  local ending = verdict.wins and ", and wins" or verdict.loses and ", and loses" or ""
  match:announce(("Player %d %s. %s%s."):format(shot.seat, shot.is_break and "breaks" or "shoots", told, ending))
end

---@param match Match
---@param shot pool.Shot
---@param verdict pool.Verdict
local function keep_score(match, shot, verdict)
  local state, seat =
    match.state, --[[@as pool.State]]
    shot.seat
  state.scores[seat] = state.scores[seat] + (verdict.points or verdict.foul and 0 or #shot.potted)
  state.fouls[seat] = verdict.foul and shot.fouls + 1 or 0
  state.run = verdict.again and shot.run + 1 or 0
  state.visits = state.visits and state.visits + (verdict.again and 0 or 1)
  state.is_break, state.after_break = false, shot.is_break and not verdict.foul
  for other = 1, verdict.groups and match.seats or 0 do
    state.groups[other] = verdict.groups[other == seat and 1 or 2]
  end
end

---@param match Match
---@return integer? inning that is being played, if the level limits them
function referee.inning(match)
  local visits = match.state.visits
  return visits and visits // (rulebook.of(match).solo and 1 or match.seats) + 1
end

---@param match Match
---@param shot pool.Shot
---@param verdict pool.Verdict
---@return Result?
local function result_of(match, shot, verdict)
  local state, other = match.state, referee.opponent(match, shot.seat)
  local scores = table.move(state.scores, 1, rulebook.of(match).solo and 1 or match.seats, 1, {})
  local innings = match.level.terms.innings
  if verdict.wins or verdict.loses then
    local winner = verdict.wins and shot.seat or other ~= shot.seat and other or 0
    return tables.merge({ winner = winner, scores = scores, text = state.message, record = false }, verdict.result)
  elseif innings and referee.inning(match) > innings then
    local lead = scores[1] - (scores[2] or scores[1])
    local winner = lead > 0 and 1 or lead < 0 and 2 or 0
    return { winner = winner, scores = scores, text = "The last inning has been played", record = false }
  end
end

---@param match Match
function referee.rest(match)
  local state, rules =
    match.state, --[[@as pool.State]]
    rulebook.of(match)
  local shot = state.shot
  if not shot then
    return
  end
  scribe.finish(match, shot)
  state.shot, state.shots = nil, state.shots + 1
  if not state.cue then
    return
  end
  local verdict, other = rules.judge(shot, match.level.terms), referee.opponent(match, shot.seat)
  tell(match, shot, verdict)
  keep_score(match, shot, verdict)
  for _, number in ipairs(verdict.spot or {}) do
    spot(match, number)
  end
  state.in_hand, state.choice = verdict.in_hand, verdict.choice and tables.join(verdict.choice)
  if not (state.cue.in_play or state.in_hand or verdict.reset or verdict.wins or verdict.loses) then
    spot(match, balls.number(state.cue.name) or 0)
  end
  local result = result_of(match, shot, verdict)
  if result then
    match:finish(result)
  elseif verdict.reset then
    match:after(PAUSE, "reset", shot.seat)
  else
    referee.give_turn(match, verdict.again and shot.seat or other)
  end
end

---@param match Match
---@param seat integer
function referee.reset(match, seat)
  balls.arrange(match, match.level.opening.position)
  match.state.in_hand = match.level.opening.in_hand
  referee.give_turn(match, seat)
end

return referee
