-- A match in the window, from loading it to its result: played here, played on a network, or watched again.
local bindings = require("shell.bindings")
local console = require("shell.screens.console")
local controls = require("shell.controls")
local desk = require("shell.desk")
local fault = require("shell.screens.fault")
local help = require("shell.screens.help")
local intervals = require("shell.screens.intervals")
local network = require("shell.screens.network")
local reloading = require("shell.reloading")
local rewinding = require("shell.rewinding")
local scores = require("shell.scores")
local settings = require("shell.settings")
local tables = require("lib.tables")
local viewer = require("shell.screens.viewer")
local untrusted = require("shell.untrusted")
local widgets = require("lib.widgets")

local USUAL_LINGER = 2 -- s in which to see a match's end
local HINT_TIME = 14 -- s
local LONG_THOUGHT = 0.4 -- s
local RUMBLE_TIME = 0.14 -- s

---@class Playthrough
---@field request Request
---@field showing Showing
---@field screen Screen
---@field lobby Screen?
---@field viewer Viewer? while it is a replay
---@field status MatchStatus once it has started
---@field facts GameFacts?
---@field controls shell.Controls
---@field events WindowEvent[] for the next frame
---@field struck boolean? a key has gone down
---@field best number?
---@field hint_left number s
---@field waited number s for a bot
---@field rewinding number? s that the key has been held
---@field ended number? s since it did
---@field counted boolean? its result is in the scores
---@field is_best boolean?
---@field reloading string? the file whose change is being loaded
---@field interruption Screen? a fault, or the pause that losing the focus opened; a reload ends it
---@field runs_behind boolean? it goes on under the screen on top
---@field fail fun(problem: string)
---@field play_on fun() after a fault
---@field restart fun()
---@field undo fun()
---@field leave_lobby fun()

local play = {}

---Shows a fault over the match if that can go on, or else in its place.
---@param self Playthrough
---@param problem string?
---@return boolean
local function failed(self, problem)
  if problem and (self.viewer or self.rewinding) and self.showing.open then
    desk.say("The view of this part failed: " .. problem:match("[^\n]*"))
  elseif problem then
    self.ended, self.interruption = nil, fault.screen(self, problem)
    desk.clear(self.showing.open and self.screen or nil)
    desk.push(self.interruption)
    desk.hush()
  end
  return problem ~= nil
end

---@param self Playthrough
---@return boolean started
local function start(self)
  if not self.showing.loaded or desk.clock == 0 or failed(self, self.showing:start()) then
    return false
  end
  local status = untrusted.status(self.showing)
  local standing = scores.of_game(status.game)[scores.level_of(status)]
  self.status, self.facts = status, untrusted.facts(self.showing:facts())
  self.best = standing and standing.best[1] and standing.best[1].score
  self.viewer = self.request.kind == "replay" and viewer.new(self.showing) or nil
  self.screen.title = status.game .. (self.viewer and " replay" or "")
  self.controls = controls.new(bindings.actions(self.facts))
  self.hint_left = settings.of_game(status.game).hinted and 0 or HINT_TIME
  self.counted = status.finished or self.request.drafts ~= nil
  if status.time > 0 then
    controls.forget(self.controls)
  end
  if status.network and not status.network.started then
    network.lobby(self)
  elseif self.request.kind == "play" and status.time > 0 and not status.finished then
    intervals.pause(self)
  end
  return true
end

