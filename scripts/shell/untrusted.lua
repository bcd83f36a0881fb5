-- What a game tells the shell has passed through scripts that a mod can replace. This gives it the shape that the
-- shell expects, and leaves out what does not fit, so that no mod can break the menus.
local untrusted = {}

local LONGEST_TEXT, LONGEST_LIST = 500, 1000

---@alias Filter fun(value: any): any gives the value, or part of it, or nil

---@type Filter
local function text(value)
  return type(value) == "string" and (#value > LONGEST_TEXT and value:sub(1, LONGEST_TEXT) or value) or nil
end

---@type Filter
local function long_text(value)
  return type(value) == "string" and value or nil
end

---@type Filter
local function number(value)
  return type(value) == "number" and math.abs(value) <= 1e12 and value or nil
end

---@type Filter
local function seat(value)
  return number(value) and value >= 0 and value <= 8 and math.tointeger(value) or nil
end

---@type Filter
local function flag(value)
  if type(value) == "boolean" then
    return value
  end
end

---@param filter Filter
---@param sparse boolean? what is left out leaves a hole
---@return Filter
local function list(filter, sparse)
  return function(value)
    local kept = {}
    for index = 1, type(value) == "table" and (sparse and 8 or math.min(#value, LONGEST_LIST)) or 0 do
      kept[sparse and index or #kept + 1] = filter(value[index])
    end
    return type(value) == "table" and kept or nil
  end
end

---@param required table<string, Filter> without any of these it is left out whole
---@param optional table<string, Filter>?
---@return Filter
local function record(required, optional)
  return function(value)
    if type(value) ~= "table" then
      return nil
    end
    local kept = {}
    for key, filter in pairs(optional or {}) do
      kept[key] = filter(value[key])
    end
    for key, filter in pairs(required) do
      kept[key] = filter(value[key])
      if kept[key] == nil then
        return nil
      end
    end
    return kept
  end
end

local action = record(
  { name = text, kind = text, help = text, keys = list(text) },
  { second_keys = list(text), view = flag, values = list(record({ name = text })) }
)

---@type fun(value: any): GameFacts?
untrusted.facts = record({
  name = text,
  title = text,
  least = seat,
  most = seat,
  usual = seat,
  levels = list(text),
  bots = list(text),
  actions = list(action),
}, {
  level = text,
  about = text,
  hint = text,
  has_bot = flag,
  record = record({ title = text, best = text }, { time = flag }),
})

local told = record({}, {
  ask = text,
  save_level = record({ name = text, text = long_text }),
  capture = flag,
  rumble = list(number, true),
  about = text,
  seats = seat,
  result = record({}, {
    winner = seat,
    winners = list(seat),
    scores = list(number, true),
    title = text,
    text = text,
    linger = number,
    record = flag,
  }),
})

---@param showing Showing
---@return MatchStatus
function untrusted.status(showing)
  local status = showing:status()
  status.told = status.told ~= nil and (told(status.told) or {}) or nil
  return status
end

return untrusted
