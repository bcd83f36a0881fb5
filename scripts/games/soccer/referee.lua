-- The course of a match: kick-off, play, goal, replay and the final whistle. Practice has only play and goals.
local arena = require("games.soccer.arena")
local driving = require("games.soccer.driving")
local equipment = require("games.soccer.equipment")
local hits = require("games.soccer.hits")
local maths = require("lib.maths")
local pads = require("games.soccer.pads")
local units = require("lib.units")
local widgets = require("lib.widgets")

local referee = {}

---@alias soccer.Phase "countdown"|"play"|"goal"|"replay"|"over"

---@class soccer.Goal
---@field team integer that it counts for
---@field seat integer? who scored; nobody if no car of that team touched the ball
---@field tick integer
---@field speed number
---@field position Vec

---@class soccer.State
---@field phase soccer.Phase
---@field since integer the tick at which the phase began
---@field clock integer ticks of play that are left; in overtime it goes below 0
---@field overtime boolean?
---@field scores integer[] by team
---@field ball Body
---@field cars soccer.Car[] by seat
---@field touches table<integer, integer> by team, the seat that last touched the ball
---@field taken table<integer, integer> by pad, the tick at which it is back
---@field goal soccer.Goal? the last

referee.STANDARD = { name = "match", time = 180 }
referee.SECONDS = { countdown = 3, goal = 2.5, replay = 4.5 }

local TICK_RATE = units.TICK_RATE
local FIRST_BOOST = 1 / 3
local DOWN = 0.5 -- m from the ground at which a ball ends a match whose time is up
local LAST_CHANCE = 5 * TICK_RATE -- and for how long it can be kept up

-- Where team 1's cars start, in shares of the half length and half width. Team 2's are opposite.
local SPOTS = { { -0.5, -0.5 }, { -0.72, 0.15 }, { -0.9, -0.08 } }
local PRACTICE_SPOT = { -0.72, 0 }

---@param match Match
---@return boolean
function referee.is_practice(match)
  return match.level.rules.name == "practice"
end

---@param match Match
---@param phase soccer.Phase
local function enter(match, phase)
  match.state.phase, match.state.since = phase, match.tick
end

---@param match Match
---@param velocity Vec
local function place_ball(match, velocity)
  local ball, at = match.state.ball, match.level.ball.at
  ball.position, ball.velocity, ball.spin = vec(at[1], at[2], ball.radius), velocity, vec()
end

---@param match Match
local function kick_off(match)
  local state, size, practice = match.state, match.level.arena, referee.is_practice(match)
  local shift, side = #state.cars <= 2 and math.random(0, 1) or 0, math.random(0, 1) * 2 - 1
  for seat, car in ipairs(state.cars) do
    local spot, forward = practice and PRACTICE_SPOT or SPOTS[(seat + 1) // 2 + shift], arena.forward(car.team)
    local position = vec(spot[1] * size.length / 2, side * spot[2] * size.width / 2, 0) * forward
    driving.place(car, position + vec(0, 0, equipment.ride_height(match.level.car)), maths.bearing(-position))
    car.boost = practice and 1 or FIRST_BOOST
  end
  place_ball(match, vec())
  state.touches, state.taken = {}, {}
  enter(match, practice and "play" or "countdown")
end

---@param match Match
function referee.start(match)
  local state, practice = match.state, referee.is_practice(match)
  match.level.endless, match.level.seats = practice, practice and 1 or nil
  pads.lay(match)
  state.ball, state.cars, state.scores = equipment.add_ball(match), {}, { 0, 0 }
  state.clock = math.floor(match.level.rules.time * TICK_RATE + 0.5)
  for seat = 1, practice and 1 or match.seats do
    local body = equipment.add_car(match, seat)
    state.cars[seat] = { seat = seat, team = 2 - seat % 2, body = body, boost = 0, goals = 0, stranded = 0 }
  end
  kick_off(match)
end

---@param match Match
local function finish(match)
  local score, scores, winners = match.state.scores, {}, {}
  local winner = score[1] > score[2] and 1 or 2
  for seat, car in ipairs(match.state.cars) do
    scores[seat] = score[car.team]
    winners[#winners + 1] = car.team == winner and seat or nil
  end
  local title = ("%s wins %d–%d"):format(widgets.teams[winner].name, score[winner], score[3 - winner])
  enter(match, "over")
  match:announce(title)
  match:finish({ winner = winners[1], winners = #winners > 1 and winners or nil, scores = scores, title = title })
end

---@param match Match
local function play_on(match)
  local state = match.state
  if state.clock <= 0 and state.scores[1] ~= state.scores[2] then
    return finish(match)
  elseif state.clock <= 0 then
    state.overtime, state.clock = true, 0
    match:announce("Overtime: the next goal wins")
  end
  kick_off(match)
end

---@param match Match
---@param position Vec the ball's
local function award_goal(match, position)
  local state, team = match.state, position.x > 0 and 1 or 2
  local seat = state.touches[team]
  state.scores[team] = state.scores[team] + 1
  state.goal =
    { team = team, seat = seat, tick = match.tick, speed = state.ball.velocity:length(), position = position }
  if seat then
    state.cars[seat].goals = state.cars[seat].goals + 1
  end
  hits.blast(match)
  enter(match, "goal")
  match:announce(("Goal for %s. %d–%d"):format(widgets.teams[team].name, state.scores[1], state.scores[2]))
  match:signal("goal", state.goal)
end

---@param match Match
local function watch_play(match)
  local state, level = match.state, match.level
  local position = state.ball.position
  if arena.is_in_goal(level.arena, position, level.ball.radius) then
    return award_goal(match, position)
  elseif level.endless then
    return
  end
  state.clock = state.clock - 1
  if
    state.clock <= 0
    and not state.overtime
    and (position[3] < level.ball.radius + DOWN or state.clock < -LAST_CHANCE)
  then
    play_on(match)
  end
end

---@param match Match
---@param inputs table[]
function referee.tick(match, inputs)
  local state, practice = match.state, referee.is_practice(match)
  local phase = state.phase
  if phase ~= "countdown" then
    for seat, car in ipairs(state.cars) do
      driving.tick(match, car, phase == "replay" and {} or inputs[seat])
      if practice then
        car.boost = 1
      elseif phase == "play" then
        pads.collect(match, car)
      end
    end
    hits.limit_ball(match)
  end
  if phase == "play" then
    watch_play(match)
  elseif match.tick - state.since >= referee.SECONDS[phase] * TICK_RATE then
    if phase == "countdown" then
      enter(match, "play")
      match:announce("Kick-off")
    elseif phase == "goal" and not practice then
      enter(match, "replay")
    else
      play_on(match)
    end
  end
end

---The jump button, which also skips a replay.
---@param match Match
---@param seat integer
---@param down boolean
function referee.jump(match, seat, down)
  local phase, car = match.state.phase, match.state.cars[seat]
  if down and phase == "replay" then
    play_on(match)
  elseif down and car and phase ~= "countdown" then
    car.wants_jump = true
  end
end

---In practice, sends the ball from the centre toward the player's end.
---@param match Match
---@param seat integer
---@param down boolean
function referee.kick(match, seat, down)
  if not referee.is_practice(match) then
    return referee.jump(match, seat, down)
  elseif not down or seat ~= 1 then
    return
  elseif match.state.phase == "goal" then
    kick_off(match)
  end
  local bearing, speed, rise = math.pi + 0.5 * (2 * math.random() - 1), 10 + 12 * math.random(), 4 + 10 * math.random()
  place_ball(match, maths.heading(bearing) * speed + vec(0, 0, rise))
  match:announce("The ball is kicked")
end

return referee