---@param self Playthrough
---@param event WindowEvent
local function handle(self, event)
  local action = event.kind == "down" and not event.again and bindings.engine_action(event.key)
  local lost = event.kind == "blur" or event.kind == "unplug"
  if not self.status then
    return action == "pause" and desk.home()
  elseif action == "pause" or (lost and not self.status.network and not self.viewer) then
    intervals.pause(self)
    self.interruption = event.kind == "blur" and desk.stack[#desk.stack] or nil
  elseif action == "console" then
    console.open(self)
  elseif action == "help" then
    help.open(self.viewer and viewer.FACTS or self.facts)
  elseif action == "save" then
    self.showing:save()
  elseif action == "edit" and self.request.kind == "play" and not self.request.source:find("%.save$") then
    desk.edit(self.request.source, self.request.players)
  elseif action == "rewind" and self.status.network then
    desk.say("A match on a network cannot be rewound")
  elseif action == "rewind" then
    self.rewinding = not self.viewer and 0 or nil
  else
    self.events[#self.events + 1] = event
    self.struck = self.struck or (event.kind == "down" and not event.again)
  end
end

---@param self Playthrough
---@param told Told
local function obey(self, told)
  for seat, grips in pairs(settings.get("rumble") and controls.share(self.controls, self.status) or {}) do
    local strength = told.rumble and told.rumble[seat] or 0
    for _, grip in ipairs(strength > 0 and grips or {}) do
      desk.app:rumble(grip.pad, strength, RUMBLE_TIME)
    end
  end
  if told.save_level and self.struck then
    self.struck = false -- one file for each press, so that a mod cannot fill the disk
    desk.say(desk.app:keep_level(told.save_level.name, told.save_level.text))
  end
  if told.ask == "undo" then
    self.undo()
  elseif told.ask == "restart" and not self.status.network then
    self.restart()
  elseif told.ask == "pause" then
    intervals.pause(self)
  elseif told.ask == "fullscreen" and self.struck then
    self.struck = false
    settings.set("fullscreen", not settings.get("fullscreen"))
  end
end

---@param self Playthrough
---@param input Input
local function draw_notes(self, input)
  local hud, status = desk.hud, self.status
  self.waited = status.waiting and self.waited + input.seconds or 0
  if self.rewinding then
    widgets.notice(
      hud,
      "« Rewinding  " .. widgets.clock(status.time),
      hud.width / 2,
      hud.height - 62,
      18,
      widgets.colors.accent
    )
  elseif self.waited > LONG_THOUGHT then
    widgets.notice(hud, "The computer is thinking", hud.width / 2, hud.height - 62, 15)
    desk.draw_progress(hud.width / 2, hud.height - 38, 150)
  end
  if self.hint_left > 0 then
    help.draw_hint(self.facts, input.keys, self.hint_left)
    self.hint_left = self.hint_left - input.seconds
    if self.hint_left <= HINT_TIME / 2 and not settings.of_game(status.game).hinted then
      settings.of_game(status.game).hinted = true
      settings.save()
    end
  end
end

---@param self Playthrough
---@param seconds number
local function watch_for_end(self, seconds)
  local status = self.status
  local result = status.told and status.told.result or {}
  self.ended = status.finished and not self.rewinding and (self.ended or 0) + seconds or nil
  if self.ended and not self.counted then
    local counts = result.record ~= false and not status.rewound and select(2, controls.share(self.controls, status))
    self.counted, self.is_best = true, counts and scores.add(status, result, self.facts and self.facts.record)
  end
  if self.ended and self.ended > (tonumber(result.linger) or USUAL_LINGER) then
    intervals.result(self, result)
  end
end

---@param self Playthrough
---@param input ShellInput
---@param seconds number
---@return string? problem
local function watch(self, input, seconds)
  local watching = assert(self.viewer)
  local time, own = viewer.steer(watching, self.status, self.events, seconds)
  input.shell.free_camera, input.bare = watching.free and own or nil, watching.free
  if not own.pressed.take_over then
    return self.showing:seek(time)
  end
  self.viewer, self.screen.title, self.counted = nil, self.status.game, true
  controls.forget(self.controls)
  return self.showing:resume()
end

---Moves the match on by one frame, and draws it.
---@param self Playthrough
---@param seconds number
---@param on_top boolean
---@return ShellInput? input none if it failed
local function run(self, seconds, on_top)
  local showing, status = self.showing, self.status
  local runs = on_top or self.runs_behind or self.ended or status.network
  local input = controls.read(self.controls, status, self.viewer and {} or self.events, runs and seconds or 0)
  input.live = on_top and not self.viewer and not self.rewinding
  if not (input.live or self.ended) then
    controls.let_go(input)
  end
  input.shell = { units = settings.get("units"), fps = desk.fps, best = self.best, switches = desk.switches }
  local problem
  if self.viewer then
    problem = watch(self, input, input.seconds)
  elseif self.rewinding then
    problem = rewinding.follow(self, input.seconds)
  else
    if input.live or (status.network and status.network.started) then
      controls.send(self.controls, input, showing)
    end
    problem = showing:advance(input.seconds)
  end
  self.events = {}
  local has_failed = failed(self, problem or showing:draw(input))
  self.status = showing.open and untrusted.status(showing) or status
  return not has_failed and input or nil
end

---@param self Playthrough
---@return boolean goes_on
local function follow_network(self)
  local own = self.status.network
  desk.say(own and self.showing:news())
  if own and own.started and desk.stack[#desk.stack] == self.lobby then
    desk.pop()
  end
  if own and own.host_gone and not self.status.finished then
    desk.clear()
    intervals.host_gone()
    return false
  end
  return true
end

---@param self Playthrough
---@param seconds number
---@param on_top boolean
local function frame(self, seconds, on_top)
  if not self.status and not start(self) then
    local doing = self.request.kind == "join" and "Joining " .. self.request.source or "Loading"
    desk.hud:text(doing, desk.hud.width / 2, 340, { size = 22, color = widgets.colors.text, align = "center" })
    return desk.draw_progress(desk.hud.width / 2, 376, 220)
  end
  if not reloading.follow(self) then
    return
  end
  if not on_top then
    self.controls.actions = bindings.actions(self.facts)
  end
  on_top = desk.stack[#desk.stack] == self.screen
  local input, changes = run(self, seconds, on_top), desk.changes
  if not input or not follow_network(self) then
    return
  end
  local told = self.status.told or { rumble = {} }
  desk.app:capture(input.live == true and told.capture == true)
  if self.viewer then
    viewer.draw(self.viewer, self.status)
  elseif on_top then
    settings.watch_speed(seconds)
    draw_notes(self, input)
    watch_for_end(self, seconds)
    if desk.changes == changes then
      obey(self, told)
    end
  elseif self.ended and told.ask == "restart" then
    obey(self, told)
  end
end

---@param request Request
function play.open(request)
  desk.clear()
  local shared = request.kind == "host" or request.kind == "join"
  request = tables.merge(shared and { name = settings.get("name"), players = "human" } or nil, request)
  local self = { request = request, showing = desk.app:open(request), events = {}, hint_left = 0, waited = 0 }
  function self.restart()
    play.open(request)
  end
  function self.fail(problem)
    failed(self, problem)
  end
  function self.play_on()
    desk.clear(self.screen)
    controls.forget(self.controls)
    failed(self, self.showing:mend_view())
  end
  function self.undo()
    if self.status.can_undo and not failed(self, self.showing:undo()) then
      self.ended, self.status = nil, untrusted.status(self.showing)
      controls.forget(self.controls)
    end
  end
  function self.leave_lobby()
    failed(self, self.showing:leave_lobby())
  end
  self.screen = {
    title = "loading",
    handle = function(event)
      handle(self, event)
    end,
    frame = function(seconds, on_top)
      frame(self, seconds, on_top)
    end,
    close = function()
      desk.app:capture(false)
      self.showing:close()
    end,
  }
  desk.push(self.screen)
end

return play
