-- The top of the HUD: the players and the balls that are left, or the points, or a drill's goal.
local balls = require("games.pool.balls")
local referee = require("games.pool.referee")
local rulebook = require("games.pool.rulebook")
local tables = require("lib.tables")
local widgets = require("lib.widgets")

local colors = widgets.colors
local BALL_PITCH, NAME_WIDTH, MIDDLE = 30, 200, 38

local scoreboard = {}

---@param hud Hud
---@param number integer
---@param x number
local function draw_ball(hud, number, x)
  local color, striped = balls.color(number)
  hud:circle(x, MIDDLE, 12, striped and balls.IVORY or color)
  if striped then
    hud:box(x - 11.6, MIDDLE - 6.5, 23.2, 13, color, 3)
  end
  hud:circle(x, MIDDLE, 12.5, "#ffffff40", 1)
  hud:circle(x, MIDDLE, 7, balls.IVORY)
  hud:text(tostring(number), x, MIDDLE, { size = 10, bold = true, color = "#101010", align = "center" })
end

---@param match Match
---@return integer?
local function active_seat(match)
  return match.result and match.result.winner or match.turn or (match.state.shot and match.state.shot.seat)
end

---@param match Match
---@param view View
---@param seat integer
---@param x number
local function draw_player(match, view, seat, x)
  local hud, on, fouls = view.hud, seat == active_seat(match), match.state.fouls[seat]
  local counted = fouls > 0 and not rulebook.of(match).calls and (fouls == 1 and "1 foul" or fouls .. " fouls") or nil
  local note, color = match.state.groups[seat] or counted, on and colors.ink or colors.faint
  if on then
    hud:box(x - NAME_WIDTH / 2 + 7, 19, NAME_WIDTH - 14, 38, colors.accent, 8)
  end
  local style = { size = 16, bold = on, color = color, align = "center" }
  widgets.fit(hud, widgets.player_name(view, seat), x, note and 31 or MIDDLE, NAME_WIDTH - 24, style)
  hud:text(note or "", x, 48, { size = 12, color = color, align = "center" })
end

---Each group lies on its owner's side.
---@param match Match
---@param view View
local function draw_rack(match, view)
  local hud, rules, numbers, active = view.hud, rulebook.of(match), balls.on_table(match), active_seat(match)
  local seats, flipped = rules.solo and 0 or match.seats, match.state.groups[1] == "stripes"
  local middle, half = hud.width / 2, math.max(#numbers, 9) * BALL_PITCH / 2 + 10
  local wing = seats > 0 and NAME_WIDTH or 0
  widgets.panel(hud, middle - half - wing, 14, 2 * (half + wing), 48)
  local targets = active and not match.result and not rules.free_play and rulebook.targets(match, active) or {}
  for index, number in ipairs(numbers) do
    local x = middle + (index - (#numbers + 1) / 2) * BALL_PITCH * (flipped and -1 or 1)
    draw_ball(hud, number, x)
    if #targets < 8 and tables.find(targets, number) then
      hud:circle(x, MIDDLE, 14.5, colors.accent, 2)
    end
  end
  for seat = 1, seats do
    draw_player(match, view, seat, middle + (2 * seat - 3) * (half + NAME_WIDTH / 2))
  end
end

---@param match Match
---@param view View
local function draw_points(match, view)
  local sides = {}
  for seat = 1, match.seats do
    local ball = rulebook.of(match).cues and (seat == 1 and ", white" or ", yellow") or ""
    local name = widgets.player_name(view, seat) .. ball
    sides[seat] = { name = name, score = match.state.scores[seat], active = seat == active_seat(match) }
  end
  local terms, inning = match.level.terms, not match.result and referee.inning(match)
  local aim = ("to %d"):format(terms.points)
  widgets.scoreboard(view.hud, sides, inning and ("%s · inning %d of %d"):format(aim, inning, terms.innings) or aim)
end

---@param match Match
---@param hud Hud
local function draw_goal(match, hud)
  local text, style = match.level.terms.goal.text, { size = 17, color = colors.text }
  local width = math.min(hud:measure(text, style), hud.width - 200)
  local left, attempt =
    (hud.width - width - 140) / 2, match.state.scores[1] + ((match.turn or match.state.shot) and 1 or 0)
  widgets.panel(hud, left, 14, width + 140, 48)
  widgets.fit(hud, text, left + 18, MIDDLE, width, style)
  hud:text(
    ("Attempt %d"):format(attempt),
    left + width + 122,
    MIDDLE,
    { size = 15, color = colors.accent, align = "right" }
  )
end

---@param match Match
---@param view View
function scoreboard.draw(match, view)
  if match.level.terms.goal then
    if not match.result then -- the result's menu would cover half of it
      draw_goal(match, view.hud)
    end
  elseif rulebook.of(match).points then
    draw_points(match, view)
  else
    draw_rack(match, view)
  end
end

return scoreboard
