-- What a document's texts say: a list of items, one for each entry in each place that includes and repeats put it.
local document = require("shell.editor.text.document")
local fields = require("shell.editor.text.fields")
local keywords = require("shell.editor.text.keywords")
local poses = require("shell.editor.poses")
local tables = require("lib.tables")

local DEEPEST = 16 -- includes and repeats
local MANY = 4000 -- items, past which only first copies are listed

---@class editor.Item
---@field id string stays the same while values change
---@field level editor.Level
---@field path string
---@field entry LevelEntry
---@field last LevelEntry a repeat's `end`; else the entry itself
---@field keyword editor.Keyword
---@field given table<string, LevelValue>
---@field parent editor.Item? the include or repeat that it is in
---@field depth integer
---@field frame editor.Pose what those do to it
---@field counters table<string, integer>
---@field is_copy boolean a repeat made it, and not as the first
---@field inner editor.Pose? a group's: the frame of its first copy
---@field shape editor.Shape|false|nil once it has been asked for

---@class editor.Level
---@field files LevelFiles
---@field path string
---@field texts editor.Texts
---@field parsed table<string, { text: string, entries: LevelEntry[] }>
---@field game string?
---@field keywords table<string, editor.Keyword>
---@field constants table<string, LevelValue>
---@field items editor.Item[]
---@field by_id table<string, editor.Item>
---@field storeys editor.Item[]? once they have been asked for
---@field present table<integer, editor.Item[]> the same, of what is on each

local level = {}

