-- A round, as a player sees it.
local address = require("games.golf.view.address")
local bag = require("games.golf.bag")
local cameras = require("games.golf.view.cameras")
local controls = require("games.golf.view.controls")
local figures = require("games.golf.view.figures")
local guides = require("games.golf.view.guides")
local map = require("games.golf.view.map")
local maths = require("lib.maths")
local options = require("games.golf.view.options")
local panels = require("games.golf.view.panels")
local round = require("games.golf.round")
local route = require("games.golf.course.route")
local surfaces = require("games.golf.surfaces")
local widgets = require("lib.widgets")
local words = require("games.golf.view.words")

local HURRY, SKIP = 5, 30 -- times as fast
local NEWS = 2.5 -- s for which it shows
local TONES = { good = widgets.colors.accent, bad = widgets.colors.warning }
local NEAR_FLAGS = 200 -- m within which other holes' flags are drawn
local READING = 35 -- m from the pin within which the green's slope shows

---A shot that is being watched again.
---@class golf.Replay
---@field shot golf.Shot
---@field hole golf.Hole
---@field swing golf.Stroke
---@field seat integer
---@field seconds number?

---@type golf.Models, golf.Lens, golf.Address?, golf.Hand?, golf.Replay?
local models, lens, aim, hand, last
---@type integer?, string?
local chosen, skipped -- the row of the open list of options, and the phase that is being skipped

