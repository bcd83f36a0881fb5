-- The HUD: what the player holds, the time, messages and prompts.
local balls = require("games.labyrinth.balls")
local locks = require("games.labyrinth.locks")
local map = require("games.labyrinth.view.map")
local rules = require("games.labyrinth.rules")
local styles = require("games.labyrinth.styles")
local widgets = require("lib.widgets")

local panels = {}

local colors = widgets.colors
local NOTICE_SECONDS = 3.5
local MOST_KEYS = 12 -- that are shown

---@param match Match
---@param hud Hud
---@param floor labyrinth.Floor
local function belongings(match, hud, floor)
  local level, state, keys = match.level, match.state, {}
  local own = locks.of_key(nil, floor.number)
  keys[1] = level.openers[own] and (state.unlocked[own] and level.colors[own] or colors.track)
  for lock in pairs(state.unlocked) do
    keys[#keys + 1] = lock:match("^key") and #keys < MOST_KEYS and level.colors[lock] or nil
  end
  local place = ("%s, floor %d of %d"):format(styles.of(match, floor).title, floor.number, #level.floors)
  local count = ("%d / %d"):format(state.coins, #level.all.coin)
  local style = { size = 22, bold = true, color = colors.text }
  local left = 96 + hud:measure(count, style)
  widgets.panel(hud, 20, 20, math.max(left + 38 * #keys - 30, hud:measure(place, { size = 14 }) + 32), 72)
  hud:text(place, 36, 40, { size = 14, color = colors.faint })
  hud:circle(47, 68, 11, locks.GOLD)
  hud:circle(47, 68, 7, "#c98a1c", 1.5)
  hud:text(count, 66, 68, style)
  for index, color in ipairs(keys) do
    map.key(hud, left + 38 * index - 34, 68, 14, color)
  end
end

---@param match Match
---@param view View
local function time(match, view)
  local hud, middle = view.hud, view.hud.width / 2
  local note = match.state.assisted and "No record" or view.record and "Best " .. widgets.stopwatch(view.record)
  widgets.panel(hud, middle - 60, 20, 120, note and 60 or 42)
  hud:text(
    widgets.clock(rules.elapsed(match)),
    middle,
    41,
    { size = 22, bold = true, color = colors.text, align = "center" }
  )
  hud:text(note or "", middle, 65, { size = 13, color = colors.faint, align = "center" })
end

---@param match Match
---@param keys table<string, string>
---@return string[]
local function prompts(match, keys)
  local state = match.state
  if state.author then
    local jumps = ("%s: to the key    %s: to the lift"):format(keys.to_key, keys.to_lift)
    return { ("Author's mode. %s: leave it"):format(keys.author), ("%s: fly down and up"):format(keys.fly), jumps }
  elseif balls.in_grasp(match) and not state.using then
    return { ("Push the ball, or hold %s to lead it"):format(keys.use) }
  elseif state.arrived then
    return { ("%s: ride the lift again"):format(keys.use) }
  elseif rules.elapsed(match) < 8 then
    local moves = ("%s: walk    %s: step aside"):format(keys.forward, keys.strafe)
    return { moves, ("%s: turn    %s: run    %s: map"):format(keys.turn, keys.run, keys.map) }
  end
  return {}
end

---@param match Match
---@param view View
---@param input Input
---@param floor labyrinth.Floor
function panels.draw(match, view, input, floor)
  local hud, notice = view.hud, match.state.notice
  belongings(match, hud, floor)
  time(match, view)
  if notice and match.time - notice.time < NOTICE_SECONDS then
    local key = input.keys[notice.action]
    local text = key and ("%s %s turns it on."):format(notice.text, key) or notice.text
    widgets.notice(hud, text, hud.width / 2, 125, 20, notice.refusal and colors.warning or notice.color)
  end
  local lines = input.live and input.seat and prompts(match, input.keys) or {}
  if #lines > 0 then
    widgets.hints(hud, lines)
  end
end

return panels
