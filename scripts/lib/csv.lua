-- Tables of text, read as programs and spreadsheets really save them, and written so that text stays text.
local csv = {}

local SEPARATORS = { ",", ";", "\t", "|" }
local LOOK_AHEAD = 50 -- rows in which the header must come

---A list of the row's cells, without the space around them.
---@class CsvRow
---@field line integer
---@field [integer] string

---@param text string
---@return string
local function trim(text)
  return text:gsub("\u{a0}", " "):gsub("\u{202f}", " "):match("^%s*(.*%S)") or ""
end

---@param text string
---@param at integer just past the opening quote
---@return string? cell
---@return integer after
local function read_quoted(text, at)
  local close = text:find('"', at, true)
  while close and text:sub(close + 1, close + 1) == '"' do
    close = text:find('"', close + 2, true)
  end
  return close and text:sub(at, close - 1):gsub('""', '"'), (close or at) + 1
end

---The rows that are not blank, or the fence of a pasted block. A quote that is never closed is read as itself.
---@param text string
---@param separator string
---@param most integer?
---@return CsvRow[]
local function split(text, separator, most)
  local rows, row, blank, line, at = {}, { line = 1 }, true, 1, 1
  local plain = ("^[^\n%%%s]*"):format(separator)
  while at <= #text + 1 and #rows ~= most do
    local _, quote = text:find('^ *"', at)
    local quoted, after = nil, at
    if quote then
      quoted, after = read_quoted(text, quote + 1)
    end
    local rest = text:match(plain, quoted and after or at)
    at = (quoted and after or at) + #rest + 1
    line = line + (quoted and select(2, quoted:gsub("\n", "")) or 0)
    row[#row + 1] = trim((quoted or "") .. rest)
    blank = blank and row[#row] == ""
    if text:sub(at - 1, at - 1) ~= separator then
      rows[#rows + 1] = not blank and not row[1]:find("^```") and row or nil
      line = line + 1
      row, blank = { line = line }, true
    end
  end
  return rows
end

---Finds the separator and the header, passing over titles and a `sep=` line.
---@param text string
---@param is_header fun(row: CsvRow): boolean
---@return CsvRow? header
---@return CsvRow[] rows those after it
function csv.read(text, is_header)
  for _, separator in ipairs(SEPARATORS) do
    for index, row in ipairs(split(text, separator, LOOK_AHEAD)) do
      if #row > 1 and is_header(row) then
        local rows = split(text, separator)
        return row, table.move(rows, index + 1, #rows, 1, {})
      end
    end
  end
  return nil, {}
end

---The decimal mark that a number must be using; nil if it has none, or if its one mark may be grouping thousands.
---@param cell string
---@return string?
local function mark_in(cell)
  local digits = cell:match("%d[%d.,' ]*") or ""
  local last = digits:match("^.*([.,])")
  if not last or digits:find("^[1-9]%d?%d?[.,]%d%d%d *$") then
    return nil
  end
  local repeated = select(2, digits:gsub("%" .. last, "")) > 1
  return repeated and (last == "." and "," or ".") or last
end

---The decimal mark that most of these numbers use; nil if they do not show it.
---@param cells string[]
---@return "."|","|nil
function csv.decimal_mark(cells)
  local lead = 0
  for _, cell in ipairs(cells) do
    local mark = mark_in(cell)
    lead = lead + (mark == "." and 1 or mark == "," and -1 or 0)
  end
  return lead > 0 and "." or lead < 0 and "," or nil
end

---Reads a number, which may have its thousands grouped.
---@param cell string
---@param mark "."|"," the decimal mark, for a cell that does not show its own
---@return number?
function csv.number(cell, mark)
  local text = cell:gsub("\u{2212}", "-"):gsub("\u{2019}", "'"):gsub("^'", ""):gsub("^%((.*)%)$", "-%1")
  local sign, whole, fraction =
    text:match("^([+-]?)([%d' " .. ((mark_in(text) or mark) == "." and "," or ".") .. "]*)(.*)$")
  if whole:find("%D") and not whole:gsub("%D%d%d%d", "_"):find("^%d%d?%d?_+$") then
    return nil
  end
  local number = not fraction:find("[^%d.,eE+-]") and tonumber(sign .. whole:gsub("%D", "") .. fraction:gsub(",", "."))
  return number and math.abs(number) < math.huge and number + 0.0 or nil
end

---One cell of output. Text that a spreadsheet would run as a formula gets an apostrophe before it.
---@param text string
---@return string
function csv.cell(text)
  if text:find("^[=+@\t-]") and not text:find("^[+-]%d*%.?%d+$") then
    text = "'" .. text
  end
  return text:find('[,;"\n\t]') and '"' .. text:gsub('"', '""') .. '"' or text
end

return csv