---@param match Match
---@param watched golf.Replay
---@param seconds number
---@return golf.Subject
---@return Vec[] trace
local function in_flight(match, watched, seconds)
  local trace, from = guides.path_until(watched.shot.path, seconds), watched.shot.from
  local putting = assert(bag.club(match, watched.swing.club)).putter
  local yaw = math.rad(watched.swing.aim)
  return {
    hole = watched.hole,
    from = from,
    yaw = yaw,
    finish = watched.hole.pin,
    putting = putting,
    ball = trace[#trace],
    seconds = seconds,
  },
    trace
end

---What is to be shown in this frame.
---@param match Match
---@param view View
---@return golf.Subject
---@return Vec[]? trace
local function subject_of(match, view)
  local state, hole = match.state, round.hole(match)
  if last and last.seconds then
    return in_flight(match, last, last.seconds)
  elseif state.shot and state.phase ~= "address" then
    last = { shot = state.shot, hole = hole, swing = state.swing, seat = state.seat }
    local subject, trace = in_flight(match, last, match.time - state.shot.started)
    if state.ball.in_play then
      subject.ball = view.scene:pose(state.ball)
      trace[#trace + 1] = subject.ball
    end
    return subject, trace
  end
  local before, player = aim, state.players[state.seat]
  aim = address.current(match, aim)
  if aim ~= before then
    cameras.reset(lens)
    local middle, half = (player.at + hole.pin) / 2, route.apart(player.at, hole.pin) / 2 + (hole.mini and 6 or 40)
    view.scene:set_lighting({ low = middle - vec(half, half, 10), high = middle + vec(half, half, 25) })
  end
  local finish, putting = guides.grounded(match, address.finish(aim, match), 0), surfaces.LIES[player.lie].putting
  return { hole = hole, from = player.at, yaw = math.rad(aim.swing.aim), finish = finish, putting = putting }
end

---@param match Match
---@param view View
---@param subject golf.Subject
local function draw_figures(match, view, subject)
  local scene, state = view.scene, match.state
  local seat, swing = state.seat, subject.ball and assert(last).swing or assert(aim).swing
  seat = subject.ball and assert(last).seat or seat
  for _, hole in ipairs(match.level.holes) do
    local lifted = hole == subject.hole and subject.ball and subject.putting and not swing.flag
    if hole == subject.hole and subject.putting then
      figures.cup(match, scene, hole.pin)
    end
    local in_sight = hole == subject.hole or route.apart(hole.pin, scene.camera.position) < NEAR_FLAGS
    if in_sight and not (lifted and subject.seconds > 0.5) then
      figures.flag(view, models, match, hole.pin, hole.mini and 0.4 or 1)
    end
  end
  for other, player in ipairs(state.players) do
    if
      not player.done
      and (other == state.seat and state.phase == "address" or other ~= state.seat and player.strokes > 0)
    then
      scene:draw(models.ball, player.at)
    end
  end
  if subject.ball and last and last.seconds then
    scene:draw(models.ball, subject.ball)
  end
  if not subject.hole.mini then
    local follow = math.min((subject.seconds or 0) * 5, 1) * swing.power * (subject.putting and 0.8 or 2.6)
    figures.golfer(scene, models, subject.from, subject.yaw, -follow, seat)
  end
end

---@param match Match
---@param view View
---@param input Input
---@return Vec?
local function ground_under_pointer(match, view, input)
  local origin, direction = view.scene:ray(input.pointer.x, input.pointer.y)
  local hit = match.world:cast(origin, origin + direction * 1500)
  return hit and hit.point or origin + direction * 400
end

---A person's turn: the keys, the list of options, the panel and the click on the ground.
---@param match Match
---@param view View
---@param input Input
---@param on_map Vec?
local function take_turn(match, view, input, on_map)
  local lined_up, grip = assert(aim), assert(hand)
  local under = map.area(view.hud)
  local button = { x = under.x - 3, y = under.y + under.height + 12, width = under.width + 6, height = 34 }
  widgets.panel(view.hud, button.x, button.y, button.width, button.height)
  if controls.button(view.hud, grip, button, "Options") or input.pressed.options or match.state.relief then
    chosen = match.state.relief and (chosen or 1) or not chosen and 1 or nil
  end
  if chosen then
    chosen = options.show(match, view, input, grip, lined_up, chosen)
    return
  elseif lens.mode ~= cameras.FREE then
    address.steer(lined_up, match, input)
  end
  local struck = false
  if lined_up.placing then
    widgets.notice(
      view.hud,
      ("Click on the tee, or use the arrows; %s when it is placed"):format(input.keys.strike),
      view.hud.width / 2,
      660,
      17
    )
    lined_up.placing = not input.pressed.strike
  else
    struck = panels.stroke(match, view, input, grip, lined_up)
  end
  local point = on_map or grip.pressed and ground_under_pointer(match, view, input)
  if point then
    address.point_at(lined_up, match, point)
  end
  if struck then
    match:input(match.state.seat, "shoot", lined_up.swing)
  end
end

---@param match Match
---@param view View
local function draw_news(match, view)
  local news, _, middle = match.state.news, panels.room(match, view)
  for index, line in ipairs(news and match.time - news.time < NEWS and news.lines or {}) do
    local who = match.seats > 1 and widgets.player_name(view, line.seat) .. " · " or ""
    widgets.notice(view.hud, who .. line.text, middle, 52 + 54 * index, 24, TONES[line.tone])
  end
end

---@param match Match
---@param view View
---@param input Input
---@param subject golf.Subject
---@param mine boolean
local function draw_words(match, view, input, subject, mine)
  local hud, keys = view.hud, input.keys
  local middle, replaying = hud.width / 2, last and last.seconds
  if subject.ball and not match.turn or replaying then
    local club = assert(bag.club(match, assert(last).swing.club)).title
    local gone = words.length(view, route.apart(subject.from, subject.ball --[[@as Vec]]))
    widgets.notice(hud, ("%s%s · %s"):format(replaying and "Replay · " or "", club, gone), middle, 668, 20)
  end
  local hint = ("%s skips"):format(keys.strike)
  if mine and not replaying then
    local clubs = subject.hole.mini and "" or ("%s, %s clubs · "):format(keys.longer, keys.shorter)
    hint = ("%s%s options · %s view · %s replay"):format(clubs, keys.options, keys.camera, keys.again)
  end
  if input.live then
    widgets.notice(hud, lens.mode > 1 and cameras.MODES[lens.mode] .. " · " .. hint or hint, middle, 29, 13)
  end
end

---Starts and runs a replay, and sets how fast the match goes.
---@param match Match
---@param view View
---@param input Input
---@param mine boolean
---@return boolean replaying in this frame
local function keep_time(match, view, input, mine)
  local state = match.state
  if last and last.seconds then
    local path = assert(last.shot.path)
    local seconds = last.seconds + input.seconds
    last.seconds = seconds < path[#path][4] + 1 and not (input.pressed.strike or input.pressed.again) and seconds or nil
    view.speed = 0
    return true
  elseif input.pressed.again and last and last.shot.ending then
    last.seconds = 0
  end
  skipped = (skipped == state.phase or input.pressed.strike and not mine) and state.phase or nil
  view.speed = skipped and SKIP or input.held.hurry and HURRY or 1
  return false
end

---A picture for the menu: a golfer over a putt, or the whole mini-golf garden.
---@param match Match
---@param view View
---@param input Input
local function pose(match, view, input)
  local holes = match.level.holes
  local shown = holes[math.min(2, #holes)]
  cameras.tour(lens, match, view, input, shown)
  for _, hole in ipairs(shown.mini and holes or { shown }) do
    figures.flag(view, models, match, hole.pin, hole.mini and 0.4 or 1.2)
  end
  if not shown.mini then
    local at = guides.grounded(match, shown.pin - shown.green.approach:unit() * 3.5, 0.04)
    view.scene:draw(models.ball, at, nil, 2)
    figures.golfer(view.scene, models, at, maths.bearing(shown.green.approach), 0, 1)
  end
end

---@type ViewModule
return {
  start = function(_, view)
    models, lens = figures.make(view.scene), cameras.new()
  end,

  frame = function(match, view, input)
    if input.backdrop then
      return pose(match, view, input)
    end
    local state = match.state
    local mine = match.turn ~= nil and view.players[match.turn].human
    local replaying = keep_time(match, view, input, mine)
    local subject, trace = subject_of(match, view)
    hand, chosen = controls.hand(input, hand), mine and chosen or nil
    cameras.show(lens, match, view, input, subject)
    draw_figures(match, view, subject)
    local color = widgets.teams[subject.ball and assert(last).seat or state.seat].color
    if trace and #trace > 1 then
      view.scene:line(trace, { color = color, width = subject.putting and 2 or 4, fade = true, through = true })
    elseif aim and mine then
      guides.stroke(match, view, aim, subject.from)
    end
    local to_pin = route.apart(subject.from, subject.hole.pin)
    if not subject.ball and to_pin < READING then
      guides.slope(match, view, subject.from, subject.hole.pin)
    elseif not subject.ball then
      figures.pin_label(view, subject.hole.pin, words.length(view, to_pin))
    end
    figures.spot(match, view, subject.ball or subject.from, color)
    draw_news(match, view)
    if match.result and not replaying then
      return panels.card(match, view)
    end
    panels.hole(match, view, guides.grounded(match, subject.ball or subject.from, 0))
    local area = map.area(view.hud)
    panels.wind(view, match.world.wind, { x = area.x - 3, y = 16, width = area.width + 6, height = 76 })
    local on_map = map.show(match, view, hand, subject)
    draw_words(match, view, input, subject, mine)
    if (state.phase == "card" and not replaying) or input.held.card then
      panels.card(match, view)
    elseif mine and not replaying then
      aim = address.current(match, aim)
      take_turn(match, view, input, on_map)
    end
  end,
}
