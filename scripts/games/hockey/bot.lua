-- A computer player with a person's limits. Ten times a second it glances at the rink, and misjudges each puck's motion
-- a little. It imagines what flipping at each moment would do, but nothing that it sees can change what its fingers do
-- for a reaction time, and they are early or late by chance.
local equipment = require("games.hockey.equipment")
local layout = require("games.hockey.layout")
local maths = require("lib.maths")
local pucks = require("games.hockey.pucks")
local units = require("lib.units")

local TICK = units.TICK -- s
local STRIDE = 2 -- ticks between its chances to press
local GLANCE = 12 -- ticks between looks
local LONGEST_CHOICE = 24 -- ticks of moments that it weighs at once
local LEAD = 0.05 -- s that a flipper takes to meet a puck
local STROKE = 0.1 -- s by which it has hit or missed
local FOLLOW = 4 * TICK -- s between its looks at a shot that it imagines
local REACH = equipment.FLIPPER.length + equipment.FLIPPER.tip + equipment.PUCK.radius
local PATIENCE = 60 -- s that it waits for a person to start the match

---@class hockey.Skill
---@field reaction integer ticks from seeing to pressing
---@field timing number s: the deviation of a press from its moment
---@field sight number the deviation of the velocity that it sees, as a share of the speed
---@field foresight number s for which it follows a shot

---@type table<string, hockey.Skill>
local SKILLS = {
  easy = { reaction = 42, timing = 0.065, sight = 0.1, foresight = 0.25 },
  medium = { reaction = 32, timing = 0.035, sight = 0.05, foresight = 0.45 },
  hard = { reaction = 24, timing = 0.012, sight = 0.02, foresight = 0.8 },
}

---@alias hockey.Presses table<hockey.FlipperName, integer> the tick at which each flipper is to be tapped

---@class hockey.Chance
---@field name hockey.FlipperName
---@field tick integer
---@field worth number

---@param match Match
---@param seat integer
---@param name hockey.FlipperName
local function tap(match, seat, name)
  match:input(seat, name, true)
  match:input(seat, name, false)
end

---Makes the presses that are due, and gives those that are left.
---@param match Match
---@param seat integer
---@param presses hockey.Presses
---@return hockey.Presses
local function press(match, seat, presses)
  local left = {}
  for name, tick in pairs(presses) do
    if tick <= match.tick then
      tap(match, seat, name)
    else
      left[name] = tick
    end
  end
  return left
end

---Whether a puck could come within reach of a seat's flippers in so many seconds, if nothing sped it up but the slope.
---@param match Match
---@param seat integer
---@param body Body
---@param seconds number
---@return boolean
local function is_near(match, seat, body, seconds)
  local pair, position = match.state.flippers[seat], body.position
  local distance =
    math.min((position - pair.front.body.position):length(), (position - pair.back.body.position):length())
  local pull = layout.pull(match.level.rink)
  return distance - REACH < (body.velocity:length() + pull * seconds / 2) * seconds
end

---The match as the bot takes it to be; nil if no puck could reach it soon.
---@param match Match
---@param seat integer
---@param skill hockey.Skill
---@return Match?
local function glance(match, seat, skill)
  local seen
  for number, puck in ipairs(match.state.pucks) do
    local velocity = puck.body.velocity
    if puck.stage == "live" and is_near(match, seat, puck.body, (skill.reaction + GLANCE) * TICK + LEAD) then
      seen = seen or match:fork()
      local mistake = vec(maths.gaussian(skill.sight), maths.gaussian(skill.sight), 0) * velocity:length()
      seen.state.pucks[number].body.velocity = velocity + mistake
    end
  end
  return seen
end

