-- Shares the devices out among the people, and turns what they hold into a game's actions.
local bindings = require("shell.bindings")
local devices = require("shell.devices")
local maths = require("lib.maths")
local tables = require("lib.tables")

local HELD = 0.35 -- how far a stick or a trigger must go to hold a button
local AXIS_STEPS = 64 -- each way, so that a trembling stick does not send an input in every frame

local controls = {}

---@class shell.Controls
---@field actions Action[]
---@field sent table<string, boolean|number> what the match last got, by seat and action
---@field unsure boolean? of that
---@field by_turns boolean? so all share every device

---One device as one person uses it.
---@class Grip
---@field pad integer
---@field list KeyList
---@field shared boolean? a second person has some of its keys

---@param actions Action[]
---@return shell.Controls
function controls.new(actions)
  return { actions = actions, sent = {} }
end

---With too few gamepads for all, they go to the later people, since the first has the keyboard.
---@param self shell.Controls
---@param status MatchStatus
---@return table<integer, Grip[]> by seat
---@return integer? first the seat that the pointer and the view's own actions are for
function controls.share(self, status)
  local people, grips = {}, {}
  for seat, player in ipairs(status.players) do
    people[#people + 1], grips[seat] = player.human and seat or nil, player.human and {} or nil
  end
  self.by_turns = self.by_turns or status.turn > 0
  local together = #people > 1 and not self.by_turns
  local first = grips[status.turn] and status.turn or people[1]
  grips[first or 0] = { { pad = 0, list = "keys", shared = together } }
  if together then
    grips[people[2]] = { { pad = 0, list = "second_keys" } }
  end
  for index, pad in ipairs(devices.pads) do
    table.insert(
      grips[together and people[index + math.max(#people - #devices.pads, 0)] or first or 0],
      { pad = pad, list = "keys" }
    )
  end
  return grips, first
end

---@param self shell.Controls
---@param key string
---@return boolean
local function is_seconds(self, key)
  for _, action in ipairs(self.actions) do
    if tables.find(action.second_keys, key) then
      return true
    end
  end
  return false
end

---@param self shell.Controls
---@param action Action
---@param keys string[]
---@return string[] those that the second person leaves to the first
local function without_seconds(self, action, keys)
  local left, step = {}, action.kind == "axis" and 2 or 1
  for index = 1, #keys, step do
    if not is_seconds(self, keys[index]) then
      table.move(keys, index, index + step - 1, #left + 1, left)
    end
  end
  return left
end

---@param self shell.Controls
---@param action Action
---@param grips Grip[]
---@param struck table<string, boolean> the keys that went down in this frame
---@return boolean|number held
---@return boolean pressed
local function value_of(self, action, grips, struck)
  local sum, most, pressed = 0, 0, false
  for _, grip in ipairs(grips) do
    for index, key in ipairs(action[grip.list]) do
      local value = devices.values[grip.pad][key]
      if value and not (grip.shared and is_seconds(self, key)) then
        sum, most = sum + (index % 2 == 0 and value or -value), math.max(most, value) -- an axis's keys come in pairs
        pressed = pressed or struck[grip.pad .. key] or false
      end
    end
  end
  return action.kind == "axis" and math.floor(maths.clamp(sum, -1, 1) * AXIS_STEPS + 0.5) / AXIS_STEPS or most > HELD,
    pressed
end

---@param self shell.Controls
---@param grips Grip[]
---@param struck table<string, boolean>
---@return Buttons
local function buttons_of(self, grips, struck)
  local buttons = { held = {}, pressed = {}, keys = {} }
  local on_pad = #grips > 0 and grips[#grips].pad > 0 and (devices.on_pad or grips[1].pad > 0)
  for _, action in ipairs(self.actions) do
    local name, keys = action.name, action[not on_pad and grips[1] and grips[1].list or "keys"]
    if grips[1] and grips[1].shared then
      keys = without_seconds(self, action, keys)
    end
    buttons.held[name], buttons.pressed[name] = value_of(self, action, grips, struck)
    buttons.keys[name] = bindings.describe(action, keys, on_pad)
      or bindings.describe(action, keys, not on_pad)
      or "no key"
  end
  return buttons
end

---One frame's input for the view.
---@param self shell.Controls
---@param status MatchStatus
---@param events WindowEvent[]
---@param seconds number
---@return ShellInput
function controls.read(self, status, events, seconds)
  local mouse, struck = devices.values[0], {}
  local pointer = {
    x = devices.x,
    y = devices.y,
    dx = 0,
    dy = 0,
    wheel = 0,
    down = (mouse["mouse left"] or mouse["mouse right"]) ~= nil,
  }
  for _, event in ipairs(events) do
    pointer.dx, pointer.dy = pointer.dx + event.dx, pointer.dy + event.dy
    pointer.wheel = pointer.wheel + (event.kind == "wheel" and event.y or 0)
    struck[event.pad .. event.key] = struck[event.pad .. event.key] or (event.kind == "down" and not event.again)
  end
  local grips, first = controls.share(self, status)
  local seats = {}
  for seat, own in pairs(grips) do
    seats[seat] = buttons_of(self, own, struck)
  end
  local input = tables.merge(
    seats[first or 0],
    { seconds = seconds, seat = first, seats = seats, pointer = pointer, pad = devices.on_pad }
  )
  seats[0] = nil
  return input
end

---Makes it as if nothing were held.
---@param input Input
function controls.let_go(input)
  for _, buttons in pairs(tables.merge(input.seats, { [0] = input })) do
    for name, value in pairs(buttons.held) do
      buttons.held[name] = type(value) == "number" and 0
    end
  end
  input.pointer.down = false
end

---One frame's input for a match that is only there to be looked at.
---@param facts GameFacts?
---@param status MatchStatus
---@param seconds number
---@return ShellInput
function controls.backdrop(facts, status, seconds)
  local input = controls.read(controls.new(bindings.actions(facts)), status, {}, seconds)
  controls.let_go(input)
  input.backdrop = true
  return input
end

---Gives the match what has changed of its own actions.
---@param self shell.Controls
---@param input Input
---@param showing Showing
function controls.send(self, input, showing)
  for seat, buttons in pairs(input.seats) do
    for _, action in ipairs(self.actions) do
      local name, value = action.name, buttons.held[action.name]
      local last = self.sent[seat .. name] or (action.kind == "axis" and 0)
      if action.kind == "command" and not action.view and buttons.pressed[name] then
        showing:input(seat, name)
      elseif action.kind ~= "command" and not action.view and (value ~= last or self.unsure) then
        self.sent[seat .. name] = value
        showing:input(seat, name, value)
      end
    end
  end
  self.unsure = false
end

---The match has been elsewhere in time, and may think that other things are held.
---@param self shell.Controls
function controls.forget(self)
  self.unsure = true
end

return controls
