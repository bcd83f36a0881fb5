-- Big news, such as a strike or a goal: the rules raise it, and the view draws and sounds it.
local sounds = require("lib.sounds")
local widgets = require("lib.widgets")

local SHOWN = 1.5 -- s

local banner = {}

---For the rules: shows the text, and announces it. The latest is kept in `match.state.banner`, so it shows after a
---rewind and in a screenshot too.
---@param match Match
---@param text string
---@param sound string? the name of one of `lib.sounds`
function banner.raise(match, text, sound)
  if sound and not sounds[sound] then
    error(('banner.raise: lib.sounds has no "%s"'):format(sound), 2)
  end
  match.state.banner = { text = tostring(text), time = match.time }
  match:announce(tostring(text))
  match:signal("banner", sound)
end

---For the view, in every frame.
---@param match Match
---@param view View
---@param style BannerStyle?
function banner.frame(match, view, style)
  local latest = match.state.banner
  if latest and match.time < latest.time + SHOWN then
    widgets.banner(view.hud, latest.text, match.time - latest.time, style)
  end
  for _, event in ipairs(view.events) do
    if event.name == "banner" and event.data then
      view.sound:play(sounds[event.data])
    end
  end
end

return banner
