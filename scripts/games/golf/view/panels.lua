-- The HUD's panels: the hole and the players, the wind, the stroke, and the scorecard.
local address = require("games.golf.view.address")
local bag = require("games.golf.bag")
local controls = require("games.golf.view.controls")
local maths = require("lib.maths")
local round = require("games.golf.round")
local route = require("games.golf.course.route")
local scoring = require("games.golf.scoring")
local stroke = require("games.golf.stroke")
local surfaces = require("games.golf.surfaces")
local units = require("lib.units")
local widgets = require("lib.widgets")
local words = require("games.golf.view.words")

local panels = {}

local colors = widgets.colors
local FAINT = { size = 13, color = colors.faint }
local RESULT_MENU = 476 -- the width that the shell's menu covers at the left, once the round is over

---@param match Match
---@param seat integer
---@return string
local function standing(match, seat)
  if match.level.course.play == "stroke" then
    return scoring.to_par(select(2, scoring.total(match.state.players[seat].card, match.level.holes)))
  end
  local won = round.holes_won(match)
  local own = table.remove(won, seat)
  local lead = own - math.max(table.unpack(won))
  return lead == 0 and "AS" or ("%d %s"):format(math.abs(lead), lead > 0 and "up" or "dn")
end

---@param match Match
---@param view View
---@param at Vec where the ball is
function panels.hole(match, view, at)
  local hud, state, hole = view.hud, match.state, round.hole(match)
  local player = state.players[state.seat]
  widgets.panel(hud, 16, 16, 262, 126 + 26 * match.seats)
  hud:box(26, 26, 44, 44, colors.accent, 8)
  hud:text(tostring(state.hole), 48, 48, { size = 26, bold = true, align = "center", color = "#1a1608" })
  hud:text(hole.name or ("Hole " .. state.hole), 82, 38, { size = 19, bold = true })
  hud:text(
    ("Par %d · %s"):format(hole.par, words.length(view, hole.length)),
    82,
    60,
    { size = 14, color = colors.faint }
  )
  local rise = hole.pin.z - at.z
  local level = math.abs(rise) < 0.02 + 0.005 * route.apart(at, hole.pin)
  local facts = {
    { 28, "Stroke", tostring(player.strokes + (match.turn and 1 or 0)) },
    {
      82,
      level and "To pin" or ("%s %s"):format(words.length(view, math.abs(rise)), rise > 0 and "uphill" or "down"),
      words.length(view, route.apart(at, hole.pin)),
    },
    { 194, "Lie", surfaces.LIES[player.lie].title },
  }
  for _, fact in ipairs(facts) do
    hud:text(fact[2], fact[1], 88, FAINT)
    hud:text(fact[3], fact[1], 108, { size = 18, bold = true })
  end
  hud:line(26, 126, 268, 126, colors.track, 1)
  for row, seat in ipairs(state.order) do
    local y, color = 118 + 26 * row, seat == state.seat and colors.text or colors.faint
    widgets.emblem(hud, seat, 35, y, 6)
    hud:text(widgets.player_name(view, seat), 50, y, { size = 15, color = color })
    hud:text(standing(match, seat), 266, y, { size = 15, bold = true, align = "right", color = color })
  end
end

---An arrow that points the way the wind blows, as the camera sees it.
---@param view View
---@param wind Vec
---@param area Area
function panels.wind(view, wind, area)
  local hud, lens = view.hud, view.scene.camera
  local x, y = area.x + 38, area.y + area.height / 2
  widgets.panel(hud, area.x, area.y, area.width, area.height)
  hud:circle(x, y, 26, colors.track)
  local calm = wind:length() < 0.05
  local turn = maths.bearing(wind) - maths.bearing(lens.target - lens.position)
  local function corner(along, across)
    return { x - along * math.sin(turn) + across * math.cos(turn), y - along * math.cos(turn) - across * math.sin(turn) }
  end
  if not calm then
    hud:polygon({ corner(21, 0), corner(-15, 12), corner(-7, 0) }, "#8fd4ff")
    hud:polygon({ corner(21, 0), corner(-7, 0), corner(-15, -12) }, "#5ab4ff")
  end
  hud:text("Wind", x + 38, y - 11, FAINT)
  hud:text(calm and "Calm" or units.speed(view, wind:length()), x + 38, y + 10, { size = 18, bold = true })
end

---@param value number
---@param below string
---@param above string
---@return string
local function amount(value, below, above)
  return math.abs(value) < 0.03 and "–" or ("%s %.0f%%"):format(value < 0 and below or above, 100 * math.abs(value))