---The number of a puck that a stroke begun now might meet.
---@param match Match
---@param flipper hockey.Flipper
---@param seat integer
---@return integer?
local function puck_in_reach(match, flipper, seat)
  local pivot = flipper.body.position
  for number, puck in ipairs(match.state.pucks) do
    if puck.stage == "live" then
      local offset = puck.body.position + puck.body.velocity * LEAD - pivot
      if offset:length() < REACH and offset.y * pivot.y < 0 and offset.x * layout.forward(seat) < 0.8 * REACH then
        return number
      end
    end
  end
end

---What flipping now would be worth: more the nearer the puck gets to the other goal, and most if it goes in.
---It follows that puck alone.
---@param match Match
---@param seat integer
---@param name hockey.FlipperName
---@param number integer the puck's
---@param seconds number
---@return number
local function try_flip(match, seat, name, number, seconds)
  local future, rink = match:fork(), match.level.rink
  local puck, goal, nearest = future.state.pucks[number], layout.goal(rink, 3 - seat), rink.length
  for _, other in ipairs(future.state.pucks) do
    if other ~= puck and other.stage ~= "spare" then
      pucks.set_stage(future, other, "spare")
    end
  end
  tap(future, seat, name)
  future:step(STROKE)
  while future.time < match.time + seconds and puck.stage == "live" and puck.body.velocity.x * goal.x > 0 do
    future:step(FOLLOW)
    nearest = math.min(nearest, (puck.body.position - goal):length())
  end
  local goals = puck.stage ~= "netted" and 0 or puck.receiver == seat and -1 or 1
  return goals + 1 - nearest / rink.length
end

---The moments at which it could hit a puck, if the first of them will not wait for the next glance.
---@param seen Match which is run on
---@param seat integer
---@param skill hockey.Skill
---@param presses hockey.Presses that it is bound to
---@return hockey.Chance[]
local function find_chances(seen, seat, skill, presses)
  local chances, first = {}, seen.tick + skill.reaction
  local bound = presses
  while not seen.result and seen.tick < first + (#chances > 0 and LONGEST_CHOICE or GLANCE) do
    for _, name in ipairs(seen.tick >= first and layout.FLIPPERS or {}) do
      local number = not bound[name] and puck_in_reach(seen, seen.state.flippers[seat][name], seat)
      if number then
        local worth = try_flip(seen, seat, name, number, skill.foresight)
        chances[#chances + 1] = { name = name, tick = seen.tick, worth = worth }
      end
    end
    presses = press(seen, seat, presses)
    seen:step(STRIDE * TICK)
  end
  return chances
end

---The chance that is worth most, allowing for fingers that may take one of its neighbours instead, or miss them all.
---@param chances hockey.Chance[]
---@param skill hockey.Skill
---@return hockey.Chance?
local function best_of(chances, skill)
  local best, most = nil, -math.huge
  for _, chance in ipairs(chances) do
    local worth = 0
    for _, other in ipairs(chances) do
      local slip = (other.tick - chance.tick) * TICK / skill.timing
      worth = worth + (other.name == chance.name and other.worth * math.exp(-slip * slip / 2) or 0)
    end
    if worth > most then
      best, most = chance, worth
    end
  end
  return best
end

---@type Bot
return {
  every = STRIDE * TICK,
  think = function(match, player)
    local seat, skill, memory = player.seat, SKILLS[player.skill], player.memory
    if not match.state.started then
      if match.time >= PATIENCE or not match.state.ready[seat] then
        match:input(seat, match.time >= PATIENCE and "start" or "ready")
      end
      return
    end
    memory.presses = press(match, seat, memory.presses or {})
    if match.tick < (memory.next_glance or 0) then
      return
    end
    memory.next_glance = match.tick + GLANCE
    local seen, soonest = glance(match, seat, skill), match.tick + skill.reaction
    local best = seen and best_of(find_chances(seen, seat, skill, memory.presses), skill)
    if best and best.tick < soonest + GLANCE then
      memory.presses[best.name] = math.max(soonest, best.tick + math.floor(maths.gaussian(skill.timing) / TICK))
    end
  end,
}
