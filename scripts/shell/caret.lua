-- Moving through a line of text that is being typed, which is kept as the parts before and after the caret.
local caret = {}

-- Patterns for one letter of UTF-8.
caret.FIRST_LETTER = "^.[\x80-\xbf]*"
caret.LAST_LETTER = "[^\x80-\xbf][\x80-\xbf]*$"

---What a key makes of the two parts; nothing, unless it moves the caret or deletes.
---@param before string
---@param after string
---@param key string
---@return string? before
---@return string? after
function caret.edit(before, after, key)
  local left, right = before:sub(-4):match(caret.LAST_LETTER) or "", after:match(caret.FIRST_LETTER) or ""
  if key == "home" then
    return "", before .. after
  elseif key == "end" then
    return before .. after, ""
  elseif key == "left" then
    return before:sub(1, #before - #left), left .. after
  elseif key == "right" then
    return before .. right, after:sub(#right + 1)
  elseif key == "backspace" then
    return before:sub(1, #before - #left), after
  elseif key == "delete" then
    return before, after:sub(#right + 1)
  end
end

return caret
