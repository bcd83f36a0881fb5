-- What a game says of itself, for the menu and for `carom list`.
local tool = require("lib.internal.tool")

local about = {}

---@class GameFacts
---@field name string
---@field title string
---@field least integer players
---@field most integer
---@field usual integer
---@field levels string[]
---@field bots string[] that mods add
---@field templates string[]? the kinds of addition that `carom new` has for it
---@field level string? the default one
---@field about string?
---@field hint string?
---@field record Record?
---@field has_bot boolean?
---@field actions Action[]? with no functions, and each with its kind

---Completes the facts that the engine knows.
---@param facts GameFacts
---@param game Game
---@return GameFacts
function about.facts(facts, game)
  facts.about, facts.level, facts.has_bot, facts.actions = tostring(game.about or ""), game.level, game.bot ~= nil, {}
  ---The default comes first, and a numbered series last.
  ---@param level string
  ---@return integer
  local function rank(level)
    return level == game.level and 1 or level:find("%-%d+%-") and 3 or 2
  end
  table.sort(facts.levels, function(a, b)
    return rank(a) < rank(b) or rank(a) == rank(b) and a < b
  end)
  facts.hint, facts.record = game.hint, game.record
  for index, action in ipairs(game.actions or {}) do
    local kind = action.kind or (action.values and "command" or "button")
    facts.actions[index] = {
      name = action.name,
      kind = kind,
      help = action.help or "",
      keys = action.keys or {},
      second_keys = action.second_keys,
      view = action.view,
      values = action.values,
    }
  end
  return facts
end

---@param facts GameFacts
---@param game Game
---@return string
function about.line(facts, game)
  return ("%-12s %s%s\n"):format(facts.name, facts.title, game.about and ": " .. game.about or "")
end

---The declarations of a game's keywords, as plain data.
---@param keywords table<string, Keyword> with the core ones
---@return table<string, editor.Keyword>
function about.keywords(keywords)
  local core, declared = require("lib.keywords"), {}
  for name, keyword in pairs(keywords) do
    declared[name] = {
      help = tostring(keyword.help or ""),
      example = keyword.example and tostring(keyword.example),
      fields = keyword.fields or {},
      defines = keyword.defines,
      once = keyword.once,
      own = keyword ~= core[name],
    }
  end
  return declared
end

---@param action Action
---@return string
local function form_of(action)
  local words = { action.name, action.kind == "axis" and "-1..1" or action.kind == "button" and "1|0" or nil }
  for _, value in ipairs(action.values or {}) do
    words[#words + 1] = (value.default == nil and "%s" or "[%s]"):format(value.name:upper())
  end
  return table.concat(words, " ")
end

---@param facts GameFacts
---@param game Game
---@return string
function about.page(facts, game)
  about.facts(facts, game)
  local players = facts.least == facts.most and tostring(facts.most) or ("%d to %d"):format(facts.least, facts.most)
  local lines = {
    about.line(facts, game),
    ("Players: %s%s"):format(players, facts.has_bot and ", people or bots" or ""),
    "",
    "Levels:",
  }
  for _, level in ipairs(facts.levels) do
    lines[#lines + 1] = ("  %s/%s%s"):format(facts.name, level, level == facts.level and " (default)" or "")
  end
  if #facts.bots > 0 then
    lines[#lines + 1] = "\nAdded bots:\n  bot:" .. table.concat(facts.bots, "\n  bot:")
  end
  local actions, controls = {}, {}
  for _, action in ipairs(facts.actions) do
    local list = action.view and controls or actions
    list[#list + 1] = ("  %-32s %s"):format(
      action.view and table.concat(action.keys, ", ", 1, math.min(#action.keys, action.kind == "axis" and 2 or 1))
        or form_of(action),
      action.help
    )
  end
  lines[#lines + 1] = "\nActions:\n" .. (#actions > 0 and table.concat(actions, "\n") or "  none")
  if #controls > 0 then
    lines[#lines + 1] = "\nIn the window:\n" .. table.concat(controls, "\n")
  end
  if game.tools then
    lines[#lines + 1] = "\nTools:\n" .. table.concat(tool.list(game), "\n")
  end
  lines[#lines + 1] = "\nTo add to it:"
  for _, kind in ipairs(facts.templates or {}) do
    lines[#lines + 1] = ("  carom new PATH --from %s/%s"):format(facts.name, kind)
  end
  return table.concat(lines, "\n") .. "\n"
end

return about