end

---The club, the sliders and the button.
---@param match Match
---@param view View
---@param input Input
---@param hand golf.Hand
---@param aim golf.Address
---@return boolean struck
function panels.stroke(match, view, input, hand, aim)
  local hud, swing, expected = view.hud, aim.swing, address.expected(aim, match)
  local club = assert(bag.club(match, swing.club))
  local width = club.putter and 620 or 860
  local area = { x = (hud.width - width) / 2, y = hud.height - 88, width = width, height = 72 }
  local x, y = area.x, area.y
  widgets.panel(hud, x, y, width, area.height)
  hud:text(club.title, x + 136, y + 24, { size = 20, bold = true, align = "center" })
  local reach = words.length(view, expected.total)
  reach = club.putter and "rolls " .. reach or ("%s · carry %s"):format(reach, words.length(view, expected.carry))
  hud:text(reach, x + 136, y + 50, { size = 14, align = "center", color = colors.accent })
  for step = -1, #bag.table(match) > 1 and 1 or -2, 2 do
    if
      controls.button(
        hud,
        hand,
        { x = x + 122 + 110 * step, y = y + 14, width = 28, height = 44 },
        step < 0 and "‹" or "›"
      )
    then
      address.change_club(aim, match, step)
    end
  end
  local sliders = {
    {
      key = "power",
      title = "Power",
      text = ("%.0f%%"):format(100 * swing.power),
      least = stroke.SOFTEST,
      width = club.putter and 200 or 160,
    },
    not club.putter
        and { key = "side", title = "Curve", text = amount(swing.side, "draw", "fade"), least = -1, width = 110 }
      or nil,
    not club.putter
        and { key = "back", title = "Spin", text = amount(swing.back, "less", "more"), least = -1, width = 110 }
      or nil,
  }
  x = x + 284
  for _, slider in ipairs(sliders) do
    slider.value, slider.most = swing[slider.key], 1
    local value = controls.slider(hud, hand, x, y + 16, slider.width, slider --[[@as golf.Slider]])
    if value then
      address.change(aim, { [slider.key] = slider.least < 0 and math.abs(value) < 0.08 and 0 or value })
    end
    x = x + slider.width + 28
  end
  local struck = controls.button(
    hud,
    hand,
    { x = area.x + width - 108, y = y + 14, width = 94, height = 44 },
    club.putter and "Putt" or "Swing",
    true
  )
  controls.take(hand, area)
  return struck or input.pressed.strike or false
end

---@param match Match
---@param view View
---@return number width of the HUD that no menu covers
---@return number middle
function panels.room(match, view)
  local width = view.hud.width - (match.result and RESULT_MENU or 0)
  return width, view.hud.width - width / 2
end

---@param match Match
---@param view View
function panels.card(match, view)
  local hud, holes = view.hud, match.level.holes
  local room, middle = panels.room(match, view)
  local column, row = math.min(44, (room - 330) / #holes), 36
  local width = 295 + column * #holes
  local left = middle - width / 2
  local top = (match.result and 215 or 440) - row * match.seats / 2 -- a result's scores take the lower half
  widgets.panel(hud, left, top, width, row * (match.seats + 2) + 16)
  local function line(number, title, cells, last, color)
    local y = top + 8 + row * (number - 0.5)
    hud:text(title, left + 20, y, { size = 16, color = color })
    for index, cell in ipairs(cells) do
      local x, over = left + 175 + column * (index - 0.5), number > 2 and cell - holes[index].par or 0
      if over ~= 0 then -- a ring for under par and a square for over, as golfers mark them
        hud:box(x - 14, y - 14, 28, 28, over < 0 and "#ff7a66" or "#5ab4ff", over < 0 and 14 or 3, 2)
      end
      hud:text(tostring(cell), x, y, { size = 16, bold = number > 2, align = "center", color = color })
    end
    hud:text(last, left + width - 20, y, { size = 16, bold = true, align = "right", color = color })
  end
  local numbers, pars = {}, {}
  for index, hole in ipairs(holes) do
    numbers[index], pars[index] = index, hole.par
  end
  line(1, "Hole", numbers, "Total", colors.faint)
  line(2, "Par", pars, tostring((scoring.total(pars, holes))), colors.faint)
  for seat, player in ipairs(match.state.players) do
    local total = ("%d  (%s)"):format(scoring.total(player.card, holes), standing(match, seat))
    line(2 + seat, widgets.player_name(view, seat), player.card, total, colors.text)
  end
end

return panels
