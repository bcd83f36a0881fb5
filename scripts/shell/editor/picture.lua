-- The level as its game builds and draws it, made again in the background whenever the texts change.
local controls = require("shell.controls")
local desk = require("shell.desk")
local document = require("shell.editor.text.document")
local level = require("shell.editor.text.level")
local tables = require("lib.tables")

local MOST_TRIES = 4 -- at building a level, each without the entries that failed in the last
local ESSENTIAL = { game = true, ["repeat"] = true, ["end"] = true }

---@class editor.Problem
---@field text string
---@field path string?
---@field line integer?

---@class editor.Picture
---@field showing Showing? the last that could be built
---@field loading { showing: Showing, level: editor.Level, texts: editor.Texts, tries: integer }?
---@field watched Showing? the last try at the whole level, which knows what files it read
---@field asked editor.Texts? what it last set out to build
---@field shows editor.Texts? what `showing` is of, if that is whole
---@field is_stale boolean? it is of an earlier text, since nothing of this one can be built
---@field problems editor.Problem[]
---@field faulty table<string, boolean> by id, the items that they blame
---@field drawn string? what its last drawing depended on
---@field low Vec? with `high`, the box around what is solid
---@field high Vec?

local picture = {}

---@return editor.Picture
function picture.new()
  return { problems = {}, faulty = {} }
end

---Lets go of its matches. It builds the level again when it is next updated.
---@param self editor.Picture
function picture.close(self)
  for _, showing in pairs({ self.showing, self.loading and self.loading.showing }) do
    showing:close()
  end
  self.showing, self.loading, self.asked, self.shows = nil, nil, nil, nil
end

---A problem that names a line of the level is put there, even if a script's place comes first.
---@param report string
---@param texts editor.Texts
---@return editor.Problem[]
local function problems_in(report, texts)
  local problems = {}
  for row in report:sub(1, 50000):gmatch("[^\n]+") do
    local problem = { text = row }
    for path in pairs(texts) do
      local _, to = (" " .. row):find(" " .. path .. ":", 1, true)
      local line, text = row:match("^(%d+)[:%d]* (.*)", to or #row + 1)
      problem = line and #line < 9 and not problem.path and { text = text, path = path, line = tonumber(line) }
        or problem
    end
    problems[#problems + 1] = not (row:find("^%s") or row:find("^%d+ |") or row:find("^stack trace")) and problem or nil
  end
  return problems
end

---@param read editor.Level
---@param problem editor.Problem
---@return editor.Item?
function picture.blamed(read, problem)
  local text, at = read.texts[problem.path or ""], 1
  for _ = 2, text and problem.line or 0 do
    at = (text:find("\n", at, true) or #text) + 1
  end
  local from, to = level.line_around(text or "", at)
  for _, item in ipairs(text and read.items or {}) do
    if item.path == problem.path and item.entry.from <= to and item.entry.to >= from then
      return item
    end
  end
end

---@param self editor.Picture
---@param read editor.Level
---@param texts editor.Texts
---@param tries integer
local function load(self, read, texts, tries)
  local showing = desk.app:open({ kind = "demo", source = read.path, players = "none", drafts = texts })
  self.loading = { showing = showing, level = read, texts = texts, tries = tries }
end

---@param self editor.Picture
local function take_loaded(self)
  local loading = assert(self.loading)
  local problems, faulty, blanks = problems_in(loading.showing:start() or "", loading.texts), {}, {}
  for _, problem in ipairs(problems) do
    local item = picture.blamed(loading.level, problem)
    if item then
      local from, to = item.entry.from, item.entry.to
      local spaces = loading.texts[item.path]:sub(from, to):gsub("[^\n]", " ")
      faulty[item.id] = true
      blanks[#blanks + 1] = not ESSENTIAL[item.entry.keyword]
          and { path = item.path, from = from, to = to, text = spaces }
        or nil
    end
  end
  local may_try = #blanks > 0 and loading.tries < MOST_TRIES
  self.loading, self.is_stale = nil, #problems > 0 and (self.is_stale or not may_try)
  if loading.tries == 1 then
    self.problems, self.faulty, self.watched = problems, faulty, loading.showing
  end
  if #problems == 0 then
    local old = self.showing
    self.showing, self.drawn, self.shows = loading.showing, nil, loading.tries == 1 and loading.texts or nil
    return old and old:close()
  elseif may_try then
    load(self, loading.level, document.spliced(loading.texts, blanks), loading.tries + 1)
  end
end

---@param self editor.Picture
---@param read editor.Level
---@param may_start boolean
function picture.update(self, read, may_start)
  if self.loading and self.loading.showing.loaded then
    take_loaded(self)
  end
  if self.showing and self.showing:changed() then -- a script or a texture
    self.asked = nil
  end
  if may_start and not self.loading and self.asked ~= read.texts then
    self.asked = read.texts
    load(self, read, read.texts, 1)
  end
end

---@param told any
---@return Vec?
local function told_point(told)
  local is_vector = type(told) == "table" and tonumber(told[1]) and tonumber(told[2]) and tonumber(told[3])
  return is_vector and vec(told[1], told[2], told[3]) or nil
end

---Draws it again only if it would differ.
---@param self editor.Picture
---@param viewpoint Viewpoint
---@param area Area
function picture.refresh(self, viewpoint, area)
  local showing, camera = self.showing, viewpoint.camera
  local depends =
    tables.join(camera.position, camera.target, { camera.span or 0, viewpoint.floor, area.width, desk.app.quality })
  for name, on in pairs(desk.switches) do
    depends[#depends + 1] = on and name or nil
  end
  local state = table.concat(depends, " ")
  if not showing or self.drawn == state then
    return
  end
  local status = showing:status()
  local input = controls.backdrop(desk.facts(status.game), status, 0)
  input.editor, input.shell = viewpoint, { switches = desk.switches }
  local problem = showing:draw(input, area.width, area.height)
  if problem then
    self.showing, self.shows, self.problems = nil, nil, tables.join(self.problems, problems_in(problem, {}))
    return
  end
  local bounds = (showing:status().told or {}).bounds or {}
  self.drawn, self.low, self.high = state, told_point(bounds[1]), told_point(bounds[2])
end

---@param self editor.Picture
---@param point Vec
---@return number? height of the terrain there
function picture.ground(self, point)
  return self.showing and self.showing:ground(point.x, point.y)
end

return picture
