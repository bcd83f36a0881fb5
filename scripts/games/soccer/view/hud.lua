-- The score, the clock, the announcements, and each driver's boost and bearings.
local maths = require("lib.maths")
local referee = require("games.soccer.referee")
local units = require("lib.units")
local widgets = require("lib.widgets")

local hud = {}

local GAUGE, GAUGE_STEPS, GAUGE_SWEEP = 52, 24, math.rad(270) -- its radius, and its marks
local GO_SHOWN, HINTS_SHOWN, RESULT_SHOWN = 0.8, 12, 1.9 -- s

local over = 0 -- s since the final whistle

---@param view View
---@param car soccer.Car
---@param x number
---@param y number
local function gauge(view, car, x, y)
  local draw, color = view.hud, car.boosting and "#fff1c2" or widgets.colors.accent
  draw:circle(x, y, GAUGE + 10, widgets.colors.panel)
  for step = 1, GAUGE_STEPS do
    local angle = (math.pi / 2 - GAUGE_SWEEP / 2) + GAUGE_SWEEP * (step - 1) / (GAUGE_STEPS - 1)
    local dx, dy, lit = -math.cos(angle), -math.sin(angle), car.boost > (step - 1) / GAUGE_STEPS
    draw:line(
      x + dx * (GAUGE - 11),
      y + dy * (GAUGE - 11),
      x + dx * GAUGE,
      y + dy * GAUGE,
      lit and color or widgets.colors.track,
      5
    )
  end
  draw:text(
    tostring(math.floor(100 * car.boost + 0.5)),
    x,
    y - 6,
    { size = 32, bold = true, align = "center", color = widgets.colors.text }
  )
  draw:text("BOOST", x, y + 18, { size = 11, align = "center", color = widgets.colors.faint })
  draw:text(
    units.speed(view, car.body.velocity:length()),
    x,
    y + 42,
    { size = 13, align = "center", color = widgets.colors.text }
  )
end

---@param area Area
---@param x number?
---@param y number
---@return boolean
local function shows(area, x, y)
  return x ~= nil and x > area.x and x < area.x + area.width and y > area.y and y < area.y + area.height
end

---An arrow toward a ball that is out of the picture. Down is behind.
---@param view View
---@param area Area
---@param ball Vec
local function point_to_ball(view, area, ball)
  local x, y = view.scene:project(ball)
  if shows(area, x, y) then
    return
  end
  local eye = view.scene.camera
  local angle = maths.bearing(ball - eye.position) - maths.bearing(eye.target - eye.position)
  local dx, dy = -math.sin(angle), -math.cos(angle)
  x, y = area.x + area.width * (0.5 + 0.36 * dx), area.y + area.height * (0.52 + 0.34 * dy)
  view.hud:polygon({
    { x + 34 * dx, y + 34 * dy },
    { x + 14 * dx - 14 * dy, y + 14 * dy + 14 * dx },
    { x + 14 * dx + 14 * dy, y + 14 * dy - 14 * dx },
  }, "#ffffff")
  view.hud:circle(x, y, 13, "#ffffff")
  view.hud:circle(x, y, 5, widgets.colors.ink)
end

---@param match Match
---@param view View
---@param keys table<string, string>
---@param area Area
local function show_keys(match, view, keys, area)
  local function named(key) -- a lone full stop or comma would be lost in the line
    return #key == 1 and ("[%s]"):format(key) or key
  end
  local lines = {
    ("%s and %s drive  ·  %s boosts"):format(keys.throttle, keys.steer, keys.boost),
    ("%s jumps  ·  %s slides  ·  %s watches the ball"):format(
      named(keys.jump),
      named(keys.slide),
      named(keys.camera)
    ),
    match.level.endless and keys.kick .. " kicks the ball to you" or nil,
  }
  if area.width == view.hud.width then
    return widgets.hints(view.hud, lines)
  end
  for index, line in ipairs(lines) do
    widgets.notice(view.hud, line, area.x + area.width / 2 + GAUGE, area.y + area.height - 90 + 28 * index, 12)
  end