---@param text string
---@param at integer
---@return integer from
---@return integer to the line that holds a byte, without its line end
function level.line_around(text, at)
  local from = at
  while from > 1 and text:byte(from - 1) ~= 10 do
    from = from - 1
  end
  return from, (text:find("\n", at, true) or #text + 1) - 1
end

---@param value LevelValue|LevelEntry
---@param path string
local function note_path(value, path)
  value.path = path
  for _, part in ipairs(value) do
    note_path(part, path)
  end
end

---A text's entries. A line too broken to have a keyword is one too, so that it can be mended.
---@param files LevelFiles
---@param path string
---@param text string
---@return LevelEntry[]
function level.parse(files, path, text)
  local entries, faults = files:parse(text)
  for _, entry in ipairs(entries) do
    entry.to = entry.broken and select(2, level.line_around(text, entry.to))
      or #entry > 0 and entry[#entry].to
      or entry.from + #entry.keyword - 1
  end
  for _, at in ipairs(faults) do
    local index = #entries
    while index > 0 and entries[index].from > at do
      index = index - 1
    end
    if index == 0 or entries[index].to + 1 < at then
      local from, to = level.line_around(text, at)
      table.insert(entries, index + 1, { keyword = "", from = from, to = to, broken = true })
    end
  end
  note_path(entries, path)
  return entries
end

---@param self editor.Level
---@param entry LevelEntry
---@return string? path of the file that an include names
local function included(self, entry)
  return entry.keyword == "include" and entry[1] and entry[1].text and self.files:beside(entry.path, entry[1].text)
    or nil
end

---Reads a file and those that it includes, and notes what may be used before it is defined.
---@param self editor.Level
---@param source editor.Document
---@param path string
---@param earlier editor.Level?
local function gather(self, source, path, earlier)
  local text, known = document.text(source, path), earlier and earlier.parsed[path]
  if self.parsed[path] or not text then
    return
  end
  self.parsed[path] = known and known.text == text and known
    or { text = text, entries = level.parse(self.files, path, text) }
  for _, entry in ipairs(self.parsed[path].entries) do
    local name, inner = entry[1] and entry[1].text, included(self, entry)
    if inner then
      gather(self, source, inner, earlier)
    elseif name and entry.keyword == "define" then
      self.constants[name] = self.constants[name] or entry[2]
    elseif entry.keyword == "game" then
      self.game = self.game or name
    end
  end
end

---@param entries LevelEntry[]
---@param index integer of a repeat
---@return integer index of its `end`, or past the last entry
local function end_of(entries, index)
  local open = 1
  while open > 0 and entries[index] do
    index = index + 1
    local keyword = entries[index] and entries[index].keyword
    open = open + (keyword == "repeat" and 1 or keyword == "end" and -1 or 0)
  end
  return index
end

---@class editor.Setting what the items of one copy of a group share
---@field id string
---@field parent editor.Item?
---@field depth integer
---@field frame editor.Pose
---@field counters table<string, integer>
---@field is_copy boolean

local walk

---@param item editor.Item
---@param entries LevelEntry[]
---@param first integer
---@param last integer
local function walk_copies(item, entries, first, last)
  local start, turned = poses.own(item), poses.NONE.rotation
  local step, turn = fields.get(item, "step", "offset"), fields.get(item, "turn", "rotation")
  local counter = item.given.counter and item.given.counter.text or "n"
  local count = item.entry.keyword == "repeat" and fields.get(item, "count", "integer")
  item.inner = start
  for number = 1, math.max(1, math.min(count or 1, MANY)) do
    if number > 1 and #item.level.items > MANY then
      return
    end
    walk(item.level, entries, first, last, {
      id = ("%s.%d/"):format(item.id, number),
      parent = item,
      depth = item.depth + 1,
      frame = poses.within(start, { position = (step or vec(0, 0, 0)) * (number - 1), rotation = turned }),
      counters = count and tables.merge(item.counters, { [counter] = number }) or item.counters,
      is_copy = item.is_copy or number > 1,
    })
    turned = turn and poses.turned(turned, turn) or turned
  end
end

---@param item editor.Item
---@param path string
---@return boolean
local function is_within(item, path)
  return item.path == path or (item.parent ~= nil and is_within(item.parent, path))
end

---@param self editor.Level
---@param entries LevelEntry[]
---@param index integer
---@param last integer
---@param setting editor.Setting
function walk(self, entries, index, last, setting)
  while index <= last do
    local entry = entries[index]
    local keyword, ending =
      keywords.of(self.keywords, entry), entry.keyword == "repeat" and end_of(entries, index) or index
    ---@type editor.Item
    local item = {
      id = setting.id .. index,
      level = self,
      path = entry.path,
      entry = entry,
      last = entries[math.min(ending, last)],
      keyword = keyword,
      given = fields.assign(entry, keyword),
      parent = setting.parent,
      depth = setting.depth,
      frame = setting.frame,
      counters = setting.counters,
      is_copy = setting.is_copy,
    }
    self.items[#self.items + 1], self.by_id[item.id] = item, item
    local path = included(self, entry)
    local inner = path and #self.items < 10 * MANY and not is_within(item, path) and self.parsed[path]
    if item.depth < DEEPEST and inner then
      walk_copies(item, inner.entries, 1, #inner.entries)
    elseif item.depth < DEEPEST and entry.keyword == "repeat" then
      walk_copies(item, entries, index + 1, ending - 1)
    end
    index = ending + 1
  end
end

---@param source editor.Document
---@param earlier editor.Level? whose work is used again where it can be
---@return editor.Level
function level.read(source, earlier)
  local self = { files = source.files, path = source.path, texts = source.texts }
  self.parsed, self.constants, self.items, self.by_id, self.present = {}, {}, {}, {}, {}
  gather(self, source, self.path, earlier)
  self.keywords = earlier and earlier.game == self.game and earlier.keywords or keywords.read(self.files, self.game)
  local entries = self.parsed[self.path] and self.parsed[self.path].entries or {}
  walk(self, entries, 1, #entries, { id = "", depth = 0, frame = poses.NONE, counters = {}, is_copy = false })
  return self
end

---The names that entries give to things of a kind.
---@param self editor.Level
---@param kind string
---@return string[]
function level.names(self, kind)
  local names = {}
  for _, item in ipairs(self.items) do
    local name = not item.is_copy and item.keyword.defines == kind and item.given.name
    names[#names + 1] = name and name.text or nil
  end
  return names
end

---@param item editor.Item
---@param group editor.Item
---@return boolean
function level.is_in(item, group)
  return item.parent ~= nil and (item.parent == group or level.is_in(item.parent, group))
end

return level
