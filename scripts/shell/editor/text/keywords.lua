-- The declarations of a game's keywords, as the editor uses them.
local structure = require("shell.editor.text.structure")
local tables = require("lib.tables")

---@class editor.Keyword
---@field help string
---@field fields Field[]
---@field named table<string, Field>? the same, by name
---@field typed table<string, Field>? the first of each type
---@field example string?
---@field defines string?
---@field once boolean?
---@field own boolean? it is the game's, and not every game's

local keywords = {}

-- stylua: ignore
local PARTS = {
  name = "string", type = "string", help = "string", least = "number", most = "number", choices = "table",
  cell = "number", storey = "number", legend = "table",
}
local UNKNOWN = { help = "This game has no such keyword.", fields = {}, named = {}, typed = {} }

---A field that a mod has declared wrongly is left out. Building the level says what is wrong with it.
---@param declared any
---@return Field[]
local function sound_fields(declared)
  local sound = {}
  for _, field in ipairs(type(declared) == "table" and declared or {}) do
    local is_sound = type(field) == "table" and field.name ~= nil and field.type ~= nil
    for part, kind in pairs(is_sound and PARTS or {}) do
      is_sound = is_sound and (field[part] == nil or type(field[part]) == kind)
    end
    sound[#sound + 1] = is_sound and field or nil
  end
  return sound
end

---@param files LevelFiles
---@param game string?
---@return table<string, editor.Keyword>
function keywords.read(files, game)
  local declared = tables.merge(files:keywords(game or ""), structure)
  for _, keyword in pairs(declared) do
    keyword.named, keyword.typed, keyword.fields = {}, {}, sound_fields(keyword.fields)
    for _, field in ipairs(keyword.fields) do
      keyword.named[field.name], keyword.typed[field.type] = field, keyword.typed[field.type] or field
    end
  end
  return declared
end

---An entry's declaration. That of a `script` has a field for each value that the entry gives it.
---@param declared table<string, editor.Keyword>
---@param entry LevelEntry
---@return editor.Keyword
function keywords.of(declared, entry)
  local keyword = declared[entry.keyword] or UNKNOWN
  for _, value in ipairs(entry.keyword == "script" and entry or {}) do
    if value.key and not keyword.named[value.key] then
      local field = { name = value.key, type = "any", help = "For the script." }
      keyword = tables.merge(keyword, {
        fields = tables.join(keyword.fields, { field }),
        named = tables.merge(keyword.named, { [field.name] = field }),
      })
    end
  end
  return keyword
end

return keywords