end

---@param match Match
---@param view View
---@param input Input
---@param frame soccer.Frame
---@param screen soccer.Screen
function hud.driver(match, view, input, frame, screen)
  local area, cars = screen.area, match.state.cars
  if match.state.phase == "replay" or match.result or not view.players[screen.seat].human then
    return
  end
  for seat, car in ipairs(cars) do
    local x, y, scale = view.scene:project(frame.cars[seat].position + vec(0, 0, 1.2 * match.level.car.size[3]))
    if shows(area, x, y) and (seat ~= screen.seat or scale < 20) then
      widgets.emblem(view.hud, car.team, x, y - 4, seat == screen.seat and 9 or 5)
    end
  end
  if area.x > 0 then
    view.hud:line(area.x, area.y, area.x, area.y + area.height, widgets.colors.ink, 4)
  end
  point_to_ball(view, area, frame.ball.position)
  gauge(view, cars[screen.seat], area.x + GAUGE + 34, area.y + area.height - GAUGE - 34)
  if input.live and (match.level.endless or match.time < HINTS_SHOWN) then
    show_keys(match, view, input.seats[screen.seat].keys, area)
  end
end

---@param state soccer.State
---@return string
local function clock(state)
  return state.overtime and "+" .. widgets.clock(-state.clock / units.TICK_RATE)
    or widgets.clock(math.ceil(state.clock / units.TICK_RATE))
end

---A banner on a sash of a team's colour, which keeps it clear of the crowd.
---@param draw Hud
---@param text string
---@param team integer
---@param age number
---@param note string?
local function proclaim(draw, text, team, age, note)
  local color, reach = widgets.teams[team].color, 420 * math.min(age / 0.2, 1)
  draw:shade(draw.width / 2 - reach, 166, reach, 88, color .. "00", color .. "f0", true)
  draw:shade(draw.width / 2, 166, reach, 88, color .. "f0", color .. "00", true)
  widgets.banner(draw, text, age, { note = note })
end

---@param match Match
---@param view View
---@param input Input
local function announce(match, view, input)
  local state, draw = match.state, view.hud
  local age, goal = (match.tick - state.since) / units.TICK_RATE, state.goal
  if state.phase == "countdown" then
    local note = state.overtime and "Overtime: the next goal wins" or nil
    widgets.banner(draw, tostring(referee.SECONDS.countdown - math.floor(age)), age % 1, { note = note })
  elseif state.phase == "play" and age < GO_SHOWN and not match.level.endless then
    widgets.banner(draw, "Go!", age, { color = widgets.colors.accent })
  elseif state.phase == "goal" then
    local scorer = goal.seat and widgets.player_name(view, goal.seat) or "Own goal"
    local note = ("%s  ·  %s"):format(scorer, units.speed(view, goal.speed))
    proclaim(draw, "GOAL!", goal.team, age, note)
  elseif state.phase == "replay" then
    local skip = input.keys.jump and next(input.seats) and ("  ·  %s skips"):format(input.keys.jump) or ""
    widgets.notice(draw, "REPLAY" .. skip, draw.width / 2, draw.height - 48, 18, widgets.colors.accent)
  elseif match.result and over < RESULT_SHOWN then
    over = over + input.seconds
    proclaim(draw, match.result.title, state.scores[1] > state.scores[2] and 1 or 2, 1)
  end
end

---@param match Match
---@param view View
---@param input Input
function hud.match(match, view, input)
  local state, practice = match.state, referee.is_practice(match)
  widgets.scoreboard(view.hud, {
    { name = practice and "For" or widgets.teams[1].name, score = state.scores[1] },
    { name = practice and "Against" or widgets.teams[2].name, score = state.scores[2] },
  }, practice and "Practice" or clock(state))
  announce(match, view, input)
end

return hud
