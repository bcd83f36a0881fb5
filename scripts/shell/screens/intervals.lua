-- The menus that stop a match: the pause, the result, and the host's leaving.
local bindings = require("shell.bindings")
local desk = require("shell.desk")
local devices = require("shell.devices")
local help = require("shell.screens.help")
local keys = require("shell.screens.keys")
local library = require("shell.screens.library")
local menu = require("shell.menu")
local options = require("shell.screens.options")
local scores = require("shell.scores")
local tables = require("lib.tables")
local viewer = require("shell.screens.viewer")
local widgets = require("lib.widgets")

local colors = widgets.colors

local intervals = {}

---@param playing Playthrough
---@return MenuItem[]
local function going_back(playing)
  if playing.status.network then
    return {}
  end
  local from_save = playing.request.kind == "play" and playing.request.source:find("%.save$")
  local label = playing.request.kind == "replay" and "Watch again" or from_save and "Back to the save" or "Start again"
  local items = { { label = label, run = playing.restart } }
  items[2] = playing.status.can_undo
      and {
        label = "Undo",
        run = function()
          desk.pop()
          playing.undo()
        end,
      }
    or nil
  return items
end

---@param playing Playthrough
function intervals.pause(playing)
  local facts, own = playing.viewer and viewer.FACTS or playing.facts, playing.status.network
  local items = tables.join({ { label = "Resume", run = desk.pop } }, going_back(playing), {
    facts and {
      label = "Controls",
      run = function()
        keys.open(facts)
      end,
    },
  }, {
    { label = "Settings", run = options.open },
    {
      label = "Save",
      run = function()
        playing.showing:save()
      end,
    },
    { label = desk.home_name, run = desk.home },
  })
  local function aside(left, width)
    help.draw_keys(facts, left, width)
  end
  local note = own and "The match goes on meanwhile." .. (own.code and " Its code is " .. own.code .. "." or "")
    or facts and facts.title
  desk.push(
    menu.screen(
      "paused",
      { title = own and "Menu" or "Paused", note = note, items = items, back = desk.pop, aside = aside },
      true
    )
  )
end

---@param status MatchStatus
---@param result Result
---@return string
local function headline(status, result)
  if result.title or not status.players[result.winner or 0] then
    return tostring(result.title or result.winner == 0 and "A draw" or "The end")
  end
  local name = widgets.player_name(status, result.winner)
  return status.players[result.winner].human and name == "You" and "You win" or name:gsub(" %(.*", "") .. " wins"
end

---@param playing Playthrough
---@param result Result
function intervals.result(playing, result)
  local status, record = playing.status, playing.facts and playing.facts.record
  local title, anyone = headline(status, result), false
  local is_its_measure = record and (record.time or result.record ~= false) -- other scores may count something else
  local rows = { { "", record and is_its_measure and record.title or "Score" } }
  local given, winners, lit = type(result.scores) == "table" and result.scores or {}, scores.winners(result), {}
  for seat, player in ipairs(status.players) do
    if type(given[seat]) == "number" then
      rows[#rows + 1] = { widgets.player_name(status, seat), scores.format(record, given[seat]) }
      lit[#lit + 1] = tables.find(winners, seat) and #rows or nil
    end
    anyone = anyone or player.human
  end
  local function aside(left, width)
    local x, y = left + (width - 348) / 2, desk.hud.height - 110 - 30 * #rows
    if #rows > 1 then
      widgets.grid(desk.hud, x, y, rows, { widths = { 220, 100 }, highlight = lit })
    end
    if playing.is_best then
      widgets.notice(desk.hud, "A new best!", x + 174, y - 30, 20, colors.accent)
    end
  end
  desk.sound(#winners > 0 and anyone and not scores.is_won_by_person(status, result) and "lose" or "win")
  local items = tables.join(going_back(playing), { { label = desk.home_name, run = desk.home } })
  local screen = menu.screen(
    title,
    { title = title, note = result.text and tostring(result.text), items = items, aside = aside },
    true
  )
  local handle = screen.handle
  function screen.handle(event) -- rewinding, and the game's own key for starting again, still work
    if event.kind == "down" and bindings.engine_action(event.key) == "rewind" and not status.network then
      desk.pop(true)
      return playing.screen.handle(event)
    end
    playing.events[#playing.events + 1] = not devices.meaning(event) and event or nil
    handle(event)
  end
  desk.push(screen)
end

function intervals.host_gone()
  local items = { { label = "Replays", run = library.open }, { label = desk.home_name, run = desk.home } }
  desk.push(
    menu.screen(
      "the host has gone",
      { title = "The host has gone", note = "The match so far is among your replays.", items = items, back = desk.home }
    )
  )
end

return intervals
