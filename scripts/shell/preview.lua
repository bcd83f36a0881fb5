-- A live picture of a level, with bots playing it.
local controls = require("shell.controls")
local desk = require("shell.desk")
local untrusted = require("shell.untrusted")
local widgets = require("lib.widgets")

local FADE = 0.35 -- s
local LONGEST_STEP = 0.2 -- s: one that is seldom drawn runs slow, rather than cost more
local LINGER = 3 -- s after its match ends
local CORNER = 14

local preview = {}

---@class Preview
---@field level string the one that is wanted
---@field loading { level: string, showing: Showing }?
---@field shown { level: string, showing: Showing, since: number, ended: number? }?
---@field drawn_at number
---@field told Told?
---@field problem string?

---@param level string
---@return Preview
function preview.new(level)
  return { level = level, drawn_at = desk.clock }
end

---@param self Preview
function preview.close(self)
  for _, open in pairs({ self.loading, self.shown }) do
    open.showing:close()
  end
  self.loading, self.shown = nil, nil
end

---Starts to load the wanted level, if no other is on its way.
---@param self Preview
---@return boolean busy it is loading
function preview.load(self)
  local shown, loading = self.shown, self.loading
  if loading and loading.showing.loaded and loading.level ~= self.level then
    loading.showing:close()
    self.loading = nil
  end
  local stale = not shown or shown.level ~= self.level or (shown.ended and desk.clock > shown.ended + LINGER)
  if stale and not self.loading and not self.problem then
    self.loading = { level = self.level, showing = desk.app:open({ kind = "demo", source = self.level }) }
  end
  return self.loading ~= nil and not self.loading.showing.loaded
end

---@param self Preview
---@param level string
function preview.change(self, level)
  self.level, self.problem, self.told = level, nil, nil
end

---Moves its match on, and draws its picture again.
---@param self Preview
---@param width number
---@param height number
function preview.refresh(self, width, height)
  local loading = self.loading
  if loading and loading.showing.loaded and loading.level == self.level then
    local since = self.shown and self.shown.since or desk.clock
    self.loading = nil
    preview.close(self)
    self.problem = loading.showing:start()
    self.shown = not self.problem and { level = loading.level, showing = loading.showing, since = since } or nil
  end
  local shown, seconds = self.shown, math.min(desk.clock - self.drawn_at, LONGEST_STEP)
  self.drawn_at = desk.clock
  if not shown then
    return
  end
  local status = untrusted.status(shown.showing)
  local input = controls.backdrop(desk.facts(status.game), status, seconds)
  self.told, shown.ended =
    shown.level == self.level and status.told or nil, shown.ended or (status.finished and desk.clock or nil)
  self.problem = shown.showing:advance(seconds) or shown.showing:draw(input, width, height)
  self.shown = not self.problem and shown or nil
end

---@param self Preview
---@param x number
---@param y number
---@param width number
---@param height number
function preview.draw(self, x, y, width, height)
  local hud, shown = desk.hud, self.shown
  local arrived = shown and (desk.clock - shown.since) / FADE or 0
  if arrived < 1 then
    hud:box(x, y, width, height, "#171c27", CORNER)
  end
  if shown then
    shown.showing:show(x, y, width, height, widgets.faded("#ffffff", arrived), CORNER)
  end
  if self.problem then
    hud:text(
      "This has a fault. Choose it to see where.",
      x + width / 2,
      y + height / 2,
      { size = 15, color = widgets.colors.warning, align = "center" }
    )
  elseif not shown or shown.level ~= self.level then
    desk.draw_progress(x + width / 2, y + height / 2, 120)
  end
end

return preview
